"""Runs `compare`, which judges two versions of an app's outputs."""

import contextlib
from argparse import Namespace
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from judge_workbench.jobs.estimate import NOTHING
from judge_workbench.jobs.opening import rows_file
from judge_workbench.jobs.options import Options
from judge_workbench.jobs.planning import PlannedRows
from judge_workbench.jobs.preparing import PreparedRun, prepare_judge
from judge_workbench.jobs.progress import summary
from judge_workbench.jsontext import counted, quoted
from judge_workbench.reports import sentences
from judge_workbench.reports.compare_job import CompareRequest, compare_steps
from judge_workbench.reports.compare_report import (
    BREAKDOWN_HEADER,
    CompareReport,
    changed_rows,
    check_columns,
    compare_report,
    first_failure,
)
from judge_workbench.reports.reporting import columns_of_each, distinct_judges
from judge_workbench.reports.request import naming_the_judge, passing_outputs
from judge_workbench.spec.judge import Judge
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.passing import Passing, passing_by_output
from judge_workbench.workspace import Workspace
from workbench.cli.flags import options_of
from workbench.cli.following import run_steps
from workbench.cli.terminal import aligned, plain, print_json, say

_ROWS_SHOWN = 10


class _Comparison(NamedTuple):
    after: PreparedRun
    request: CompareRequest
    passing: Mapping[str, Passing]


def compare(arguments: Namespace) -> int:
    with Workspace(arguments.workspace) as workspace:
        options = options_of(arguments)
        judges = distinct_judges(workspace, arguments.spec, say, has_own_rows=bool(rows_file(arguments.before)))
        comparisons = {}
        for judge, columns in zip(judges, columns_of_each(judges, options), strict=True):
            with naming_the_judge(judge.name) if judges[1:] else contextlib.nullcontext():
                comparisons[judge.name] = _prepared(workspace, judge, options | {"columns": columns}, arguments)
        estimate = sum((one.request.estimate(one.after.access) for one in comparisons.values()), NOTHING)
        pairs = next(iter(comparisons.values())).request.matched.pairs
        say(f"{counted(len(pairs), 'row')} in both versions: {estimate}.")
        if arguments.dry_run:
            return 0
        steps = compare_steps(workspace, ((one.judge, request, one.access) for one, request, _ in comparisons.values()))
        whole, reports = run_steps(workspace, steps, comparisons), {}
        for (name, one), step in zip(comparisons.items(), steps, strict=True):
            if failure := first_failure(workspace, job := workspace.jobs.get(step.job.id)):
                say(f"{name}: {failure}" if judges[1:] else failure)
            reports[name] = compare_report(workspace, job, one.passing, arguments.by, arguments.group)
        say(summary(whole))
        _print(workspace, reports, arguments)
    if judges[1:] and (failing := [name for name, report in reports.items() if not report.passed]):
        say(f"The comparison fails for {', '.join(failing)}.")
    if whole.ok < whole.total:
        say("The comparison fails, as some rows have no verdict. The same command asks again for only those.")
    if missing := next(iter(reports.values())).left_out.only_before:
        so = (
            ", so the comparison fails" if arguments.strict else ". Each counts as broken, unless you drop it there too"
        )
        say(f"The new version lacks {counted(missing, 'row')} of the old{so}.")
    return int(not all(report.passed for report in reports.values()) or (arguments.strict and missing > 0))


def _prepared(workspace: Workspace, judge: Judge, options: Options, arguments: Namespace) -> _Comparison:
    versions = [arguments.before, arguments.after]
    before, after = prepare_judge(workspace, judge, versions, options, say, is_dry=arguments.dry_run)
    if arguments.passing:
        given = passing_by_output(judge.spec, verdict_fields(judge.spec), arguments.passing)
        judge = judge.changed({"outputs": {field: {"pass": passing.stored} for field, passing in given.items()}})
    passing = passing_outputs(judge, "give --pass")
    for field in (field for field in verdict_fields(judge.spec) if field not in passing):
        say(f"{field} is left out, as none of its values is set as passing (--pass).")
    old, new = (PlannedRows(version.dataset, version.plan) for version in (before, after))
    request = CompareRequest(workspace, old, new, arguments.key, workspace.datasets.id_of(judge.setup.dataset or ""))
    check_columns(request, arguments.by, arguments.group)
    return _Comparison(after, request, passing)


def _print(workspace: Workspace, reports: Mapping[str, CompareReport], arguments: Namespace) -> None:
    are_several = len(reports) > 1
    if arguments.json:
        judges = {name: report.to_data() for name, report in reports.items()}
        passed = all(report.passed for report in reports.values())
        print_json({"passed": passed, "judges": judges} if are_several else next(iter(judges.values())), 2)
        return
    parts = (
        (f"{name}, " if are_several else "") + "\n".join(_report_lines(workspace, report, field, arguments.by))
        for name, report in reports.items()
        for field in report.outputs
    )
    print(plain("\n\n".join(parts)))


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
