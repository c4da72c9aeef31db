"""Holds the steps that the commands which call a model share."""

from argparse import Namespace
from pathlib import Path

from judge_workbench.datasets.output_files import require_output
from judge_workbench.errors import WorkbenchError
from judge_workbench.jobs.creating import find_or_create
from judge_workbench.jobs.estimate import estimate_run, row_count
from judge_workbench.jobs.opening import rows_file
from judge_workbench.jobs.preparing import PreparedRun, prepare
from judge_workbench.jobs.progress import summary
from judge_workbench.jobs.runner import Runner
from judge_workbench.jsontext import counted
from judge_workbench.records.job import Job
from judge_workbench.records.result import ResultFilter
from judge_workbench.workspace import Workspace
from workbench.cli.flags import options_of
from workbench.cli.following import run_job
from workbench.cli.terminal import say


def prepare_rows(arguments: Namespace, *rows: str | None) -> list[PreparedRun]:
    """Open the workspace, and prepare the command's judge for each of these files or datasets."""
    workspace = Workspace(arguments.workspace)
    return prepare(workspace, arguments.spec, rows, options_of(arguments), say, is_dry=arguments.dry_run)


def show_estimate(prepared: PreparedRun) -> None:
    estimate = estimate_run(prepared.workspace, prepared.dataset, prepared.plan, prepared.access)
    say(f"{counted(row_count(prepared.dataset, prepared.plan), 'row')}: {estimate}.")


def run_rows(prepared: PreparedRun) -> Job:
    workspace = prepared.workspace
    run = find_or_create(workspace, prepared.judge, prepared.dataset, prepared.plan)
    if not run.done:
        show_estimate(prepared)
    run = run_job(workspace, run, prepared.access, Runner.judge_rows)
    if run.finished and run.failed:
        (first,) = workspace.results.at(run.id, workspace.results.positions(run.id, ResultFilter("failed"))[:1])
        say(f"The first failure, on row {first.position}: {first.result.error and first.result.error.message}")
    say(summary(run))
    return run


def require_writable(out: Path, arguments: Namespace, flag: str = "--out") -> None:
    require_output(arguments.workspace, out, flag)
    if (file := rows_file(arguments.rows)) and out.resolve() == file.resolve():
        raise WorkbenchError(f"{flag} would overwrite the rows. Choose another file.")
