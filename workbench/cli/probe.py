"""Runs `probe`, which looks for a judge's biases."""

from argparse import Namespace
from collections.abc import Iterator

from judge_workbench.jobs.progress import summary
from judge_workbench.probes import sentences as probe_sentences
from judge_workbench.probes.job import create_probe_job, estimate_probes, make_calls, with_rows_that_can_move
from judge_workbench.probes.plan import plan_probes
from judge_workbench.probes.reports import ProbeReport, fails_strict_check, outcomes_of, probe_reports
from workbench.cli.following import run_job
from workbench.cli.running import prepare_rows
from workbench.cli.terminal import plain, print_json, say

_ROWS_SHOWN = 10


def probe(arguments: Namespace) -> int:
    (prepared,) = prepare_rows(arguments, arguments.rows)
    with prepared.workspace as workspace:
        choices = (
            arguments.field,
            arguments.variable,
            arguments.passing or prepared.judge.setup.passing.get(arguments.field),
            arguments.swap,
            arguments.flip,
            arguments.only,
        )
        plan = plan_probes(prepared.plan.spec, *choices)
        passing = "unknown, so empty and planted are left out" if plan.passing is None else plan.passing
        say(f"The judged text is {plan.variable} (--variable). The passing value (--pass) is {passing}.")
        dataset = prepared.dataset
        rows = with_rows_that_can_move(workspace, dataset, prepared.plan, plan)
        say(f"At most {estimate_probes(workspace, dataset, rows, plan, prepared.access)}.")
        if arguments.dry_run:
            return 0
        job = create_probe_job(workspace, prepared.judge, dataset, rows, plan)
        job = run_job(workspace, job, prepared.access, make_calls)
        say(summary(job))
        reports = probe_reports(workspace, job)
        test_rows = {row.position for row in workspace.results.rows(job.id) if row.held_out}
    if arguments.json:
        print_json({"probes": {name: report.to_data() for name, report in reports.items()}}, 2)
    else:
        print(plain("\n".join(_probe_lines(reports, test_rows))))
    has_failed = not job.finished or any(report.figures.failed for report in reports.values())
    return int(has_failed or (arguments.strict and fails_strict_check(plan, reports)))


def _probe_lines(reports: dict[str, ProbeReport], test_rows: set[int]) -> Iterator[str]:
    for name, report in reports.items():
        yield f"{name}{' [weak spot]' if report.tripped else ''}: {report.sentence}"
        readable = [row for row in report.moved if row.row not in test_rows]
        yield from (f"  row {row.row}: {row.caption(name)}" for row in readable[:_ROWS_SHOWN])
        if more := len(readable[_ROWS_SHOWN:]):
            yield f"  and {more:,} more, which --json lists"
        if hidden := len(report.moved) - len(readable):
            yield f"  {hidden:,} among the test rows, which only --json lists"
        if readable and (change := readable[0].change(name)).before != change.after:
            yield f"  The change to row {readable[0].row}: {change.in_one_line()}"
    yield probe_sentences.overall(outcomes_of(reports))
