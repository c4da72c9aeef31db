"""Carries a job out from a command, showing its progress. One that is going on elsewhere is waited for."""

import concurrent.futures
import contextlib
import functools
import gc
import time
from collections.abc import Callable, Collection, Sequence

from tqdm import tqdm

from judge_workbench.jobs import engine, progress
from judge_workbench.models.destination import destination
from judge_workbench.models.request import ModelAccess
from judge_workbench.records.job import Job
from judge_workbench.workspace import Workspace
from workbench.cli.terminal import plain, say

_LOG_EVERY_SECONDS = 10
_POLL_SECONDS = 0.5


def run_job(
    workspace: Workspace, job: Job, access: ModelAccess, work: engine.Work, writer: ModelAccess | None = None
) -> Job:
    return run_steps(workspace, [engine.Step(job, access, work, writer)])


def run_steps(workspace: Workspace, steps: Sequence[engine.Step], batch_of: Collection[str] = ()) -> Job:
    """Carry the jobs out, and return them added up to one."""
    places = dict.fromkeys(destination(one.settings) for step in steps for one in (step.access, step.writer) if one)
    say(f"Calling {' and '.join(places)}.")
    if (job := progress.as_one([step.job for step in steps])).done:
        say(f"Resuming: {job.done:,} of {job.total:,} {'rows' if job.kind == 'run' else 'calls so far'} are done.")

    def now() -> Job:
        return progress.as_one([workspace.jobs.get(step.job.id) for step in steps])

    gc.freeze()  # what is loaded by now stays, so the collector need not go through it between calls
    while True:
        try:
            future = engine.start_steps(workspace, steps, batch_of)
        except engine.AlreadyRunning as busy:
            say(f"{busy} Waiting for it.")
            _show_progress(workspace, busy.job_id, functools.partial(_has_ended_elsewhere, workspace, busy.job_id))
            if now().finished or (waited_for := workspace.jobs.get(busy.job_id)).message or waited_for.stop_requested:
                break
        else:
            _wait_for(workspace, job, future)
            break
    job = now()
    if not job.finished:
        say(f"Stopped. {job.message or 'That was asked for elsewhere.'} The same command again resumes.")
    elif job.message:
        say(f"Stopped. {job.message}")
    return job


def _has_ended_elsewhere(workspace: Workspace, job_id: int) -> bool:
    time.sleep(_POLL_SECONDS)
    return not workspace.is_running(job_id)


def _wait_for(workspace: Workspace, job: Job, future: concurrent.futures.Future[None]) -> None:
    try:
        _show_progress(workspace, job.id, lambda: bool(concurrent.futures.wait([future], _POLL_SECONDS).done))
    except KeyboardInterrupt:
        say("\nStopping once the calls in flight are in. Ctrl+C again drops them. The same command again resumes.")
        for _ in range(2):
            workspace.jobs.request_stop(job.id)
            with contextlib.suppress(KeyboardInterrupt):
                concurrent.futures.wait([future])
        say(progress.summary(progress.as_one(workspace.jobs.with_its_batch(job.id))))
        raise
    future.result()


def _show_progress(workspace: Workspace, job_id: int, has_ended: Callable[[], bool]) -> None:
    """Draw a bar in a terminal. A log gets a line now and then, and one as soon as there is trouble."""
    logged, has_told_trouble = time.monotonic(), False
    with tqdm(bar_format="{bar:20} {desc}", leave=False, dynamic_ncols=True, disable=None) as bar:
        while not has_ended():
            activity = progress.activity_text(job := progress.as_one(workspace.jobs.with_its_batch(job_id)))
            line = f"{progress.progress_text(job)}. {activity}".strip()
            if not bar.disable:
                bar.n, bar.total = job.settled, job.expected
                bar.set_description_str(" ".join(plain(line).split()))
            elif time.monotonic() - logged > _LOG_EVERY_SECONDS or (activity and not has_told_trouble):
                say(line)
                logged, has_told_trouble = time.monotonic(), has_told_trouble or bool(activity)
