"""The steps that every command which calls a model shares: checking, estimating, and showing progress."""

import concurrent.futures
import contextlib
import gc
import sys
import time
from argparse import Namespace
from dataclasses import dataclass

from core.errors import WorkbenchError
from core.jsontext import counted
from core.models import local
from core.models.caller import require_usable
from core.models.request import Limits, ModelSettings
from core.rows.source import Source
from core.runs import execute, report
from core.runs.estimate import estimate_run
from core.store.datasets import Dataset
from core.store.results import ResultFilter
from core.store.runs import Plan, Run
from core.workspace.workspace import Workspace
from workbench.cli.inputs import load_mapping, load_spec, load_table, say

_LOG_EVERY_SECONDS = 10


@dataclass(frozen=True)
class Prepared:
    workspace: Workspace
    spec_name: str
    dataset: Dataset
    plan: Plan
    limits: Limits


def prepare(arguments: Namespace) -> Prepared:
    """Checks all that can be checked before a row is stored or a call is made."""
    spec_name, spec = load_spec(arguments)
    settings = ModelSettings(
        arguments.model,
        arguments.api_base,
        arguments.credential,
        arguments.temperature,
        arguments.max_tokens,
        arguments.reasoning_effort,
    )
    limits = Limits(arguments.concurrency, arguments.rpm, arguments.timeout, arguments.max_cost)
    table = load_table(Source.from_path(arguments.rows, arguments.sheet))
    mapping = load_mapping(arguments, spec, table)
    workspace = Workspace(arguments.workspace)
    workspace.load_keys()
    if not getattr(arguments, "dry_run", False):
        require_usable(settings, limits)
    if settings.route == "local" and (size := local.bytes_to_download(settings.name)):
        say(f"{settings.name} has to be downloaded first: {size / 10**9:.2f} GB.")
    dataset = workspace.table_stored_once(table)
    plan = Plan(
        spec, settings, mapping.sources, getattr(arguments, "repeats", 1), arguments.limit, not arguments.no_cache
    )
    return Prepared(workspace, spec_name, dataset, plan, limits)


def show_estimate(job: Prepared) -> None:
    rows = min(job.dataset.count, job.plan.limit or job.dataset.count)
    say(f"{counted(rows, 'row')}: {estimate_run(job.workspace, job.dataset, job.plan)}.")


def carry_out(job: Prepared) -> Run:
    workspace = job.workspace
    run = execute.find_or_create(workspace, job.spec_name, job.dataset, job.plan)
    if run.done:
        say(f"Resuming: {run.done:,} of {run.total:,} rows are done.")
    else:
        show_estimate(job)
    gc.freeze()  # what is loaded by now stays, so the collector need not go through it between calls
    # Where a fault stopped the run, the rows that failed just before it are probably its victims.
    future = execute.start(workspace, run, job.limits, retry_failed=run.message is not None)
    try:
        _show_progress(workspace, run.id, future)
    except KeyboardInterrupt:
        say("\nStopping. The same command again resumes.")
        workspace.runs.request_stop(run.id)
        with contextlib.suppress(Exception):
            future.result()
        raise
    future.result()
    run = workspace.runs.get(run.id)
    if not run.finished:
        say(f"Stopped. {run.message or 'The run was stopped from the app.'} The same command again resumes.")
    elif run.failed:
        (first,) = workspace.results.at(run.id, workspace.results.positions(run.id, ResultFilter("failed"))[:1])
        say(f"The first failure, on row {first.position}: {first.result.error and first.result.error.message}")
    say(report.summary(run))
    return run


def _show_progress(workspace: Workspace, run_id: int, future: concurrent.futures.Future[None]) -> None:
    logged = time.monotonic()
    while not concurrent.futures.wait([future], timeout=0.5).done:
        if sys.stderr.isatty():
            print(f"{report.progress_text(workspace.runs.get(run_id)):<70}", end="\r", file=sys.stderr, flush=True)
        elif time.monotonic() - logged > _LOG_EVERY_SECONDS:
            say(report.progress_text(workspace.runs.get(run_id)))
            logged = time.monotonic()
    if sys.stderr.isatty():
        print(" " * 70, end="\r", file=sys.stderr)


def require_writable(arguments: Namespace) -> None:
    out = arguments.out
    if out.is_dir() or not out.parent.is_dir():
        raise WorkbenchError(f"--out: {out} is a folder, or is in one that doesn't exist.")
    if out.resolve() == arguments.rows.resolve():
        raise WorkbenchError("--out would overwrite the rows. Choose another file.")
