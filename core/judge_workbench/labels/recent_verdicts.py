"""Gathers what a prompt and its ancestors have said of each row: in a full run, and in the rounds and tries since."""

import functools
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..drafts.draft import Draft
from ..judge.quotations import Quotation, QuotationFinder
from ..judge.result import Result
from ..records.job import Job, Kind, Plan
from ..records.label_state import any_read, columns_read
from ..spec.values import Value, is_numeric
from ..workspace import Workspace
from .labelling import Labelling

_KINDS: tuple[Kind, ...] = ("run", "round", "try")
_MOST_JOBS = 100  # of each kind


class Verdict(NamedTuple):
    value: Value | None  # under the name that it has now; None where the judge failed
    job: Job
    first: "Verdict | None" = None  # what the row's verdict has moved on from, if it has been judged twice


class JudgedRow(NamedTuple):
    verdict: Verdict
    result: Result
    quotations: list[Quotation]


@dataclass(frozen=True)
class RecentVerdicts:
    workspace: Workspace
    jobs: Sequence[Job]  # the present prompt's first, then its parent's and so on, and of each the newest first
    labelling: Labelling | None  # None for a spec with no output that can be measured
    current: Collection[int] = ()  # the jobs that are of the judge as it is now

    @property
    def full_run(self) -> Job | None:
        return next((job for job in self.jobs if job.is_full_run), None)

    @property
    def last_run_or_round(self) -> Job | None:
        return next((job for job in self.jobs if job.kind != "try"), None)

    @property
    def unfinished(self) -> Job | None:
        """Return the present judge's run or round that has rows left. A round doesn't do a stopped run's work."""
        own = [job for job in self.jobs if job.id in self.current and job.kind != "try"]
        last_run = [job for job in own if job.kind == "run"][:1]
        return next((job for job in (*last_run, *own[:1]) if not job.finished), None)

    def of_rows(self, row_ids: Collection[int]) -> dict[int, Verdict]:
        """Return each row's verdict, unless it was edited since. In a round, an unanswered call replaces none."""
        found: dict[int, Verdict] = {}
        for job in reversed(self.jobs):
            if not job.done or not self._has_output(job):
                continue
            reads = columns_read(job.plan.sources.values())
            value_in = functools.cache(functools.partial(self._value, job))
            for row_id, verdicts, changed, is_answered in self.workspace.results.verdicts(job.id, row_ids):
                earlier = found.get(row_id) if is_answered or job.kind != "run" else None
                if (changed == "[]" or not any_read(json.loads(changed), reads)) and (is_answered or not earlier):
                    found[row_id] = Verdict(value_in(verdicts), job, earlier and (earlier.first or earlier))
        return found

    def judged_rows(self, verdicts: Mapping[int, Verdict]) -> dict[int, JudgedRow]:
        """Return the result behind each of these verdicts, with what it quotes."""
        found = {}
        for job in self.jobs:
            if row_ids := [row_id for row_id, verdict in verdicts.items() if verdict.job.id == job.id]:
                finder = QuotationFinder(job.plan.spec)
                for _, row_id, _, result, _ in self.workspace.results.of_rows(job.id, row_ids):
                    found[row_id] = JudgedRow(verdicts[row_id], result, finder.in_result(result))
        return found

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
    draft: Draft,
    dataset_id: int,
    model: str | None,
    labelling: Labelling | None,
    judge: Plan | None = None,
) -> RecentVerdicts:
    """Gather the jobs of the draft's prompt and its ancestors, from the full run before their last run or round.

    A model with a full run has only its own jobs. `judge` is the judge as it is now, with its settings and columns.
    """
    lineage = draft.ancestry.judged
    jobs = [
        job for kind in _KINDS for job in workspace.jobs.of_prompts(draft.id, dataset_id, kind, lineage, _MOST_JOBS)
    ]
    if any(job.is_full_run and job.plan.settings.model == model for job in jobs):
        jobs = [job for job in jobs if job.plan.settings.model == model]
    current = {job.id for job in jobs if judge and job.plan.is_same_judge(judge)}
    jobs.sort(key=lambda job: (lineage.index(job.prompt), job.id in current, job.id), reverse=True)
    last = next((place for place, job in enumerate(jobs) if job.kind != "try"), len(jobs))
    first = next((place for place, job in enumerate(jobs) if place > last and job.is_full_run), len(jobs))
    recent = jobs[: first + 1]
    return RecentVerdicts(workspace, recent, labelling, frozenset(job.id for job in recent if job.id in current))
