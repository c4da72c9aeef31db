"""`evaluate`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from judge_workbench.controls import naming
from judge_workbench.errors import WorkbenchError
from judge_workbench.evaluation import agreement_sentences
from judge_workbench.evaluation import output_report as evaluation
from judge_workbench.evaluation.card.page import judge_card
from judge_workbench.evaluation.gates import check_gates, gate_titles, gates_on, unmeasured
from judge_workbench.evaluation.pairs import is_wrong_in_development
from judge_workbench.evaluation.tuning import TestLooks
from judge_workbench.files.plain_files import replacing
from judge_workbench.jsontext import quoted
from judge_workbench.labels.labelling import Labelling
from judge_workbench.spec.passing import passing_by_output
from judge_workbench.spec.setup import GATES
from judge_workbench.stats.summary import FEWEST_LABELS
from judge_workbench.stats.text import shown
from workbench.cli.inputs import plain, print_json, say
from workbench.cli.labellings import labellings_for
from workbench.cli.running import PreparedRun, prepare, require_writable, run_rows, show_estimate

_ROWS_SHOWN = 10


def _with_passing(prepared: PreparedRun, labellings: list[Labelling], given: str | None) -> list[Labelling]:
    if not given:
        return labellings
    passing = passing_by_output(prepared.plan.spec, [one.field for one in labellings], given)
    return [replace(one, passing=passing[one.field].stored) if one.field in passing else one for one in labellings]


def evaluate(arguments: Namespace) -> int:
    flags = {gate: least for gate in GATES if (least := getattr(arguments, gate)) is not None}
    if any(least > 1 for least in flags.values()):
        raise WorkbenchError("A gate is at most 1. For 90%, write 0.9.")
    if card := arguments.report:
        if card.suffix.lower() not in (".html", ".htm"):
            raise WorkbenchError("--report writes a web page. Give a name that ends in .html.")
        require_writable(card, arguments, "--report")
    prepared = prepare(arguments)
    gates = gates_on(prepared.judge.setup.table("gates") | flags, arguments.on)
    with prepared.workspace as workspace:
        labellings = _with_passing(prepared, labellings_for(prepared, arguments), arguments.passing)
        if arguments.dry_run:
            show_estimate(prepared)
            return 0
        run = run_rows(prepared)
        reports = [evaluation.evaluate(workspace, run, labelling, arguments.on) for labelling in labellings]
        looks = {report.field: evaluation.look_at(workspace, report) for report in reports}
        checks = [check_gates(report, gates) for report in reports]
        missed = [line for check in checks for line in check.missed]
        warnings = [line for check in checks for line in check.warnings]
        if gate_titles(gates) and (others := unmeasured(reports)):
            warnings.append(others)
        if card:
            with replacing(card) as file:
                file.write(judge_card(workspace, reports, gates).encode())
            say(f"The judge card is in {card}.")
        if arguments.json:
            fields = {report.field: report.to_data(looks[report.field]) for report in reports}
            print_json({"fields": fields, "missed_gates": missed, "gate_warnings": warnings}, 2)
        else:
            print(plain("\n\n".join("\n".join(_report_lines(prepared, one, looks[one.field])) for one in reports)))
    for line in warnings:
        say(f"Warning: {line}")
    for line in missed:
        say(f"Gate missed. {line}")
    if gate_titles(gates) and not missed:
        say("Every gate is met.")
    return int(bool(missed) or run.ok < run.total)


def _report_lines(prepared: PreparedRun, report: evaluation.Evaluation, looks: TestLooks) -> Iterator[str]:
    found, run = report.leading, report.run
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
    yield from report.other_sides() if report.overall.n >= FEWEST_LABELS else []
    yield looks.sentence
    if report.pass_rate and report.pass_rate.raw:
        yield report.pass_rate.sentence
    if report.people:
        yield "\nAgreement between people, before any settling, and of the judge with each:"
    for two in report.people + report.judge_and_each:
        yield f"  {two.title}: {shown(two.agreement.accuracy)} rows, kappa {shown(two.agreement.kappa)}"
    if wrong := report.matched.pairs(is_wrong_in_development, _ROWS_SHOWN):
        count = report.matched.count(is_wrong_in_development)
        yield f"\nDisagreements among the development rows ({len(wrong)} of {count:,}):"
        results = prepared.workspace.results.at(run.id, [pair.position for pair in wrong])
        for pair, stored in zip(wrong, results, strict=True):
            reasoning = stored.result.reasoning(run.plan.spec)
            verdicts = f"labelled {quoted(pair.label)}, judged {quoted(pair.verdict)}"
            yield f"  row {pair.position}: {verdicts}" + (f". {quoted(reasoning, 200)}" if reasoning else "")
