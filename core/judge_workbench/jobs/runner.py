"""Makes a job's calls. A call that has a result is never made again, so doing the same work twice resumes it."""

import asyncio
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import Failure, WorkbenchError
from ..judge.quotations import QuotationFinder
from ..judge.result import Result
from ..judge.scorer import Scorer, for_each
from ..models import loop
from ..models.caller import Caller
from ..models.memory import ModelMemory
from ..models.request import ModelAccess
from ..models.spending import Spending
from ..records.job import Job, Progress
from ..records.result import ORIGINAL, CallName, JobRow
from ..rows.mapping import ColumnMapping
from ..spec.model import CustomJudgeSpec, verdict_fields
from ..store.results import NewResult
from ..workspace import Workspace
from .recorder import Recorder

POLL_SECONDS = 0.25
GRACE_SECONDS = 20  # after a stop, for the calls in flight, which are paid for already
_BY_THE_PERSON = Failure("limit_reached", "")
_MOST_MODELS_NAMED = 10


class Stopped(Exception):
    """The person, the cap or the provider has stopped the job, which can be resumed. Its text says why, if need be."""


class CannotContinue(WorkbenchError):
    """The results so far show that the job can come to nothing."""


class Call(NamedTuple):
    row: JobRow
    variant: str
    inputs: Mapping[str, Any]
    repeats: Sequence[int] = (0,)

    @property
    def name(self) -> CallName:
        return CallName(self.row.position, self.variant)


class Runner:
    def __init__(self, workspace: Workspace, job: Job, judge: ModelAccess, writer: ModelAccess | None) -> None:
        self.workspace, self.job = workspace, job
        self._recorder = Recorder(workspace, job.id, self._progress)
        self._spending = Spending(
            judge.limits.max_cost,
            job.paid or 0,
            job.paid is not None,
            job.dropped_calls,
            job.paid_at_most,
            self._recorder.write,
            saved=job.saved,
        )
        self._judge = Caller(judge, self._spending, ModelMemory(list(job.refused_options)))
        self._judge.served_by.update(dict.fromkeys(job.served_by))
        self._writer = writer and Caller(writer, self._spending)
        self._active = self._judge
        # Whatever stopped the job may be why these had no answer, so a resume tries them again.
        self._unanswered = workspace.results.failed(job.id, only_unanswered=True)
        if workspace.jobs.has_worked(job.id):
            self._judge.record_success()

    def judge_rows(self) -> None:
        self.judge_variant(ORIGINAL, self.job.plan.sources)

    def judge_variant(self, variant: str, sources: dict[str, str | None]) -> None:
        """Judge the job's rows in one variant. Retries come last, so that rows which always fail hold up no other."""
        self._make(self.job.plan.spec, self._judge, self._rows_as_calls("pending", variant, sources), self.job.total)
        self._retry_rows({call for call in self._unanswered if call.variant == variant}, variant, sources)

    def retry_failed_rows(self) -> None:
        self._retry_rows(self.workspace.results.failed(self.job.id), ORIGINAL, self.job.plan.sources)

    def _retry_rows(self, failed: set[CallName], variant: str, sources: dict[str, str | None]) -> None:
        if failed:
            calls = (call for call in self._rows_as_calls("failed", variant, sources) if call.name in failed)
            self._make(self.job.plan.spec, self._judge, calls, len(failed), is_retry=True)

    def _rows_as_calls(self, status: str, variant: str, sources: dict[str, str | None]) -> Iterator[Call]:
        """Yield a call for each row with that status, reading a page at a time, since there may be very many."""
        mapping, repeats = ColumnMapping(sources), range(self.job.plan.repeats)
        for row in self.workspace.results.rows(self.job.id, status, variant):
            yield Call(row, variant, mapping.inputs(row.data), repeats)

    def judge(self, spec: CustomJudgeSpec, calls: Sequence[Call], *, by_writer: bool = False) -> list[Result]:
        """Add the calls to the job, make those that have no result yet, and return all the results in order."""
        results, caller = self.workspace.results, (by_writer and self._writer) or self._judge
        named = {call.name: call for call in calls}
        results.add_calls(self.job.id, ((call.row, call.variant) for call in calls))
        if pending := results.pending(self.job.id) & named.keys():
            self._make(spec, caller, [call for name, call in named.items() if name in pending], len(pending))
        if unanswered := self._unanswered & named.keys():
            self._unanswered -= unanswered
            self._make(spec, caller, [named[name] for name in sorted(unanswered)], len(unanswered), is_retry=True)
        stored = results.at(self.job.id, {position for position, _ in named}, {variant for _, variant in named})
        found = {(one.position, one.variant): one.result for one in stored}
        return [found[call.name] for call in calls]

    def _make(
        self, spec: CustomJudgeSpec, caller: Caller, calls: Iterable[Call], count: int, *, is_retry: bool = False
    ) -> None:
        if self.workspace.jobs.stop_requests(self.job.id):
            raise Stopped
        self._active, self._spending.by_others = caller, self.workspace.jobs.paid_by_the_rest(self.job.id)
        if is_retry:
            self.workspace.jobs.mark_retrying(self.job.id, count)
        try:
            loop.wait_for(self._work_through(Scorer(spec, caller, self._recorder), caller, calls, count, is_retry))
        finally:
            self._recorder.write()
        if caller.halt:
            raise Stopped(caller.halt.message)

    async def _work_through(
        self, scorer: Scorer, caller: Caller, calls: Iterable[Call], count: int, is_retry: bool
    ) -> None:
        job, recorder, counted = self.job, self._recorder, verdict_fields(scorer.spec)
        finder = QuotationFinder(scorer.spec) if job.kind == "run" else None

        async def make(call: Call) -> None:
            # Without the cache, a reply is still kept for its own call, so that a resume repeats none.
            scope = None if job.plan.use_cache else f"{job.id}:{call.row.position}:{call.variant}"
            result = await scorer.score(call.inputs, call.repeats, scope)
            verdicts = {name: result.outputs[name] for name in counted if name in result.outputs}
            is_misquoted = bool(finder and not all(quotation.passages for quotation in finder.in_result(result)))
            recorder.put_result(NewResult(call.row, call.variant, result, verdicts, is_retry, is_misquoted))
            await recorder.stored()

        async with caller:
            work = asyncio.create_task(for_each(calls, make, caller, count))
            try:
                await self._watch(work, caller)
            finally:
                work.cancel()
                await asyncio.wait([work])
        if not work.cancelled():
            work.result()

    async def _watch(self, work: asyncio.Task[None], caller: Caller) -> None:
        """Wait until the work ends, or its calls in flight are to be dropped: at a second Stop or after the grace."""
        deadline = None
        while True:
            await asyncio.wait([work], timeout=POLL_SECONDS)
            if work.done():
                return
            if requests := self.workspace.jobs.stop_requests(self.job.id):
                caller.stop(_BY_THE_PERSON)
                deadline = deadline or time.monotonic() + GRACE_SECONDS
                if requests > 1 or time.monotonic() > deadline:
                    return
            self._recorder.write()

    def _progress(self) -> Progress:
        spending = self._spending
        return Progress(
            spending.dollars if spending.is_known else None,
            spending.at_most,
            spending.dropped_calls,
            list(self._judge.memory.refused_options),
            list(self._judge.served_by)[:_MOST_MODELS_NAMED],
            dict(vars(self._active.activity)),
            spending.saved,
        )
