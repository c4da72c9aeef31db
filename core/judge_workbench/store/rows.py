"""Stores a dataset's rows as JSON text. An edit adds a new content, so runs keep what they were made on.

A row that is deleted keeps its key and its position, so that it can come back with its labels.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import quoted, to_json
from ..records.dataset import RowRecord, StoredRow
from ..rows.keys import ADDED_KEYS, DatasetColumns, copy_key, key_for_typed_row
from ..rows.new_rows import NewRow, key_in
from ..rows.source import Row
from ..rows.split import group_key, is_held_out
from .connection import Connection

BATCH = 100
_LONGEST_PATTERN = 100
_PAGE_BYTES, _LEAST_ON_A_PAGE = 1_500_000, 10
_ROWS = (
    "SELECT rows.id, key, position, content_id, held_out, deleted, data FROM rows "
    "JOIN contents ON contents.id = content_id"
)


def _row(record: Sequence[Any]) -> StoredRow:
    row_id, key, position, content_id, held_out, deleted, data = record
    return StoredRow(row_id, key, position, content_id, bool(held_out), json.loads(data), bool(deleted))


def _is_taken(db: Connection, dataset_id: int, key: str) -> bool:
    return bool(db.one("SELECT 1 FROM rows WHERE dataset_id = ? AND key = ?", dataset_id, key))


def _free_key(db: Connection, dataset_id: int, key: str) -> str:
    """Return the key for a row's next copy. Copies are numbered with no gaps, so halving finds the end quickly."""
    taken, free = 0, 1
    while _is_taken(db, dataset_id, copy_key(key, free)):
        taken, free = free, free * 2
    while free - taken > 1:
        middle = (taken + free) // 2
        taken, free = (middle, free) if _is_taken(db, dataset_id, copy_key(key, middle)) else (taken, middle)
    return copy_key(key, free)


def insert_rows(db: Connection, dataset_id: int, first: int, rows: Sequence[NewRow], *, is_keyed: bool) -> None:
    revision = db.one("SELECT revision FROM datasets WHERE id = ?", dataset_id)
    for position, row in enumerate(rows, first):
        key = _free_key(db, dataset_id, row.key)
        if is_keyed and key != row.key:
            raise WorkbenchError(f"Two rows have the key {quoted(row.key)}.")
        content_id = db.write("INSERT INTO contents (dataset_id, data) VALUES (?, ?)", dataset_id, to_json(row.data))
        db.write(
            "INSERT INTO rows (dataset_id, key, position, held_out, group_key, revision, content_id, imported_id) "
            "VALUES (?, ?, ?, ?, ?, ?, ?7, ?7)",
            *(dataset_id, key, position, row.held_out, row.group_key, revision, content_id),
        )


class Rows:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def page(self, dataset_id: int, first: int, limit: int) -> list[StoredRow]:
        sql = f"{_ROWS} WHERE rows.dataset_id = ? AND deleted = 0 AND position >= ? ORDER BY position LIMIT ?"
        return list(map(_row, self._db.all(sql, dataset_id, first, limit)))

    def listed(self, dataset_id: int, skipped: int, limit: int, *, with_test_rows: bool) -> list[StoredRow]:
        if with_test_rows:
            return self.page(dataset_id, skipped + 1, limit)
        sql = "SELECT id FROM rows WHERE dataset_id = ? AND held_out = 0 AND deleted = 0 ORDER BY position"
        return self.with_ids(
            [row_id for (row_id,) in self._db.all(f"{sql} LIMIT ? OFFSET ?", dataset_id, limit, skipped)]
        )

    def page_size(self, dataset_id: int, most: int) -> int:
        """Return how many rows fit a page: fewer than `most` where they are long, since each is read whole."""
        first = "SELECT content_id FROM rows WHERE dataset_id = ? AND deleted = 0 ORDER BY position LIMIT ?"
        sql = f"SELECT avg(length(CAST(data AS BLOB))) FROM contents WHERE id IN ({first})"
        fitting = _PAGE_BYTES / (self._db.one(sql, dataset_id, _LEAST_ON_A_PAGE) or 1)
        return next((size for size in (100, 50, 20) if size <= min(most, fitting)), _LEAST_ON_A_PAGE)

    def neighbour(self, dataset_id: int, position: int, by: int, *, with_test_rows: bool) -> int | None:
        """Return the id of the next row, or with `by` below 0, of the one before."""
        side, order = (">", "ASC") if by > 0 else ("<", "DESC")
        sql = f"SELECT id FROM rows WHERE dataset_id = ? AND deleted = 0 AND position {side} ? AND held_out <= ?"
        row_id: int | None = self._db.one(
            f"{sql} ORDER BY position {order} LIMIT 1", dataset_id, position, with_test_rows
        )
        return row_id

    def with_ids(self, row_ids: Sequence[int]) -> list[StoredRow]:
        """Return the rows with these ids in the order given, without any that have been removed."""
        sql = f"{_ROWS} WHERE rows.id IN (SELECT value FROM json_each(?)) AND deleted = 0"
        found = {row.id: row for row in map(_row, self._db.all(sql, to_json(list(row_ids))))}
        return [found[row_id] for row_id in row_ids if row_id in found]

    def keys_of(self, row_ids: Sequence[int]) -> dict[int, str]:
        sql = "SELECT id, key FROM rows WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._db.all(sql, to_json(list(row_ids))))

    def at(self, dataset_id: int, position: int) -> StoredRow | None:
        return next(iter(self.page(dataset_id, position, 1)), None)

    def all(self, dataset_id: int) -> Iterator[StoredRow]:
        first = 1
        while page := self.page(dataset_id, first, BATCH):
            yield from page
            first = page[-1].position + 1

    def holding(self, dataset_id: int, word: str) -> Iterator[StoredRow]:
        """Yield, in order, the rows whose JSON has a word of ASCII letters and digits, in any letter case."""
        sql = """SELECT rows.id FROM rows JOIN contents ON contents.id = content_id
            WHERE rows.dataset_id = ? AND deleted = 0 AND data LIKE ? ORDER BY position"""
        row_ids = [row_id for (row_id,) in self._db.all(sql, dataset_id, f"%{word[:_LONGEST_PATTERN]}%")]
        for first in range(0, len(row_ids), BATCH):
            yield from self.with_ids(row_ids[first : first + BATCH])

    def get(self, row_id: int) -> StoredRow:
        if records := self._db.all(f"{_ROWS} WHERE rows.id = ? AND deleted = 0", row_id):
            return _row(records[0])
        raise WorkbenchError("That row has since been deleted.")

    def with_key(self, dataset_id: int, key: str) -> StoredRow | None:
        """Return the row with that key, even if it has been removed."""
        records = self._db.all(f"{_ROWS} WHERE rows.dataset_id = ? AND key = ?", dataset_id, key)
        return next(map(_row, records), None)

    def content(self, content_id: int) -> Row:
        row: Row = json.loads(self._db.one("SELECT data FROM contents WHERE id = ?", content_id))
        return row

    def earlier_contents(self, content_id: int) -> Iterator[Row]:
        """Yield the contents that a row had before this one, newest first."""
        while content_id := self._db.one("SELECT earlier_id FROM contents WHERE id = ?", content_id):
            yield self.content(content_id)

    def records(self, dataset_id: int) -> list[RowRecord]:
        """Return the records of a dataset's rows in order, and then those of its removed rows."""
        order = "ORDER BY deleted, iif(deleted, -position, position)"
        sql = f"SELECT {', '.join(RowRecord._fields)} FROM rows WHERE dataset_id = ? {order}"
        return list(map(RowRecord._make, self._db.all(sql, dataset_id)))

    def outlines(self, dataset_id: int, limit: int | None) -> list[tuple[int, int, int, str | None]]:
        """Return the id, position, content's id and group of each of the first rows, without reading their text."""
        sql = "SELECT id, position, content_id, group_key FROM rows WHERE dataset_id = ? AND deleted = 0"
        return self._db.all(f"{sql} ORDER BY position LIMIT ?", dataset_id, limit or -1)

    def add_content(self, dataset_id: int, row: Row, earlier_id: int | None) -> int:
        sql = "INSERT INTO contents (dataset_id, data, earlier_id) VALUES (?, ?, ?)"
        return self._db.write(sql, dataset_id, to_json(row), earlier_id)

    def put_records(self, dataset_id: int, records: Sequence[RowRecord], count: int) -> None:
        """Store rows' records. New rows have the id 0, and `count` is how many rows the dataset has afterwards."""
        if records:
            revision = self._edited(dataset_id, count)
            cells = {"dataset_id": dataset_id, "revision": revision}
            self._db.insert_all(
                "rows", (one._asdict() | cells | {"id": one.id or None} for one in records), replace=True
            )

    def add(self, dataset_id: int, row: Row, position: int, added_as: str | None = None) -> int:
        """Add a row that is in no file. One from a report has that key, and is held out only if its group is."""
        with self._db.transaction():
            key_column, group_column = self._columns(dataset_id)
            given = key_in(row, key_column) if key_column else ""
            if key_column and self.has_key_cell(dataset_id, key_column, given):
                raise WorkbenchError(f"Two rows have the key {quoted(given)}.")
            key, group = added_as or key_for_typed_row(), group_key(row, group_column)
            side = self._side_of_group(dataset_id, group, not added_as and is_held_out(group or key))
            position = self._make_room(dataset_id, position)
            insert_rows(self._db, dataset_id, position, [NewRow(key, row, side, group)], is_keyed=False)
            row_id: int = self._db.one("SELECT max(id) FROM rows")
            self._db.update("rows", row_id, imported_id=None)
        return row_id

    def edit(self, dataset_id: int, row_id: int, cells: Mapping[str, Any]) -> None:
        """Change these cells alone, so that others' edits stay. A row that joins a group takes the group's side."""
        with self._db.transaction():
            current = self.get(row_id)
            if to_json(row := {**current.data, **cells}) == to_json(current.data):
                return
            key_column, group_column = self._columns(dataset_id)
            key = key_in(row, key_column) if key_column else current.key
            is_new_key = key not in (current.key, key_in(current.data, key_column or ""))
            if key_column and is_new_key and self.has_key_cell(dataset_id, key_column, key):
                raise WorkbenchError(f"Another row has the key {quoted(key)}, so that edit was not stored.")
            self._db.update("rows", row_id, content_id=self.add_content(dataset_id, row, current.content_id))
            self._regroup(dataset_id, self.get(row_id), group_key(row, group_column))

    def _regroup(self, dataset_id: int, row: StoredRow, group: str | None) -> None:
        side = self._side_of_group(dataset_id, group, row.held_out)
        self._db.update("rows", row.id, held_out=side, group_key=group, revision=self._edited(dataset_id))

    def remove(self, dataset_id: int, row_ids: Iterable[int]) -> None:
        with self._db.transaction():
            for row in sorted(map(self.get, set(row_ids)), key=lambda row: -row.position):
                revision = self._edited(dataset_id, self._count(dataset_id) - 1)
                self._db.update("rows", row.id, deleted=True, revision=revision)
                sql = "UPDATE rows SET position = position - 1 WHERE dataset_id = ? AND deleted = 0 AND position > ?"
                self._db.write(sql, dataset_id, row.position)

    def removed(self, dataset_id: int, limit: int) -> list[StoredRow]:
        """Return the removed rows, with the last to go first."""
        sql = f"{_ROWS} WHERE rows.dataset_id = ? AND deleted = 1 ORDER BY revision DESC LIMIT ?"
        return list(map(_row, self._db.all(sql, dataset_id, limit)))

    def removed_count(self, dataset_id: int) -> int:
        return int(self._db.one("SELECT count(*) FROM rows WHERE dataset_id = ? AND deleted = 1", dataset_id))

    def bring_back(self, dataset_id: int, row_ids: Iterable[int]) -> None:
        with self._db.transaction():
            sql = "SELECT id, position FROM rows WHERE id IN (SELECT value FROM json_each(?)) AND deleted = 1"
            for row_id, was_at in self._db.all(f"{sql} ORDER BY 2", to_json(list(row_ids))):
                position = self._make_room(dataset_id, was_at)
                self._db.update("rows", row_id, deleted=False, position=position, group_key=None)
                row = self.get(row_id)  # the group column may have changed while it was away
                self._regroup(dataset_id, row, group_key(row.data, self._columns(dataset_id).group))

    def mark_shared(self, dataset_id: int) -> None:
        self._db.write(
            "UPDATE rows SET shared_id = iif(deleted = 0, content_id, NULL), "
            "shared_held_out = iif(deleted = 0, held_out, NULL) WHERE dataset_id = ?",
            dataset_id,
        )

    def unshared_count(self, dataset_id: int) -> int:
        """Count the rows that have unshared changes. The condition must match the index that holds only them."""
        sql = """SELECT count(*) FROM rows INDEXED BY rows_not_shared WHERE dataset_id = ? AND
            iif(deleted, shared_id IS NOT NULL, shared_id IS NOT content_id OR shared_held_out IS NOT held_out)"""
        return int(self._db.one(sql, dataset_id))

    def groups(self, dataset_id: int) -> dict[int, str]:
        """Return the group of each row that is in one, by the row's id."""
        return dict(
            self._db.all("SELECT id, group_key FROM rows WHERE dataset_id = ? AND group_key NOT NULL", dataset_id)
        )

    def has_content(self, dataset_id: int, content_id: int) -> bool:
        """Tell whether a row of the dataset has ever had the same cells as that content."""
        sql = "SELECT 1 FROM contents WHERE dataset_id = ? AND data = (SELECT data FROM contents WHERE id = ?) LIMIT 1"
        return bool(self._db.one(sql, dataset_id, content_id))

    def added_ids(self, dataset_id: int) -> list[int]:
        """Return the ids of the rows that were added from a report."""
        sql = f"SELECT id FROM rows WHERE dataset_id = ? AND key GLOB '{ADDED_KEYS}' AND deleted = 0"
        return [row_id for (row_id,) in self._db.all(sql, dataset_id)]

    def have_changed(self, dataset_id: int, since: int) -> bool:
        """Tell whether any row has come, gone or been edited since that revision, but for those added from a report."""
        sql = "SELECT 1 FROM rows WHERE dataset_id = ? AND revision > ? AND key NOT GLOB ? LIMIT 1"
        return bool(self._db.one(sql, dataset_id, since, ADDED_KEYS))

    def test_count(self, dataset_id: int) -> int:
        sql = "SELECT count(*) FROM rows WHERE dataset_id = ? AND held_out = 1 AND deleted = 0"
        return int(self._db.one(sql, dataset_id))

    def has_key_cell(self, dataset_id: int, key_column: str, key: str) -> bool:
        """Tell whether a key is taken, even by the key cell of a typed row, which has a key of its own."""
        sql = """SELECT data FROM rows INDEXED BY rows_typed JOIN contents ON contents.id = content_id
            WHERE rows.dataset_id = ? AND imported_id IS NULL AND deleted = 0 AND instr(data, ?)"""
        typed = self._db.all(sql, dataset_id, to_json(key)[1:-1]) if key else []
        is_typed = any(key_in(json.loads(data), key_column) == key for (data,) in typed)
        return bool(is_typed or self.with_key(dataset_id, key))

    def _columns(self, dataset_id: int) -> DatasetColumns:
        sql = "SELECT key_column, group_column FROM datasets WHERE id = ? AND complete"
        if records := self._db.all(sql, dataset_id):
            return DatasetColumns._make(records[0])
        raise WorkbenchError("The dataset has been deleted.")

    def _side_of_group(self, dataset_id: int, group: str | None, otherwise: bool) -> bool:
        side = self._db.one(
            "SELECT held_out FROM rows WHERE dataset_id = ? AND group_key = ? LIMIT 1", dataset_id, group
        )
        return otherwise if side is None else bool(side)

    def _count(self, dataset_id: int) -> int:
        return int(self._db.one("SELECT count FROM datasets WHERE id = ?", dataset_id))

    def _make_room(self, dataset_id: int, position: int) -> int:
        count = self._count(dataset_id) + 1
        self._edited(dataset_id, count)
        sql = "UPDATE rows SET position = position + 1 WHERE dataset_id = ? AND deleted = 0 AND position >= ?"
        self._db.write(sql, dataset_id, position)
        return min(position, count)

    def _edited(self, dataset_id: int, count: int | None = None) -> int:
        """Mark the dataset as edited, and return its new revision."""
        sql = "UPDATE datasets SET revision = revision + 1, fingerprint = NULL, count = coalesce(?, count) WHERE id = ?"
        self._db.write(sql, count, dataset_id)
        return int(self._db.one("SELECT revision FROM datasets WHERE id = ?", dataset_id))
