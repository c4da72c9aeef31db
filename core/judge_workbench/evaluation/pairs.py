"""Sets each of a run's verdicts beside its label, and accounts for every row that has no such pair."""

import functools
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self, get_args

from ..jsontext import listed
from ..labels.labelling import Labelling
from ..labels.resolving import own_values
from ..records.job import Job
from ..records.label_state import NO_SUCH_ROW, any_read, draw_in, labels_in_state
from ..rows.split import SIDES, is_on
from ..spec.passing import Passing
from ..spec.setup import Side
from ..stats.agreement import Cell
from ..stats.draws import Drawn, weights_of
from ..stats.sample import Sample
from ..store.tallies import TalliedRow, Tally, TallyKey
from ..workspace import Workspace
from .example_rows import example_rows

_REASONS = {
    "failed": "with an error",
    "unlabelled": "unlabelled",
    "not_run": "not run",
    "stale": "edited since the label or the run",
    "disputed": "on which people disagree",
    "examples": "used as worked examples",
    "added": "added from a report",
    "unknown_label": "with a label that the field doesn't have",
    "not_in_run": "labelled but not in the run",
    "missing": "labelled but not in the dataset",
}
# Why a labelled row can't be measured. Each has its own remedy.
Doubt = Literal["missing", "not run", "error", "unknown_label", "outdated", "stale", "disputed"]
_DOUBTS: dict[str, Doubt] = {doubt: doubt for doubt in get_args(Doubt)}


class LabelledVerdict(NamedTuple):
    position: int
    row_id: int
    held_out: bool
    label: Any
    verdict: Any  # None for an error
    weight: float = 1


class Pairing(NamedTuple):
    """A pairing says how a row counts in the figures."""

    held_out: bool
    label: Any = None
    verdict: Any = None
    apart: str | None = None  # why the figures leave it out
    own_labels: tuple[tuple[str, Any], ...] = ()  # each rater's, before any settling
    unknown_words: tuple[str, ...] = ()
    doubt: Doubt | None = None
    weight: float = 1
    is_drawn: bool = False  # by the Label page, so that its weight is known

    def is_on(self, side: Side) -> bool:
        return self.apart == "missing" or is_on(side, self.held_out)  # a missing row may have been on either

    @property
    def cell(self) -> Cell | None:
        return None if self.apart else Cell(self.label, self.verdict)


_MISSING = Pairing(held_out=False, apart="missing", doubt="missing")


class Unjudged(NamedTuple):
    """This counts the labelled rows that got an error."""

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
        pairings = Counter({one: count for one, count in self.pairings.items() if one.is_on(side)})
        return replace(self, pairings=pairings, side=side)

    def sample(self) -> Sample[Pairing]:
        """Return the rows in their groups, each with the weight of its draw."""
        return (
            self.in_groups().mapped(lambda one: one if one.is_on(self.side) else None).weighed(lambda one: one.weight)
        )

    def confusion(self) -> Counter[Cell]:
        """Count the rows in each cell. This is quicker than `sample`, as it knows no groups."""
        confusion: Counter[Cell] = Counter()
        for pairing, count in self.pairings.items():
            if cell := pairing.cell:
                confusion[cell] += count
        return confusion

    def count(self, wanted: Callable[[Pairing], bool]) -> int:
        """Count the wanted labelled rows, including those that got an error."""
        return sum(count for pairing, count in self.pairings.items() if pairing.label is not None and wanted(pairing))

    def unjudged(self, passing: Passing | None) -> Unjudged:
        failing = self.count(lambda one: one.verdict is None and not passing.passes(one.label)) if passing else 0
        return Unjudged(self.count(lambda one: one.verdict is None), failing)

    def pairs(
        self, wanted: Callable[[Pairing], bool] = lambda one: one.apart != "added", limit: int | None = None
    ) -> list[LabelledVerdict]:
        """List the rows that `count` counts, in the run's order."""
        chosen = {one for one in self.pairings if one.label is not None and wanted(one)}
        cases, count = [case for case, pairing in self.cases.items() if pairing in chosen], self.count(wanted)
        rows = self.rows_in(cases, min(count, limit or count)) if count else []
        found = ((position, row_id, self.cases[case]) for position, row_id, case in rows)
        return [
            LabelledVerdict(position, row_id, one.held_out, one.label, one.verdict, one.weight)
            for position, row_id, one in found
        ]

    def by_position(self) -> dict[int, Pairing]:
        """Say how each row of the run counts, but for the worked examples."""
        return {row.position: self.cases[row.case] for row in self.rows_in(list(self.cases), self.pairings.total())}

    @functools.cached_property
    def apart(self) -> Counter[str]:
        return Counter({why: sum(n for one, n in self.pairings.items() if one.apart == why) for why in _REASONS})

    @property
    def doubts(self) -> Counter[Doubt]:
        """Count the labelled rows that can't be measured, by cause."""
        doubts: Counter[Doubt] = Counter()
        for pairing, count in self.pairings.items():
            doubts.update({pairing.doubt: count} if pairing.doubt else {})
        return doubts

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
    then, set_id = labelling.as_in(run), labelling.set_id
    examples = example_rows(workspace, run.plan, run.dataset_id, labelling.judge.setup.examples)
    tallies = workspace.tallies.of(set_id, run.id, examples)
    weights = _weights(own := [tally for tally in tallies if not tally.case.is_added], then)

    @functools.cache
    def pairing_of(case: TallyKey) -> Pairing:
        if case.is_added:  # a person picked it, so it stands for no other row, and leaves no doubt about them
            pairing = _pairing(case, then)
            label, verdict = pairing.cell or (None, None)
            return Pairing(pairing.held_out, label, verdict, "added")
        weight = weights.get(draw) if (draw := draw_in(case.state)) else None
        return _pairing(case, then)._replace(weight=1 if weight is None else weight, is_drawn=weight is not None)

    pairings, cases = _beyond_the_run(workspace, then, own), {}
    in_group = Counter[tuple[str | None, Pairing]]({(None, pairing): count for pairing, count in pairings.items()})
    for group, is_example, case, count in tallies:
        if is_example:
            pairings[Pairing(bool(case.held_out), apart="examples")] += count
        else:
            cases[case] = pairing = pairing_of(case)
            pairings[pairing] += count
            in_group[group, pairing] += count

    def rows_in(cases: list[TallyKey], limit: int) -> list[TalliedRow]:
        rows = workspace.tallies.rows_in(set_id, run.id, cases, limit + len(examples))
        return [row for row in rows if row.row_id not in examples][:limit]

    return LabelledRun(cases, pairings, rows_in, functools.cache(lambda: Sample.grouped(in_group)))


def _weights(tallies: Sequence[Tally], labelling: Labelling) -> dict[Drawn, float]:
    drawn, unlabelled, rows = Counter[Drawn](), Counter[str](), Counter[str]()
    for tally in tallies:
        rows[side := SIDES[tally.case.held_out]] += tally.rows
        if labelling.reading(tally.case.state).status == "unlabelled":
            unlabelled[side] += tally.rows
        elif draw := draw_in(tally.case.state):
            drawn[draw] += tally.rows
    return weights_of(drawn, {(side, size): unlabelled[side] for side, size in rows.items()})


def _beyond_the_run(workspace: Workspace, labelling: Labelling, tallies: Sequence[Tally]) -> Counter[Pairing]:
    """Count the labelled rows that the run doesn't have: those that were added since, and those that are not here."""
    added = Counter(workspace.labels.index.counts_of_added(labelling.set_id))
    labelling = replace(labelling, states=Counter(labelling.states) - added)
    deleted = sum(tally.rows for tally in tallies if tally.case.state == NO_SUCH_ROW and not tally.is_example)
    found, in_run = Counter({_MISSING: labelling.without_a_row - deleted}), Counter[tuple[bool, str]]()
    for tally in tallies:
        if tally.case.state in labelling.states and tally.case.state != NO_SUCH_ROW:
            in_run[bool(tally.case.held_out), tally.case.state] += tally.rows
    if in_run.total() + labelling.without_a_row < sum(labelling.states.values()):
        not_in_run = Counter(workspace.labels.index.counts_by_side(labelling.set_id)) - in_run
        for (held_out, state), count in not_in_run.items():
            if labelling.reading(state).status != "unlabelled":
                found[Pairing(held_out, apart="not_in_run", doubt="not run")] += count
    return +found


def _pairing(case: TallyKey, labelling: Labelling) -> Pairing:
    held_out, reading, changed = bool(case.held_out), labelling.reading(case.state), json.loads(case.changed)
    has_label, is_outdated = reading.status != "unlabelled", bool(labelling.outdated_in(case.state))
    if case.state == NO_SUCH_ROW:
        return _MISSING
    if case.status == "pending":
        return Pairing(held_out, apart="not_run", doubt="not run" if has_label else None)
    verdict = json.loads(case.verdicts).get(labelling.field)
    is_current = changed is not None and not any_read(changed, labelling.reads)
    label = reading.value if is_current and not is_outdated else None
    if verdict is None:
        return Pairing(held_out, label, apart="failed", doubt="error" if has_label else None)
    if not has_label:
        return Pairing(held_out, apart="stale") if changed is None else Pairing(held_out, None, verdict, "unlabelled")
    doubt: Doubt | None = "outdated" if is_outdated else _DOUBTS.get(reading.status)
    if not is_current or is_outdated:
        return Pairing(held_out, apart="stale", doubt=doubt or "not run")
    own = tuple(own_values(labels_in_state(case.state), labelling.vocabulary, labelling.reads).items())
    return Pairing(held_out, label, verdict, doubt, own, tuple(labelling.unknown_in(reading)) if doubt else (), doubt)
