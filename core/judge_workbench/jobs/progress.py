"""Says in words how a job is going, or how it went."""

import time

from ..jsontext import counted, listed
from ..models.refusals import RESPELLED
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
}
_WORTH_TELLING_SECONDS = 1.5


def title(job: Job) -> str:
    return f"Run {job.number}" if job.kind == "run" else f"{_TITLES[job.kind]} {job.spec_name}"


def progress_text(job: Job) -> str:
    if job.retrying:
        return f"trying {counted(job.retrying, 'error')} again, cost {money(job.paid)}"
    left, most = job.seconds_left(), "" if job.is_concluded else "at most "
    eta = "" if left is None else f", {most}{left:.0f} s left" if left < 90 else f", {most}{left / 60:,.0f} min left"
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
    if job.misquoted:
        sentences.append(f"A quotation was not found in {counted(job.misquoted, 'row')}.")
    if job.dropped_calls and job.paid:
        sentences.append(f"That has an estimate for {counted(job.dropped_calls, 'call')} whose reply never came.")
    if refused := [option for option in job.refused_options if option != RESPELLED]:
        sentences.append(f"The provider refused {listed(refused)}; calls went without.")
    if others := [name for name in job.served_by if name not in (job.plan.settings.name, job.plan.settings.model)]:
        sentences.append(f"Served by {listed(others if len(job.served_by) == 1 else job.served_by)}.")
    return " ".join(sentences)
