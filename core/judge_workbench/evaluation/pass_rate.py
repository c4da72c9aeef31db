"""Estimates how many of the unlabelled rows truly pass."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..spec.passing import Passing
from ..stats.agreement import Cell
from ..stats.intervals import Share, Statistic, share, within
from ..stats.pass_rate import Withheld, corrected_on_other_rows, corrected_pass_rate
from ..stats.sample import Sample
from ..stats.summary import FEWEST_LABELS
from ..stats.text import figure_data
from . import agreement_sentences as sentences
from .agreement import Reading
from .pairs import LabelledRun, Pairing


class PassRate(NamedTuple):
    passing: Passing
    raw: Share | None
    corrected: Statistic | Withheld

    @property
    def sentence(self) -> str:
        return sentences.pass_rate(self.passing, self.raw, self.corrected)

    def to_data(self) -> dict[str, Any]:
        return {
            "passing": self.passing.stored,
            "n": self.raw.n if self.raw else 0,
            "raw": figure_data(self.raw),
            "corrected": figure_data(self.corrected) if isinstance(self.corrected, Statistic) else None,
            "sentence": self.sentence,
        }


def true_pass_rate(matched: LabelledRun, readings: Sequence[Reading], passing: Passing) -> PassRate:
    """Correct the judge's rate by these readings of the labelled rows. With two, the interval covers both."""
    raw = share(matched.in_groups().mapped(lambda row: passing.passes(row.verdict) if _is_unlabelled(row) else None))
    if not raw or readings[0].agreement.n < FEWEST_LABELS:
        return PassRate(passing, raw, "too few labels")
    return PassRate(passing, raw, _covering(readings, lambda reading: _corrected(matched, reading, passing)))


def true_rate_elsewhere(readings: Sequence[Reading], passing: Passing, passes: Sample[bool]) -> Statistic | Withheld:
    """Correct the judge's rate on other rows, on which it is taken to err as it does on the labelled ones."""

    def corrected(reading: Reading) -> Statistic | Withheld:
        labelled = reading.agreement.cells.mapped(lambda cell: Cell(*map(passing.passes, cell)))
        return corrected_on_other_rows(labelled, passes)

    return "too few labels" if readings[0].agreement.n < FEWEST_LABELS else _covering(readings, corrected, min)


def _covering(
    readings: Sequence[Reading],
    corrected: Callable[[Reading], Statistic | Withheld],
    choose: Callable[[list[float]], float] = operator.itemgetter(0),
) -> Statistic | Withheld:
    """Correct by each reading, choose one of the rates, and give it an interval that covers all."""
    rates = list(map(corrected, sorted(readings, key=lambda reading: reading.picked)))
    if not isinstance(rates[0], Statistic):
        return rates[0]
    known = [rate for rate in rates if isinstance(rate, Statistic)]
    ends = min(rate.low for rate in known), max(rate.high for rate in known)
    return Statistic(choose([rate.value for rate in known]), *ends)


def _is_unlabelled(row: Pairing) -> bool:
    return row.apart == "unlabelled"


def _corrected(matched: LabelledRun, reading: Reading, passing: Passing) -> Statistic | Withheld:
    if reading.rows.is_weighted:
        return _of_the_rest(matched, reading, passing)
    measured = set(reading.rows.rows)

    def cell(row: Pairing) -> Cell | None:
        if _is_unlabelled(row):
            return Cell(None, passing.passes(row.verdict))
        return Cell(passing.passes(row.label), passing.passes(row.verdict)) if row.cell and row in measured else None

    return corrected_pass_rate(matched.in_groups().mapped(cell))


def _of_the_rest(matched: LabelledRun, reading: Reading, passing: Passing) -> Statistic:
    """Estimate all the rows' passes from the weighted labels, and take away those that are labelled.

    Picking by verdict leaves rows on which the judge errs otherwise, so its measured mistakes don't carry over.
    """
    overall = share(reading.agreement.cells.mapped(lambda cell: passing.passes(cell.label)))
    assert overall
    known = matched.count(lambda row: row.apart != "added" and passing.passes(row.label))
    rows = (rest := matched.apart["unlabelled"]) + matched.count(lambda row: row.apart != "added")
    return within(Statistic(*((end * rows - known) / rest for end in (overall.value, overall.low, overall.high))), 0, 1)
