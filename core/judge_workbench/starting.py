"""Starts or resumes a job of any kind, or makes it anew for another model's settings."""

from concurrent.futures import Future
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from .improve import drafting, first_judge, proposed_groups
from .improve.search import search, writer_of
from .jobs import engine
from .jobs.creating import find_or_create
from .jobs.runner import Runner
from .models.request import ModelAccess, ModelSettings
from .probes import job as probe_job
from .records.job import Job
from .reports import compare_job
from .spec.judge import Judge
from .workspace import Workspace

_WORK: dict[str, engine.Work] = {
    "run": Runner.judge_rows,
    "round": Runner.judge_rows,
    "try": Runner.judge_rows,
    "probe": probe_job.make_calls,
    "improve": search,
    "draft": drafting.make_call,
    "grouping": proposed_groups.propose,
    "first judge": first_judge.draft_and_make,
    "compare": compare_job.make_calls,
}
_SETTINGS = {
    "model": "Model",
    "api_base": "Address",
    "temperature": "Temperature",
    "max_tokens": "Token limit",
    "reasoning_effort": "Reasoning effort",
}


class ChangedSetting(NamedTuple):
    title: str
    before: Any
    now: Any


def start(workspace: Workspace, job: Job, access: ModelAccess, writer: ModelAccess | None = None) -> Future[None]:
    access = access.uncapped() if job.kind in ("try", "draft", "first judge") else access
    return engine.start(workspace, job, access, _WORK[job.kind], writer)


def changed_settings(
    workspace: Workspace, job: Job, judge: ModelSettings, writer: ModelSettings | None
) -> list[ChangedSetting]:
    """List the settings that differ from a job's. It keeps its own, so that all its results come from one judge."""
    sides = {"": (job.plan.settings, judge.to_store())}
    if writer:
        sides[" of the writer"] = writer_of(workspace, job), writer.to_store()
    return [
        ChangedSetting(title + whose, getattr(before, name), getattr(now, name))
        for whose, (before, now) in sides.items()
        for name, title in _SETTINGS.items()
        if getattr(before, name) != getattr(now, name)
    ]


def with_settings(workspace: Workspace, job: Job, settings: ModelSettings, writer: ModelSettings | None) -> Job:
    """Return a job of the same spec, rows and task with these settings."""
    task, dataset = workspace.jobs.task(job.id), workspace.datasets.require(job.dataset_id)
    if writer:
        task = replace(task, options={**task.options, "writer": asdict(writer.to_store())})
    judge = Judge(job.plan.spec, name=job.spec_name, id=job.spec_id, keys=job.part_keys)
    if job.kind == "compare":
        return compare_job.create_compare_job(workspace, judge, compare_job.request_of(workspace, job, settings))
    return find_or_create(workspace, judge, dataset, replace(job.plan, settings=settings), task)
