"""`evaluate`, `probe` and `improve`."""

import itertools
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, replace

from core.errors import WorkbenchError
from core.formats.diff import changes_as_text, spec_changes
from core.formats.json_spec import spec_to_json
from core.jsontext import listed, quoted, to_json
from core.models.caller import Caller
from core.models.request import ModelSettings
from core.rows.mapping import ColumnMapping, require_column
from core.spec.model import to_document
from core.spec.values import Value, fitted, possible_values, range_text
from core.store.label_words import LabelWord
from core.store.runs import Run
from core.trust import evaluation, probes
from core.trust import improve as mending
from core.trust.agreement import FEWEST_LABELS, TITLES
from core.trust.job import Asker, Interrupted
from core.trust.labelling import Labelling, column_labels, require_verdict_field
from core.trust.pass_rate import passing_text
from core.workspace.spec_files import replacing
from core.workspace.vocabulary import Vocabulary
from workbench.cli.inputs import plain, say
from workbench.cli.running import Prepared, carry_out, prepare, require_writable, show_estimate

_ROWS_SHOWN = 10


def _labellings(job: Prepared, arguments: Namespace) -> list[Labelling]:
    """An unknown label stops the command before any call."""
    found = []
    for field, wanted in arguments.expect:
        output = require_verdict_field(job.plan.spec, field)
        column = require_column(wanted, job.dataset.sources)
        vocabulary = Vocabulary(output, [LabelWord(word, value) for word, value in dict(arguments.label).items()])
        labelling = Labelling(field, column_labels(job.workspace, job.dataset, column, arguments.limit), vocabulary)
        if not labelling.labels:
            raise WorkbenchError(f"The column {quoted(column)} holds no labels.")
        if unknown := labelling.unknown():
            values = listed(possible_values(output) or []) or f"a number {range_text(output)}".strip()
            raise WorkbenchError(
                f"The column {quoted(column)} holds {listed(unknown)}, but {field} takes {values}. "
                "Say what each means with --label WORD=VALUE."
            )
        found.append(labelling)
    return found


def _passing(job: Prepared, arguments: Namespace) -> dict[str, Value | None]:
    outputs = job.plan.spec.output_fields
    passing = {field: arguments.passing and fitted(arguments.passing, outputs[field]) for field, _ in arguments.expect}
    if arguments.passing and all(value is None for value in passing.values()):
        raise WorkbenchError(f"--pass: {quoted(arguments.passing)} is not a value of {listed(passing)}.")
    return passing


def evaluate(arguments: Namespace) -> int:
    if any(gate is not None and gate > 1 for gate in (arguments.min_accuracy, arguments.min_kappa)):
        raise WorkbenchError("A gate is at most 1. For 90%, write 0.9.")
    job = prepare(arguments)
    with job.workspace:
        labellings, passing = _labellings(job, arguments), _passing(job, arguments)
        if arguments.dry_run:
            show_estimate(job)
            return 0
        run = carry_out(job)
        reports = [
            evaluation.evaluate(job.workspace, run, labelling, passing[labelling.field]) for labelling in labellings
        ]
        missed = [
            line for report in reports for line in report.missed_gates(arguments.min_accuracy, arguments.min_kappa)
        ]
        if arguments.json:
            print(
                to_json({"fields": {report.field: report.to_data() for report in reports}, "missed_gates": missed}, 2)
            )
        else:
            print(plain("\n\n".join("\n".join(_report_lines(job, run, report)) for report in reports)))
    gated = arguments.min_accuracy is not None or arguments.min_kappa is not None
    for report in [report for report in reports if gated and report.overall.standing == "unknown"]:
        say(f"Warning: the gate on {report.field} says little. {report.overall.sentence}")
    for line in missed:
        say(f"Gate missed. {line}")
    return int(bool(missed) or run.ok < run.total)


def _report_lines(job: Prepared, run: Run, report: evaluation.Evaluation) -> Iterator[str]:
    overall = report.overall
    yield f"{report.field}: {overall.sentence}"
    yield report.matched.left_out()
    if overall.n >= FEWEST_LABELS:
        yield f"\nWith 95% intervals, n = {overall.n:,}:"
        yield from (f"  {TITLES[name]:<30}{overall.shown(name)}" for name in overall.figures)
        for name, figures in overall.classes.items():
            precision, recall = figures.shown()
            yield f"  {quoted(name)}: precision {precision}, recall {recall}"
        for (label, verdict), count in overall.confusion.most_common(25) if overall.classes else []:
            yield f"  labelled {quoted(label)}, judged {quoted(verdict)}: {count:,}"
        yield ""
        yield from report.split_lines()
    if report.pass_rate and report.pass_rate.n:
        yield report.pass_rate.sentence
    if shown := report.disagreements[:_ROWS_SHOWN]:
        yield f"\nDisagreements among the development rows ({len(shown)} of {len(report.disagreements):,}):"
        for pair, stored in zip(
            shown, job.workspace.results.at(run.id, [pair.position for pair in shown]), strict=True
        ):
            reasoning = stored.result.reasoning(run.plan.spec)
            verdicts = f"labelled {quoted(pair.label)}, judged {quoted(pair.verdict)}"
            yield f"  row {pair.position}: {verdicts}" + (f". {quoted(reasoning, 200)}" if reasoning else "")


def _asker(job: Prepared, settings: ModelSettings) -> Asker:
    return Asker(Caller(settings, job.limits), job.workspace.replies if job.plan.use_cache else None)


def probe(arguments: Namespace) -> int:
    job = prepare(arguments)
    with job.workspace as workspace:
        choices = (
            arguments.field,
            arguments.variable,
            arguments.passing,
            arguments.swap,
            arguments.flip,
            arguments.only,
        )
        plan = probes.plan_probes(job.plan.spec, *choices)
        stored = list(itertools.islice(workspace.datasets.rows(job.dataset.id), arguments.limit))
        rows = probes.probe_inputs(stored, ColumnMapping(job.plan.sources))
        passing = "unknown, so empty and planted are left out" if plan.passing is None else passing_text(plan.passing)
        say(f"The judged text is {plan.variable} (--variable). The passing value (--pass) is {passing}.")
        cache = workspace.replies if job.plan.use_cache else None
        say(f"At most {probes.estimate_probes(plan, rows, job.plan.settings, cache)}.")
        if arguments.dry_run:
            return 0
        try:
            reports = probes.run_probes(plan, rows, _asker(job, job.plan.settings))
        except Interrupted as error:
            say(f"Stopped. {error}")
            return 1
    if arguments.json:
        print(to_json({"probes": {name: report.to_data() for name, report in reports.items()}}, 2))
    for name, report in {} if arguments.json else reports.items():
        print(plain(f"{name}{' [weak spot]' if report.tripped else ''}: {report.sentence}"))
        for row in report.moved[:_ROWS_SHOWN]:
            print(plain(f"  row {row.row}: {quoted(row.before)} before, {quoted(row.after)} after"))
    return int(any(report.failed or (arguments.strict and report.tripped) for report in reports.values()))


def _rewriter_settings(judge: ModelSettings, arguments: Namespace) -> ModelSettings:
    """The judge's address and key are only for a model on the same route."""
    model = arguments.rewriter or judge.model
    if model.partition("/")[0] != judge.model.partition("/")[0] or arguments.rewriter_api_base:
        return ModelSettings(model, arguments.rewriter_api_base, temperature=None)
    return replace(judge, model=model, temperature=None, max_tokens=None)


def improve(arguments: Namespace) -> int:
    if len(arguments.expect) > 1:
        raise WorkbenchError("improve works on one output at a time. Give --expect once.")
    if arguments.out:
        require_writable(arguments)
    job = prepare(arguments)
    spec, settings = job.plan.spec, job.plan.settings
    with job.workspace as workspace:
        (labelling,) = _labellings(job, arguments)
        development, test = mending.labelled_cases(workspace, job.dataset.id, job.plan, labelling)
        say(f"{len(development):,} development rows, {len(test):,} test rows, at most {arguments.budget:,} calls.")
        askers = _asker(job, settings), _asker(job, _rewriter_settings(settings, arguments))
        try:
            found = mending.improve(spec, labelling.field, development, test, *askers, budget=arguments.budget)
        except Interrupted as error:
            say(f"Stopped. {error}")
            return 1
    if arguments.json:
        difference = found.comparison and found.comparison.difference
        report = {"better": found.better, "summary": found.sentence, "calls": found.calls, "rejected": found.rejected}
        print(
            to_json(
                report
                | {"difference": difference and asdict(difference), "spec": found.spec and to_document(found.spec)},
                2,
            )
        )
    else:
        print(plain(found.sentence))
        if found.spec and found.comparison:
            print(plain(f"{found.comparison.figures}\n\n{changes_as_text(spec_changes(spec, found.spec))}"))
    if arguments.out and found.spec and found.better:
        with replacing(arguments.out) as file:
            file.write(spec_to_json(found.spec).encode())
    elif arguments.out:
        say(f"Nothing was written to {arguments.out}.")
    return 0
