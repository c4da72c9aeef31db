"""Opens and migrates the database, and lets threads and processes share it."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlite_utils import Database

from core.errors import WorkbenchError
from core.store.migrations import migrations

BUSY_SECONDS = 60


class Connection:
    def __init__(self, path: Path) -> None:
        # Streamlit runs each rerun of a session on a new thread; the lock keeps their turns apart.
        self._lock = threading.RLock()
        try:
            self._sqlite = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            self._db = Database(self._sqlite, execute_plugins=False)
            with FileLock(path.with_suffix(".lock")):  # two first starts at once would both migrate
                self._migrate(path)
        except sqlite3.DatabaseError as error:
            raise WorkbenchError(f"{path} can't be opened: {error}.") from None
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA synchronous = NORMAL")  # with WAL, a killed process loses no commit
        self._sqlite.create_function("casefold", 1, str.casefold, deterministic=True)

    def _migrate(self, path: Path) -> None:
        known = {migration.name for migration in migrations.pending(Database(memory=True, execute_plugins=False))}
        if {migration.name for migration in migrations.applied(self._db)} - known:
            raise WorkbenchError(f"{path} was written by a newer Judge Workbench. Upgrade to open it.")
        self._db.enable_wal()
        migrations.apply(self._db)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock first: a deferred transaction that reads, then writes, fails at once if busy."""
        with self._lock:
            if self._sqlite.in_transaction:
                with self._savepoint():
                    yield
                return
            try:
                self._sqlite.execute("BEGIN IMMEDIATE")
                yield
                self._sqlite.execute("COMMIT")
            except sqlite3.OperationalError as error:  # such as a full disk
                raise WorkbenchError(f"The workspace's database can't be written: {error}.") from None
            finally:
                self._sqlite.rollback()

    @contextlib.contextmanager
    def _savepoint(self) -> Iterator[None]:
        """An inner transaction that fails leaves nothing behind, even if the outer one goes on."""
        self._sqlite.execute("SAVEPOINT nested")
        try:
            yield
        except BaseException:
            if self._sqlite.in_transaction:  # a full disk has ended it already
                self._sqlite.execute("ROLLBACK TO nested")
            raise
        finally:
            if self._sqlite.in_transaction:
                self._sqlite.execute("RELEASE nested")

    def all(self, sql: str, *parameters: Any) -> list[Any]:
        with self._lock:
            return self._db.execute(sql, parameters).fetchall()

    def one(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.all(sql, *parameters)
        return rows[0][0] if rows else None

    def write(self, sql: str, *parameters: Any) -> int:
        """Returns the id of an inserted row."""
        with self.transaction():
            return self._db.execute(sql, parameters).lastrowid or 0

    def write_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.transaction():
            self._sqlite.executemany(sql, rows)

    def close(self) -> None:
        with self._lock:
            self._sqlite.close()
