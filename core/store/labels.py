"""Labels. They belong to a dataset's rows, in named sets, and know nothing of specs."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from core.jsontext import to_json
from core.store.connection import Connection

TYPED = "typed"


class Label(NamedTuple):
    row_id: int
    position: int
    value: Any  # as it was given; it is matched to a field's values when used
    note: str
    source: str
    content_id: int
    stale: bool  # the row has been edited since
    held_out: bool


class Labels:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def sets(self, dataset_id: int) -> list[str]:
        sql = "SELECT DISTINCT name FROM labels JOIN rows ON rows.id = row_id WHERE dataset_id = ? ORDER BY name"
        return [name for (name,) in self._db.all(sql, dataset_id)]

    def of(self, dataset_id: int, name: str) -> dict[int, Label]:
        """By row id, in the rows' order."""
        records = self._db.all(
            "SELECT row_id, position, value, note, source, labels.content_id, labels.content_id != rows.content_id, "
            "held_out FROM rows JOIN labels ON rows.id = row_id WHERE dataset_id = ? AND name = ? ORDER BY position",
            *(dataset_id, name),
        )
        values = {text: json.loads(text) for text in {record[2] for record in records}}
        return {record[0]: Label._make((*record[:2], values[record[2]], *record[3:])) for record in records}

    def counts(self, dataset_id: int, name: str) -> list[tuple[Any, int]]:
        """Each distinct value, and how many labels have it."""
        sql = "SELECT value, count(*) FROM rows JOIN labels ON id = row_id WHERE dataset_id = ? AND name = ? GROUP BY 1"
        return [(json.loads(value), count) for value, count in self._db.all(sql, dataset_id, name)]

    def put(self, name: str, labels: Iterable[tuple[int, Any, str]], source: str = TYPED) -> None:
        """Each is a row id, a value and a note. A label from elsewhere never replaces a typed one."""
        self._db.write_many(
            "INSERT INTO labels SELECT id, ?, ?, ?, ?, content_id FROM rows WHERE id = ? ON CONFLICT DO UPDATE SET "
            "value = excluded.value, note = excluded.note, source = excluded.source, content_id = excluded.content_id "
            f"WHERE excluded.source = '{TYPED}' OR labels.source != '{TYPED}'",
            [(name, to_json(value), note, source, row_id) for row_id, value, note in labels],
        )

    def set_note(self, name: str, row_id: int, note: str) -> None:
        self._db.write("UPDATE labels SET note = ? WHERE name = ? AND row_id = ?", note, name, row_id)

    def remove(self, name: str, row_id: int) -> None:
        self._db.write("DELETE FROM labels WHERE name = ? AND row_id = ?", name, row_id)

    def next_unlabelled(self, dataset_id: int, name: str, after: int) -> int | None:
        """The position of the next row with no label or a stale one, going round to the start."""
        sql = (
            "SELECT position FROM rows WHERE dataset_id = ? AND position > ? AND NOT EXISTS (SELECT 1 FROM labels "
            "WHERE row_id = rows.id AND name = ? AND labels.content_id = rows.content_id) ORDER BY position LIMIT 1"
        )
        position: int | None = self._db.one(sql, dataset_id, after, name) or self._db.one(sql, dataset_id, 0, name)
        return position
