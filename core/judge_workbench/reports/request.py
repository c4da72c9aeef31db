"""Says which judges a report puts on which rows, and finds or makes the runs that it rests on."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..datasets.sharing import GONE, pulled_dataset
from ..errors import WorkbenchError
from ..evaluation.report import labellings_on
from ..jobs.creating import find_or_create
from ..jobs.engine import Step
from ..jobs.estimate import NOTHING, Estimate, estimate_run
from ..jobs.planning import PlannedRows
from ..jsontext import listed, quoted
from ..labels.labelling import stamp_of_labels
from ..models.request import ModelAccess
from ..records.dataset import Dataset
from ..records.job import Job, Plan
from ..rows.mapping import mapping_of, require_column
from ..rows.new_rows import key_in
from ..spec.judge import Judge
from ..spec.passing import Passing, passing_values
from ..workspace import Workspace
from .slicing import Period, Slicing, slicing_of


@dataclass(frozen=True)
class ReportedJudge:
    judge: Judge  # with its own setup, whose labels measure it
    plan: Plan  # on the report's rows
    passing: Mapping[str, Passing]  # of the outputs that are reported
    own_rows: PlannedRows | None  # those of its setup, if they are here
    is_labelled: bool

    @property
    def name(self) -> str:
        return self.judge.name

    @property
    def left_out(self) -> list[str]:
        return [field for field in passing_values(self.judge.spec, {}) if field not in self.passing]


@contextlib.contextmanager
def naming_the_judge(name: str) -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        raise WorkbenchError(f"{name}: {error}") from None


def passing_outputs(judge: Judge, how: str = "choose it in the app") -> dict[str, Passing]:
    """Return the outputs whose passing value is set, or is plain from their words. There must be one."""
    if not (found := passing_values(judge.spec, judge.setup.passing)):
        raise WorkbenchError("A pass rate takes an output with choices, a boolean or a number, and the spec has none.")
    if not any(found.values()):
        raise WorkbenchError(
            f"Say which value of {listed(found)} counts as a pass: {how}, or set `pass` under "
            f"[outputs.{next(iter(found))}] in saved_specs/{judge.name}.toml."
        )
    return {name: passing for name, passing in found.items() if passing}


def reported(workspace: Workspace, judge: Judge, plan: Plan) -> ReportedJudge:
    """Add to a judge's plan the rows that it is aligned on, to be judged by the same model."""
    passing, own = passing_outputs(judge), pulled_dataset(workspace, judge.setup.dataset or "")
    if not own or not own.count or own.shared_stamp == GONE:
        return ReportedJudge(judge, plan, passing, None, is_labelled=False)
    mapping = mapping_of(judge, own.sources)
    if is_labelled := any(labelling.field in passing for labelling in labellings_on(workspace, judge, own.id)):
        mapping.require_complete(judge.spec, f"Those are of {quoted(own.name)}, whose labels measure the judge.")
    own_rows = PlannedRows(own, replace(plan, sources=mapping.sources, limit=None))
    return ReportedJudge(judge, plan, passing, own_rows, is_labelled)


class PlannedRun(NamedTuple):
    judge: Judge
    rows: PlannedRows
    newest: Job | None
    is_current: bool  # the newest is of the rows as they are now


@dataclass(frozen=True)
class ReportRequest:
    workspace: Workspace
    dataset: Dataset
    judges: Sequence[ReportedJudge]

    @property
    def limit(self) -> int | None:
        return self.judges[0].plan.limit

    def run_of(self, one: ReportedJudge) -> PlannedRun:
        return self._planned(one.judge, PlannedRows(self.dataset, one.plan))

    def measuring_run_of(self, one: ReportedJudge) -> PlannedRun | None:
        return self._planned(one.judge, one.own_rows) if one.own_rows and one.is_labelled else None

    def runs(self) -> list[PlannedRun]:
        """List the runs that the report rests on, each once. Those that measure a judge come first."""
        found: list[PlannedRun] = []
        for run in filter(None, [*map(self.measuring_run_of, self.judges), *map(self.run_of, self.judges)]):
            if run not in found:
                found.append(run)
        return found

    def runs_to_make(self) -> list[PlannedRun]:
        """List the runs that are missing or unfinished, and those with errors, unless a stopped batch is to go on."""
        runs = self.runs()
        stopped = {run.newest.batch for run in runs if run.newest and run.is_current and not run.newest.finished}

        def is_made(run: PlannedRun) -> bool:
            if not (job := run.newest) or not run.is_current or not job.finished:
                return False
            return job.batch in stopped - {None} or (run.rows.plan.use_cache and not job.failed)

        return [run for run in runs if not is_made(run)]

    def estimate(self, access: Mapping[str, ModelAccess]) -> Estimate:
        """Estimate the calls that are left to make. `access` is by the judges' names."""
        runs = self.runs_to_make()
        return sum((estimate_run(self.workspace, *run.rows, access[run.judge.name]) for run in runs), NOTHING)

    def steps(self, access: Mapping[str, ModelAccess]) -> list[Step]:
        """Find or make the jobs that are left, to be started as a batch."""
        with self.workspace.transaction():
            return [
                Step(find_or_create(self.workspace, run.judge, *run.rows), access[run.judge.name])
                for run in self.runs_to_make()
            ]

    def stamp(self) -> object:
        """Return a value that changes whenever the findings would."""
        measured = [(one.judge, one.own_rows.dataset.id) for one in self.judges if one.own_rows and one.is_labelled]
        labels = [
            stamp_of_labels(self.workspace, one) for own in measured for one in labellings_on(self.workspace, *own)
        ]
        return self.dataset, self.judges, labels, [run.newest and run.newest.stamp for run in self.runs()]

    def slicing(self, by: str, period: Period | None = None) -> Slicing:
        column = require_column(by, self.dataset.sources)
        cells = [key_in(row.data, column) for row in self.workspace.rows.all(self.dataset.id)]
        return slicing_of(column, cells[: self.limit], period)

    def _planned(self, judge: Judge, rows: PlannedRows) -> PlannedRun:
        plan = rows.plan
        alike = (
            run
            for run in self.workspace.jobs.runs_of(judge, rows.dataset.id)
            if run.plan.is_same_judge(plan)
            and (run.plan.repeats, run.plan.limit, run.plan.row_ids) == (plan.repeats, plan.limit, None)
        )
        if not (newest := next(alike, None)) or newest.revision is None:
            return PlannedRun(judge, rows, newest, is_current=False)
        is_current = newest.revision == rows.dataset.revision
        if not is_current and newest.finished and rows.dataset.id != self.dataset.id:  # added rows measure nothing
            is_current = not self.workspace.rows.have_changed(rows.dataset.id, newest.revision)
        return PlannedRun(judge, rows, newest, is_current)
