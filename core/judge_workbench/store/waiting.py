"""What a migration has taken out of the database and has yet to be written to files."""

import json
from typing import Any, NamedTuple

from ..records.label import Label
from .connection import Connection

_TABLES = ("waiting_labels", "waiting_words", "waiting_setups")


class WaitingFile(NamedTuple):
    dataset_id: int
    label_set: str
    source: str


class WaitingWords(NamedTuple):
    dataset_id: int
    label_set: str
    words: dict[str, Any]


class PendingUpgrade:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def any(self) -> bool:
        return any(self._db.one(f"SELECT 1 FROM {table} LIMIT 1") for table in _TABLES)

    def label_files(self) -> list[WaitingFile]:
        sql = "SELECT DISTINCT dataset_id, label_set, source FROM waiting_labels"
        return list(map(WaitingFile._make, self._db.all(sql)))

    def labels(self, file: WaitingFile, by: str) -> list[Label]:
        sql = "SELECT key, value, note, saw FROM waiting_labels WHERE (dataset_id, label_set, source) = (?, ?, ?)"
        records = self._db.all(f"{sql} ORDER BY rowid", *file)
        return [Label(key, by, json.loads(value), note, json.loads(saw)) for key, value, note, saw in records]

    def words(self) -> list[WaitingWords]:
        records = self._db.all("SELECT dataset_id, label_set, words FROM waiting_words")
        return [WaitingWords(dataset_id, label_set, json.loads(words)) for dataset_id, label_set, words in records]

    def spec_ids(self) -> list[str]:
        return [spec_id for (spec_id,) in self._db.all("SELECT spec_id FROM waiting_setups")]

    def clear(self) -> None:
        for table in _TABLES:
            self._db.write(f"DELETE FROM {table}")
