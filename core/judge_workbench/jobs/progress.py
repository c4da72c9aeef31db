"""Says in words how a job is going, or how it went."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..jsontext import counted, listed
from ..models.refusals import who_refused
from ..records.job import Job
from .estimate import money

_TITLES = {
    "round": "A round of",
    "try": "Trying a row of",
    "probe": "Probing",
    "improve": "Improving",
    "draft": "Drafting beside",
    "grouping": "Grouping the notes on",
    "first judge": "Drafting a judge of",
    "compare": "Comparing outputs with",
    "batch": "Judging with",
}
_WORTH_TELLING_SECONDS = 1.5
_COUNTS = ("total", "ok", "failed", "cached", "misquoted", "dropped_calls", "saved", "done_at_start")


def as_one(batch: Sequence[Job]) -> Job:
    """Add a batch's jobs up to one, which is not stored, so that they are told of together."""
    if len(batch) == 1:
        return batch[0]
    waiting = [job for job in batch if not job.finished] or batch
    current = next((job for job in waiting if job.message or job.done), waiting[0])
    counts: dict[str, Any] = {name: sum(getattr(job, name) for job in batch) for name in _COUNTS}
    return replace(
        current,
        kind="batch",
        spec_name=", ".join(dict.fromkeys(job.spec_name for job in batch)),
        paid=None if any(job.paid is None for job in batch) else sum(job.paid or 0 for job in batch),
        message=current.message and f"{current.spec_name}: {current.message}",
        served_by=[],
        **counts,
    )


def title(job: Job) -> str:
    return f"Run {job.number}" if job.kind == "run" else f"{_TITLES[job.kind]} {job.spec_name}"


def progress_text(job: Job) -> str:
    if job.retrying:
        return f"trying {counted(job.retrying, 'error')} again, cost {money(job.paid)}"
    left, most = job.seconds_left(), "" if job.is_concluded else "at most "
    up_to = "at most " if job.cached else most  # more rows may come from the cache
    eta = "" if left is None else f", {up_to}{left:.0f} s left" if left < 90 else f", {up_to}{left / 60:,.0f} min left"
    cost = (
        f", cost {money(job.paid)}" if job.ok or job.paid else ""
    )  # until a reply, nothing says whether it has a price
    return f"{job.settled:,} of {most}{job.expected:,}, {counted(job.failed, 'error')}{eta}{cost}"


def activity_text(job: Job) -> str:
    """Say what is holding a job up, or nothing while all goes smoothly."""
    activity, sentences = job.activity, []
    if job.stop_requested and not activity.has_stopped:
        return "Stopping…"
    if job.stop_requested:
        return f"Stopping, once the {counted(activity.in_flight, 'call')} in flight can be kept."
    if (seconds := activity.waiting_until - time.time()) > _WORTH_TELLING_SECONDS:
        sentences.append(f"Waiting {seconds:.0f} s.")
    if activity.retries:
        count = "1 retry" if activity.retries == 1 else f"{activity.retries:,} retries"
        sentences.append(f"{count} so far. The last cause: {activity.cause}")
    return " ".join(sentences)


def summary(job: Job) -> str:
    parts = [f"{job.ok:,} scored", counted(job.failed, "error")]
    if job.done < job.total:
        parts.append(f"{job.total - job.done:,} not run")
    if job.cached:
        parts.append(f"{min(job.cached, job.done):,} from the cache")
    count = counted(job.total, "row" if job.kind in ("run", "round") else "call") + (
        "" if job.is_concluded else " so far"
    )
    sentences = [f"{count}: {', '.join(parts)}.", f"Cost: {money(job.paid)}."]
    if job.saved > 0:
        sentences.append(f"The provider's prompt cache saved {money(job.saved)}.")
    if job.misquoted:
        sentences.append(f"A quotation was not found in {counted(job.misquoted, 'row')}.")
    if job.dropped_calls and job.paid:
        sentences.append(f"That has an estimate for {counted(job.dropped_calls, 'call')} whose reply never came.")
    if refused := who_refused(job.refused_options):
        sentences.append(f"{refused}; calls went without.")
    if others := [name for name in job.served_by if name not in (job.plan.settings.name, job.plan.settings.model)]:
        sentences.append(f"Served by {listed(others if len(job.served_by) == 1 else job.served_by)}.")
    return " ".join(sentences)
