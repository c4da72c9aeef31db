"""Stores each distinct text of a message or a reply once."""

import zlib
from collections.abc import Collection

from ..jsontext import to_json
from .connection import Connection

_IN_USE = """SELECT inputs_id FROM results UNION SELECT reading_id FROM results
    UNION SELECT value FROM results, json_each(message_ids)
    UNION SELECT text_id FROM replies UNION SELECT about_id FROM replies"""


class Texts:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def id_of(self, text: str) -> int:
        """Return a text's id, storing it if new. Call this in a transaction, or it may be pruned before its use."""
        checksum = zlib.crc32(text.encode())
        known = self._db.one("SELECT id FROM texts WHERE checksum = ? AND text = ?", checksum, text)
        return int(known or self._db.write("INSERT INTO texts (checksum, text) VALUES (?, ?)", checksum, text))

    def with_ids(self, ids: Collection[int]) -> dict[int, str]:
        sql = "SELECT id, text FROM texts WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._db.all(sql, to_json(list(ids))))

    def delete_unused(self) -> None:
        self._db.write(f"DELETE FROM texts WHERE id IN (SELECT id FROM texts EXCEPT SELECT * FROM ({_IN_USE}))")
