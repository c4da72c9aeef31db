"""Runs a job. Its calls are in the database and its owner holds a file lock, so any process can stop or resume it."""

import contextlib
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from ..errors import WorkbenchError
from ..models.request import ModelAccess
from ..records.job import Job
from ..workspace import Workspace
from .runner import CannotContinue, Runner, Stopped

Work = Callable[[Runner], Mapping[str, Any] | None]  # gives the job's outcome, if its results are not all of that


class Step(NamedTuple):
    """A step is a job, with all that is needed to carry it out."""

    job: Job
    access: ModelAccess
    work: Work = Runner.judge_rows
    writer: ModelAccess | None = None


class _Held(NamedTuple):
    runner: Runner
    work: Work
    lock: FileLock


class AlreadyRunning(WorkbenchError):
    def __init__(self, job_id: int) -> None:
        super().__init__("This is already going on, in the app or in another terminal.")
        self.job_id = job_id


def start(
    workspace: Workspace,
    job: Job,
    access: ModelAccess,
    work: Work = Runner.judge_rows,
    writer: ModelAccess | None = None,
) -> Future[None]:
    """Start a job and return at once. It goes on in the background until it ends, halts or is asked to stop."""
    return start_steps(workspace, [Step(job, access, work, writer)])


def start_steps(workspace: Workspace, steps: Sequence[Step], batch_of: Collection[str] = ()) -> Future[None]:
    """Start jobs that take their turns in this order. Whatever stops one job stops all.

    `batch_of` names the judges whose jobs share the cap, also those that have finished before a resume.
    """
    first = steps[0]
    with contextlib.ExitStack() as on_failure:
        locks = [workspace.lock(f"job-{step.job.id}") for step in steps]
        with workspace.lock("jobs"):
            for step, lock in zip(steps, locks, strict=True):
                try:
                    on_failure.enter_context(lock.acquire(blocking=False))
                except Timeout:
                    raise AlreadyRunning(step.job.id) from None
        own = on_failure.enter_context(Workspace(workspace.folder))
        held = [
            _Held(Runner(own, own.jobs.get(job.id), access, writer), work, lock)
            for (job, access, work, writer), lock in zip(steps, locks, strict=True)
        ]
        with own.transaction():
            if batch_of:
                own.jobs.put_in_batch([step.job.id for step in steps], batch_of)
            else:
                own.jobs.take_from_batch(first.job.id)
            own.jobs.mark_started(first.job.id, first.access.limits.max_cost)
        on_failure.pop_all()
    future: Future[None] = Future()
    threading.Thread(target=_run_in_turn, args=(own, held, future), name=f"job-{first.job.id}", daemon=True).start()
    return future


def wait_for(workspace: Workspace, job: Job, future: Future[None]) -> None:
    try:
        future.result()
    except KeyboardInterrupt:  # a notebook outlives the interrupt, and the calls would go on
        workspace.jobs.request_stop(job.id)
        raise


def _run_in_turn(workspace: Workspace, held: Sequence[_Held], future: Future[None]) -> None:
    try:
        with contextlib.ExitStack() as stack:
            for one in held:
                stack.callback(one.lock.release)
            stack.enter_context(workspace)
            for earlier, (runner, work, _) in zip([None, *held], held, strict=False):
                if earlier and not workspace.jobs.get(earlier.runner.job.id).finished:
                    break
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
