"""Checks the least that a judge must reach, as in CI. A gate looks at the figure itself, and warns of its doubts.

A new gate needs a line in `GATES`, a key in `spec/setup.py`, a keyword in `jobs/options.py`, and a flag in
`workbench/cli/arguments.py`.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..jsontext import counted
from ..spec.setup import Gates, Side
from ..stats.agreement import Cells
from ..stats.intervals import Statistic
from ..stats.planning import Advice, more_to_settle
from ..stats.summary import Agreement
from ..stats.text import decimal, would_settle
from . import agreement_sentences as sentences
from .output_report import OutputReport


class Gate(NamedTuple):
    figure: Callable[[Agreement], Statistic | None]
    noun: str  # as in "it must have a kappa of at least 0.6"
    title: str  # of its box on the Results page


GATES = {
    "min_caught": Gate(lambda found: found.caught, "a share of failures caught", "Least failures caught"),
    "min_accuracy": Gate(lambda found: found.accuracy, "an accuracy", "Least accuracy"),
    "min_kappa": Gate(lambda found: found.kappa, "a kappa", "Least kappa"),
}


class GateCheck(NamedTuple):
    missed: list[str]
    warnings: list[str]


def check_gates(report: OutputReport, gates: Gates) -> GateCheck:
    """Check one output. Rows that are left out, or an undefined figure, miss the gates too."""
    check, side = GateCheck([], []), gates.side
    if not (wanted := gates.minimums):
        return check
    found, rows = report.sides[side], "" if side == "all" else f" on the {side} rows"
    for gate, least in wanted.items():
        title, figure = f"{report.field}: {_title(gate, found)}{rows}", GATES[gate].figure(found)
        if figure is None:
            why = f" {report.about_passing}" if gate == "min_caught" and not report.passing else ""
            check.missed.append(f"{title} is undefined, so it can't be shown to reach {least:g}.{why}")
            continue
        if figure.value < least:
            check.missed.append(f"{title} is {figure.value:.4g}, below {least:g}.")
        if found.standing != "unknown" and figure.low < least < figure.high:
            doubt = f"{title} may be anywhere from {decimal(figure.low)} to {decimal(figure.high)}"
            settle = would_settle(_more_to_settle(found, gate, least), sentences.labels_on(side))
            check.warnings.append(f"{doubt}, so on either side of {least:g}. {settle}")
    apart = report.matched.on(side).apart
    if left_out := apart["failed"] + apart["not_run"]:
        check.missed.append(
            f"{report.field}: {counted(left_out, 'row')} got no verdict, and the figures leave them out. "
            "A gate is met only when every row has one."
        )
    if unusable := apart["stale"] + apart["disputed"]:
        left = f"{report.field}: The gates leave out {counted(unusable, 'row')} whose labels are stale or disputed"
        if unusable > found.n:
            check.missed.append(f"{left}, and only {found.n:,} remain. Label or settle those rows on the Label page.")
        else:
            check.warnings.append(f"{left}.")
    if list(wanted) == ["min_caught"] and not check.missed and found.standing == "poor":
        check.warnings.append(
            f"{report.field}: A judge that fails every row would meet this gate too, and this one is not clearly "
            "better than guessing. Gate on kappa as well (--min-kappa)."
        )
    check.warnings.extend(_about_the_rows(report, side))
    return check


def gate_titles(gates: Gates) -> list[str]:
    return [f"{GATES[gate].noun} of at least {least:g}" for gate, least in gates.minimums.items()]


def _title(gate: str, found: Agreement) -> str:
    if gate not in ("min_accuracy", "min_kappa"):
        return f"The {GATES[gate].noun.partition(' ')[2]}"
    kappa = "weighted_kappa" if "weighted_kappa" in found.figures else "kappa"
    return sentences.TITLES[kappa if gate == "min_kappa" else gate.removeprefix("min_")]


def _more_to_settle(found: Agreement, gate: str, least: float) -> Advice | None:
    def figure(cells: Cells) -> Statistic | None:
        return GATES[gate].figure(Agreement(cells, found.values, found.scale, found.passes))

    return more_to_settle(found.cells, figure, least)


def _about_the_rows(report: OutputReport, side: Side) -> list[str]:
    warnings, found = [], report.sides[side]
    if found.standing == "unknown":
        warnings.append(f"The gate on {report.field} says little. {sentences.summary(found)}")
    if report.is_tuned and side != "test" and (tuned_on := report.sides["development"].n):
        warnings.append(
            f"{report.field}: The gates include {counted(tuned_on, 'row')} that the prompt was tuned on. "
            "For an honest check, gate on the test rows (--on)."
        )
    return warnings
