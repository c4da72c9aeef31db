"""Makes a job, or finds the unfinished one of exactly the same work."""

from dataclasses import replace

from ..drafts.ancestry import Ancestry
from ..errors import WorkbenchError
from ..records.dataset import Dataset
from ..records.job import Job, Plan, Task
from ..rows.mapping import ColumnMapping
from ..spec.check import require_runnable
from ..spec.judge import Judge
from ..workspace import Workspace

_A_RUN = Task()


def find_or_create(workspace: Workspace, judge: Judge, dataset: Dataset, plan: Plan, task: Task = _A_RUN) -> Job:
    """Find or make the job, raising whatever would fail every row. A task about an output gets that output's key."""
    require_runnable(plan.spec)
    if plan.row_ids != []:
        ColumnMapping(plan.sources, dataset.sources).require_complete(plan.spec)
        if not dataset.count:
            raise WorkbenchError("The dataset has no rows.")
    keys = judge.keys if judge.spec == plan.spec else {}
    if output := task.options.get("field"):
        task = replace(
            task, about=next((key for key, path in keys.items() if path == ("output_fields", output)), output)
        )
    with workspace.transaction():  # as one step, or two commands at once would each make their own
        if found := workspace.jobs.unfinished_like(judge, dataset.id, plan, task):
            return found
        ancestors = Ancestry(workspace, judge.id, plan.spec, judge.ancestors).ancestors
        return workspace.jobs.create(replace(judge, keys=keys, ancestors=ancestors), dataset.id, plan, task)


def create_try(workspace: Workspace, judge: Judge, dataset: Dataset, plan: Plan, row_id: int) -> Job:
    return find_or_create(workspace, judge, dataset, replace(plan, row_ids=[row_id]), Task("try", str(row_id)))


def create_round(workspace: Workspace, judge: Judge, dataset: Dataset, plan: Plan) -> Job:
    """Create a round of the plan's rows, and stop any earlier round, whose prompt has been left behind."""
    job = find_or_create(workspace, judge, dataset, plan, Task("round"))
    for other in workspace.running_jobs():
        if (other.kind, other.spec_id) == ("round", judge.id) and other.id != job.id:
            workspace.jobs.request_stop(other.id)
    return job
