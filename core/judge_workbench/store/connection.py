"""Opens and migrates the database, and lets threads and processes share it."""

import contextlib
import functools
import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlite_utils import Database
from sqlite_utils.db import NotFoundError

from ..errors import WorkbenchError
from ..rows.keys import cell_digests, changed_cells
from . import migrations

BUSY_SECONDS = 60
Record = dict[str, Any]


def _changed_cells(before: str, after: str) -> str:
    """List the columns that differ between two contents of a row, as JSON."""
    earlier, later = json.loads(before), json.loads(after)
    return json.dumps(changed_cells(cell_digests(earlier, later), later))


class Connection:
    """A connection is a sqlite-utils database that threads take turns at, and whose errors are fit to be shown."""

    def __init__(self, path: Path) -> None:
        # Streamlit runs each rerun of a session on a new thread; the lock keeps their turns apart.
        self._path, self._lock = path, threading.RLock()
        with self._turn():
            connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            self._db = Database(connection, recursive_triggers=False, execute_plugins=False)
            self._table = functools.cache(self._db.table)  # which asks the database each time
            self._db.execute("PRAGMA synchronous = NORMAL")  # with WAL, a killed process loses no commit
            with FileLock(path.with_suffix(".lock")):  # two first starts at once would both migrate
                self._bring_up_to_date()
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.register_function(lambda text: text.casefold(), deterministic=True, name="casefold")
        self._db.register_function(_changed_cells, deterministic=True, name="changed_cells")

    def _bring_up_to_date(self) -> None:
        last = max((record["name"] for record in self._db.table("_sqlite_migrations").rows), default="")
        if last > migrations.NAMES[-1]:
            raise WorkbenchError(f"{self._path} was written by a newer Judge Workbench. Upgrade to open it.")
        if last == migrations.NAMES[-1]:
            return
        self._db.enable_wal()
        if last:
            self._back_up(self._path.with_name(f"backup-{last[:4]}.db"))
        with self.transaction():
            migrations.all_migrations().apply(self._db)
        self._db.vacuum()

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                raise self._explained(error) from None

    def _explained(self, error: sqlite3.DatabaseError) -> Exception:
        if isinstance(error, sqlite3.ProgrammingError):  # such as a closed connection, which says nothing of the file
            return error
        name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")  # text that isn't UTF-8 has none
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or str(error).startswith("no such table"):
            return WorkbenchError(
                f"The database {self._path} is damaged ({str(error)[:100]}). Close the app, and move the file aside "
                "with any that end in -wal and -shm, or put a backup in its place. A new one is then made. Specs, "
                "setups, labels and shared rows are in plain files, and stay. Runs, unsaved drafts and private rows "
                "are in it: SQLite's `.recover` command may save them."
            )
        if isinstance(error, sqlite3.OperationalError):  # such as a full disk
            return WorkbenchError(f"The workspace's database can't be written or read: {error}.")
        return error

    def _back_up(self, path: Path) -> None:
        """Copy the database for the earlier release to open. The copy gets its name only once it is whole."""
        partial = path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        with contextlib.closing(sqlite3.connect(partial)) as copy:
            self._db.conn.backup(copy)
        partial.replace(path)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Take the write lock at the start, since a transaction that reads first fails at once if another writes."""
        with self._lock:
            if self._db.conn.in_transaction:  # a full disk then ends the outer one too, which reports it
                with self._db.atomic():
                    yield
                return
            try:
                self._db.execute("BEGIN IMMEDIATE")
                yield
                self._db.commit()
            except sqlite3.DatabaseError as error:
                raise self._explained(error) from None
            finally:
                self._db.rollback()

    def find(self, table: str, order_by: str | None = None, limit: int | None = None, **cells: Any) -> list[Record]:
        """Return the records of a table that have these cells."""
        with self._turn():
            return list(self._table(table).rows_where(_having(cells), cells, order_by, limit=limit))

    def first(self, table: str, order_by: str | None = None, **cells: Any) -> Record:
        """Return the first record that has these cells, or an empty one."""
        return next(iter(self.find(table, order_by, 1, **cells)), {})

    def insert(self, table: str, *, replace: bool = False, **cells: Any) -> int:
        """Add a record, and return its rowid."""
        with self.transaction():
            return self._table(table).insert(cells, replace=replace).last_rowid or 0

    def insert_all(self, table: str, records: Iterable[Record], *, replace: bool = False, ignore: bool = False) -> None:
        with self.transaction():
            self._table(table).insert_all(records, replace=replace, ignore=ignore)

    def update(self, table: str, primary_key: Any, **cells: Any) -> None:
        """Change a record's cells, unless another tab or process has deleted it."""
        with self.transaction(), contextlib.suppress(NotFoundError):
            self._table(table).update(primary_key, cells)

    def delete(self, table: str, **cells: Any) -> None:
        with self.transaction():
            self._table(table).delete_where(_having(cells), cells)

    def all(self, sql: str, *parameters: Any, **named: Any) -> list[Any]:
        """Run a query that the methods above can't express, or that runs for every row, and return its tuples."""
        with self._lock:  # not `_turn`, which would double the time of a small query
            try:
                return self._db.execute(sql, named or parameters).fetchall()
            except sqlite3.DatabaseError as error:
                raise self._explained(error) from None

    def one(self, sql: str, *parameters: Any) -> Any:
        """Return the first column of a query's first tuple, or None."""
        rows = self.all(sql, *parameters)
        return rows[0][0] if rows else None

    def write(self, sql: str, *parameters: Any) -> int:
        """Run a statement, and return the rowid of what it inserted."""
        with self._lock, contextlib.nullcontext() if self._db.conn.in_transaction else self.transaction():
            return self._db.execute(sql, parameters).lastrowid or 0

    def write_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.transaction():
            self._db.conn.executemany(sql, rows)

    def size(self) -> int:
        return int(self.one("PRAGMA page_count") * self.one("PRAGMA page_size"))

    def compact(self) -> None:
        """Give the freed space back to the disk, and leave no deleted text in the file."""
        with self._turn():
            self._db.vacuum()
            self.all("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _having(cells: Record) -> str | None:
    return " AND ".join(f"{name} IS :{name}" for name in cells) or None
