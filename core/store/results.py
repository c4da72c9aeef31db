"""Each row's result in a run, and the cache of replies."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.jsontext import to_json
from core.judge.result import Result
from core.models.request import Reply
from core.rows.source import Row
from core.store.connection import Connection
from core.store.datasets import BATCH

_JOINED = "results JOIN details USING (run_id, position) JOIN contents ON contents.id = content_id"


class Verdict(NamedTuple):
    """The small part of a result, for counting over many rows."""

    position: int
    row_id: int
    content_id: int
    held_out: bool
    status: str
    outputs: dict[str, Any]  # without free text
    cost: float | None
    seconds: float | None


class StoredResult(NamedTuple):
    position: int
    row_id: int
    row: Row
    result: Result


@dataclass(frozen=True)
class ResultFilter:
    status: str | None = None
    output: tuple[str, Any] | None = None
    text: str = ""

    def sql(self) -> tuple[str, list[Any]]:
        clauses, parameters = ["status != 'pending'"], list[Any]()
        if self.status:
            clauses.append("status = ?")
            parameters.append(self.status)
        if self.output:
            clauses.append("EXISTS (SELECT 1 FROM json_each(verdicts) WHERE key = ? AND value = ?)")
            parameters += self.output
        if self.text:
            # In the row's values, the outputs and the errors; not in the prompt, which every row shares.
            clauses.append(
                "EXISTS (SELECT 1 FROM contents, details, json_tree(json_array(json(data), "
                "json_extract(result, '$.outputs', '$.failures', '$.readings[0].fields'))) "
                "WHERE contents.id = content_id AND details.run_id = results.run_id "
                "AND details.position = results.position AND instr(casefold(coalesce(atom, '') || ''), ?))"
            )
            parameters.append(self.text.casefold())
        return " AND ".join(clauses), parameters


class Results:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def pending(self, run_id: int) -> Iterator[tuple[int, Row]]:
        sql = (
            "SELECT position, data FROM results JOIN contents ON contents.id = content_id "
            "WHERE run_id = ? AND position > ? AND status = 'pending' ORDER BY position LIMIT ?"
        )
        position = 0
        while page := self._db.all(sql, run_id, position, BATCH):
            for position, data in page:
                yield position, json.loads(data)

    def put(self, run_id: int, position: int, result: Result, verdict_fields: list[str]) -> None:
        verdicts = to_json({name: result.outputs[name] for name in verdict_fields if name in result.outputs})
        details = to_json(result.to_data())
        with self._db.transaction():
            self._db.write("INSERT OR REPLACE INTO details VALUES (?, ?, ?)", run_id, position, details)
            self._db.write(
                "UPDATE results SET status = ?, verdicts = ?, cost = ?, seconds = ? WHERE run_id = ? AND position = ?",
                *(result.status, verdicts, result.cost, result.seconds, run_id, position),
            )
            self._db.write(
                "UPDATE runs SET ok = ok + ?, failed = failed + ?, cached = cached + ?, paid = paid + ? WHERE id = ?",
                *(not result.failures, bool(result.failures), result.cached, result.paid, run_id),
            )

    def reopen_failed(self, run_id: int) -> None:
        with self._db.transaction():
            self._db.write(
                "UPDATE results SET status = 'pending', verdicts = '{}' WHERE run_id = ? AND status = 'failed'", run_id
            )
            self._db.write("UPDATE runs SET failed = 0 WHERE id = ?", run_id)

    def verdicts(self, run_id: int) -> list[Verdict]:
        records = self._db.all(
            "SELECT position, row_id, content_id, held_out, status, verdicts, cost, seconds FROM results "
            "WHERE run_id = ? ORDER BY position",
            run_id,
        )
        outputs = {text: json.loads(text) for text in {record[5] for record in records}}
        return [Verdict._make((*record[:5], outputs[record[5]], *record[6:])) for record in records]

    def tally(self, run_id: int) -> list[tuple[dict[str, Any], int]]:
        """Each combination of verdicts among the rows that are done, and how many rows have it."""
        sql = "SELECT verdicts, count(*) FROM results WHERE run_id = ? AND status != 'pending' GROUP BY verdicts"
        return [(json.loads(verdicts), count) for verdicts, count in self._db.all(sql, run_id)]

    def positions(self, run_id: int, wanted: ResultFilter) -> list[int]:
        where, parameters = wanted.sql()
        sql = f"SELECT position FROM results WHERE run_id = ? AND {where} ORDER BY position"
        return [position for (position,) in self._db.all(sql, run_id, *parameters)]

    def at(self, run_id: int, positions: list[int]) -> list[StoredResult]:
        return self._load(run_id, "position IN (SELECT value FROM json_each(?)) ORDER BY position", to_json(positions))

    def all(self, run_id: int) -> Iterator[StoredResult]:
        position = 0
        while page := self._load(run_id, "position > ? ORDER BY position LIMIT ?", position, BATCH):
            yield from page
            position = page[-1].position

    def _load(self, run_id: int, which: str, *parameters: Any) -> list[StoredResult]:
        sql = (
            f"SELECT position, row_id, data, result FROM {_JOINED} WHERE run_id = ? AND status != 'pending' AND {which}"
        )
        return [
            StoredResult(position, row_id, json.loads(data), Result.from_data(json.loads(result)))
            for position, row_id, data, result in self._db.all(sql, run_id, *parameters)
        ]


class Replies:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def get(self, key: str) -> Reply | None:
        text = self._db.one("SELECT reply FROM replies WHERE key = ?", key)
        return None if text is None else Reply(**json.loads(text))

    def put(self, key: str, reply: Reply) -> None:
        self._db.write("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)", key, to_json(vars(reply)), time.time())

    def forget(self, prefix: str = "") -> None:
        self._db.write("DELETE FROM replies WHERE key >= ? AND key < ?", prefix, prefix + "~")
