"""Finds the stored row that a file's row is, as the last file had it or as it has been edited since."""

from collections import defaultdict
from collections.abc import Sequence

from ..records.dataset import RowRecord
from ..rows.hand_edits import unknown_columns
from ..rows.keys import cell_text, key_from_cells, original_key
from ..rows.new_rows import key_in
from ..rows.source import Row
from ..spec.values import label_text
from ..store.rows import Rows


class RowFinder:
    """A finder matches rows on the key column, or else on `common`, the columns that the file and dataset share."""

    def __init__(self, rows: Rows, records: Sequence[RowRecord], key_column: str | None, common: Sequence[str]) -> None:
        self._rows, self._key_column, self._common = rows, key_column, common
        self._filed: dict[str, list[RowRecord]] = defaultdict(list)  # by likeness
        self._by_hand: dict[str, list[RowRecord]] = defaultdict(list)
        self._edited_elsewhere: dict[str, list[RowRecord]] = defaultdict(list)  # by the key that their file gave
        self._taken: set[int] = set()
        for record in reversed(records if common else []):  # the likeliest last
            for filed in map(rows.content, filter(None, (record.earlier_file_id, record.imported_id))):
                self._filed[self._likeness(filed)].append(record)
                if unknown_columns(filed):
                    self._edited_elsewhere[record.key_in_file or original_key(record.key)].append(record)
            if record.imported_id != record.content_id:
                self._by_hand[self._likeness(rows.content(record.content_id))].append(record)

    def _likeness(self, row: Row) -> str:
        return key_in(row, self._key_column) if self._key_column else _likeness_in(row, self._common)

    def take(self, key: str, row: Row, *, if_alone: bool) -> RowRecord | None:
        """Claim a file row's stored row. The file may since have reached a typed key, so there all cells must agree."""
        likeness = self._likeness(row)
        filed, by_hand = self._filed.get(likeness, []), self._by_hand.get(likeness, [])
        if if_alone and len({record.id for record in (*filed, *by_hand)}) > 1:
            return None
        keys = (original_key(key), key_from_cells(row, self._common)) if self._edited_elsewhere else ()
        for records in (filed, *(self._edited_elsewhere.get(one, []) for one in keys)):
            while records:
                if (record := records.pop()).id not in self._taken:
                    self._taken.add(record.id)
                    return record
        for record in reversed(by_hand):
            if record.id not in self._taken and self._agrees(record, row):
                self._taken.add(record.id)
                return record
        return None

    def has_typed_key(self, row: Row) -> bool:
        """Tell whether a person has given that row's key to another row, which is still here."""
        by_hand = self._by_hand.get(self._likeness(row), []) if self._key_column else []
        return any(not record.deleted for record in by_hand)

    def _agrees(self, record: RowRecord, row: Row) -> bool:
        own = self._rows.content(record.content_id)
        filled = [name for name in self._common if cell_text(own.get(name))]
        return _likeness_in(own, filled) == _likeness_in(row, filled)


def _likeness_in(row: Row, columns: Sequence[str]) -> str:
    return key_from_cells({name: label_text(cell_text(row.get(name))) for name in columns})
