"""Tells from this workspace's history whether a prompt was tuned on a dataset."""

from collections.abc import Iterable

from ..records.job import prompt_digest
from ..spec.judge import Judge
from ..spec.model import verdict_fields
from ..workspace import Workspace


def has_other_prompts(workspace: Workspace, judge: Judge, dataset_id: int, other_sets: Iterable[int] = ()) -> bool:
    """Tell whether another prompt was tried on the dataset, by this spec or against the same labels as any output."""
    index, label_sets = workspace.labels.index, set(map(judge.label_set, verdict_fields(judge.spec)))
    set_ids = [index.set_id(dataset_id, name) for name in label_sets.intersection(index.set_names(dataset_id))]
    looks = (look for set_id in {*set_ids, *other_sets} for look in workspace.looks.of(dataset_id, judge.id, set_id))
    prompt = prompt_digest(judge.spec)
    is_seen_otherwise = {look.prompt for look in looks} - {prompt}
    return bool(is_seen_otherwise) or workspace.jobs.has_other_prompt(judge.id, dataset_id, prompt)
