"""Measures how well the people who gave labels agree with each other, and the judge with each of them."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..labels.labelling import Labelling
from ..labels.resolving import own_values
from ..records.label_state import labels_in_state
from ..spec.model import OutputField
from ..stats.agreement import Cell, Cells
from ..stats.sample import Sample
from ..stats.summary import Agreement
from ..stats.text import figure_data
from ..workspace import Workspace
from .agreement import measure
from .pairs import LabelledRun, Pairing

_MOST_PAIRS = 15


class RaterAgreement(NamedTuple):
    first: str
    second: str | None  # None for the judge
    agreement: Agreement

    @property
    def title(self) -> str:
        return f"{self.first} and {self.second or 'the judge'}"

    def to_data(self) -> dict[str, Any]:
        figures = {name: figure_data(figure) for name, figure in self.agreement.figures.items() if name != "baseline"}
        by = [self.first] if self.second is None else [self.first, self.second]
        return {"by": by, "n": self.agreement.n, **figures}


def between_people(workspace: Workspace, labelling: Labelling) -> list[RaterAgreement]:
    """Measure pairs of raters on the rows that both labelled, before any settling. The largest overlaps come first."""
    said = {
        state: own_values(labels_in_state(state), labelling.vocabulary, labelling.reads) for state in labelling.states
    }
    overlaps: Counter[tuple[str, str]] = Counter()
    for state, values in said.items():
        overlaps.update(dict.fromkeys(itertools.combinations(sorted(values), 2), labelling.states[state]))
    if not overlaps:
        return []
    states = Sample.grouped(workspace.labels.index.counts_by_group(labelling.set_id))

    def cells(first: str, second: str) -> Cells:
        both = {state: Cell(one[first], one[second]) for state, one in said.items() if first in one and second in one}
        return states.mapped(both.get)

    largest = sorted(overlaps, key=lambda pair: (-overlaps[pair], pair))[:_MOST_PAIRS]
    return [RaterAgreement(*pair, measure(cells(*pair), labelling.vocabulary.output)) for pair in largest]


def judge_and_each(people: Iterable[RaterAgreement], matched: LabelledRun, output: OutputField) -> list[RaterAgreement]:
    def cells(rater: str) -> Cells:
        def cell(pairing: Pairing) -> Cell | None:
            own = dict(pairing.own_labels)
            return Cell(own[rater], pairing.verdict) if rater in own else None

        return matched.sample().mapped(cell)

    raters = sorted({rater for pair in people for rater in (pair.first, pair.second) if rater})
    found = [RaterAgreement(rater, None, measure(cells(rater), output)) for rater in raters]
    return [pair for pair in found if pair.agreement.n]
