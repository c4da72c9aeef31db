"""Computes a 95% interval in one way, for any statistic that is worked out from sums over rows.

Each group gets a random weight, many times over (a Bayesian bootstrap). For the lower end, one more group is added, of
the unseen row that would lower the statistic most; for the upper end, of the one that would raise it most. Without
that, a judge that has made no mistake yet would leave no doubt. For a share of independent rows this is exactly the
interval of Clopper and Pearson, and for a mean it is Gaffke's.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from .sample import Floats, Sample

SIGNIFICANCE = 0.05
TAIL = SIGNIFICANCE / 2
LARGE_GAP = 0.15  # in a share or a kappa: one that no pass may leave possible
_DRAWS = 8_000
_MOST_WEIGHTED_GROUPS = 100  # of different kinds; the sum of more is drawn whole, as a normal variable
FromSums = Callable[[Floats], Any]  # the sums are on the first axis, and any draws on the second


@dataclass(frozen=True)
class Statistic:
    value: float
    low: float
    high: float

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high


@dataclass(frozen=True)
class Share(Statistic):
    count: int
    n: int
    is_weighted: bool = False  # so that its value is not `count` divided by `n`


def interval(
    sample: Sample[Any], terms: ArrayLike, statistic: FromSums, unseen: ArrayLike, tail: float = TAIL
) -> Statistic:
    """Return a statistic with its interval. Each line of `terms` and `unseen` is what one row adds to the sums."""
    # In sorted order and with a fixed seed, so that the same rows give the same interval wherever they are stored.
    sums, kinds = np.unique(np.round(sample.amounts @ np.asarray(terms, float), 10), axis=0, return_inverse=True)
    groups, dice = np.bincount(kinds.ravel(), sample.groups), np.random.default_rng(0)
    total, extra_weight = groups @ sums, dice.exponential(size=_DRAWS)
    if len(sums) <= _MOST_WEIGHTED_GROUPS:
        draws = sums.T @ dice.standard_gamma(groups[:, None], (len(sums), _DRAWS))
    else:
        draws = dice.multivariate_normal(total, (sums.T * groups) @ sums, _DRAWS, check_valid="ignore").T
    extras = np.asarray(unseen, float) * sample.unseen_weight
    effects, value = statistic((total + extras).T), round(float(statistic(total)), 12) + 0.0
    low, high = (
        float(np.quantile(statistic(draws + np.outer(extras[extreme], extra_weight)), quantile))
        for extreme, quantile in ((np.argmin(effects), tail), (np.argmax(effects), 1 - tail))
    )
    return Statistic(value, min(round(low, 12), value), max(round(high, 12), value))


def mean(sample: Sample[float], least: float, most: float, tail: float = TAIL) -> Statistic | None:
    """Return the mean, with its interval, of values that can't lie outside these bounds."""
    if not sample.rows:
        return None
    unit = max(abs(least), abs(most))  # so that no square overflows
    terms, unseen = ([(value / unit, 1) for value in values] for values in (sample.rows, (least, most)))
    found = interval(sample, terms, lambda sums: sums[0] / sums[1], unseen, tail)
    value = math.fsum(np.multiply(sample.rows, sample.weights)) / float(sample.weights.sum())
    value = 0.0 if found.value == 0 else value  # gains that cancel out leave no rounding error
    return within(Statistic(value, min(found.low * unit, value), max(found.high * unit, value)), least, most)


def share(sample: Sample[bool], tail: float = TAIL) -> Share | None:
    """Return the share of the rows that are true, with its interval."""
    count, n = sample.counts[True], sample.n
    if not n:
        return None
    if sample.group_count == n and not sample.is_weighted:
        low = float(special.betaincinv(count, n - count + 1, tail)) if count else 0.0
        high = float(special.betaincinv(count + 1, n - count, 1 - tail)) if count < n else 1.0
        return Share(count / n, low, high, count, n)
    found = mean(sample.mapped(float), 0, 1, tail)
    assert found
    return Share(found.value, found.low, found.high, count, n, sample.is_weighted)


def gap(sample: Sample[tuple[bool, bool]], tests: int = 1) -> Statistic | None:
    """Return one kind of row's share less the other kind's. A row says if it is of the first kind, and if it counts.

    Where any of several gaps would do as a finding, `tests` counts them, and the interval is that much wider.
    """
    if len({is_first for is_first, _ in sample.rows}) < 2:
        return None

    def terms(row: tuple[bool, bool]) -> list[bool]:
        is_first, counts = row
        return [is_first and counts, is_first, not is_first and counts, not is_first]

    unseen = [np.add(terms((True, counts)), terms((False, not counts)), dtype=float) for counts in (True, False)]
    rows, tail = list(map(terms, sample.rows)), TAIL / max(tests, 1)
    return interval(sample, rows, lambda sums: sums[0] / sums[1] - sums[2] / sums[3], unseen, tail)


def within(found: Statistic, least: float, most: float) -> Statistic:
    return Statistic(*(float(min(max(end, least), most)) for end in (found.value, found.low, found.high)))
