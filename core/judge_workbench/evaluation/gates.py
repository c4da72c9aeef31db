"""The least that a judge must reach, as in CI. A gate looks at the figure itself, and warns of its doubts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..jsontext import counted, listed
from ..spec.model import verdict_fields
from ..spec.setup import GATED_ROWS, GATES, Side
from ..stats.agreement import Cells
from ..stats.intervals import Statistic
from ..stats.planning import Advice, more_to_settle
from ..stats.summary import Agreement
from ..stats.text import decimal, would_settle
from . import agreement_sentences as sentences
from .output_report import Evaluation

_FIGURES: dict[str, Callable[[Agreement], Statistic | None]] = {
    "min_caught": lambda found: found.caught,
    "min_accuracy": lambda found: found.accuracy,
    "min_kappa": lambda found: found.kappa,
}
_NOUNS = {"min_caught": "a share of failures caught", "min_accuracy": "an accuracy", "min_kappa": "a kappa"}


class GateCheck(NamedTuple):
    missed: list[str]
    warnings: list[str]


def check_gates(report: Evaluation, gates: Mapping[str, Any]) -> GateCheck:
    """`gates` is as the setup's table. Rows left out, or an undefined figure, miss them too."""
    check, side = GateCheck([], []), gates.get(GATED_ROWS, "all")
    if not (wanted := {gate: gates[gate] for gate in GATES if gate in gates}):
        return check
    found, rows = report.sides[side], "" if side == "all" else f" on the {side} rows"
    for gate, least in wanted.items():
        title, figure = f"{report.field}: {_title(gate, found)}{rows}", _FIGURES[gate](found)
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


def unmeasured(reports: Sequence[Evaluation]) -> str:
    """Names the judge's outputs that these reports, which are of one run, say nothing of."""
    run = reports[0].run
    measured = {report.labelling.field_in(run) for report in reports}
    others = [field for field in verdict_fields(run.plan.spec) if field not in measured]
    return f"No figure or gate here covers {listed(others)}." if others else ""


def gates_on(gates: Mapping[str, Any], side: Side | None) -> dict[str, Any]:
    """Rows that have been asked for are also the ones that are gated, so no figure of other rows is shown."""
    return {**gates, GATED_ROWS: side} if side else dict(gates)


def gate_titles(gates: Mapping[str, Any]) -> list[str]:
    return [f"{_NOUNS[gate]} of at least {gates[gate]:g}" for gate in GATES if gate in gates]


def _title(gate: str, found: Agreement) -> str:
    if gate == "min_caught":
        return "The share of failures caught"
    kappa = "weighted_kappa" if "weighted_kappa" in found.figures else "kappa"
    return sentences.TITLES["accuracy" if gate == "min_accuracy" else kappa]


def _more_to_settle(found: Agreement, gate: str, least: float) -> Advice | None:
    def figure(cells: Cells) -> Statistic | None:
        return _FIGURES[gate](Agreement(cells, found.values, found.scale, found.passes))

    return more_to_settle(found.cells, figure, least)


def _about_the_rows(report: Evaluation, side: Side) -> list[str]:
    warnings, found = [], report.sides[side]
    if found.standing == "unknown":
        warnings.append(f"The gate on {report.field} says little. {sentences.summary(found)}")
    if report.is_tuned and side != "test" and (tuned_on := report.sides["development"].n):
        warnings.append(
            f"{report.field}: The gates include {counted(tuned_on, 'row')} that the prompt was tuned on. "
            "For an honest check, gate on the test rows (--on)."
        )
    return warnings
