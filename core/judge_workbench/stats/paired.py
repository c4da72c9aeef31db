"""Compares two judges on the same rows. The outcome is read from the interval, so it can't contradict it."""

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
    """A row's gain says how much better the later judge did on it, and whether either judge failed."""

    gain: float
    failed_before: bool = False
    failed_after: bool = False


def row_gain(before: Cell, after: Cell, span: float | None) -> float:
    """Return the fall in a row's error. For classes, `span` is None and an error is 1. No verdict counts as worst."""

    def error(cell: Cell) -> float:
        if span is None:
            return float(cell.verdict != cell.label)
        return span if cell.verdict is None else float(abs(cell.verdict - cell.label))

    return round(error(before) - error(after), 10)


def mean_gain(gains: Sample[float], span: float | None) -> Statistic | None:
    """Return the mean gain. For independent right-or-wrong rows, it excludes zero when McNemar's exact test does."""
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
        """Return the gain in accuracy, or in closeness to the label. Above zero, the later judge is the better."""
        return mean_gain(self.gains, self.span)

    @property
    def outcome(self) -> GainOutcome:
        if self.gain is None or self.gain.holds(0):
            return "unclear"
        return "better" if self.gain.value > 0 else "worse"

    def rules_out(self, expected: float) -> bool:
        """Tell whether the interval rules out any gain that matters or, with no sign of one, half of `expected`."""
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
