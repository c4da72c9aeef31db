"""Gathers what a judge has said of each row lately: in its last full run, and in the rounds and tries since."""

import functools
import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..judge.result import Result
from ..records.job import Job, Plan
from ..records.label_state import any_read, columns_read
from ..spec.values import Value, is_numeric
from ..workspace import Workspace
from .labelling import Labelling

_MOST_JOBS = 100  # of the runs, and of the rounds and tries


class Verdict(NamedTuple):
    value: Value | None  # under the name that it has now; None where the judge failed
    job: Job
    first: "Verdict | None" = None  # what the row's verdict has moved on from, if it has been judged twice


@dataclass(frozen=True)
class RecentVerdicts:
    workspace: Workspace
    jobs: Sequence[Job]  # newest first
    labelling: Labelling | None  # None for a spec with no output that can be measured
    current: Collection[int] = ()  # the jobs that are of the judge as it is now, whose verdicts come first

    @property
    def full_run(self) -> Job | None:
        full = [job for job in self.jobs if job.is_full_run]
        return max(full, key=lambda job: (job.id in self.current, job.id), default=None)

    def of_rows(self, row_ids: Collection[int]) -> dict[int, Verdict]:
        """Return each row's verdict, unless it was edited since. In a round, an unanswered call replaces none."""
        found: dict[int, Verdict] = {}
        for job in reversed(self.jobs):
            if not job.done or not self._has_output(job):
                continue
            reads = columns_read(job.plan.sources.values())
            value_in = functools.cache(functools.partial(self._value, job))
            for row_id, verdicts, changed, is_answered in self.workspace.results.verdicts(job.id, row_ids):
                if row_id in found and found[row_id].job.id in self.current and job.id not in self.current:
                    continue  # of an edit that has been taken back
                earlier = found.get(row_id) if is_answered or job.kind != "run" else None
                if (changed == "[]" or not any_read(json.loads(changed), reads)) and (is_answered or not earlier):
                    found[row_id] = Verdict(value_in(verdicts), job, earlier and (earlier.first or earlier))
        return found

    def results(self, verdicts: Mapping[int, Verdict]) -> dict[int, Result]:
        rows = defaultdict(list)
        for row_id, verdict in verdicts.items():
            rows[verdict.job.id].append(row_id)
        of_rows = self.workspace.results.of_rows
        return {stored.row_id: stored.result for job_id, ids in rows.items() for stored in of_rows(job_id, ids)}

    def _has_output(self, job: Job) -> bool:
        """Tell whether a job has the output. One from before its type changed can't be set against today's labels."""
        if not (labelling := self.labelling) or not labelling.field_in(job):
            return not labelling
        then, now = labelling.output_in(job), labelling.vocabulary.output
        return then["type"] == now["type"] or (is_numeric(then) and is_numeric(now))

    def _value(self, job: Job, verdicts: str) -> Any:
        if not self.labelling or (value := json.loads(verdicts).get(self.labelling.field_in(job))) is None:
            return None
        return self.labelling.as_now(job, value)


def recent_verdicts(
    workspace: Workspace,
    spec_id: str,
    dataset_id: int,
    model: str | None,
    labelling: Labelling | None,
    judge: Plan | None = None,
) -> RecentVerdicts:
    """Gather the jobs since the full run before the newest run or round. A model with a full run has only its own.

    `judge` is the judge as it is now. Its own last full run is among them however old it is, as after a restore.
    """
    runs = workspace.jobs.of_spec(spec_id, dataset_id, ["run"], _MOST_JOBS)
    jobs = [*runs, *workspace.jobs.of_spec(spec_id, dataset_id, ["round", "try"], _MOST_JOBS)]
    if any(run.is_full_run and run.plan.settings.model == model for run in runs):
        jobs = [job for job in jobs if job.plan.settings.model == model]
    newest = max((job.id for job in jobs if job.kind != "try"), default=0)
    oldest = max((job.id for job in jobs if job.is_full_run and job.id < newest), default=0)
    its_own = {job.id for job in jobs if judge and job.plan.is_same_judge(judge)}
    its_oldest = max((job.id for job in jobs if job.is_full_run and job.id in its_own), default=oldest)
    recent = [job for job in jobs if job.id >= oldest or (job.id in its_own and job.id >= its_oldest)]
    current = frozenset(job.id for job in recent if job.id in its_own)
    return RecentVerdicts(workspace, sorted(recent, key=lambda job: -job.id), labelling, current)
