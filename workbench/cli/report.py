"""Runs `report`, which says what several judges find in some rows."""

from argparse import Namespace
from collections.abc import Iterator

from judge_workbench.files.plain_files import replacing
from judge_workbench.jobs.progress import summary
from judge_workbench.reports import finding_sentences as sentences
from judge_workbench.reports.files import kind_of, write_findings
from judge_workbench.reports.findings import Findings, findings_of
from judge_workbench.reports.reporting import prepare_report, require_sound
from judge_workbench.reports.row_verdicts import first_errors
from judge_workbench.workspace import Workspace
from workbench.cli.flags import options_of
from workbench.cli.following import run_steps
from workbench.cli.running import require_writable
from workbench.cli.terminal import aligned, plain, print_json, say


def report(arguments: Namespace) -> int:
    require_sound(arguments.by, arguments.per, arguments.min_pass)
    kinds = {out: kind_of(out.name) for out in arguments.out}
    for out in kinds:
        require_writable(out, arguments)
    with Workspace(arguments.workspace) as workspace:
        options = options_of(arguments)
        request, access = prepare_report(
            workspace, arguments.rows, arguments.spec, options, say, is_dry=arguments.dry_run
        )
        slicing = request.slicing(arguments.by, arguments.per) if arguments.by else None
        say(sentences.work(request, request.estimate(access)))
        if arguments.dry_run:
            return 0
        is_finished = True
        if steps := request.steps(access):
            say(summary(whole := run_steps(workspace, steps, access)))
            is_finished = whole.finished
        findings = findings_of(request, slicing, arguments.min_pass)
        for line in first_errors(workspace, findings.outputs, findings.outcomes):
            say(line)
        for out, kind in kinds.items():
            path = out.with_suffix(f".partial{out.suffix}") if out.exists() and not is_finished else out
            with replacing(path) as file:
                write_findings(findings, file, kind)
            say(f"The report is in {path}." + ("" if path == out else f" {out} is left as it was."))
    if arguments.json:
        print_json(findings.to_dict(), 2)
    else:
        print(plain("\n".join(_lines(findings))))
    for line in findings.missed_gates:
        say(f"Gate missed. {line}")
    return 0 if findings.passed else 1


def _lines(findings: Findings) -> Iterator[str]:
    yield f"{findings.verdict}\n"
    rates = [
        [
            one.title,
            sentences.judged(one.rate),
            sentences.corrected(one.rate),
            one.output.trust.standing if one.output else "",
        ]
        for one in findings.measures
    ]
    yield from aligned([["Judge", "It passes", "Corrected", ""], *rates])
    yield from ["", *findings.remarks] if findings.remarks else []
    if slicing := findings.slicing:
        header = [slicing.column, "Rows", *(one.title for one in findings.measures)]
        slices = [
            [
                slicing.title_of(name),
                f"{joint.counts.total():,}",
                *(sentences.in_a_slice(one.by[name]) for one in findings.measures),
            ]
            for name, joint in findings.all_pass.by.items()
        ]
        yield from ["", *aligned([header, *slices]), "", *findings.differences]
