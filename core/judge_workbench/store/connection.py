"""Opens and migrates the database, and lets threads and processes share it."""

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..errors import WorkbenchError
from ..rows.keys import cell_digests, changed_cells

BUSY_SECONDS = 60
LAST_MIGRATION = "m008"
_SCHEMA = Path(__file__).with_name("schema.sql")


def _changed_cells(before: str, after: str) -> str:
    """The columns that differ between two contents of a row."""
    earlier, later = json.loads(before), json.loads(after)
    return json.dumps(changed_cells(cell_digests(earlier, later), later))


class Connection:
    def __init__(self, path: Path) -> None:
        # Streamlit runs each rerun of a session on a new thread; the lock keeps their turns apart.
        self._path, self._lock = path, threading.RLock()
        try:
            self._sqlite = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            self._sqlite.execute("PRAGMA synchronous = NORMAL")  # with WAL, a killed process loses no commit
            with FileLock(path.with_suffix(".lock")):  # two first starts at once would both migrate
                self._bring_up_to_date()
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None
        self._sqlite.execute("PRAGMA foreign_keys = ON")
        self._sqlite.create_function("casefold", 1, str.casefold, deterministic=True)
        self._sqlite.create_function("changed_cells", 2, _changed_cells, deterministic=True)

    def _bring_up_to_date(self) -> None:
        """sqlite-utils loads pandas, which would slow every command, so it is imported only for an upgrade."""
        if not self._sqlite.execute("SELECT 1 FROM sqlite_master WHERE name = 'datasets'").fetchone():
            self._sqlite.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {_SCHEMA.read_text('utf-8')} COMMIT")
        applied = {name[:4] for (name,) in self._sqlite.execute("SELECT name FROM _sqlite_migrations")}
        if max(applied, default="") > LAST_MIGRATION:
            raise WorkbenchError(f"{self._path} was written by a newer Judge Workbench. Upgrade to open it.")
        if LAST_MIGRATION not in applied:
            from sqlite_utils import Database

            from .migrations import migrations

            self._sqlite.execute("PRAGMA journal_mode = WAL")
            self._back_up(self._path.with_name(f"backup-{max(applied, default='m000')}.db"))
            migrations.apply(Database(self._sqlite, execute_plugins=False))
            self._sqlite.execute("VACUUM")

    def _explained(self, error: sqlite3.DatabaseError) -> Exception:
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
        """The earlier release opens this copy. It has its name only once it is whole."""
        partial = path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        with contextlib.closing(sqlite3.connect(partial)) as copy:
            self._sqlite.backup(copy)
        partial.replace(path)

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
            except sqlite3.DatabaseError as error:
                raise self._explained(error) from None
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
        return self._fetched(sql, parameters)

    def named(self, sql: str, **parameters: Any) -> list[Any]:
        """As `all`, for SQL with :named parameters."""
        return self._fetched(sql, parameters)

    def _fetched(self, sql: str, parameters: Any) -> list[Any]:
        with self._lock:
            try:
                return self._sqlite.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError as error:
                raise self._explained(error) from None

    def one(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.all(sql, *parameters)
        return rows[0][0] if rows else None

    def write(self, sql: str, *parameters: Any) -> int:
        """Returns the id of an inserted row."""
        with self._lock, contextlib.nullcontext() if self._sqlite.in_transaction else self.transaction():
            return self._sqlite.execute(sql, parameters).lastrowid or 0

    def write_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.transaction():
            self._sqlite.executemany(sql, rows)

    def size(self) -> int:
        return int(self.one("PRAGMA page_count") * self.one("PRAGMA page_size"))

    def compact(self) -> None:
        """Gives the freed space back to the disk, and leaves no deleted text in the file."""
        self.all("VACUUM")
        self.all("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._sqlite.close()
