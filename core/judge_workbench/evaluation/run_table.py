"""Lists runs side by side, each with its version and its figures, for the Results page and for `runs`."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..jobs.estimate import money
from ..jsontext import counted
from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.json_spec import spec_from_json, spec_to_json
from ..spec.setup import Side
from ..stats.summary import Agreement
from ..stats.text import count_of
from ..workspace import Workspace
from . import tuning
from .agreement import measure_rows
from .comparison import CostAndLatency
from .output_report import side_to_show
from .pairs import match
from .rounds import agrees


class RunFigures(NamedTuple):
    agreement: Agreement
    right: int
    failed: int  # of the labelled rows, which the other figures leave out
    failed_failures: int  # those of them that are labelled as failing

    def to_data(self) -> dict[str, Any]:
        found = self.agreement
        figures = {"caught": found.caught, "false_alarms": found.false_alarms, "accuracy": found.accuracy}
        values = {name: figure and figure.value for name, figure in (figures | {"kappa": found.kappa}).items()}
        return {"n": found.n, **values}

    def __str__(self) -> str:
        found = self.agreement
        failed = f" ({counted(self.failed, 'more row')} got an error)" if self.failed else ""
        if found.caught and found.false_alarms and found.cells.is_weighted:
            caught, alarms = count_of(found.caught), count_of(found.false_alarms)
            return f"caught {caught} of the failures, with {alarms} false alarms{failed}"
        if found.caught and found.false_alarms:
            alarms = counted(found.false_alarms.count, "false alarm")
            return f"caught {count_of(found.caught)} failures, with {alarms}{failed}"
        return f"agreed with {self.right:,} of {counted(found.n, 'label')}{failed}"


def is_partial(workspace: Workspace, run: Job, labelling: Labelling) -> bool:
    """Tell whether a run has left labelled rows out, so that its figures would not be the judge's."""
    if run.is_full_run or not run.finished or not labelling.field_in(run):
        return not run.is_full_run
    return match(workspace, run, labelling).apart["not_in_run"] > 0


def run_figures(workspace: Workspace, run: Job, labelling: Labelling, side: Side = "all") -> RunFigures | None:
    """Measure a run, which counts as a look at its rows. Return None if it is partial or has no labelled row."""
    if not labelling.field_in(run) or is_partial(workspace, run, labelling):
        return None
    output, matched = labelling.output_in(run), match(workspace, run, labelling).on(side)
    if not (confusion := matched.confusion()):
        return None
    tuning.record_figures(workspace, run, labelling, matched)
    right = sum(count for (label, verdict), count in confusion.items() if agrees(label, verdict, output))
    found = measure_rows(matched, run, labelling)[0].agreement
    return RunFigures(found, right, *matched.unjudged(labelling.passing_in(run)))


def leading_side(workspace: Workspace, run: Job, labelling: Labelling) -> Side:
    """Choose the rows for a table of runs: the report's, or all while too few of those are labelled."""
    if not labelling.field_in(run):
        return "all"
    matched = match(workspace, run, labelling)
    return side_to_show(matched, tuning.lead_of(workspace, run, labelling, matched).side)


def version_names(workspace: Workspace, spec_id: str, runs: Sequence[Job]) -> dict[int, str]:
    """Name each run's version by run id, with History's numbers. An unsaved prompt is an edit of the one before."""
    versions, numbers = list(reversed(workspace.versions.of(spec_id))), defaultdict(list)
    for number, version in enumerate(versions, 1):
        with contextlib.suppress(WorkbenchError):
            numbers[spec_to_json(spec_from_json(version.text))].append(number)
    edits, names, found = Counter[int](), dict[str, str](), {}
    for run in sorted((run for run in runs if run.spec_id == spec_id), key=lambda run: run.id):
        text, after = spec_to_json(run.plan.spec), sum(version.created < run.created for version in versions)
        if saved := numbers[text]:  # a version that changed only the setup has the same text
            names[text] = str(max((number for number in saved if number <= after), default=saved[0]))
        elif text not in names:
            edits[after] += 1
            names[text] = f"{after}, edit {edits[after]}" if after else f"draft {edits[after]}"
        found[run.id] = names[text]
    return found


RUN_HEADER = (
    "Run",
    "Version",
    "Model",
    "Dataset",
    "Caught",
    "False alarms",
    "Kappa",
    "Errors",
    "Cost per 1,000",
    "Latency",
)


@dataclass(frozen=True)
class RunLine:
    run: Job
    version: str | None  # None for another spec's run
    dataset: str | None
    expense: CostAndLatency
    figures: RunFigures | None
    is_partial: bool

    @property
    def remarks(self) -> list[str]:
        unjudged = self.figures.failed_failures if self.figures else 0
        remarks = {f"{counted(unjudged, 'failure')} not judged": unjudged, "partial": self.is_partial}
        return [remark for remark, holds in remarks.items() if holds]

    def cells(self) -> list[Any]:
        """Return the cells that go under `RUN_HEADER`."""
        run, (cost, seconds), found = self.run, self.expense, self.figures.agreement if self.figures else None
        caught, false_alarms, kappa = (found.caught, found.false_alarms, found.kappa) if found else (None,) * 3
        return [
            *(run.number, self.version or f"of {run.spec_name}", _model(run), self.dataset),
            *(caught and count_of(caught), false_alarms and count_of(false_alarms), kappa and f"{kappa.value:z.2f}"),
            *(run.failed, money(cost), None if seconds is None else f"{seconds:.2f} s"),
        ]

    def to_data(self) -> dict[str, Any]:
        """Return what the run is, without the figures of any output."""
        run = self.run
        return {
            "run": run.number,
            "version": self.version,
            "model": run.plan.settings.model,
            "dataset": self.dataset,
            "rows": run.total,
            "failed": run.failed,
            "misquoted": run.misquoted,
            "finished": run.finished,
            "cost_per_1000": self.expense.cost,
            "seconds": self.expense.seconds,
        }


def run_line(
    workspace: Workspace,
    run: Job,
    version: str | None,
    expense: CostAndLatency,
    labelling: Labelling | None,
    side: Side,
) -> RunLine:
    figures = run_figures(workspace, run, labelling, side) if labelling else None
    partial = is_partial(workspace, run, labelling) if labelling else not run.is_full_run
    return RunLine(run, version, workspace.datasets.name_of(run.dataset_id), expense, figures, partial)


def _model(run: Job) -> str:
    """Name the run's model, with the settings that are not the usual ones."""
    settings = run.plan.settings
    unusual = [f"{name} {value}" for name, value in settings.parameters.items() if (name, value) != ("temperature", 0)]
    return ", ".join([settings.model, *unusual, *([f"{run.plan.repeats} repeats"] if run.plan.repeats > 1 else [])])
