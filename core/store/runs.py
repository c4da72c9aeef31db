"""Runs, each with the spec and settings it was made with, and their progress."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from core.errors import WorkbenchError
from core.jsontext import to_json
from core.models.request import ModelSettings
from core.spec.edits import Path
from core.spec.model import CustomJudgeSpec, to_document
from core.store.connection import Connection


@dataclass(frozen=True)
class Plan:
    """All that decides a run's results, besides its rows."""

    spec: CustomJudgeSpec
    settings: ModelSettings
    sources: dict[str, str | None]  # each variable's column
    repeats: int = 1
    limit: int | None = None
    use_cache: bool = True

    def texts(self) -> tuple[str, str]:
        rest = {**vars(self), "settings": asdict(self.settings)}
        return to_json(to_document(rest.pop("spec"))), to_json(rest)


@dataclass(frozen=True)
class Run:
    id: int
    spec_name: str
    dataset_id: int
    created: float
    total: int
    ok: int
    failed: int
    cached: int
    paid: float | None
    started: float
    done_at_start: int
    stop_requested: bool
    message: str | None  # why it stopped early
    refused_options: list[str]
    part_keys: Mapping[str, Path]  # where each of the draft's parts is in the run's spec
    plan: Plan

    @property
    def done(self) -> int:
        return self.ok + self.failed

    @property
    def finished(self) -> bool:
        return self.done == self.total

    def seconds_left(self) -> float | None:
        advanced = self.done - self.done_at_start
        return (time.time() - self.started) / advanced * (self.total - self.done) if advanced > 0 else None


_RUNS = """SELECT id, spec_name, dataset_id, created, total, ok, failed, cached, paid, started, done_at_start,
    stop_requested, message, refused_options, part_keys, spec, plan FROM runs"""


def _run(record: Sequence[Any]) -> Run:
    refused, keys, spec, rest = map(json.loads, record[-4:])
    plan = Plan(**rest | {"spec": CustomJudgeSpec.model_validate(spec), "settings": ModelSettings(**rest["settings"])})
    values: list[Any] = [*record[:-4], refused, {key: tuple(path) for key, path in keys.items()}, plan]
    return Run(*values)


class Runs:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def create(self, spec_name: str, dataset_id: int, plan: Plan, part_keys: Mapping[str, Path] | None = None) -> Run:
        """Fixes the rows as they are now: later edits to the dataset don't reach the run."""
        with self._db.transaction():
            run_id = self._db.write(
                "INSERT INTO runs (spec_name, dataset_id, revision, spec, plan, part_keys, created) "
                "VALUES (?, ?, (SELECT revision FROM datasets WHERE id = ?), ?, ?, ?, ?)",
                *(spec_name, dataset_id, dataset_id, *plan.texts(), to_json(part_keys or {}), time.time()),
            )
            self._db.write(
                "INSERT INTO results (run_id, position, row_id, content_id, held_out) "
                "SELECT ?, position, id, content_id, held_out FROM rows WHERE dataset_id = ? ORDER BY position LIMIT ?",
                *(run_id, dataset_id, plan.limit or -1),
            )
            self._db.write("UPDATE runs SET total = ? WHERE id = ?", self._db.one("SELECT changes()"), run_id)
        return self.get(run_id)

    def get(self, run_id: int) -> Run:
        if records := self._db.all(f"{_RUNS} WHERE id = ?", run_id):
            return _run(records[0])
        raise WorkbenchError("The run has been deleted.")

    def recent(self, dataset_id: int | None = None, limit: int = 200) -> list[Run]:
        sql = f"{_RUNS} WHERE dataset_id = coalesce(?, dataset_id) ORDER BY id DESC LIMIT ?"
        return [_run(record) for record in self._db.all(sql, dataset_id, limit)]

    def without_keys(self, spec_name: str) -> list[Run]:
        return list(map(_run, self._db.all(f"{_RUNS} WHERE spec_name = ? AND part_keys = ?", spec_name, "{}")))

    def put_keys(self, run_id: int, part_keys: Mapping[str, Path]) -> None:
        self._db.write("UPDATE runs SET part_keys = ? WHERE id = ?", to_json(part_keys), run_id)

    def unfinished_ids(self) -> list[int]:
        return [run_id for (run_id,) in self._db.all("SELECT id FROM runs WHERE ok + failed < total ORDER BY id")]

    def unfinished_like(self, dataset_id: int, plan: Plan) -> Run | None:
        records = self._db.all(
            f"{_RUNS} WHERE dataset_id = ? AND spec = ? AND plan = ? AND ok + failed < total "
            "AND revision = (SELECT revision FROM datasets WHERE id = dataset_id) ORDER BY id DESC LIMIT 1",
            *(dataset_id, *plan.texts()),
        )
        return next(map(_run, records), None)

    def mark_started(self, run_id: int) -> None:
        sql = (
            "UPDATE runs SET started = ?, done_at_start = ok + failed, stop_requested = 0, message = NULL WHERE id = ?"
        )
        self._db.write(sql, time.time(), run_id)

    def mark_ended(self, run_id: int, message: str | None, refused_options: list[str]) -> None:
        sql = "UPDATE runs SET message = ?, refused_options = ? WHERE id = ?"
        self._db.write(sql, message, to_json(refused_options), run_id)

    def request_stop(self, run_id: int) -> None:
        self._db.write("UPDATE runs SET stop_requested = 1 WHERE id = ?", run_id)

    def should_stop(self, run_id: int) -> bool:
        return bool(self._db.one("SELECT stop_requested FROM runs WHERE id = ?", run_id) != 0)

    def delete(self, run_id: int) -> None:
        self._db.write("DELETE FROM runs WHERE id = ?", run_id)
