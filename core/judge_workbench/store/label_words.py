"""What the words in a set of labels mean to one spec, whose choices may have been renamed since."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from ..jsontext import to_json
from ..spec.vocabulary import LabelWord
from .connection import Connection


class LabelScope(NamedTuple):
    spec_id: str
    dataset_id: int
    label_set: str


class LabelWords:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def of(self, scope: LabelScope) -> list[LabelWord]:
        """Oldest first."""
        sql = "SELECT words FROM label_words WHERE spec_id = ? AND dataset_id = ? AND label_set = ?"
        return list(map(LabelWord._make, json.loads(self._db.one(sql, *scope) or "[]")))

    def tied_sets(self, spec_id: str, dataset_id: int) -> set[str]:
        sql = "SELECT label_set FROM label_words WHERE spec_id = ? AND dataset_id = ? AND words != '[]'"
        return {label_set for (label_set,) in self._db.all(sql, spec_id, dataset_id)}

    def former_names(self, scope: LabelScope) -> list[list[str]]:
        """All the names of each choice that release 0.1.0 saw renamed."""
        sql = "SELECT names FROM former_choices WHERE spec_id = ? AND label_set = ?"
        names: list[list[str]] = json.loads(self._db.one(sql, scope.spec_id, scope.label_set) or "[]")
        return names

    def put(self, scope: LabelScope, words: Sequence[LabelWord]) -> None:
        self._db.write("INSERT OR REPLACE INTO label_words VALUES (?, ?, ?, ?)", *scope, to_json(list(words)))

    def copy(self, spec_id: str, new_id: str) -> None:
        sql = "INSERT INTO label_words SELECT ?, dataset_id, label_set, words FROM label_words WHERE spec_id = ?"
        self._db.write(sql, new_id, spec_id)
        sql = "INSERT INTO former_choices SELECT ?, label_set, names FROM former_choices WHERE spec_id = ?"
        self._db.write(sql, new_id, spec_id)
