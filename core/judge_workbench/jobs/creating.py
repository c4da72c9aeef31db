"""Makes a job, or finds the unfinished one of exactly the same work."""

from dataclasses import replace

from ..drafts.draft import Draft
from ..errors import WorkbenchError
from ..records.dataset import Dataset
from ..records.job import Job, JobOwner, Plan, Task
from ..rows.mapping import ColumnMapping
from ..spec.check import require_runnable
from ..workspace import Workspace

_A_RUN = Task()


def owner_named(workspace: Workspace, name: str, *, is_saved: bool = True) -> JobOwner:
    """A file that is not one of the workspace's specs may have the name of one that is."""
    return JobOwner(workspace.spec_id(name) if is_saved and name in workspace.spec_names() else None, name)


def find_or_create(workspace: Workspace, owner: JobOwner, dataset: Dataset, plan: Plan, task: Task = _A_RUN) -> Job:
    """Whatever would fail every row is raised here. A task that is about an output gets that output's key."""
    require_runnable(plan.spec)
    if plan.row_ids != []:
        ColumnMapping(plan.sources, dataset.sources).require_complete(plan.spec)
        if not dataset.count:
            raise WorkbenchError("The dataset has no rows.")
    keys = (Draft.with_id(workspace, owner.id).keys_for(plan.spec) if owner.id else None) or {}
    if output := task.options.get("field"):
        task = replace(
            task, about=next((key for key, path in keys.items() if path == ("output_fields", output)), output)
        )
    with workspace.transaction():  # as one step, or two commands at once would each make their own
        found = workspace.jobs.unfinished_like(owner, dataset.id, plan, task)
        return found or workspace.jobs.create(owner, dataset.id, plan, task, keys)


def create_try(workspace: Workspace, owner: JobOwner, dataset: Dataset, plan: Plan, row_id: int) -> Job:
    return find_or_create(workspace, owner, dataset, replace(plan, row_ids=[row_id]), Task("try", str(row_id)))


def create_round(workspace: Workspace, owner: JobOwner, dataset: Dataset, plan: Plan) -> Job:
    """Of the plan's rows. An earlier round that is still going on is of a prompt that has been left behind."""
    job = find_or_create(workspace, owner, dataset, plan, Task("round"))
    for other in workspace.running_jobs():
        if (other.kind, other.spec_id) == ("round", owner.id) and other.id != job.id:
            workspace.jobs.request_stop(other.id)
    return job
