"""Says how far each reported output can be trusted, going by the labels in its judge's own setup."""

from dataclasses import dataclass
from typing import Literal

from ..evaluation import tuning
from ..evaluation.output_report import OutputReport
from ..evaluation.pass_rate import true_rate_elsewhere
from ..evaluation.report import Report, evaluate_run
from ..jsontext import counted, quoted
from ..stats.intervals import Statistic
from ..stats.pass_rate import Withheld
from ..stats.sample import Sample
from .request import ReportedJudge, ReportRequest

Standing = Literal["meets its gates", "misses its gates", "agrees with its labels", "in doubt", "not measured"]


@dataclass(frozen=True)
class Trust:
    standing: Standing
    reason: str = ""  # a sentence, where the standing is no good
    measured: OutputReport | None = None
    flaw: str = ""  # a clause that says why no rate of this judge can be relied on

    def corrected(self, passes: Sample[bool]) -> Statistic | Withheld:
        if not (report := self.measured) or not report.passing:
            return "too few labels"
        return true_rate_elsewhere(report.readings[report.lead], report.passing, passes)


def trust_in(request: ReportRequest, one: ReportedJudge) -> dict[str, Trust]:
    """Measure each of a judge's reported outputs from its stored run. That counts as a look at its test rows."""
    if not (planned := request.measuring_run_of(one)):
        own = one.judge.setup.dataset
        if own and not one.own_rows and request.workspace.labels.folder(own).exists():
            flaw = f"its labels are of {quoted(own)}, whose rows are not here; share or add those"
            return dict.fromkeys(
                one.passing, Trust("not measured", f"Its rows, {quoted(own)}, are not here.", None, flaw)
            )
        return dict.fromkeys(one.passing, Trust("not measured", "It has no labels."))
    if not planned.newest:
        flaw = "its labelled rows have not been judged"
        return dict.fromkeys(one.passing, Trust("not measured", f"{flaw.capitalize()}.", None, flaw))
    report = evaluate_run(request.workspace, one.judge, planned.newest)
    return {field: _trust(report, field) for field in one.passing}


def _trust(report: Report, field: str) -> Trust:
    setup = report.judge.setup
    if not (output := report.outputs.get(field)):
        return Trust("not measured", "It has no labels.")
    tuning.record_figures(report.workspace, report.run, output.labelling, leading := output.matched.on(output.lead))
    doubts = leading.doubts
    flaw = "it is no better than guessing on its labelled rows" if output.leading.finding == "guessing" else ""
    if unjudged := doubts["error"] + doubts["not run"] + doubts["missing"]:
        flaw = f"{counted(unjudged, 'labelled row')} got no verdict"
    is_gated = bool(setup.gates_of(field))
    if found := [shortfall for shortfall in report.shortfalls if shortfall.field in (field, None)]:
        clause = min(found, key=lambda shortfall: shortfall.rank).reason
        reason = f"{clause[0].upper()}{clause[1:]}."
        return Trust("misses its gates" if is_gated else "in doubt", reason, output, flaw)
    if setup.has_gates and not is_gated:
        return Trust("in doubt", "No gate covers it.", output, flaw)
    return Trust("meets its gates" if is_gated else "agrees with its labels", "", output, flaw)
