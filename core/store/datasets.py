"""Datasets and their rows. A row is stored as JSON text, never as columns."""

import itertools
import json
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from core.errors import WorkbenchError
from core.jsontext import quoted, to_json
from core.rows.source import Row
from core.rows.split import is_held_out
from core.store.connection import Connection

BATCH = 100
_ABANDONED_AFTER = 24 * 3600
_DATASETS = "SELECT id, name, columns, paths, count, revision FROM datasets WHERE complete"
_ROWS = """SELECT rows.id, position, content_id, held_out, data FROM rows
    JOIN contents ON contents.id = content_id WHERE rows.dataset_id = ?"""


@dataclass(frozen=True)
class Dataset:
    id: int
    name: str
    columns: list[str]
    paths: list[str]
    count: int
    revision: int

    @property
    def sources(self) -> list[str]:
        """All that a variable can be mapped to."""
        return self.columns + self.paths


@dataclass(frozen=True)
class StoredRow:
    id: int
    position: int
    content_id: int
    held_out: bool
    data: Row


def _dataset(record: Sequence[Any]) -> Dataset:
    return Dataset(record[0], record[1], json.loads(record[2]), json.loads(record[3]), record[4], record[5])


class Datasets:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def all(self) -> list[Dataset]:
        return [_dataset(record) for record in self._db.all(f"{_DATASETS} ORDER BY id DESC")]

    def get(self, dataset_id: int | None) -> Dataset | None:
        return next(map(_dataset, self._db.all(f"{_DATASETS} AND id = ?", dataset_id)), None)

    def require(self, dataset_id: int) -> Dataset:
        if dataset := self.get(dataset_id):
            return dataset
        raise WorkbenchError("The dataset has been deleted.")

    def from_file(self, fingerprint: str) -> Dataset | None:
        return next(map(_dataset, self._db.all(f"{_DATASETS} AND fingerprint = ?", fingerprint)), None)

    def create(
        self,
        name: str,
        columns: list[str],
        rows: Iterable[Row],
        paths: Sequence[str] = (),
        fingerprint: str | None = None,
    ) -> Dataset:
        """All or nothing, but in short transactions, so that a large import doesn't lock others out."""
        self._db.write("DELETE FROM datasets WHERE NOT complete AND created < ?", time.time() - _ABANDONED_AFTER)
        dataset_id = self._db.write(
            "INSERT INTO datasets (name, columns, paths, fingerprint, created) VALUES (?, ?, ?, ?, ?)",
            *(name, to_json(columns), to_json(paths), fingerprint, time.time()),
        )
        try:
            waiting = iter(rows)
            while batch := list(itertools.islice(waiting, BATCH)):
                self._append(dataset_id, batch)
            with self._db.transaction():
                taken = {dataset.name for dataset in self.all()}
                names = (name if number == 1 else f"{name} ({number})" for number in itertools.count(1))
                free = next(candidate for candidate in names if candidate not in taken)
                self._db.write("UPDATE datasets SET complete = 1, name = ? WHERE id = ?", free, dataset_id)
        except BaseException:
            self.delete(dataset_id)
            raise
        return self.require(dataset_id)

    def _append(self, dataset_id: int, rows: Sequence[Row]) -> None:
        prepared = [(to_json(row), is_held_out(row)) for row in rows]
        with self._db.transaction():
            count = self._db.one("SELECT count FROM datasets WHERE id = ?", dataset_id)
            self._db.write_many(
                "INSERT INTO contents (dataset_id, data) VALUES (?, ?)", [(dataset_id, text) for text, _ in prepared]
            )
            before = self._db.one("SELECT last_insert_rowid()") - len(rows)
            self._db.write_many(
                "INSERT INTO rows (dataset_id, position, content_id, held_out) VALUES (?, ?, ?, ?)",
                [(dataset_id, count + n, before + n, held_out) for n, (_, held_out) in enumerate(prepared, 1)],
            )
            self._db.write("UPDATE datasets SET count = count + ? WHERE id = ?", len(rows), dataset_id)

    def delete(self, dataset_id: int) -> None:
        """With its labels and runs."""
        self._db.write("DELETE FROM datasets WHERE id = ?", dataset_id)

    def rename(self, dataset_id: int, name: str) -> None:
        if not name or any(other.name == name and other.id != dataset_id for other in self.all()):
            raise WorkbenchError("Give the dataset a name that no other has.")
        self._db.write("UPDATE datasets SET name = ? WHERE id = ?", name, dataset_id)

    def page(self, dataset_id: int, first: int, limit: int) -> list[StoredRow]:
        records = self._db.all(f"{_ROWS} AND position >= ? ORDER BY position LIMIT ?", dataset_id, first, limit)
        return [
            StoredRow(row_id, at, content, bool(held), json.loads(data)) for row_id, at, content, held, data in records
        ]

    def row(self, dataset_id: int, position: int) -> StoredRow | None:
        return next(iter(self.page(dataset_id, position, 1)), None)

    def position_of(self, row_id: int) -> int | None:
        position: int | None = self._db.one("SELECT position FROM rows WHERE id = ?", row_id)
        return position

    def rows(self, dataset_id: int) -> Iterator[StoredRow]:
        first = 1
        while page := self.page(dataset_id, first, BATCH):
            yield from page
            first = page[-1].position + 1

    def add_row(self, dataset_id: int, row: Row) -> int:
        with self._db.transaction():
            self._edited(dataset_id)
            self._append(dataset_id, [row])
            row_id: int = self._db.one("SELECT max(id) FROM rows")
        return row_id

    def update_row(self, dataset_id: int, row_id: int, row: Row) -> None:
        """A row that has been neither run nor labelled is still being written, and takes its side of the split anew."""
        with self._db.transaction():
            current = self._db.all(f"{_ROWS} AND rows.id = ?", dataset_id, row_id)
            if not current or current[0][4] == to_json(row):
                return
            self._edited(dataset_id)
            content_id = self._db.write(
                "INSERT INTO contents (dataset_id, data) VALUES (?, ?)", dataset_id, to_json(row)
            )
            settled = self._db.one(
                "SELECT EXISTS (SELECT 1 FROM labels WHERE row_id = ?) OR EXISTS (SELECT 1 FROM results "
                "WHERE run_id IN (SELECT id FROM runs WHERE dataset_id = ?) AND row_id = ?)",
                *(row_id, dataset_id, row_id),
            )
            held_out = current[0][3] if settled else is_held_out(row)
            self._db.write("UPDATE rows SET content_id = ?, held_out = ? WHERE id = ?", content_id, held_out, row_id)

    def delete_rows(self, dataset_id: int, row_ids: Iterable[int]) -> None:
        with self._db.transaction():
            self._edited(dataset_id)
            self._db.write_many("DELETE FROM rows WHERE id = ?", [(row_id,) for row_id in row_ids])
            left = self._db.all("SELECT id, position FROM rows WHERE dataset_id = ? ORDER BY position", dataset_id)
            moved = [(new, row_id) for new, (row_id, old) in enumerate(left, 1) if new != old]
            self._db.write_many("UPDATE rows SET position = ? WHERE id = ?", moved)
            self._db.write("UPDATE datasets SET count = ? WHERE id = ?", len(left), dataset_id)

    def add_column(self, dataset_id: int, name: str) -> None:
        with self._db.transaction():
            columns = self.require(dataset_id).columns
            if not name or name in columns:
                raise WorkbenchError(f"There is already a column {quoted(name)}." if name else "A column needs a name.")
            self._edited(dataset_id)
            self._db.write("UPDATE datasets SET columns = ? WHERE id = ?", to_json([*columns, name]), dataset_id)

    def _edited(self, dataset_id: int) -> None:
        self.require(dataset_id)
        self._db.write("UPDATE datasets SET revision = revision + 1, fingerprint = NULL WHERE id = ?", dataset_id)
