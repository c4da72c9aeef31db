"""Finds the stored row that a file's row is, as the last file had it or as it has been edited since."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..labels.label import label_text
from ..rows.hand_edits import unknown_columns
from ..rows.keys import cell_text, key_from_cells, original_key
from ..rows.source import Row
from ..store.rows import RowRecord, Rows, key_in


class RowFinder:
    """Rows are matched on the key column, or else on `common`, the columns that the file and the dataset share."""

    def __init__(self, rows: Rows, records: Sequence[RowRecord], key_column: str | None, common: Sequence[str]) -> None:
        self._rows, self._key_column, self._common = rows, key_column, common
        self._filed: dict[str, list[RowRecord]] = defaultdict(list)  # by likeness
        self._by_hand: dict[str, list[RowRecord]] = defaultdict(list)
        self._partly_known: list[tuple[RowRecord, Row]] = []
        self._taken: set[int] = set()
        for record in reversed(records if common else []):  # the likeliest last
            if record.imported_id:
                self._filed[self._likeness(filed := rows.content(record.imported_id))].append(record)
                if unknown_columns(filed):
                    self._partly_known.append((record, filed))
            if record.imported_id != record.content_id:
                self._by_hand[self._likeness(rows.content(record.content_id))].append(record)

    def _likeness(self, row: Row) -> str:
        return key_in(row, self._key_column) if self._key_column else _likeness_in(row, self._common)

    def look_ahead(self, file: Iterable[tuple[str, Row]]) -> None:
        """Find the rows that a colleague has edited: by their key, or as the one new row with their other cells."""
        if not self._partly_known:
            return
        by_rest: dict[tuple[str, ...], dict[str, set[str]]] = defaultdict(dict)
        candidates, by_key = {}, dict.fromkeys((original_key(record.key) for record, _ in self._partly_known), "")
        for record, filed in self._partly_known:
            if rest := tuple(name for name in self._common if name not in unknown_columns(filed)):
                candidates[record.id] = by_rest[rest].setdefault(_likeness_in(filed, rest), set())
        for key, row in file:
            likeness = self._likeness(row)
            for known in by_key.keys() & {original_key(key), key_from_cells(row, self._common)}:
                by_key[known] = likeness
            for rest, found in by_rest.items() if likeness not in self._filed else ():
                found.get(_likeness_in(row, rest), set()).add(likeness)
        for record, _ in self._partly_known:
            alike = {sure} if (sure := by_key[original_key(record.key)]) else candidates.get(record.id, set())
            if len(alike) == 1 and record not in (matches := self._filed[next(iter(alike))]):
                matches.append(record)

    def take(self, row: Row, *, if_alone: bool) -> RowRecord | None:
        """A key that was typed in may be one that the file has since reached, so there the other cells must agree."""
        likeness = self._likeness(row)
        filed, by_hand = self._filed.get(likeness, []), self._by_hand.get(likeness, [])
        if if_alone and len({record.id for record in (*filed, *by_hand)}) > 1:
            return None
        while filed:
            if (record := filed.pop()).id not in self._taken:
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
        return any(record.position > 0 for record in by_hand)

    def _agrees(self, record: RowRecord, row: Row) -> bool:
        own = self._rows.content(record.content_id)
        filled = [name for name in self._common if cell_text(own.get(name))]
        return _likeness_in(own, filled) == _likeness_in(row, filled)


def _likeness_in(row: Row, columns: Sequence[str]) -> str:
    return key_from_cells({name: label_text(cell_text(row.get(name))) for name in columns})
