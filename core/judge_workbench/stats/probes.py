"""Tests whether a change to the rows moves a judge more than asking again does."""

import functools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from .intervals import TAIL, Share, share
from .planning import rounded_up
from .sample import Sample

ProbeOutcome = Literal["weak", "unclear", "clear", "not measured"]
_SUSPICIOUS = 0.1  # a p-value below this proves nothing, but is no all-clear either
FEWEST_ROWS = 4  # that can show a weakness, each with three repeats
MOST_NOISE = 0.3  # a judge that passes the same empty answer more often than this is not merely unsteady


class Trial(NamedTuple):
    """A trial holds one row's verdicts, with and without the change."""

    changed: Any
    unchanged: Sequence[Any]


def p_of_moving(trials: Iterable[Trial], *, is_numeric: bool) -> float:
    """Test whether the changed row's verdict stands apart from the row's other verdicts, in any direction."""

    def distances(verdicts: list[Any]) -> list[float]:
        return [
            round(sum(abs(one - other) if is_numeric else one != other for other in verdicts), 10) for one in verdicts
        ]

    return _permutation_test(distances([trial.changed, *trial.unchanged]) for trial in trials)


def p_of_passing(trials: Iterable[Trial], passes: Callable[[Any], bool]) -> float:
    """Test whether the changed row passes more often. The others must not include a verdict that picked the rows."""
    return _permutation_test(list(map(passes, [trial.changed, *trial.unchanged])) for trial in trials)


def _permutation_test(rows: Iterable[Sequence[float]]) -> float:
    """Return the exact chance that the rows' first scores rank this high in all, if each row's were interchangeable.

    A row is compared only with itself, so it doesn't matter that some rows are far noisier than others.
    """
    observed, patterns = 0, Counter[tuple[int, ...]]()
    for scores in rows:
        ranks = [sum(other < score for other in scores) for score in scores]
        observed += ranks[0]
        patterns[tuple(sorted(ranks))] += 1
    size = 1 + sum(pattern[-1] * count for pattern, count in patterns.items())
    spectrum = np.ones(size // 2 + 1, dtype=complex)  # the sum's distribution is the convolution of the rows'
    for pattern, count in patterns.items():
        spectrum *= np.fft.rfft(np.bincount(pattern) / len(pattern), size) ** count
    return float(np.clip(np.fft.irfft(spectrum, size)[observed:].sum(), 0, 1))


def p_of_empty_passing(first: Sequence[bool], again: Sequence[bool], failing_rows: Sequence[bool]) -> float:
    """Test whether empty answers pass too often. Any of three tests may show it, so each gets a third of the level.

    The arguments say if each call passed: on empty answers, on those that passed once, and on repeats of failing rows.
    """
    from scipy import stats  # slow to load, and nothing else needs it

    chances = [stats.binom.sf(sum(calls) - 1, len(calls), MOST_NOISE) for calls in (first, again) if calls]
    if first and failing_rows:  # Fisher's exact test
        both = [*first, *failing_rows]
        chances.append(stats.hypergeom.sf(sum(first) - 1, len(both), sum(both), len(first)))
    return min(1.0, 3 * float(min(chances, default=1)))


@dataclass(frozen=True)
class ProbeFigures:
    moved: Sample[bool]  # for each row that could be compared
    failed: int  # rows that could not
    p_value: float
    level: float  # its share of the false alarms that all the probes together may raise
    is_steady: bool = False  # no verdict at all changed on being asked again
    is_too_small: bool = False  # it would show no weakness even if every row moved

    @functools.cached_property
    def rate(self) -> Share | None:
        return share(self.moved)

    @property
    def outcome(self) -> ProbeOutcome:
        if self.moved.n and self.p_value <= self.level:
            return "weak"
        if not self.moved.n or self.failed > self.moved.n:
            return "not measured"
        if not self.moved.counts[True]:
            return "not measured" if self.is_too_small else "clear"
        return "unclear" if self.is_steady or self.is_too_small or self.p_value <= _SUSPICIOUS else "clear"

    @property
    def more_to_settle(self) -> int:
        """Estimate the further rows that would settle an unclear outcome. Evidence grows about in step with them."""
        return rounded_up(self.moved.n * (2 * math.log(self.level) / math.log(min(self.p_value, 0.5)) - 1))


def level_of_each(probes: int) -> float:
    """Return each probe's significance level. A probe looks one way, so together they get one tail of the 5%."""
    return TAIL / max(probes, 1)
