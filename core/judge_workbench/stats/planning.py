"""Estimates how many more labels would settle a question."""

import bisect
import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy import special

from .intervals import TAIL, Statistic
from .sample import Sample

AnySample = TypeVar("AnySample", bound=Sample[Any])
_FACTORS = [1.15**step for step in range(1, 30)]  # up to about 60 times as many
_NARROW = 0.1  # an interval's width, as a share of the figure's span
WANTED_CHANCE = 0.8
BROKEN_SHARE = 0.02  # of the rows, that a better prompt is taken to break


class Advice(NamedTuple):
    more: int  # rows
    would_settle: bool  # or else only narrow the interval, around a figure that lies on the threshold


def more_to_settle(
    sample: AnySample, statistic: Callable[[AnySample], Statistic | None], threshold: float, span: float = 1
) -> Advice | None:
    """Estimate the further rows that would put the threshold outside the interval.

    They would do so about four times in five, if the present figure is the truth. Return None if the figure is too near
    the threshold for that, and its interval is narrow already.
    """
    if factor := _least_factor(sample, statistic, lambda found: not found.holds(threshold)):
        # At that factor a new sample would fall short half of the time. Twice as many leave the usual margin.
        return Advice(rounded_up(sample.n * (2 * factor - 1)), would_settle=True)
    if (found := statistic(sample)) is None or found.high - found.low <= _NARROW * span:
        return None
    return Advice(more_to_narrow(sample, statistic, _NARROW * span) or rounded_up(sample.n * _FACTORS[-1]), False)


def more_to_narrow(sample: AnySample, statistic: Callable[[AnySample], Statistic | None], width: float) -> int | None:
    factor = _least_factor(sample, statistic, lambda found: found.high - found.low <= width)
    return rounded_up(sample.n * (factor - 1)) if factor else None


def _least_factor(
    sample: AnySample, statistic: Callable[[AnySample], Statistic | None], is_enough: Callable[[Statistic], bool]
) -> float | None:
    def will_do(factor: float) -> bool:
        found = statistic(sample.scaled(factor))
        return found is not None and is_enough(found)

    place = bisect.bisect_left(_FACTORS, True, key=will_do)
    return _FACTORS[place] if place < len(_FACTORS) else None


def chance_of_confirming(n: int, gain: float) -> float:
    """Return the chance that a real gain in accuracy comes out as better, on `n` independent rows."""
    moved, moved_share = np.arange(1, n + 1), gain + 2 * BROKEN_SHARE
    chance_of_moved = np.diff(special.bdtr(np.arange(n + 1), n, moved_share))
    most_broken = np.floor(special.bdtrik(TAIL, moved, 0.5))  # of those, for the sign test to pass
    chance_of_passing = special.bdtr(most_broken, moved, BROKEN_SHARE / moved_share)
    return float(np.sum(chance_of_moved * chance_of_passing, where=0.5**moved < TAIL))


@functools.cache
def rows_to_confirm(gain: float) -> int:
    return bisect.bisect_left(range(10_000), True, key=lambda n: chance_of_confirming(n, gain) >= WANTED_CHANCE)


def confirmable_gain(n: int) -> float | None:
    """Return the least gain in accuracy that `n` independent rows confirm four times in five."""
    gains = [points / 100 for points in range(1, 96)]
    place = bisect.bisect_left(gains, True, key=lambda gain: chance_of_confirming(n, gain) >= WANTED_CHANCE)
    return gains[place] if place < len(gains) else None


def confirmable_closeness(n: int, span: float) -> float:
    """Return how much closer to its label the number in each of `n` independent rows must come, for that to show."""
    unseen_share = 1 - TAIL ** (1 / n)
    return float(span * unseen_share / (1 - unseen_share))


def rounded_up(count: float) -> int:
    """Round a count up to two figures, and at least to fives, since it is only an estimate."""
    step = max(5, 10 ** (len(str(math.ceil(count))) - 2))
    return int(math.ceil(count / step) * step)
