"""What the words in a set of labels mean to a spec, where their spelling alone might not say."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from core.jsontext import to_json
from core.store.connection import Connection


class LabelScope(NamedTuple):
    spec_id: str
    dataset_id: int
    label_set: str


class LabelWord(NamedTuple):
    word: str
    value: Any  # for a choice, the name that it had last
    choice: str | None = None  # its key


class LabelWords:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def of(self, scope: LabelScope) -> list[LabelWord]:
        """Oldest first."""
        sql = "SELECT words FROM label_words WHERE spec_id = ? AND dataset_id = ? AND label_set = ?"
        return list(map(LabelWord._make, json.loads(self._db.one(sql, *scope) or "[]")))

    def put(self, scope: LabelScope, words: Sequence[LabelWord]) -> None:
        self._db.write("INSERT OR REPLACE INTO label_words VALUES (?, ?, ?, ?)", *scope, to_json(list(words)))

    def copy(self, spec_id: str, new_id: str) -> None:
        sql = "INSERT INTO label_words SELECT ?, dataset_id, label_set, words FROM label_words WHERE spec_id = ?"
        self._db.write(sql, new_id, spec_id)
