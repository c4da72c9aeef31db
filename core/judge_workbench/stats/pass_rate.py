"""Estimates the true pass rate among unlabelled rows: the judge's raw rate, corrected for its measured errors."""

import itertools
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from .agreement import Cell, Cells
from .intervals import Statistic, interval, within
from .sample import Floats, Sample

Withheld = Literal["too few labels", "no better than chance", "out of range"]
_LABELS = (True, False, None)


def corrected_pass_rate(cells: Cells) -> Statistic | Withheld:
    """Return Rogan and Gladen's estimate. Labels and verdicts are True for a pass, and a missing label is None."""
    return _estimate(cells, (1, 1, 1))


def corrected_on_other_rows(labelled: Cells, verdicts: Sample[bool]) -> Statistic | Withheld:
    """Correct the verdicts on one sample by the errors on another. Each keeps its own groups and weights."""
    cells = labelled.joined(verdicts.mapped(lambda verdict: Cell(None, verdict)))
    return _estimate(cells, [one.unseen_weight / cells.unseen_weight for one in (labelled, labelled, verdicts)])


def _estimate(cells: Cells, sizes: Sequence[float]) -> Statistic | Withheld:
    """Estimate the rate. `sizes` scales the unseen group of the good, the bad and the unlabelled rows."""
    if {cell.label for cell in cells.rows} != set(_LABELS):
        return "too few labels"
    terms = list(map(_terms, cells.rows))
    kinds = [
        [np.multiply(_terms(Cell(label, verdict)), size) for verdict in (True, False)]
        for label, size in zip(_LABELS, sizes, strict=True)
    ]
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
