"""Judges two versions of an app's outputs as one job: matches their rows by key, and makes the calls."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..jobs.creating import find_or_create
from ..jobs.engine import Step
from ..jobs.estimate import SAMPLE_ROWS, Estimate, estimate_calls
from ..jobs.planning import PlannedRows
from ..jobs.runner import Runner
from ..jsontext import listed, quoted
from ..models.request import ModelAccess, ModelSettings
from ..records.dataset import Dataset
from ..records.job import Job, Task
from ..records.result import JobRow
from ..rows.mapping import ColumnMapping, is_same_column, require_column
from ..rows.new_rows import key_in
from ..spec.judge import Judge
from ..workspace import Workspace
from .sentences import LeftOut

BEFORE, AFTER = "before", "after"  # the job's variants


class MatchedRow(NamedTuple):
    """A match holds a row's two versions. Both have the later one's position, by which the job pairs results."""

    before: JobRow
    after: JobRow


class MatchedKeys(NamedTuple):
    pairs: list[MatchedRow]
    left_out: LeftOut


@dataclass(frozen=True)
class CompareRequest:
    """A request puts one judge on two datasets. Their plans differ only in the columns that the judge reads."""

    workspace: Workspace
    before: PlannedRows
    after: PlannedRows
    key: str
    columns_of: int | None = None  # the dataset whose columns were taken for both

    def __post_init__(self) -> None:
        """Refuse differing columns: where one is missing, another of the variable's name may hold a reference."""
        for variable, now in self.after.plan.sources.items():
            if not is_same_column(then := self.before.plan.sources[variable], now):
                old, new = (quoted(source) if source else "no column" for source in (then, now))
                raise WorkbenchError(
                    f"The judge would read {variable} from {old} in {self.before.dataset.name}, but from {new} in "
                    f"{self.after.dataset.name}. Give that column the same name in both versions."
                )

    @functools.cached_property
    def matched(self) -> MatchedKeys:
        earlier, later = self._rows_by_key(self.before.dataset), self._rows_by_key(self.after.dataset)
        pairs = [
            MatchedRow(earlier[key]._replace(position=row.position), row)
            for key, row in later.items()
            if key in earlier
        ]
        if not pairs:
            raise WorkbenchError(
                f"No {quoted(self.key)} is in both versions. {self.before.dataset.name} has {listed(earlier, 3)}, "
                f"and {self.after.dataset.name} has {listed(later, 3)}. Choose the column that they share (--key)."
            )
        taken = pairs[: self.after.plan.limit]
        return MatchedKeys(taken, LeftOut(len(earlier) - len(pairs), len(later) - len(pairs), len(pairs) - len(taken)))

    def _rows_by_key(self, dataset: Dataset) -> dict[str, JobRow]:
        column, rows = column_in(dataset, self.key), dict[str, JobRow]()
        for row in self.workspace.rows.all(dataset.id):
            if not (key := key_in(row.data, column)) or key in rows:
                fault = f"is {quoted(key)} on row {rows[key].position:,} too" if key else "is empty"
                raise WorkbenchError(
                    f"{dataset.name}, row {row.position:,}: {quoted(column)} {fault}, so the row can't be matched. "
                    "Choose a column that tells every row apart (--key)."
                )
            rows[key] = JobRow(row.position, row.id, row.content_id, row.held_out, "")  # the job reads its text again
        return rows

    @property
    def options(self) -> dict[str, Any]:
        before = self.before
        return {
            "key": self.key,
            "before_sources": before.plan.sources,
            "revisions": [before.dataset.revision, self.after.dataset.revision],
        }

    def estimate(self, access: ModelAccess) -> Estimate:
        pairs, plan = self.matched.pairs, self.after.plan
        size = min(len(pairs), SAMPLE_ROWS // 2)
        inputs = [one for index in range(size) for one in self._asked(pairs[index * len(pairs) // size])]
        calls = [(one, repeat) for one in inputs for repeat in range(plan.repeats)]
        return estimate_calls(self.workspace, plan, access, calls, round(len(calls) * len(pairs) / size))

    def _asked(self, pair: MatchedRow) -> Iterator[Mapping[str, Any]]:
        """Yield the inputs that a pair needs calls for. The cache answers for a row that is the same in both."""
        before, after = (
            ColumnMapping(side.plan.sources).inputs(self.workspace.rows.content(row.content_id or 0))
            for side, row in ((self.before, pair.before), (self.after, pair.after))
        )
        yield before
        if after != before or not self.after.plan.use_cache:
            yield after


def column_in(dataset: Dataset, wanted: str) -> str:
    try:
        return require_column(wanted, dataset.sources)
    except WorkbenchError as error:
        raise WorkbenchError(f"{dataset.name}: {error}") from None


def create_compare_job(workspace: Workspace, judge: Judge, request: CompareRequest) -> Job:
    """Create a comparison's job. It belongs to the later dataset, and is found by the id of the earlier one."""
    matched, (dataset, plan) = request.matched, request.after
    options = request.options | {"left_out": matched.left_out._asdict()}
    task = Task(
        "compare",
        str(request.before.dataset.id),
        options | {"before": request.before.dataset.id, "columns_of": request.columns_of},
    )
    with workspace.transaction():
        job = find_or_create(workspace, judge, dataset, replace(plan, row_ids=[]), task)
        workspace.results.add_calls(job.id, ((pair.before, BEFORE) for pair in matched.pairs))
        workspace.results.add_calls(job.id, ((pair.after, AFTER) for pair in matched.pairs))
    return workspace.jobs.get(job.id)


def request_of(workspace: Workspace, job: Job, settings: ModelSettings | None = None) -> CompareRequest:
    """Return what the job was asked to do, on its datasets as they are now."""
    options, plan = workspace.jobs.options(job.id), replace(job.plan, settings=settings or job.plan.settings)
    before = PlannedRows(
        workspace.datasets.require(options["before"]), replace(plan, sources=options["before_sources"])
    )
    return CompareRequest(
        workspace,
        before,
        PlannedRows(workspace.datasets.require(job.dataset_id), plan),
        options["key"],
        options.get("columns_of"),
    )


def is_up_to_date(job: Job, request: CompareRequest) -> bool:
    stored = request.workspace.jobs.options(job.id)
    is_same_plan = job.plan.is_same_judge(request.after.plan) and job.plan.limit == request.after.plan.limit
    return is_same_plan and all(stored[name] == now for name, now in request.options.items())


def make_calls(runner: Runner) -> None:
    """Judge one version after the other, so that a row which has not changed gets its verdict from the cache."""
    runner.judge_variant(BEFORE, runner.workspace.jobs.options(runner.job.id)["before_sources"])
    runner.judge_variant(AFTER, runner.job.plan.sources)


def compare_steps(workspace: Workspace, comparisons: Iterable[tuple[Judge, CompareRequest, ModelAccess]]) -> list[Step]:
    """Find or make each judge's comparison, to be started as a batch."""
    return [
        Step(create_compare_job(workspace, judge, request), access, make_calls)
        for judge, request, access in comparisons
    ]
