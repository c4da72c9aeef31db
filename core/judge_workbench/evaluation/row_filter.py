"""Chooses which of a run's rows to list."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..records.result import ResultFilter
from ..spec.model import OutputField
from ..spec.setup import Side
from ..spec.values import Value
from .pairs import LabelledRun, Pairing
from .rounds import agrees


class RowFilter(NamedTuple):
    kind: Literal["all", "wrong", "failed", "output", "cell"] = "all"
    output: str = ""  # for the kind "output", with its `verdict`
    label: Value | None = None  # for a cell of the confusion matrix, with its `verdict`
    verdict: Value | None = None
    side: Side = "all"  # the rows that the cell counted

    def in_store(self, text: str, *, with_test_rows: bool) -> ResultFilter:
        """Return the part of the filter that needs no labels."""
        status = "failed" if self.kind == "failed" else None
        return ResultFilter(
            status, (self.output, self.verdict) if self.kind == "output" else None, text, with_test_rows
        )

    def by_label(self, positions: Iterable[int], run: LabelledRun, output: OutputField) -> list[int]:
        def is_kept(row: Pairing) -> bool:
            if self.kind == "wrong":
                return not agrees(row.label, row.verdict, output)
            return bool(row.label == self.label and row.verdict == self.verdict)

        if self.kind not in ("wrong", "cell"):
            return list(positions)
        kept = {pair.position for pair in run.on(self.side).pairs(is_kept)}
        return [position for position in positions if position in kept]
