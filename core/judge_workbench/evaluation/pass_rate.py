"""The pass rate among a run's unlabelled rows, as the judge gives it and corrected for its errors."""

from typing import Any, NamedTuple

from ..spec.passing import Passing
from ..stats.agreement import Cell
from ..stats.intervals import Share, Statistic, share
from ..stats.pass_rate import Withheld, corrected_pass_rate
from ..stats.summary import FEWEST_LABELS
from ..stats.text import figure_data
from . import agreement_sentences as sentences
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


def true_pass_rate(matched: LabelledRun, errors_on: LabelledRun, passing: Passing) -> PassRate:
    """The judge's errors are taken from the labelled rows of `errors_on`."""

    def cell(pairing: Pairing) -> Cell | None:
        if pairing.apart == "unlabelled":
            return Cell(None, passing.passes(pairing.verdict))
        is_measured = pairing.cell and pairing in errors_on.pairings
        return Cell(passing.passes(pairing.label), passing.passes(pairing.verdict)) if is_measured else None

    cells = matched.sample().mapped(cell)
    raw = share(cells.mapped(lambda cell: cell.verdict if cell.label is None else None))
    has_labels = cells.count(lambda cell: cell.label is not None) >= FEWEST_LABELS
    return PassRate(passing, raw, corrected_pass_rate(cells) if has_labels else "too few labels")
