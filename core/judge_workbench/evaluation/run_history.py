"""Gathers what `runs` prints, through the functions that the Results page draws from."""

import functools
from collections.abc import Sequence
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed
from ..labels.labelling import Labelling, labelled_outputs, labelling_of
from ..records.job import Job
from ..spec.judge import Judge
from ..spec.setup import OF_THE_DATASET, Side
from ..stats.text import figure_data
from ..workspace import Workspace
from . import comparison_sentences as sentences
from .comparison import Comparison, SharedRow, compare_runs, cost_and_latency, why_not_comparable
from .run_table import RunLine, leading_side, run_line, version_names

NO_LABELS_STORED = (
    "Runs are measured against the label sets that the setup names, and those have no labels on these rows. "
    "--expect stores none. Give some on the Label page, or with `labels import`."
)
_ALL = -1  # as a limit


class RunHistory:
    """A history is a saved judge's runs on every dataset, newest first, with the labels that it has there."""

    def __init__(self, workspace: Workspace, judge: Judge) -> None:
        self._workspace, self.runs = workspace, workspace.jobs.of_spec(judge.id or "", None, ["run"], _ALL)
        self._versions = version_names(workspace, judge.id or "", self.runs)
        self._labellings: dict[int, dict[str, Labelling]] = {}  # by dataset and output
        self._sides: dict[tuple[int, str], Side] = {}  # the rows that each of those is measured on
        for run in self.runs:
            if run.dataset_id not in self._labellings:
                dataset = workspace.datasets.require(run.dataset_id)
                outputs = labelled_outputs(workspace, judge, dataset)
                is_its_own = dataset.id == workspace.datasets.id_of(judge.setup.dataset or "")
                there = judge if is_its_own else judge.changed(dict.fromkeys(OF_THE_DATASET))
                found = {output: labelling_of(workspace, there, dataset, output) for output in outputs}
                self._labellings[dataset.id] = found
                self._sides |= {
                    (dataset.id, output): leading_side(workspace, run, one) for output, one in found.items()
                }
        self._expense = functools.cache(lambda run_id: cost_and_latency(workspace, workspace.jobs.get(run_id)))

    @property
    def outputs(self) -> list[str]:
        """List the outputs that have labels on any of the datasets."""
        return list(dict.fromkeys(output for _, output in self._sides))

    def side(self, run: Job, output: str | None) -> Side:
        """Return the rows that the figures are of. The dataset's newest run decides, so that all its runs compare."""
        return self._sides.get((run.dataset_id, output or ""), "all")

    def line(self, run: Job, output: str | None) -> RunLine:
        labelling, version = self._labellings[run.dataset_id].get(output or ""), self._versions.get(run.id)
        return run_line(self._workspace, run, version, self._expense(run.id), labelling, self.side(run, output))

    def to_data(self, run: Job) -> dict[str, Any]:
        figures = {output: self.line(run, output).figures for output in self._labellings[run.dataset_id]}
        fields = {output: one and {"on": self.side(run, output), **one.to_data()} for output, one in figures.items()}
        return self.line(run, None).to_data() | {"fields": fields}

    def numbered(self, number: int) -> Job:
        if run := next((run for run in self.runs if run.number == number), None):
            return run
        raise WorkbenchError(
            f"This spec has no run {number}. It has {listed(run.number for run in self.runs) or 'none'}."
        )

    def compare(self, before: Job, after: Job) -> dict[str, dict[str, Any]]:
        """Compare two runs on each labelled output that both have, as `runs --json` prints it."""
        if before.dataset_id != after.dataset_id:
            raise WorkbenchError("The two runs are on different datasets, so they share no row.")
        if not (labellings := self._labellings[after.dataset_id]):
            raise WorkbenchError(NO_LABELS_STORED)
        reasons = {output: why_not_comparable(before, after, labelling) for output, labelling in labellings.items()}
        if all(reasons.values()):
            raise WorkbenchError(next(iter(reasons.values())))
        return {
            output: self._compared(compare_runs(self._workspace, before, after, labelling), self.side(after, output))
            for output, labelling in labellings.items()
            if not reasons[output]
        }

    def _keys_of(self, rows: Sequence[SharedRow]) -> list[str]:
        """Name the development rows among these. A test row that has been read is no longer held out."""
        row_ids = [row.after.row_id for row in rows if not row.after.held_out]
        return list(map(self._workspace.rows.keys_of(row_ids).__getitem__, row_ids))

    def _compared(self, comparison: Comparison, side: Side) -> dict[str, Any]:
        found = comparison.on(side)
        summary = sentences.summary(found, side, comparison.unlabelled.get(side))
        return {
            "on": side,
            "n": found.rows.n,
            "fixed": found.fixed,
            "broken": found.broken,
            "difference": figure_data(found.gain),
            "outcome": found.outcome,
            "summary": f"{summary} {sentences.figures(found)}".strip(),
            "fixed_keys": self._keys_of(comparison.fixed),
            "broken_keys": self._keys_of(comparison.broken),
        }
