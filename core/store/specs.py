"""What is kept under a spec's name: its versions, and the person's choices."""

import json
import time
from typing import Any, NamedTuple

from core.jsontext import printable, to_json
from core.store.connection import Connection

WHOLE_WORKSPACE = ""


class Version(NamedTuple):
    id: int
    text: str
    note: str
    created: float
    document: str | None  # the whole draft, with its keys and setup, unless only the file's text is known


_VERSIONS = "SELECT id, text, note, created, document FROM versions WHERE spec_name = ? ORDER BY id DESC"


class SpecRecords:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def versions(self, name: str) -> list[Version]:
        """Newest first."""
        return [Version._make(record) for record in self._db.all(_VERSIONS, name)]

    def add_version(self, name: str, text: str, note: str, document: str | None = None) -> None:
        text = printable(text)
        with self._db.transaction():
            last = next(map(Version._make, self._db.all(f"{_VERSIONS} LIMIT 1", name)), None)
            if not last or last.text != text or document not in (None, last.document):
                sql = "INSERT INTO versions (spec_name, text, note, created, document) VALUES (?, ?, ?, ?, ?)"
                self._db.write(sql, name, text, note, time.time(), document)

    def put_document(self, version_id: int, document: str) -> None:
        self._db.write("UPDATE versions SET document = ? WHERE id = ?", document, version_id)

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
            for table in ("versions", "preferences", "runs"):
                self._db.write(f"UPDATE OR REPLACE {table} SET spec_name = ? WHERE spec_name = ?", new, old)

    def forget_preferences(self, name: str) -> None:
        self._db.write("DELETE FROM preferences WHERE spec_name = ?", name)
