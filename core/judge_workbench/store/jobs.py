"""Stores each job with its progress, and with the spec and settings that it was made with."""

import json
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import printable, to_json
from ..models.caller import Activity
from ..models.request import ModelSettings
from ..records.job import Job, Kind, Plan, Progress, Task, prompt_digest
from ..spec.edits import SpecPath
from ..spec.judge import Judge
from ..spec.model import CustomJudgeSpec
from .connection import Connection

_COLUMNS = [*(column.name for column in fields(Job)), "spec"]
_MISQUOTED = "(SELECT count(*) FROM results INDEXED BY results_misquoted WHERE job_id = jobs.id AND is_misquoted)"
_JOBS = f"SELECT {', '.join(_MISQUOTED if name == 'misquoted' else name for name in _COLUMNS)} FROM jobs"
_UNFINISHED = "(ok + failed < total OR NOT is_concluded)"
_WITH_ITS_BATCH = "(id = ?1 OR batch = (SELECT batch FROM jobs WHERE id = ?1))"
_OF_THE_JUDGE = "spec_id IS ?1 AND (?1 IS NOT NULL OR spec_name = ?2)"  # one from elsewhere is known only by its name


def _job(record: Sequence[Any]) -> Job:
    job = dict(zip(_COLUMNS, record, strict=True))
    spec, plan = CustomJudgeSpec.model_validate(json.loads(job.pop("spec"))), json.loads(job["plan"])
    job |= {
        "refused_options": json.loads(job["refused_options"]),
        "served_by": json.loads(job["served_by"]),
        "activity": Activity(**json.loads(job["activity"])),
        "part_keys": {key: tuple(path) for key, path in json.loads(job["part_keys"]).items()},
        "plan": Plan(**plan | {"spec": spec, "settings": ModelSettings(**plan["settings"])}),
    }
    return Job(**job)


class Jobs:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def create(self, judge: Judge, dataset_id: int, plan: Plan, task: Task) -> Job:
        """Create a job on the rows as they are now. Later edits to the dataset don't reach it."""
        with self._db.transaction():
            spec, rest = plan.texts()
            job_id = self._db.insert(
                "jobs",
                spec_id=judge.id,
                spec_name=judge.name,
                dataset_id=dataset_id,
                revision=self._db.first("datasets", id=dataset_id).get("revision"),
                kind=task.kind,
                number=self._db.one("SELECT coalesce(max(number), 0) + 1 FROM jobs WHERE kind = ?", task.kind),
                spec=spec,
                plan=rest,
                part_keys=to_json(judge.keys),
                prompt=prompt_digest(plan.spec),
                ancestors=to_json(judge.ancestors),
                created=time.time(),
                about=printable(task.about),
                options=to_json(task.options),
                most_calls=task.most_calls,
                is_concluded=not task.most_calls,
            )
            chosen = "?3 IS NULL" if plan.row_ids is None else "id IN (SELECT value FROM json_each(?3))"
            self._db.write(
                "INSERT INTO results (job_id, position, row_id, content_id, held_out) "
                "SELECT ?, position, id, content_id, held_out FROM rows "
                f"WHERE dataset_id = ? AND deleted = 0 AND {chosen} ORDER BY position LIMIT ?",
                *(job_id, dataset_id, None if plan.row_ids is None else to_json(plan.row_ids), plan.limit or -1),
            )
            self._db.update("jobs", job_id, total=self._db.one("SELECT changes()"))
        return self.get(job_id)

    def get(self, job_id: int) -> Job:
        if records := self._db.all(f"{_JOBS} WHERE id = ?", job_id):
            return _job(records[0])
        raise WorkbenchError("The run has been deleted.")

    def options(self, job_id: int) -> dict[str, Any]:
        return dict(json.loads(self._db.first("jobs", id=job_id).get("options", "{}")))

    def task(self, job_id: int) -> Task:
        record = self._db.first("jobs", id=job_id)
        return Task(record["kind"], record["about"], self.options(job_id), record["most_calls"])

    def outcome(self, job_id: int) -> dict[str, Any]:
        """Return what a job came to besides its results, which is empty until it has ended."""
        return json.loads(self._db.first("jobs", id=job_id).get("outcome") or "null") or {}

    def recent_runs(self, dataset_id: int | None = None, limit: int = 200) -> list[Job]:
        sql = f"{_JOBS} WHERE kind = 'run' AND dataset_id = coalesce(?, dataset_id) ORDER BY id DESC LIMIT ?"
        return [_job(record) for record in self._db.all(sql, dataset_id, limit)]

    def of_spec(self, spec_id: str, dataset_id: int | None, kinds: Collection[Kind], limit: int) -> list[Job]:
        """Return a spec's jobs of these kinds, newest first."""
        sql = f"""{_JOBS} WHERE spec_id = ? AND dataset_id = coalesce(?, dataset_id)
            AND kind IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT ?"""
        return list(map(_job, self._db.all(sql, spec_id, dataset_id, to_json(list(kinds)), limit)))

    def of_prompts(self, spec_id: str, dataset_id: int, kind: Kind, prompts: Sequence[str], limit: int) -> list[Job]:
        """Return a spec's jobs with these prompts: those of the last prompt first, and of each the newest first."""
        sql = f"""{_JOBS} JOIN (SELECT key AS place, value AS wanted FROM json_each(?)) ON prompt = wanted
            WHERE spec_id = ? AND dataset_id = ? AND kind = ? ORDER BY place DESC, id DESC LIMIT ?"""
        return list(map(_job, self._db.all(sql, to_json(prompts), spec_id, dataset_id, kind, limit)))

    def ancestors_of(self, spec_id: str | None, prompt: str) -> list[str] | None:
        """Return the prompts that a prompt descends from, or None if it has no job."""
        found = self._db.one("SELECT ancestors FROM jobs WHERE spec_id = ? AND prompt = ? LIMIT 1", spec_id, prompt)
        return None if found is None else list(json.loads(found))

    def judged(self, spec_id: str | None, prompts: Sequence[str]) -> list[str]:
        """Return those of the prompts that still have a job, in order."""
        sql = """SELECT value FROM json_each(?)
            WHERE EXISTS (SELECT 1 FROM jobs WHERE spec_id = ? AND prompt = value) ORDER BY key"""
        return [prompt for (prompt,) in self._db.all(sql, to_json(prompts), spec_id)]

    def spec_of(self, spec_id: str | None, prompt: str) -> str:
        return str(
            self._db.one("SELECT spec FROM jobs WHERE spec_id = ? AND prompt = ? LIMIT 1", spec_id, prompt) or ""
        )

    def latest(self, kind: Kind, spec_id: str | None, dataset_id: int, about: str = "") -> Job | None:
        """Return a spec's newest job of that kind on the dataset, unless the person has dismissed it."""
        sql = "SELECT max(id) FROM jobs WHERE spec_id IS ? AND kind = ? AND dataset_id = ? AND about = ?"
        records = self._db.all(
            f"{_JOBS} WHERE id = ({sql}) AND NOT is_dismissed", spec_id, kind, dataset_id, printable(about)
        )
        return next(map(_job, records), None)

    def with_prompt(self, kind: Kind, dataset_id: int, plan: Plan) -> list[Job]:
        """Return the jobs that were made with the plan's spec, under whichever name, newest first."""
        spec = plan.texts().spec
        sql = f"{_JOBS} WHERE kind = ? AND dataset_id = ? AND spec = ? ORDER BY id DESC"
        return list(map(_job, self._db.all(sql, kind, dataset_id, spec)))

    def without_keys(self, spec_id: str) -> list[Job]:
        return list(map(_job, self._db.all(f"{_JOBS} WHERE spec_id = ? AND part_keys = ?", spec_id, "{}")))

    def run_counts_by_spec(self, dataset_id: int) -> dict[str, int]:
        sql = "SELECT spec_name, count(*) FROM jobs WHERE dataset_id = ? AND kind = 'run' GROUP BY 1"
        return dict(self._db.all(sql, dataset_id))

    def rename_spec(self, spec_id: str, name: str) -> None:
        self._db.write("UPDATE jobs SET spec_name = ? WHERE spec_id = ?", name, spec_id)

    def give_to_spec(self, spec_id: str, heir_id: str) -> None:
        """Move a spec's jobs to another spec. They forget their parts' keys, which were the first one's."""
        self._db.write("UPDATE jobs SET spec_id = ?, part_keys = '{}' WHERE spec_id = ?", heir_id, spec_id)

    def put_keys(self, job_id: int, part_keys: Mapping[str, SpecPath]) -> None:
        self._db.update("jobs", job_id, part_keys=to_json(part_keys))

    def with_work_left(self) -> list[int]:
        sql = f"SELECT id FROM jobs WHERE {_UNFINISHED} OR retrying ORDER BY id"
        return [job_id for (job_id,) in self._db.all(sql)]

    def runs_of(self, judge: Judge, dataset_id: int) -> Iterator[Job]:
        """Yield the runs that a judge has made on a dataset with its present prompt, newest first."""
        sql = f"{_JOBS} WHERE {_OF_THE_JUDGE} AND dataset_id = ? AND kind = 'run' AND prompt = ? ORDER BY id DESC"
        return map(_job, self._db.all(sql, judge.id, judge.name, dataset_id, prompt_digest(judge.spec)))

    def unfinished_like(self, judge: Judge, dataset_id: int, plan: Plan, task: Task) -> Job | None:
        """Find an unfinished job of the same work."""
        records = self._db.all(
            f"{_JOBS} WHERE {_OF_THE_JUDGE} AND dataset_id = ? AND spec = ? "
            f"AND plan = ? AND kind = ? AND options = ? AND {_UNFINISHED} AND NOT is_dismissed "
            "AND revision = (SELECT revision FROM datasets WHERE id = dataset_id) ORDER BY id DESC LIMIT 1",
            *(judge.id, judge.name, dataset_id, *plan.texts(), task.kind, to_json(task.options)),
        )
        return next(map(_job, records), None)

    def put_in_batch(self, job_ids: Collection[int], spec_names: Collection[str]) -> None:
        """Make these jobs a batch. If an earlier one goes on, those specs' finished jobs stay, with their cost."""
        given, ids = "id IN (SELECT value FROM json_each(?1))", to_json(list(job_ids))
        batch = self._db.one(f"SELECT max(batch) FROM jobs WHERE {given}", ids)
        batch = batch or self._db.one("SELECT coalesce(max(batch), 0) + 1 FROM jobs")
        leaving = f"batch = ?2 AND ({_UNFINISHED} OR spec_name NOT IN (SELECT value FROM json_each(?3)))"
        sql = f"UPDATE jobs SET batch = iif({given}, ?2, NULL) WHERE {given} OR ({leaving})"
        self._db.write(sql, ids, batch, to_json(list(spec_names)))

    def take_from_batch(self, job_id: int) -> None:
        self._db.update("jobs", job_id, batch=None)

    def with_its_batch(self, job_id: int) -> list[Job]:
        """Return a job and those that were started together with it, oldest first."""
        self.get(job_id)
        return list(map(_job, self._db.all(f"{_JOBS} WHERE {_WITH_ITS_BATCH} ORDER BY id", job_id)))

    def paid_by_the_rest(self, job_id: int) -> float:
        """Return what a cap counts for the other jobs of a job's batch."""
        return float(self._db.one(f"SELECT total(paid_at_most) FROM jobs WHERE {_WITH_ITS_BATCH} AND id != ?1", job_id))

    def mark_started(self, job_id: int, cap: float | None) -> None:
        self._db.write(
            "UPDATE jobs SET started = ?2, done_at_start = ok + failed, stop_requested = 0, message = NULL, "
            f"activity = '{{}}', retrying = 0, cap = ?3 WHERE {_WITH_ITS_BATCH}",
            *(job_id, time.time(), cap),
        )

    def mark_retrying(self, job_id: int, count: int) -> None:
        self._db.write("UPDATE jobs SET retrying = ?1, done_at_start = done_at_start - ?1 WHERE id = ?2", count, job_id)

    def put_progress(self, job_id: int, progress: Progress) -> None:
        self._db.write(
            "UPDATE jobs SET paid = ?, paid_at_most = ?, dropped_calls = ?, refused_options = ?, served_by = ?, "
            "activity = ?, saved = ? WHERE id = ?",
            *(progress.paid, progress.paid_at_most, progress.dropped_calls),
            *(to_json(progress.refused_options), to_json(progress.served_by), to_json(progress.activity)),
            *(progress.saved, job_id),
        )

    def conclude(self, job_id: int, outcome: Mapping[str, Any] | None) -> None:
        """Store a job's outcome, and drop any pending calls, since a resumed search may have gone another way."""
        with self._db.transaction():
            if not self._db.one("SELECT is_concluded FROM jobs WHERE id = ?", job_id):
                self._db.delete("results", job_id=job_id, status="pending")
                sql = "UPDATE jobs SET is_concluded = 1, total = ok + failed, outcome = ? WHERE id = ?"
                self._db.write(sql, to_json(outcome), job_id)

    def put_outcome(self, job_id: int, outcome: Mapping[str, Any]) -> None:
        self._db.update("jobs", job_id, outcome=to_json(outcome))

    def has_worked(self, job_id: int) -> bool:
        """Tell whether any job with this job's spec and settings has ever judged a row."""
        sql = """SELECT 1 FROM jobs AS own JOIN jobs AS other USING (spec) WHERE own.id = ? AND other.ok
            AND json_extract(own.plan, '$.settings') = json_extract(other.plan, '$.settings') LIMIT 1"""
        return bool(self._db.one(sql, job_id))

    def has_other_prompt(self, spec_id: str | None, dataset_id: int, prompt: str) -> bool:
        """Tell whether a spec has judged the dataset with another text."""
        sql = """SELECT 1 FROM jobs WHERE spec_id = ? AND dataset_id = ? AND prompt != ? AND ok
            AND kind IN ('run', 'round', 'improve')"""
        return bool(self._db.one(sql, spec_id, dataset_id, prompt))

    def first_with_repeats_left(self) -> float | None:
        """Return when the oldest unfinished job with repeats was made. It may have replies in no result yet."""
        sql = f"SELECT min(created) FROM jobs WHERE {_UNFINISHED} AND json_extract(plan, '$.repeats') > 1"
        created: float | None = self._db.one(sql)
        return created

    def put_message(self, job_id: int, message: str) -> None:
        self._db.update("jobs", job_id, message=printable(message))

    def request_stop(self, job_id: int) -> None:
        self._db.write(f"UPDATE jobs SET stop_requested = stop_requested + 1 WHERE {_WITH_ITS_BATCH}", job_id)

    def request_first_stop(self, job_id: int) -> None:
        """Ask a job to stop. However often this arrives, as from two tabs, no call that is paid for is dropped."""
        self._db.write(f"UPDATE jobs SET stop_requested = max(stop_requested, 1) WHERE {_WITH_ITS_BATCH}", job_id)

    def stop_requests(self, job_id: int) -> int:
        """Count the requests to stop a job. A deleted job counts as having two, so that it stops at once."""
        requests: int | None = self._db.one("SELECT stop_requested FROM jobs WHERE id = ?", job_id)
        return 2 if requests is None else requests

    def dismiss(self, job_id: int) -> None:
        self._db.update("jobs", job_id, is_dismissed=True)

    def older_than_newest(self, kind: Kind, kept: int) -> list[int]:
        """Return the ids of all but the newest `kept` jobs of a kind for each spec, dataset, and output or row."""
        sql = """SELECT id FROM (SELECT id, row_number() OVER (
            PARTITION BY coalesce(spec_id, spec_name), dataset_id, about ORDER BY id DESC) AS place
            FROM jobs WHERE kind = ?) WHERE place > ?"""
        return [job_id for (job_id,) in self._db.all(sql, kind, kept)]

    def delete(self, job_ids: Collection[int]) -> None:
        self._db.write("DELETE FROM jobs WHERE id IN (SELECT value FROM json_each(?))", to_json(list(job_ids)))
