"""Each spec's history."""

import time

from ..jsontext import printable
from ..records.version import Version
from .connection import Connection

_VERSIONS = "SELECT id, text, note, created, document FROM versions WHERE spec_id = ? ORDER BY id DESC"


class Versions:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def of(self, spec_id: str) -> list[Version]:
        """Newest first."""
        return [Version._make(record) for record in self._db.all(_VERSIONS, spec_id)]

    def add(self, spec_id: str, text: str, note: str, document: str | None = None) -> None:
        text = printable(text)
        with self._db.transaction():
            last = next(map(Version._make, self._db.all(f"{_VERSIONS} LIMIT 1", spec_id)), None)
            if not last or last.text != text or document not in (None, last.document):
                sql = "INSERT INTO versions (spec_id, text, note, created, document) VALUES (?, ?, ?, ?, ?)"
                self._db.write(sql, spec_id, text, note, time.time(), document)

    def put_document(self, version_id: int, document: str) -> None:
        self._db.write("UPDATE versions SET document = ? WHERE id = ?", document, version_id)

    def copy(self, spec_id: str, new_id: str) -> None:
        self._db.write(
            "INSERT INTO versions (spec_id, text, note, created, document) "
            "SELECT ?, text, note, created, document FROM versions WHERE spec_id = ? ORDER BY id",
            *(new_id, spec_id),
        )
