"""What is kept about a spec besides its file: its draft, its versions, and the person's choices."""

import json
import time
from typing import Any, NamedTuple

from core.jsontext import printable, to_json
from core.store.connection import Connection

WHOLE_WORKSPACE = ""


class StoredDraft(NamedTuple):
    spec: str
    unfinished: str | None  # text in the JSON view that is not a spec yet
    base: str | None  # the file as it was when editing began


class Version(NamedTuple):
    id: int
    text: str
    note: str
    created: float


class SpecRecords:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def draft(self, name: str) -> StoredDraft | None:
        records = self._db.all("SELECT spec, unfinished, base FROM drafts WHERE spec_name = ?", name)
        return next(map(StoredDraft._make, records), None)

    def draft_names(self) -> list[str]:
        return [name for (name,) in self._db.all("SELECT spec_name FROM drafts")]

    def replace_draft(self, name: str, own: StoredDraft | None, new: StoredDraft | None) -> None:
        """`own` is what this editor last stored. Another tab's draft is never dropped: it moves to the history."""
        with self._db.transaction():
            current = self.draft(name)
            if current and current != own:
                if new is None:
                    return
                self.add_version(name, current.unfinished or current.spec, "unsaved draft from another tab")
            if new is None:
                self._db.write("DELETE FROM drafts WHERE spec_name = ?", name)
            else:
                self._db.write("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", name, *new)

    def versions(self, name: str) -> list[Version]:
        """Newest first."""
        sql = "SELECT id, text, note, created FROM versions WHERE spec_name = ? ORDER BY id DESC"
        return [Version._make(record) for record in self._db.all(sql, name)]

    def add_version(self, name: str, text: str, note: str) -> None:
        text = printable(text)
        with self._db.transaction():
            if text != self._db.one("SELECT text FROM versions WHERE spec_name = ? ORDER BY id DESC LIMIT 1", name):
                sql = "INSERT INTO versions (spec_name, text, note, created) VALUES (?, ?, ?, ?)"
                self._db.write(sql, name, text, note, time.time())

    def preference(self, name: str, key: str, default: Any = None) -> Any:
        text = self._db.one("SELECT value FROM preferences WHERE spec_name = ? AND key = ?", name, key)
        return default if text is None else json.loads(text)

    def prefer(self, name: str, key: str, value: Any) -> None:
        if self.preference(name, key) != value:
            self._db.write("INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)", name, key, to_json(value))

    def copy_preferences(self, name: str, new: str) -> None:
        self._db.write(
            "INSERT OR REPLACE INTO preferences SELECT ?, key, value FROM preferences WHERE spec_name = ?", new, name
        )

    def rename(self, old: str, new: str) -> None:
        with self._db.transaction():
            for table in ("drafts", "versions", "preferences", "runs"):
                self._db.write(f"UPDATE OR REPLACE {table} SET spec_name = ? WHERE spec_name = ?", new, old)

    def forget(self, name: str) -> None:
        """Versions and runs stay, so a spec made again under the name has its history."""
        with self._db.transaction():
            for table in ("drafts", "preferences"):
                self._db.write(f"DELETE FROM {table} WHERE spec_name = ?", name)
