"""Stores datasets. One that a setup names has an identity even while its rows are not on this machine."""

import itertools
import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import printable, quoted, to_json
from ..records.dataset import Dataset, Layout
from ..rows.new_rows import NewRow
from ..rows.paths import paths_in
from ..rows.source import Row
from .connection import Connection, Record
from .rows import BATCH, Rows, insert_rows

_ABANDONED_AFTER = 24 * 3600
_LONGEST_NAME = 100
_ROWS_WITH_PATHS = 1_000


def require_name(name: str) -> str:
    if not 0 < len(name := name.strip()) <= _LONGEST_NAME:
        raise WorkbenchError(f"A dataset needs a name, of up to {_LONGEST_NAME} characters.")
    return printable(name)


class Datasets:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def all(self) -> list[Dataset]:
        return self._found(complete=True)

    def all_named(self) -> list[Dataset]:
        """Return the datasets, with those whose rows are not on this machine."""
        return self._found()

    def get(self, dataset_id: int | None) -> Dataset | None:
        return next(iter(self._found(complete=True, id=dataset_id)), None)

    def require(self, dataset_id: int) -> Dataset:
        if dataset := self.get(dataset_id):
            return dataset
        raise WorkbenchError("The dataset has been deleted.")

    def from_file(self, fingerprint: str) -> Dataset | None:
        return next(reversed(self._found(complete=True, fingerprint=fingerprint)), None)

    def id_of(self, name: str) -> int | None:
        """Return the id of the dataset with that name in any letter case, since the name is also a folder's."""
        sql = "SELECT id FROM datasets WHERE casefold(name) = casefold(?1) ORDER BY name != ?1"
        dataset_id: int | None = self._db.one(sql, printable(name))
        return dataset_id

    def was_deleted(self, name: str) -> bool:
        """Tell whether a dataset of that name once had rows here, and has none now."""
        return bool(
            self._db.one("SELECT NOT complete AND columns != '[]' FROM datasets WHERE id = ?", self.id_of(name))
        )

    def name_of(self, dataset_id: int | None) -> str | None:
        name: str | None = self._db.one("SELECT name FROM datasets WHERE id = ?", dataset_id)
        return name

    def reserve(self, name: str) -> int:
        with self._db.transaction():
            known = self.id_of(name)
            return known or self._db.insert(
                "datasets", name=printable(name), columns="[]", paths="[]", created=time.time()
            )

    def fill(self, dataset_id: int, layout: Layout, rows: Iterable[NewRow]) -> Dataset:
        """Store all the rows or none, but in short transactions, so that a large import doesn't lock others out."""
        importer, count = secrets.token_hex(8), 0
        with self._db.transaction():
            if self.get(dataset_id):
                raise WorkbenchError(f"There is already a dataset called {quoted(self.name_of(dataset_id))}.")
            sql = "SELECT id FROM datasets WHERE importer IS NOT NULL AND created < ? OR id = ?"
            for (unfinished,) in self._db.all(sql, time.time() - _ABANDONED_AFTER, dataset_id):
                self.empty(unfinished)
            self._db.update("datasets", dataset_id, importer=importer, created=time.time())

        def is_ours() -> bool:
            return bool(self._db.first("datasets", id=dataset_id, importer=importer))

        try:
            waiting = iter(rows)
            while True:
                batch = list(itertools.islice(waiting, BATCH))
                with self._db.transaction():
                    if not is_ours():
                        raise WorkbenchError("Another import into this dataset has begun, so this one has stopped.")
                    insert_rows(self._db, dataset_id, count + 1, batch, is_keyed=layout.key_column is not None)
                    count += len(batch)
                    if not batch:
                        self._db.update("datasets", dataset_id, complete=True, importer=None, count=count)
                        self.put_layout(dataset_id, layout)
                        return self.require(dataset_id)
        except BaseException:
            if is_ours():
                self.empty(dataset_id)
            raise

    def put_layout(self, dataset_id: int, layout: Layout) -> None:
        lists = {"columns": to_json(list(layout.columns)), "paths": to_json(list(layout.paths))}
        self._db.update("datasets", dataset_id, **vars(layout) | lists)

    def add_paths_of(self, dataset_id: int, row: Row) -> None:
        """Add the paths in cells that have been typed in to the dataset's list of paths."""
        paths = paths_in([row], self.require(dataset_id).paths)
        self._db.update("datasets", dataset_id, paths=to_json(paths))

    def put_shared_stamp(self, dataset_id: int, stamp: str | None) -> None:
        self._db.update("datasets", dataset_id, shared_stamp=stamp)

    def empty(self, dataset_id: int) -> None:
        """Delete a dataset's rows and jobs. Its name stays, for the setups and label files that use it."""
        with self._db.transaction():
            for table in ("jobs", "looks", "rows", "contents"):
                self._db.delete(table, dataset_id=dataset_id)
            self._db.delete("jobs", kind="compare", about=str(dataset_id))
            self._db.write("UPDATE label_sets SET revision = -1 WHERE dataset_id = ?", dataset_id)
            self._db.write(
                "UPDATE datasets SET complete = 0, count = 0, importer = NULL, fingerprint = NULL, "
                "shared_stamp = NULL, revision = revision + 1 WHERE id = ?",
                dataset_id,
            )

    def rename(self, dataset_id: int, name: str) -> None:
        """Rename a dataset. It takes the place of any dataset of that name that has no rows here."""
        other = self.id_of(name)
        if other != dataset_id and self.get(other):
            raise WorkbenchError("Give the dataset a name that no other has.")
        self._db.write("DELETE FROM datasets WHERE id = ? AND id != ?", other, dataset_id)
        self._db.update("datasets", dataset_id, name=name)

    def add_column(self, dataset_id: int, name: str) -> None:
        with self._db.transaction():
            columns = self.require(dataset_id).columns
            if not name or name in columns:
                raise WorkbenchError(f"There is already a column {quoted(name)}." if name else "A column needs a name.")
            sql = "UPDATE datasets SET columns = ?, revision = revision + 1, fingerprint = NULL WHERE id = ?"
            self._db.write(sql, to_json([*columns, name]), dataset_id)

    def _found(self, **cells: Any) -> list[Dataset]:
        return list(map(self._dataset, self._db.find("datasets", "id DESC", **cells)))

    def _dataset(self, record: Record) -> Dataset:
        if (paths := json.loads(record["paths"])) is None:  # the list is only a cache, which a migration may clear
            paths = paths_in(row.data for row in Rows(self._db).page(record["id"], 1, _ROWS_WITH_PATHS))
            self._db.update("datasets", record["id"], paths=to_json(paths))
        cells = record | {"columns": json.loads(record["columns"]), "paths": paths}
        return Dataset(**{part.name: cells[part.name] for part in fields(Dataset)})
