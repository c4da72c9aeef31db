"""Carries out a stored run. Its list of work is in the database, so any process can stop or resume it."""

import asyncio
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from typing import Any

from filelock import FileLock, Timeout

from core.errors import WorkbenchError
from core.judge.result import Result
from core.judge.scorer import Scorer, for_each
from core.models import loop
from core.models.caller import Caller
from core.models.request import Limits, ModelSettings
from core.rows.mapping import ColumnMapping
from core.rows.source import Row
from core.spec.check import require_runnable
from core.spec.model import CustomJudgeSpec, verdict_fields
from core.store.datasets import Dataset
from core.store.runs import Plan, Run
from core.workspace.draft import Draft
from core.workspace.workspace import Workspace

POLL_SECONDS = 0.25
GRACE_SECONDS = 5.0  # after a stop, for the calls in flight, which are paid for already


def find_or_create(workspace: Workspace, spec_name: str, dataset: Dataset, plan: Plan) -> Run:
    """The unfinished run of exactly this work, or a new one. Whatever would fail every row is raised here."""
    require_runnable(plan.spec)
    ColumnMapping(plan.sources, dataset.sources).require_complete(plan.spec)
    if not dataset.count:
        raise WorkbenchError("The dataset has no rows.")
    if run := workspace.runs.unfinished_like(dataset.id, plan):
        return run
    keys = Draft(workspace, spec_name).keys_for(plan.spec) if workspace.drafts.named(spec_name) else None
    return workspace.runs.create(spec_name, dataset.id, plan, keys)


def is_running(workspace: Workspace, run_id: int) -> bool:
    try:
        with workspace.lock(f"run-{run_id}").acquire(blocking=False):
            return False
    except Timeout:
        return True


def running(workspace: Workspace) -> list[Run]:
    return [workspace.runs.get(run_id) for run_id in workspace.runs.unfinished_ids() if is_running(workspace, run_id)]


def start(
    workspace: Workspace, run: Run, limits: Limits, pasted_key: str | None = None, *, retry_failed: bool = False
) -> Future[None]:
    """Returns at once. The run goes on in the background until it ends, halts or is asked to stop."""
    caller = Caller(run.plan.settings, limits, pasted_key, spent=run.paid or 0)
    caller.refused_options += run.refused_options
    lock = workspace.lock(f"run-{run.id}")
    try:
        lock.acquire(timeout=0.5)  # `is_running` holds it for an instant
    except Timeout:
        raise WorkbenchError("This run is already going on, in the app or in another terminal.") from None
    if retry_failed:
        workspace.results.reopen_failed(run.id)
    workspace.runs.mark_started(run.id)
    return loop.submit(_execute(Workspace(workspace.folder), run, caller, lock))


async def _execute(workspace: Workspace, run: Run, caller: Caller, lock: FileLock) -> None:
    message = None
    try:
        async with caller:
            await _score_pending(workspace, run, caller)
        message = caller.halt.message if caller.halt else None
    except Exception as error:
        message = str(error)  # nobody may be waiting on the future, so the run itself has to say
        raise
    finally:
        with workspace:
            try:
                workspace.runs.mark_ended(run.id, message, caller.refused_options)
                if not run.plan.use_cache and workspace.runs.get(run.id).finished:
                    workspace.replies.forget(_scope(run))
            finally:
                lock.release()


def _scope(run: Run) -> str:
    return f"run {run.id}:"


async def _score_pending(workspace: Workspace, run: Run, caller: Caller) -> None:
    plan = run.plan
    scorer = Scorer(plan.spec, caller, workspace.replies)
    mapping, counted = ColumnMapping(plan.sources), verdict_fields(plan.spec)
    stopping = False

    def waiting() -> Iterator[tuple[int, Row]]:
        for item in workspace.results.pending(run.id):
            if stopping:
                return
            yield item

    async def score(item: tuple[int, Row]) -> None:
        position, row = item
        # Without the cache, replies are still kept for this row of this run, so a resume repeats no call.
        scope = "" if plan.use_cache else f"{_scope(run)}{position}:"
        result = await scorer.score(mapping.inputs(row), range(plan.repeats), scope)
        workspace.results.put(run.id, position, result, counted)

    work = asyncio.create_task(for_each(waiting(), score, caller))
    try:
        while not work.done() and not stopping:
            await asyncio.wait([work], timeout=POLL_SECONDS)
            stopping = workspace.runs.should_stop(run.id) or caller.halt is not None
        await asyncio.wait([work], timeout=GRACE_SECONDS if not caller.halt else caller.limits.timeout)
    finally:
        work.cancel()
        await asyncio.wait([work])
    if not work.cancelled():
        work.result()


def try_row(
    workspace: Workspace,
    spec: CustomJudgeSpec,
    inputs: Mapping[str, Any],
    settings: ModelSettings,
    limits: Limits,
    pasted_key: str | None,
    *,
    use_cache: bool = True,
) -> Future[Result]:
    """One row, outside any run. Its reply is cached, so a later run doesn't pay for it again."""
    require_runnable(spec)
    caller = Caller(settings, limits, pasted_key)

    async def score() -> Result:
        async with caller:
            return await Scorer(spec, caller, workspace.replies if use_cache else None).score(inputs)

    return loop.submit(score())
