"""Runs a job. Its calls are in the database and its owner holds a file lock, so any process can stop or resume it."""

import contextlib
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any

from filelock import FileLock, Timeout

from ..errors import WorkbenchError
from ..models.request import ModelAccess
from ..records.job import Job
from ..workspace import Workspace
from .runner import CannotContinue, Runner, Stopped

Work = Callable[[Runner], Mapping[str, Any] | None]  # gives the job's outcome, if its results are not all of that


class AlreadyRunning(WorkbenchError):
    def __init__(self) -> None:
        super().__init__("This is already going on, in the app or in another terminal.")


def start(
    workspace: Workspace,
    job: Job,
    access: ModelAccess,
    work: Work = Runner.judge_rows,
    writer: ModelAccess | None = None,
) -> Future[None]:
    """Start a job and return at once. It goes on in the background until it ends, halts or is asked to stop."""
    with contextlib.ExitStack() as on_failure:
        lock = workspace.lock(f"job-{job.id}")
        try:
            with workspace.lock("jobs"):
                on_failure.enter_context(lock.acquire(blocking=False))
        except Timeout:
            raise AlreadyRunning from None
        own = on_failure.enter_context(Workspace(workspace.folder))
        runner = Runner(own, own.jobs.get(job.id), access, writer)
        own.jobs.mark_started(job.id, access.limits.max_cost)
        on_failure.pop_all()
    future: Future[None] = Future()
    threading.Thread(target=_run_job, args=(runner, work, lock, future), name=f"job-{job.id}", daemon=True).start()
    return future


def _run_job(runner: Runner, work: Work, lock: FileLock, future: Future[None]) -> None:
    try:
        with contextlib.ExitStack() as stack:
            stack.callback(lock.release)
            stack.enter_context(runner.workspace)
            _work_and_record(runner, work)
    except Exception as error:
        future.set_exception(error)
    else:
        future.set_result(None)


def _work_and_record(runner: Runner, work: Work) -> None:
    jobs, job_id = runner.workspace.jobs, runner.job.id
    try:
        jobs.conclude(job_id, work(runner))
    except Stopped as stop:
        if str(stop):
            jobs.put_message(job_id, str(stop))
    except CannotContinue as error:
        jobs.put_message(job_id, str(error))
        jobs.conclude(job_id, None)
    except Exception as error:
        jobs.put_message(job_id, str(error))  # nobody may be waiting on the future, so the job itself has to say
        raise
