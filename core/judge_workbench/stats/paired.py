"""Two judges on the same rows. The outcome is read from the interval, so the two can't disagree."""

import functools
from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import planning
from .agreement import Cell
from .intervals import Statistic, mean
from .sample import Sample

GainOutcome = Literal["better", "worse", "unclear"]
_SMALL_GAIN = 0.05  # in accuracy, or as a share of a number's range


class RowGain(NamedTuple):
    """A row, by both judges."""

    gain: float
    failed_before: bool = False
    failed_after: bool = False


def row_gain(before: Cell, after: Cell, span: float | None) -> float:
    """`span` is None for classes, where a row gains 1 by turning right. No verdict is as bad as the worst one."""

    def error(cell: Cell) -> float:
        if span is None:
            return float(cell.verdict != cell.label)
        return span if cell.verdict is None else float(abs(cell.verdict - cell.label))

    return round(error(before) - error(after), 10)


def mean_gain(gains: Sample[float], span: float | None) -> Statistic | None:
    """For independent rows that are right or wrong, it leaves out zero when McNemar's exact test does."""
    return mean(gains, -(span or 1), span or 1)


@dataclass(frozen=True)
class Difference:
    rows: Sample[RowGain]
    span: float | None

    @functools.cached_property
    def gains(self) -> Sample[float]:
        return self.rows.mapped(lambda row: row.gain)

    @functools.cached_property
    def gain(self) -> Statistic | None:
        """In accuracy, or in closeness to the label. Above zero, the later judge is the better."""
        return mean_gain(self.gains, self.span)

    @property
    def outcome(self) -> GainOutcome:
        if self.gain is None or self.gain.holds(0):
            return "unclear"
        return "better" if self.gain.value > 0 else "worse"

    def rules_out(self, expected: float) -> bool:
        """Whether no gain that matters is left; or, with no sign of one, not even half of the expected share."""
        if self.gain is None:
            return False
        return self.gain.high < max(_SMALL_GAIN, expected / 2 if self.gain.value <= 0 else 0) * (self.span or 1)

    @property
    def fixed(self) -> int:
        return self.gains.count(lambda gain: gain > 0)

    @property
    def broken(self) -> int:
        return self.gains.count(lambda gain: gain < 0)

    @property
    def failed_before(self) -> int:
        return self.rows.count(lambda row: row.failed_before)

    @property
    def failed_after(self) -> int:
        return self.rows.count(lambda row: row.failed_after)

    @functools.cached_property
    def more_to_settle(self) -> planning.Advice | None:
        return planning.more_to_settle(self.gains, lambda gains: mean_gain(gains, self.span), 0, self.span or 1)
