"""Chooses which of a run's rows to list."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from ..records.job import Job
from ..records.result import ResultFilter
from ..spec.model import OutputField
from ..spec.passing import Passing
from ..spec.setup import Side
from ..spec.values import Value
from .output_report import OutputReport
from .pairs import Pairing
from .rounds import agrees

Mistake = Literal["wrong", "missed", "false alarms"]


def _passes(row: Pairing, passing: Passing | None) -> tuple[bool, bool] | None:
    """Tell whether the label passes, and whether the verdict does."""
    if not passing or row.label is None or row.verdict is None:
        return None
    return passing.passes(row.label), passing.passes(row.verdict)


MISTAKES: dict[str, Callable[[Pairing, OutputField, Passing | None], bool]] = {
    "wrong": lambda row, output, _: not agrees(row.label, row.verdict, output),
    "missed": lambda row, _, passing: _passes(row, passing) == (False, True),
    "false alarms": lambda row, _, passing: _passes(row, passing) == (True, False),
}


class RowFilter(NamedTuple):
    kind: Mistake | Literal["all", "failed", "misquoted", "output", "cell"] = "all"
    output: str = ""  # for the kind "output", with its `verdict`
    label: Value | None = None  # for a cell of the confusion matrix, with its `verdict`
    verdict: Value | None = None
    side: Side = "all"  # the rows that the cell counted

    def in_store(self, text: str, *, with_test_rows: bool) -> ResultFilter:
        """Return the part of the filter that needs no labels."""
        status = "failed" if self.kind == "failed" else None
        output = (self.output, self.verdict) if self.kind == "output" else None
        return ResultFilter(status, output, text, with_test_rows, self.kind == "misquoted")

    @property
    def goes_by_labels(self) -> bool:
        return self.kind == "cell" or self.kind in MISTAKES

    def keeps(self, report: OutputReport) -> Callable[[Pairing], bool]:
        if self.kind == "cell":
            return lambda row: bool(row.label == self.label and row.verdict == self.verdict)
        output = report.labelling.output_in(report.run)
        return lambda row: MISTAKES[self.kind](row, output, report.passing)

    def rows_in(self, run: Job, report: OutputReport | None) -> int:
        """Count the errors, misquotations or mistakes that the filter keeps, test rows too. Any other gives 0."""
        if report and self.goes_by_labels:
            return report.matched.on(self.side).count(self.keeps(report))
        return {"failed": run.failed, "misquoted": run.misquoted}.get(self.kind, 0)

    def by_label(self, positions: Iterable[int], report: OutputReport) -> list[int]:
        if not self.goes_by_labels:
            return list(positions)
        kept = {pair.position for pair in report.matched.on(self.side).pairs(self.keeps(report))}
        return [position for position in positions if position in kept]
