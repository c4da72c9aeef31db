"""Keeps each spec's history."""

import time

from ..jsontext import printable
from ..records.version import Version
from .connection import Connection


class Versions:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def of(self, spec_id: str, limit: int | None = None) -> list[Version]:
        """Return a spec's versions, newest first."""
        records = self._db.find("versions", "id DESC", limit, spec_id=spec_id)
        return [Version(*(record[name] for name in Version._fields)) for record in records]

    def add(self, spec_id: str, text: str, note: str, document: str | None = None) -> None:
        text = printable(text)
        with self._db.transaction():
            last = next(iter(self.of(spec_id, 1)), None)
            if not last or last.text != text or document not in (None, last.document):
                self._db.insert(
                    "versions", spec_id=spec_id, text=text, note=note, created=time.time(), document=document
                )

    def put_document(self, version_id: int, document: str) -> None:
        self._db.update("versions", version_id, document=document)

    def copy(self, spec_id: str, new_id: str) -> None:
        records = self._db.find("versions", "id", spec_id=spec_id)
        self._db.insert_all("versions", (record | {"id": None, "spec_id": new_id} for record in records))
