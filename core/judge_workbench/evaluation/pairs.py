"""Sets each of a run's verdicts beside its label, and accounts for every row that has no such pair."""

import functools
import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ..jsontext import listed
from ..labels.labelling import Labelling
from ..labels.resolving import own_values
from ..records.job import Job
from ..records.label_state import any_read, labels_in_state
from ..rows.split import is_on
from ..spec.passing import Passing
from ..spec.setup import Side
from ..stats.agreement import Cell, Cells
from ..stats.sample import Sample
from ..store.tallies import TalliedRow, TallyKey
from ..workspace import Workspace
from .example_rows import example_rows

_REASONS = {
    "failed": "with no verdict",
    "unlabelled": "unlabelled",
    "not_run": "not run",
    "stale": "edited since the label or the run",
    "disputed": "on which people disagree",
    "examples": "used as worked examples",
    "unknown_label": "with a label that the field doesn't have",
}


class LabelledVerdict(NamedTuple):
    position: int
    row_id: int
    held_out: bool
    label: Any
    verdict: Any  # None where the judge failed


class Pairing(NamedTuple):
    """A pairing says how a row counts in the figures."""

    held_out: bool
    label: Any = None
    verdict: Any = None
    apart: str | None = None  # why the figures leave it out
    own_labels: tuple[tuple[str, Any], ...] = ()  # each rater's, before any settling
    unknown_words: tuple[str, ...] = ()

    @property
    def cell(self) -> Cell | None:
        return None if self.apart else Cell(self.label, self.verdict)


class Unjudged(NamedTuple):
    """This counts the labelled rows on which the judge failed."""

    labelled: int
    failing: int  # of those, the ones that are labelled as failing


@dataclass(frozen=True)
class LabelledRun:
    """A labelled run sets a run's verdicts beside their labels. Rows are counted, and only listed when asked for."""

    cases: Mapping[TallyKey, Pairing]
    pairings: Counter[Pairing]
    rows_in: Callable[[list[TallyKey], int], list[TalliedRow]]
    in_groups: Callable[[], Sample[Pairing]]
    side: Side = "all"

    def on(self, side: Side) -> Self:
        pairings = Counter({one: count for one, count in self.pairings.items() if is_on(side, one.held_out)})
        return replace(self, pairings=pairings, side=side)

    def sample(self) -> Sample[Pairing]:
        return self.in_groups().mapped(lambda pairing: pairing if is_on(self.side, pairing.held_out) else None)

    def cells(self) -> Cells:
        return self.sample().mapped(lambda pairing: pairing.cell)

    def confusion(self) -> Counter[Cell]:
        """Count the rows in each cell. This is quicker than `cells`, as it knows no groups."""
        confusion: Counter[Cell] = Counter()
        for pairing, count in self.pairings.items():
            if cell := pairing.cell:
                confusion[cell] += count
        return confusion

    def count(self, wanted: Callable[[Pairing], bool]) -> int:
        """Count the wanted labelled rows, including those on which the judge failed."""
        return sum(count for pairing, count in self.pairings.items() if pairing.label is not None and wanted(pairing))

    def unjudged(self, passing: Passing | None) -> Unjudged:
        failing = self.count(lambda one: one.verdict is None and not passing.passes(one.label)) if passing else 0
        return Unjudged(self.count(lambda one: one.verdict is None), failing)

    def pairs(
        self, wanted: Callable[[Pairing], bool] = lambda _: True, limit: int | None = None
    ) -> list[LabelledVerdict]:
        """List the rows that `count` counts, in the run's order."""
        chosen = {one for one in self.pairings if one.label is not None and wanted(one)}
        cases, count = [case for case, pairing in self.cases.items() if pairing in chosen], self.count(wanted)
        rows = self.rows_in(cases, min(count, limit or count)) if count else []
        found = ((position, row_id, self.cases[case]) for position, row_id, case in rows)
        return [
            LabelledVerdict(position, row_id, one.held_out, one.label, one.verdict) for position, row_id, one in found
        ]

    def by_position(self) -> dict[int, Pairing]:
        """Say how each row of the run counts, but for the worked examples."""
        return {row.position: self.cases[row.case] for row in self.rows_in(list(self.cases), self.pairings.total())}

    @functools.cached_property
    def apart(self) -> Counter[str]:
        return Counter({why: sum(n for one, n in self.pairings.items() if one.apart == why) for why in _REASONS})

    @property
    def unknown_words(self) -> list[str]:
        return list(dict.fromkeys(word for pairing in self.pairings for word in pairing.unknown_words))

    def left_out(self) -> str:
        shown = [why for why, count in self.apart.items() if count or why in ("failed", "unlabelled")]
        text = ", ".join(f"{self.apart[why]:,} {_REASONS[why]}" for why in shown)
        return f"Counted apart: {text}" + (f" ({listed(words)})." if (words := self.unknown_words) else ".")


def is_wrong_in_development(pairing: Pairing) -> bool:
    """Tell whether a development row's verdict is not its label. A test row, once read, is no longer held out."""
    return pairing.verdict is not None and pairing.label != pairing.verdict and not pairing.held_out


def match(workspace: Workspace, run: Job, labelling: Labelling) -> LabelledRun:
    then, tallies, set_id = labelling.as_in(run), workspace.tallies, labelling.set_id
    examples = example_rows(workspace, run.plan, run.dataset_id, labelling.judge.setup.examples)
    pairing_of = functools.cache(lambda case: _pairing(case, then))
    pairings, in_group, cases = Counter[Pairing](), Counter[tuple[str | None, Pairing]](), {}
    for group, is_example, case, count in tallies.of(set_id, run.id, examples):
        if is_example:
            pairings[Pairing(bool(case.held_out), apart="examples")] += count
        else:
            cases[case] = pairing = pairing_of(case)
            pairings[pairing] += count
            in_group[group, pairing] += count

    def rows_in(cases: list[TallyKey], limit: int) -> list[TalliedRow]:
        rows = tallies.rows_in(set_id, run.id, cases, limit + len(examples))
        return [row for row in rows if row.row_id not in examples][:limit]

    return LabelledRun(cases, pairings, rows_in, functools.cache(lambda: Sample.grouped(in_group)))


def _pairing(case: TallyKey, labelling: Labelling) -> Pairing:
    held_out, reading = bool(case.held_out), labelling.reading(case.state)
    if case.status == "pending":
        return Pairing(held_out, apart="not_run")
    verdict, changed = json.loads(case.verdicts).get(labelling.field), json.loads(case.changed)
    is_current = changed is not None and not any_read(changed, labelling.reads)
    label = reading.value if is_current and reading.status == "labelled" else None
    if verdict is None:
        return Pairing(held_out, label, apart="failed")
    if reading.status == "unlabelled" and changed is not None:
        return Pairing(held_out, None, verdict, "unlabelled")
    if not is_current:
        return Pairing(held_out, apart="stale")
    own = tuple(own_values(labels_in_state(case.state), labelling.vocabulary, labelling.reads).items())
    apart = None if reading.status == "labelled" else reading.status
    return Pairing(held_out, label, verdict, apart, own, tuple(labelling.unknown_in(reading)) if apart else ())
