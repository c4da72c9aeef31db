"""Stores each spec's identity and its one draft, which every tab shares: a list of steps, and a place in it."""

import json
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..jsontext import printable, to_json
from .connection import Connection

UNDO_STEPS = 200


class DraftRecord(NamedTuple):
    id: str
    name: str
    former_names: list[str]
    deleted: bool
    base: str | None  # the file as it was when last read or written
    base_setup: str | None  # likewise, and empty for no file; None until it has been looked for
    is_offered: bool  # a starter, which is listed though it has no file
    saved: str  # the document that went with those files
    unsaved: bool
    revision: int  # rises with every change, so that other tabs can tell
    step: int
    first_step: int
    last_step: int


_RECORDS = """SELECT id, name, former_names, deleted, base, base_setup, is_offered, saved, unsaved, revision, step,
    (SELECT min(number) FROM steps WHERE spec_id = id), (SELECT max(number) FROM steps WHERE spec_id = id) FROM specs"""


def _record(values: Sequence[Any]) -> DraftRecord:
    spec_id, name, former_names, *rest = values
    return DraftRecord(spec_id, name, json.loads(former_names), *rest)


class Drafts:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def _first(self, condition: str, value: str) -> DraftRecord | None:
        return next(map(_record, self._db.all(f"{_RECORDS} WHERE {condition} ORDER BY rowid DESC", value)), None)

    def get(self, spec_id: str) -> DraftRecord | None:
        return self._first("id = ?", spec_id)

    def named(self, name: str) -> DraftRecord | None:
        return self._first("name = ? AND NOT deleted", name)

    def once_named(self, name: str) -> DraftRecord | None:
        """Return the newest spec that has had that name, even if it has since been renamed or deleted."""
        return self._first("? IN (SELECT value FROM json_each(former_names) UNION SELECT name)", name)

    def last_deleted(self, name: str) -> DraftRecord | None:
        return self._first("name = ? AND deleted", name)

    def revision(self, spec_id: str) -> int:
        return int(self._db.one("SELECT revision FROM specs WHERE id = ?", spec_id))

    def unsaved_names(self) -> list[str]:
        return [name for (name,) in self._db.all("SELECT name FROM specs WHERE unsaved AND NOT deleted")]

    def offered_names(self) -> list[str]:
        return [name for (name,) in self._db.all("SELECT name FROM specs WHERE is_offered AND NOT deleted")]

    def forget_setup_files(self) -> None:
        """Forget the setup files' texts, so that each draft reads its own again."""
        self._db.write("UPDATE specs SET base_setup = NULL, revision = revision + 1")

    def label_prefixes(self) -> set[str]:
        sql = "SELECT json_extract(saved, '$.setup.label_prefix') FROM specs WHERE NOT deleted"
        return {prefix for (prefix,) in self._db.all(sql)}

    def document(self, spec_id: str, step: int) -> str:
        return str(self._db.first("steps", spec_id=spec_id, number=step)["document"])

    def create(self, name: str, base: str | None, document: str) -> str:
        spec_id = secrets.token_hex(8)
        with self._db.transaction():
            self._db.insert("specs", id=spec_id, name=name, base=base and printable(base), saved=document)
            self.replace_step(spec_id, 0, document)
        return spec_id

    def put_step(self, spec_id: str, step: int, document: str) -> None:
        """Store a step. Drop the steps after it, which Redo would have led to, and those too old to undo."""
        sql = "DELETE FROM steps WHERE spec_id = ? AND (number >= ? OR number < ?)"
        self._db.write(sql, spec_id, step, step - UNDO_STEPS)
        self.replace_step(spec_id, step, document)

    def replace_step(self, spec_id: str, step: int, document: str) -> None:
        self._db.insert("steps", replace=True, spec_id=spec_id, number=step, document=document)

    def update(self, record: DraftRecord) -> None:
        cells = {
            name: value for name, value in record._asdict().items() if name not in ("id", "first_step", "last_step")
        }
        cells |= {"former_names": to_json(record.former_names), "base": record.base and printable(record.base)}
        with self._db.transaction():
            self._db.update("specs", record.id, **cells | {"revision": self.revision(record.id) + 1})
