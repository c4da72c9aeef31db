"""Gathers all the figures of one judge against its labels, and says what they come to."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from . import agreement, planning
from .agreement import Cell, Cells
from .intervals import Share, Statistic

FEWEST_LABELS = 10
STRONG = 0.6  # kappa or rank correlation, where the whole interval lies above it
MOST_FAILURES = 0.8  # that a judge must catch to be called strong
USEFUL_WIDTH = 0.3  # of the interval for the failures caught
_LARGE_OFFSET = 0.1  # as a share of the labels' range
Finding = Literal[
    "too few labels",
    "one class",
    "guessing",
    "may be guessing",
    "below the majority",
    "often wrong",
    "may be strong",
    "misses failures",
    "offset",
    "strong",
]


class Scale(NamedTuple):
    """A scale describes an output that is a number."""

    span: float  # the furthest that a verdict can be from its label
    has_steps: bool


class ClassFigures(NamedTuple):
    precision: Share | None
    recall: Share | None


@dataclass(frozen=True)
class Agreement:
    """An agreement holds a judge's figures against its labels. Each is worked out when it is first asked for."""

    cells: Cells
    values: Sequence[Any] = ()  # the classes, in the order to list them in
    scale: Scale | None = None
    passes: Callable[[Any], bool] | None = None
    unlabelled: int = 0  # the rows that further labels could be given to

    @functools.cached_property
    def n(self) -> int:
        return self.cells.n

    @functools.cached_property
    def confusion(self) -> Counter[Cell]:
        return Counter(dict(sorted(self.cells.counts.items())))

    @functools.cached_property
    def labels(self) -> Counter[Any]:
        return agreement.label_counts(self.cells)

    @functools.cached_property
    def caught(self) -> Share | None:
        return agreement.caught(self.cells, self.passes) if self.passes else None

    @functools.cached_property
    def false_alarms(self) -> Share | None:
        return agreement.false_alarms(self.cells, self.passes) if self.passes else None

    @functools.cached_property
    def accuracy(self) -> Share | None:
        return agreement.accuracy(self.cells)

    @functools.cached_property
    def kappa(self) -> Statistic | None:
        """Return kappa, which is weighted for a scale with steps. A free number has none."""
        if not self.scale:
            return agreement.kappa(self.cells)
        return agreement.weighted_kappa(self.cells) if self.scale.has_steps else None

    @functools.cached_property
    def skill(self) -> Statistic | None:
        """Return the figure that is 0 for a judge that guesses: kappa or, for a number, the rank correlation."""
        return agreement.spearman(self.cells) if self.scale else self.kappa

    @functools.cached_property
    def figures(self) -> dict[str, Statistic | None]:
        """Return the figures that this kind of output has, by their names in JSON."""
        if not self.scale:
            return {"accuracy": self.accuracy, "baseline": agreement.majority_share(self.cells), "kappa": self.kappa}
        return {
            "accuracy": self.accuracy,
            "mae": agreement.mean_absolute_error(self.cells, self.scale.span),
            "offset": agreement.offset(self.cells, self.scale.span),
            "spearman": self.skill,
            **({"weighted_kappa": self.kappa} if self.scale.has_steps else {}),
        }

    @functools.cached_property
    def classes(self) -> dict[Any, ClassFigures]:
        seen = {value for cell in self.cells.rows for value in cell}
        return {
            value: ClassFigures(agreement.precision(self.cells, value), agreement.recall(self.cells, value))
            for value in self.values
            if value in seen
        }

    @functools.cached_property
    def clear_offset(self) -> Statistic | None:
        """Return the offset, if more verdicts fall on one side of their labels than chance explains."""
        offset, lean = self.figures.get("offset"), agreement.lean(self.cells) if self.scale else None
        return offset if offset and lean and not lean.holds(0) and offset.value * lean.value > 0 else None

    @functools.cached_property
    def finding(self) -> Finding:
        if self.n < FEWEST_LABELS:
            return "too few labels"
        if len(self.labels) == 1:
            return "one class"
        skill, baseline = self.skill, self.figures.get("baseline")
        is_below_majority = bool(self.accuracy and baseline and self.accuracy.value <= baseline.value)
        if skill is None or skill.value <= 0 or (skill.low <= 0 and skill.high < STRONG and is_below_majority):
            return "guessing"
        if skill.low <= 0:
            return "may be guessing"
        if skill.value < STRONG:
            return "below the majority" if is_below_majority else "often wrong"
        if self.clear_offset and abs(self.clear_offset.value) >= _LARGE_OFFSET * (max(self.labels) - min(self.labels)):
            return "offset"
        if self.caught and self.caught.value < MOST_FAILURES:
            return "misses failures"
        return "strong" if skill.low >= STRONG else "may be strong"

    @functools.cached_property
    def more_to_settle(self) -> planning.Advice | None:
        """Estimate the further labels that would settle a finding that is in doubt."""
        threshold = {"may be guessing": 0, "may be strong": STRONG}.get(self.finding)
        skill = agreement.spearman if self.scale else agreement.kappa
        return None if threshold is None else planning.more_to_settle(self.cells, skill, threshold)

    @functools.cached_property
    def more_to_know_caught(self) -> int | None:
        """Estimate the further labels that are needed where too few rows fail for the share caught to say much."""
        if not (passes := self.passes) or not self.caught or self.caught.high - self.caught.low <= USEFUL_WIDTH:
            return None
        return planning.more_to_narrow(self.cells, lambda cells: agreement.caught(cells, passes), USEFUL_WIDTH)
