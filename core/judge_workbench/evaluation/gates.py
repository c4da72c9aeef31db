"""Checks an output against its gates. A gate is met only on enough evidence, and doubt counts against the judge.

A new gate needs a line in `GATES`, a key in `spec/setup.py`, a keyword in `jobs/options.py`, and a flag in
`workbench/cli/arguments.py`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..stats.agreement import Cell, Cells
from ..stats.intervals import LARGE_GAP, Statistic
from ..stats.planning import Advice, more_to_settle
from ..stats.summary import MOST_FAILURES, STRONG, Agreement
from . import shortfalls
from .agreement import Reading
from .conclusion import Rank, Shortfall
from .output_report import OutputReport


class Gate(NamedTuple):
    figure: Callable[[Agreement], Statistic | None]
    name: str  # of its figure in JSON
    title: str  # of its box on the Results page
    sign: int = 1  # -1 where the figure must stay below the limit

    def is_reached(self, figure: Statistic, limit: float) -> bool:
        return self.sign * (figure.value - limit) >= 0

    def is_met(self, found: Agreement, limit: float) -> bool:
        """Tell whether the figure reaches the limit, with an interval that rules out a judge who is far from it."""
        if (figure := self.figure(found)) is None:
            return False
        worst = figure.low if self.sign > 0 else figure.high
        return self.is_reached(figure, limit) and self.sign * (worst - limit) >= -LARGE_GAP

    def more_to_meet(self, found: Agreement, limit: float) -> Advice | None:
        def figure(cells: Cells) -> Statistic | None:
            return self.figure(replace(found, cells=cells))

        return more_to_settle(found.cells, figure, limit - self.sign * LARGE_GAP)


GATES = {
    "min_caught": Gate(lambda found: found.caught, "caught", "Least failures caught"),
    "max_false_alarms": Gate(lambda found: found.false_alarms, "false_alarms", "Most false alarms", -1),
    "min_accuracy": Gate(lambda found: found.accuracy, "accuracy", "Least accuracy"),
    "min_kappa": Gate(lambda found: found.kappa, "kappa", "Least kappa"),
}
_SLIGHT = 0.2  # as a kappa or a rank correlation
_BEATS_GUESSING = ("below the majority", "often wrong", "may be strong", "misses failures", "offset", "strong")


def usual_limits(found: Agreement) -> dict[str, float]:
    """Return what a judge that has no gate is held to, in the report's sentence alone."""
    has_kappa = not found.scale or found.scale.has_steps
    return ({"min_caught": MOST_FAILURES} if found.passes else {}) | ({"min_kappa": STRONG} if has_kappa else {})


def check_gates(report: OutputReport, limits: Mapping[str, float]) -> list[Shortfall]:
    """Check the rows that the report leads with. With two readings of how they were picked, both must pass."""
    found = [list(_check_reading(report, reading, limits)) for reading in report.readings[report.lead]]
    if all(found) or not any(found):
        return found[0]
    (reading, missed), *_ = (pair for pair in zip(report.readings[report.lead], found, strict=True) if pair[1])
    first = min(missed, key=lambda shortfall: shortfall.rank)
    return [shortfalls.how_picked(report, reading.picked, first), *(one._replace(rank=Rank.IN_DOUBT) for one in missed)]


def _check_reading(report: OutputReport, reading: Reading, limits: Mapping[str, float]) -> Iterator[Shortfall]:
    found, doubts = reading.agreement, report.matched.on(report.lead).doubts
    missed = list(_check_figures(report, found, limits))
    yield from missed
    if doubts and (missed or doubts["unknown_label"] or not _bears_doubt(reading, limits)):
        yield from shortfalls.unmeasured(report, doubts)


def _check_figures(report: OutputReport, found: Agreement, limits: Mapping[str, float]) -> Iterator[Shortfall]:
    lack = shortfalls.lack_of_labels(report, found)
    if lack or found.finding not in _BEATS_GUESSING:
        yield lack or shortfalls.guessing(report, found)
    elif _is_slight(found, limits):
        yield shortfalls.barely_better(report)
    for name, limit in limits.items():
        gate = GATES[name]
        if (figure := gate.figure(found)) is None:
            yield shortfalls.undefined(report, found, gate.name, limit)
        elif not gate.is_reached(figure, limit):
            yield shortfalls.not_reached(report, found, gate.name, figure, limit)
        elif not lack and not gate.is_met(found, limit):
            yield shortfalls.in_doubt(report, found, gate.name, figure, gate.more_to_meet(found, limit))


def _is_slight(found: Agreement, limits: Mapping[str, float]) -> bool:
    """Tell whether a judge does little more than give one verdict, as would meet a gate on one figure alone."""
    return "min_kappa" not in limits and found.skill is not None and found.skill.value < _SLIGHT


def _bears_doubt(reading: Reading, limits: Mapping[str, float]) -> bool:
    """Tell whether the gates hold with every row that can't be measured as a mistake, in either direction."""
    found = reading.agreement
    labels = sorted(found.labels) if found.scale else sorted(found.labels, key=found.labels.__getitem__)
    if found.passes and not found.scale:
        labels.sort(key=found.passes)

    def holds_with(mistake: Cell) -> bool:
        doubted = replace(found, cells=reading.rows.mapped(lambda row: mistake if row.doubt else row.cell))
        beats_guessing = doubted.finding in _BEATS_GUESSING and not _is_slight(doubted, limits)
        return beats_guessing and all(GATES[name].is_met(doubted, limit) for name, limit in limits.items())

    return holds_with(Cell(labels[0], labels[-1])) and holds_with(Cell(labels[-1], labels[0]))
