"""Runs `compare`, which judges two versions of an app's outputs."""

from argparse import Namespace
from collections.abc import Iterator

from judge_workbench.jobs.planning import PlannedRows
from judge_workbench.jobs.progress import summary
from judge_workbench.jsontext import counted, quoted
from judge_workbench.reports import compare_job, sentences
from judge_workbench.reports.compare_report import (
    BREAKDOWN_HEADER,
    CompareReport,
    changed_rows,
    check_columns,
    compare_report,
    first_failure,
    outputs_to_compare,
)
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.passing import passing_by_output
from judge_workbench.workspace import Workspace
from workbench.cli.following import run_job
from workbench.cli.running import prepare_rows
from workbench.cli.terminal import aligned, plain, print_json, say

_ROWS_SHOWN = 10


def compare(arguments: Namespace) -> int:
    before, after = prepare_rows(arguments, arguments.before, arguments.after)
    spec, set_as_passing = after.plan.spec, after.judge.setup.passing
    with after.workspace as workspace:
        if arguments.passing:
            given = passing_by_output(spec, verdict_fields(spec), arguments.passing)
            set_as_passing |= {field: passing.stored for field, passing in given.items()}
        passing = outputs_to_compare(spec, set_as_passing)
        for field in (field for field in verdict_fields(spec) if field not in passing):
            say(f"{field} is left out, as none of its values is set as passing (--pass).")
        old, new = (PlannedRows(version.dataset, version.plan) for version in (before, after))
        request = compare_job.CompareRequest(
            workspace, old, new, arguments.key, workspace.datasets.id_of(after.judge.setup.dataset or "")
        )
        check_columns(request, arguments.by, arguments.group)
        say(f"{counted(len(request.matched.pairs), 'row')} in both versions: {request.estimate(after.access)}.")
        if arguments.dry_run:
            return 0
        job = compare_job.create_compare_job(workspace, after.judge, request)
        job = run_job(workspace, job, after.access, compare_job.make_calls)
        if failure := first_failure(workspace, job):
            say(failure)
        say(summary(job))
        report = compare_report(workspace, job, passing, arguments.by, arguments.group)
        if arguments.json:
            print_json(report.to_data(), 2)
        else:
            parts = ("\n".join(_report_lines(workspace, report, field, arguments.by)) for field in report.outputs)
            print(plain("\n\n".join(parts)))
    if job.ok < job.total:
        say("The comparison fails, as some rows have no verdict. The same command asks again for only those.")
    if missing := report.left_out.only_before:
        so = (
            ", so the comparison fails" if arguments.strict else ". Each counts as broken, unless you drop it there too"
        )
        say(f"The new version lacks {counted(missing, 'row')} of the old{so}.")
    return int(not report.passed or (arguments.strict and missing > 0))


def _report_lines(workspace: Workspace, report: CompareReport, field: str, by: str | None) -> Iterator[str]:
    output = report.outputs[field]
    yield f"{field}: {output.summary}"
    yield report.remarks(field)
    if by and output.breakdown:
        yield ""
        yield from aligned([[by, *BREAKDOWN_HEADER], *output.breakdown_lines()])
        yield sentences.BREAKDOWN
    for title, rows in (("Broken", output.broken), ("Fixed", output.fixed)):
        if shown := changed_rows(workspace, report.job, field, rows[:_ROWS_SHOWN]):
            yield f"\n{title} ({len(shown)} of {len(rows):,}):"
        for row in shown:
            reason = f" {quoted(row.reason_after, 200)}" if row.reason_after else ""
            yield f"  {row.title}.{reason}"
