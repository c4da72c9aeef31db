"""Runs `evaluate`, which measures a judge against labels."""

from argparse import Namespace
from collections.abc import Iterator

from judge_workbench.errors import WorkbenchError
from judge_workbench.evaluation import agreement_sentences
from judge_workbench.evaluation.card.page import judge_card
from judge_workbench.evaluation.chosen_labels import chosen_labellings, with_evaluate_options
from judge_workbench.evaluation.gates import GATES
from judge_workbench.evaluation.pairs import is_wrong_in_development
from judge_workbench.evaluation.report import Report, evaluate_run
from judge_workbench.files.plain_files import replacing
from judge_workbench.flag_names import naming
from judge_workbench.jsontext import quoted
from judge_workbench.stats.summary import FEWEST_LABELS
from judge_workbench.stats.text import shown
from workbench.cli.flags import options_of
from workbench.cli.running import prepare_rows, require_writable, run_rows, show_estimate
from workbench.cli.terminal import plain, print_json, say

_ROWS_SHOWN = 10


def evaluate(arguments: Namespace) -> int:
    options = options_of(arguments)
    if any((getattr(arguments, gate) or 0) > 1 for gate in GATES):
        raise WorkbenchError("A gate is at most 1. For 90%, write 0.9.")
    if card := arguments.report:
        if card.suffix.lower() not in (".html", ".htm"):
            raise WorkbenchError("--report writes a web page. Give a name that ends in .html.")
        require_writable(card, arguments, "--report")
    (prepared,) = prepare_rows(arguments, arguments.rows)
    with prepared.workspace as workspace:
        prepared = with_evaluate_options(prepared, options)
        labellings = chosen_labellings(prepared, options, say)
        if arguments.dry_run:
            show_estimate(prepared)
            return 0
        report = evaluate_run(workspace, prepared.judge, run_rows(prepared), arguments.on, labellings)
        if card:
            with replacing(card) as file:
                file.write(judge_card(report).encode())
            say(f"The judge card is in {card}.")
        if arguments.json:
            print_json(report.to_dict(), 2)
        else:
            outputs = ("\n".join(_report_lines(report, field)) for field in report.outputs)
            print(plain("\n\n".join([str(report.conclusion), *outputs])))
    for line in report.gate_warnings:
        say(f"Warning: {line}")
    for line in report.missed_gates:
        say(f"Gate missed. {line}")
    if not report.judge.setup.has_gates:
        say("No gate is set, so the figures have no bearing on the exit code.")
    elif report.passed:
        say("Every gate is met.")
    return 0 if report.passed else 1


def _report_lines(whole: Report, field: str) -> Iterator[str]:
    report = whole.outputs[field]
    found = report.leading
    yield f"{report.field}: {report.headline}"
    yield f"{report.about_passing} {report.matched.on(report.lead).left_out()}"
    if found.n >= FEWEST_LABELS:
        yield f"\n{report.title(report.lead)}, n = {found.n:,}, with 95% intervals:"
        yield from (f"  {title:<30}{figure}" for title, figure in agreement_sentences.figure_lines(found).items())
        for value, figures in found.classes.items():
            yield f"  {quoted(value)}: precision {shown(figures.precision)}; recall {shown(figures.recall)}"
        for (label, verdict), count in found.confusion.most_common(25) if found.classes else []:
            yield f"  labelled {quoted(label)}, judged {quoted(verdict)}: {count:,}"
        yield from filter(None, [naming(report.about_groups, {"--group": "rows add --group"})])
    yield ""
    yield from report.other_sides(report.lead) if report.overall.n >= FEWEST_LABELS else []
    yield whole.look_at(field).sentence
    if report.pass_rate and report.pass_rate.raw:
        yield report.pass_rate.sentence
    if report.people:
        yield "\nAgreement between people, before any settling, and of the judge with each:"
    for two in report.people + report.judge_and_each:
        yield f"  {two.title}: the same label on {shown(two.agreement.accuracy)}; kappa {shown(two.agreement.kappa)}"
    if wrong := whole.disagreements(field, _ROWS_SHOWN):
        count = report.matched.count(is_wrong_in_development)
        yield f"\nDisagreements among the development rows ({len(wrong)} of {count:,}):"
        for one in wrong:
            verdicts = f"labelled {quoted(one.label)}, judged {quoted(one.verdict)}"
            yield f"  row {one.row}: {verdicts}" + (f". {quoted(one.reason, 200)}" if one.reason else "")
