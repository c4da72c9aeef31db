"""Estimates the true pass rate among unlabelled rows: the judge's raw rate, corrected for its measured errors."""

import itertools
from typing import Any, Literal

import numpy as np

from .agreement import Cell, Cells
from .intervals import Statistic, interval, within
from .sample import Floats

Withheld = Literal["too few labels", "no better than chance", "out of range"]
_LABELS = (True, False, None)


def corrected_pass_rate(cells: Cells) -> Statistic | Withheld:
    """Return Rogan and Gladen's estimate. Labels and verdicts are True for a pass, and a missing label is None."""
    if {cell.label for cell in cells.rows} != set(_LABELS):
        return "too few labels"
    terms = list(map(_terms, cells.rows))
    kinds = [[_terms(Cell(label, verdict)) for verdict in (True, False)] for label in _LABELS]
    if interval(cells, terms, _separation, kinds[0] + kinds[1]).low <= 0:
        return "no better than chance"
    unseen = [np.sum(rows, axis=0) for rows in itertools.product(*kinds)]  # any of the three rates may be a lucky one
    rate = within(interval(cells, terms, _corrected, unseen), 0, 1)
    return "out of range" if rate.low == rate.high else rate


def _terms(cell: Cell) -> list[bool]:
    return [cell.label is label and cell.verdict for label in _LABELS] + [cell.label is label for label in _LABELS]


def _separation(sums: Floats) -> Any:
    of_good, of_bad, _ = sums[:3] / sums[3:]
    return of_good - of_bad


def _corrected(sums: Floats) -> Any:
    of_good, of_bad, of_unlabelled = sums[:3] / sums[3:]
    return (of_unlabelled - of_bad) / np.maximum(of_good - of_bad, 1e-9)
