"""Gives what several judges find in some rows. The Report page, its files, `report` and the library only show it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..stats.text import figure_data
from ..workspace import Workspace
from . import finding_sentences as sentences
from .counting import measures_of, outcomes_of
from .measures import Measure, Output
from .own_rows import hidden_rows
from .request import ReportRequest
from .row_verdicts import flat_table
from .slicing import Slicing
from .trust import trust_in


@dataclass(frozen=True, eq=False)
class Findings:
    """Findings say how often some rows pass each of several judges, and where they fail."""

    request: ReportRequest
    outputs: Sequence[Output]
    outcomes: pd.DataFrame  # a line for each row, by its id, and a column for each measure
    of_outputs: Sequence[Measure]
    all_pass: Measure
    slicing: Slicing | None
    min_pass: float | None = None

    def __repr__(self) -> str:
        lines = [f"{measure.title}: {sentences.rate(measure.rate)}" for measure in self.of_outputs]
        return "\n".join([self.verdict, *lines, *self.missed_gates, f"passed: {self.passed}"])

    def __bool__(self) -> bool:
        """Make `assert report(…)` fail where the command would."""
        return self.passed

    @property
    def passed(self) -> bool:
        """Tell whether every rate reaches `min_pass` and every row got its verdicts, as exit code 0 does."""
        return not self.missed_gates and all(measure.rate.n == self.rows for measure in self.of_outputs)

    @property
    def rows(self) -> int:
        return len(self.outcomes)

    @property
    def measures(self) -> list[Measure]:
        """List the outputs, and then their joint measure, unless there is but one."""
        return [*self.of_outputs, self.all_pass] if self.of_outputs[1:] else list(self.of_outputs)

    @property
    def verdict(self) -> str:
        """Return the sentence that the page, the file and the command open with."""
        return sentences.verdict(self.measures, self.request.dataset.count)

    @property
    def differences(self) -> list[str]:
        """Say which slices differ clearly from the rest, or that none does."""
        return sentences.differences(self.measures, self.slicing) if self.slicing else []

    @property
    def remarks(self) -> list[str]:
        """List what a reader must know before relying on the rates."""
        return [*filter(None, map(sentences.doubt, self.of_outputs)), *sentences.left_out(self.request.judges)]

    @property
    def missed_gates(self) -> list[str]:
        if self.min_pass is None:
            return []
        return [
            line for measure in self.of_outputs for line in sentences.missed_gates(measure, self.rows, self.min_pass)
        ]

    def failing(self, key: str, slice_name: str | None = None) -> list[int]:
        """Return the ids of the rows that fail a measure or got an error, in one slice or in all."""
        rows = self.outcomes if slice_name is None else self.outcomes[self.outcomes["slice"] == slice_name]
        return list(rows.index[rows[key].isin(["fail", "error"])].tolist())

    @functools.cached_property
    def hidden(self) -> set[int]:
        """Return the ids of the failing rows that are not to be shown, as they are a judge's labelled test rows."""
        return hidden_rows(self.request, {row_id for one in self.outputs for row_id in self.failing(one.key)})

    def to_dict(self) -> dict[str, Any]:
        """Return what `report --json` prints."""
        judges: dict[str, dict[str, Any]] = {}
        for output, measure in zip(self.outputs, self.of_outputs, strict=True):
            about = {"pass": output.passing.stored, "standing": output.trust.standing, "by": measure.slices_data()}
            judges.setdefault(output.judge.name, {})[output.field] = measure.rate.to_data() | about
        return {
            "passed": self.passed,
            "verdict": self.verdict,
            "rows": self.rows,
            "judges": judges,
            "all_pass": figure_data(self.all_pass.rate.pass_rate),
            "all_pass_by": self.all_pass.slices_data(),
            "period": self.slicing and self.slicing.period,
            "left_out": {one.name: one.left_out for one in self.request.judges if one.left_out},
            "missed_gates": self.missed_gates,
        }

    def to_frame(self) -> pd.DataFrame:
        """Return a line for each row, with its columns and every judge's verdicts, as the CSV has them."""
        with Workspace(self.request.workspace.folder) as workspace:  # the report outlasts its connection
            header, lines = flat_table(workspace, self.request.dataset, self.outputs, self.outcomes)
            return pd.DataFrame(lines, columns=header)


def findings_of(request: ReportRequest, slicing: Slicing | None = None, min_pass: float | None = None) -> Findings:
    """Read the stored verdicts on the rows as they are now. No call is made."""
    outputs = [
        Output(one, field, request.run_of(one).newest, trust)
        for one in request.judges
        for field, trust in trust_in(request, one).items()
    ]
    *measures, all_pass = measures_of(outcomes := outcomes_of(request, outputs, slicing), outputs, slicing)
    return Findings(request, outputs, outcomes, measures, all_pass, slicing, min_pass)
