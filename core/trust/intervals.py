"""Figures with their 95% intervals. Where an interval is simulated, a fixed seed makes it repeatable."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

DRAWS = 4_000
SIGNIFICANCE = 0.05
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Statistic:
    value: float
    low: float
    high: float

    def percent(self) -> str:
        return f"{percent(self.value)} ({percent(self.low)} to {percent(self.high)})"

    def decimal(self) -> str:
        return f"{self.value:z.2f} ({self.low:z.2f} to {self.high:z.2f})"


def percent(share: float) -> str:
    """Never rounds to all or nothing what isn't."""
    return f"{share:.1%}" if 0 < share < 0.005 or 0.995 <= share < 1 else f"{share:.0%}"


def generator() -> np.random.Generator:
    return np.random.default_rng(0)


def from_draws(value: float, draws: Floats) -> Statistic:
    low, high = np.quantile(draws, [0.025, 0.975])
    return Statistic(float(value), float(min(low, value)), float(max(high, value)))


def proportion(hits: int, n: int) -> Statistic | None:
    """Clopper and Pearson's exact interval, which holds its 95% at any n."""
    if not n:
        return None
    low, high = stats.binomtest(hits, n).proportion_ci()
    return Statistic(hits / n, float(low), float(high))


def kappa(confusion: Floats, disagreement: Floats | None = None) -> Statistic | None:
    """Cohen's kappa, weighted if `disagreement` is given. Undefined when the labels have one class.

    The interval comes from tables drawn around the observed one (a Dirichlet posterior, with two rows' worth
    of prior). A bootstrap would give zero width for a judge that made no mistake.
    """
    if np.count_nonzero(confusion.sum(axis=1)) < 2:
        return None
    size = len(confusion)
    weights = 1 - np.eye(size) if disagreement is None else disagreement
    # Half of the prior lies on agreement, however many classes there are.
    prior = np.where(np.eye(size), 1 / size, 1 / (size * (size - 1)))
    draws = max(400, min(DRAWS, 4_000_000 // size**2))
    tables = generator().gamma(confusion + prior, size=(draws, size, size))
    return from_draws(round(float(_kappa(confusion, weights)), 12) + 0.0, _kappa(tables, weights))


def _kappa(tables: Floats, weights: Floats) -> Any:
    by_chance = ((tables.sum(axis=-1) @ weights) * tables.sum(axis=-2)).sum(axis=-1) / tables.sum(axis=(-2, -1))
    return 1 - (tables * weights).sum(axis=(-2, -1)) / by_chance


def mean(values: Sequence[float], step: float, *, floor: float = -np.inf) -> Statistic:
    """Student's interval. Values that are all alike get the width that an unseen `step` would leave."""
    centre = float(np.mean(values))
    if np.ptp(values) == 0:
        margin = step * (1 - 0.025 ** (1 / len(values)))
    else:
        margin = float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))
    return Statistic(centre, max(floor, centre - margin), centre + margin)


def spearman(first: Sequence[float], second: Sequence[float]) -> Statistic | None:
    """With Bonett and Wright's interval. Undefined when either side never varies."""
    n = len(first)
    if n < 4 or np.ptp(first) == 0 or np.ptp(second) == 0:
        return None
    rho = float(stats.spearmanr(first, second).statistic)
    centre = np.arctanh(np.clip(rho, 1 / n - 1, 1 - 1 / n))  # a perfect score on n rows is not certainty
    margin = stats.norm.ppf(0.975) * np.sqrt((1 + rho**2 / 2) / (n - 3))
    return Statistic(rho, min(rho, float(np.tanh(centre - margin))), max(rho, float(np.tanh(centre + margin))))


def paired_difference(gains: int, losses: int, n: int) -> Statistic:
    """In the share of rows that are right, between two runs on the same rows."""
    shares = generator().dirichlet([gains + 0.5, losses + 0.5, n - gains - losses + 1], DRAWS)
    return from_draws((gains - losses) / n, shares[:, 0] - shares[:, 1])


def sign_test(gains: int, losses: int) -> float:
    """The exact two-sided p-value. On right and wrong verdicts this is McNemar's test."""
    return float(stats.binomtest(gains, gains + losses).pvalue) if gains + losses else 1.0


def exceeds(hits: int, n: int, other_hits: int, other_n: int) -> bool:
    """Whether the first rate is above the second by more than chance, by Fisher's exact test."""
    table = [[hits, n - hits], [other_hits, other_n - other_hits]]
    return bool(stats.fisher_exact(table, alternative="greater").pvalue < SIGNIFICANCE)
