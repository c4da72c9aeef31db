"""Measures how well verdicts agree with labels."""

import itertools
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .intervals import SIGNIFICANCE, FromSums, Share, Statistic, interval, mean, share, within
from .sample import Floats, Sample


class Cell(NamedTuple):
    label: Any
    verdict: Any


Cells = Sample[Cell]
_CORNERS = 4  # the lowest and the highest label, each with the lowest and the highest verdict


def accuracy(cells: Cells) -> Share | None:
    return share(cells.mapped(lambda cell: bool(cell.label == cell.verdict)))


def label_counts(cells: Cells) -> Counter[Any]:
    """Count the labels, in the order of their values."""
    return Counter(dict(sorted(cells.mapped(lambda cell: cell.label).counts.items())))


def majority(cells: Cells) -> Any:
    """Return the label with the most weight, which is the first of those that tie."""
    labels = cells.mapped(lambda cell: cell.label)
    return max(sorted(zip(labels.rows, labels.weights.tolist(), strict=True)), key=lambda entry: entry[1])[0]


def majority_share(cells: Cells) -> Share | None:
    """Return the accuracy of always giving the commonest label, allowing that any class could lead by chance."""
    if not (labels := label_counts(cells)):
        return None
    commonest = majority(cells)
    return share(cells.mapped(lambda cell: bool(cell.label == commonest)), SIGNIFICANCE / max(len(labels), 2))


def precision(cells: Cells, value: Any) -> Share | None:
    return share(cells.mapped(lambda cell: cell.label == value if cell.verdict == value else None))


def recall(cells: Cells, value: Any) -> Share | None:
    return share(cells.mapped(lambda cell: cell.verdict == value if cell.label == value else None))


def caught(cells: Cells, passes: Callable[[Any], bool]) -> Share | None:
    """Return the share of the rows labelled as failing that the judge fails."""
    return share(cells.mapped(lambda cell: None if passes(cell.label) else not passes(cell.verdict)))


def false_alarms(cells: Cells, passes: Callable[[Any], bool]) -> Share | None:
    """Return the share of the rows labelled as passing that the judge fails."""
    return share(cells.mapped(lambda cell: not passes(cell.verdict) if passes(cell.label) else None))


def kappa(cells: Cells) -> Statistic | None:
    """Return Cohen's kappa, or None when the labels have one class."""
    if len(labels := label_counts(cells)) < 2:
        return None
    values = sorted({value for cell in cells.rows for value in cell})
    marks = dict(zip(values, np.eye(len(values)), strict=True))

    def terms(cell: Cell) -> Floats:
        return np.concatenate([[1, cell.label == cell.verdict], marks[cell.label], marks[cell.verdict]])

    def from_sums(sums: Floats) -> Any:
        as_label, as_verdict = np.split(sums[2:] / sums[0], 2)
        by_chance = (as_label * as_verdict).sum(axis=0)
        return (sums[1] / sums[0] - by_chance) / (1 - by_chance)

    # The rows that would move it most are among those of the rarest and the commonest classes.
    by_size = sorted(values, key=lambda value: labels[value])
    unseen = [terms(Cell(*pair)) for pair in itertools.product(by_size[:2] + by_size[-2:], repeat=2)]
    return within(interval(cells, list(map(terms, cells.rows)), from_sums, unseen), -1, 1)


def weighted_kappa(cells: Cells) -> Statistic | None:
    """Return kappa with quadratic weights, or None when the labels have one value."""
    if len(label_counts(cells)) < 2:
        return None
    values = np.array(cells.rows, dtype=float)
    x, y = np.vstack([(values - values.min()) / np.ptp(values), list(itertools.product((0, 1), repeat=2))]).T

    def from_sums(sums: Floats) -> Any:
        x, y, xx, yy, xy = sums[1:] / sums[0]
        return 2 * (xy - x * y) / (xx + yy - 2 * x * y)

    return _with_corners(cells, [x, y, x * x, y * y, x * y], from_sums)


def spearman(cells: Cells) -> Statistic | None:
    """Return Spearman's rank correlation, or None for fewer than four rows or when either side never varies."""
    values = np.array(cells.rows, dtype=float).reshape(-1, 2)
    if cells.n < 4 or not np.ptp(values, axis=0).all():
        return None
    x, y = np.vstack([values, list(itertools.product(*zip(values.min(axis=0), values.max(axis=0), strict=True)))]).T
    shares = np.append(cells.weights / cells.weights.sum(), np.zeros(_CORNERS))
    u, v = (0.5 - _above(side, shares) for side in (x, y))  # the ranks, from -1/2 to 1/2

    def shift(side: Floats, other_ranks: Floats) -> Floats:
        """Return what each row adds to a mean product of ranks by moving the rows above it up."""
        added = _above(side, shares * other_ranks)
        return added - float(shares @ added)

    terms = [u * u + 2 * shift(x, u), v * v + 2 * shift(y, v), u * v + shift(x, v) + shift(y, u)]
    return _with_corners(cells, terms, lambda sums: sums[3] / np.sqrt(np.abs(sums[1] * sums[2])))


def _above(values: Floats, amounts: Floats) -> Floats:
    """Return, for each value, the sum of the amounts at higher values and half of those at the same one."""
    places = np.unique(values, return_inverse=True)[1]
    at = np.bincount(places, amounts)
    above: Floats = (at.sum() - np.cumsum(at) + at / 2)[places]
    return above


def _with_corners(cells: Cells, terms: list[Floats], statistic: FromSums) -> Statistic:
    """Compute an interval from terms given for the rows, then for the scale's corners. The first sum counts rows."""
    lines = np.column_stack([np.ones(len(terms[0])), *terms])
    return within(interval(cells, lines[:-_CORNERS], statistic, lines[-_CORNERS:]), -1, 1)


def mean_absolute_error(cells: Cells, span: float) -> Statistic | None:
    """Return the mean distance of a verdict from its label. `span` is the furthest that it can be."""
    return mean(cells.mapped(lambda cell: float(abs(cell.verdict - cell.label))), 0, span)


def offset(cells: Cells, span: float) -> Statistic | None:
    """Return how far the verdicts lie above the labels, on average."""
    return mean(cells.mapped(lambda cell: float(cell.verdict - cell.label)), -span, span)


def lean(cells: Cells) -> Statistic | None:
    """Return the share of the verdicts that are above their labels, less the share that are below."""
    return mean(cells.mapped(lambda cell: float(np.sign(cell.verdict - cell.label))), -1, 1)
