"""Tells from this workspace's history whether a prompt was tuned on a dataset."""

import sys
from collections.abc import Iterable

from ..jsontext import digest
from ..records.job import spec_text
from ..spec.model import CustomJudgeSpec, verdict_fields
from ..workspace import Workspace
from .document import Document


def prompt_digest(spec: CustomJudgeSpec) -> str:
    return digest(spec_text(spec), 16)


def follows_another_prompt(
    workspace: Workspace,
    spec_id: str | None,
    dataset_id: int,
    spec: CustomJudgeSpec,
    set_ids: Iterable[int],
    before_job: int = sys.maxsize,
) -> bool:
    """Tell whether another prompt was tried on the dataset, by the same spec or against the same label sets."""
    prompt, looks = prompt_digest(spec), (workspace.looks.of(dataset_id, spec_id, set_id) for set_id in set_ids)
    if any(look.job_id < before_job and look.prompt != prompt for found in looks for look in found):
        return True
    return workspace.jobs.has_other_prompt(spec_id, dataset_id, spec_text(spec), before_job)


def with_tuning_recorded(workspace: Workspace, spec_id: str, document: Document) -> Document:
    """Put into the setup that the prompt was tuned, since a clone has none of the history that shows it."""
    if not (dataset_id := document.dataset_id) or document.setup.tuned:
        return document
    index, label_sets = workspace.labels.index, set(map(document.label_set, verdict_fields(document.spec)))
    set_ids = [index.set_id(dataset_id, name) for name in label_sets.intersection(index.set_names(dataset_id))]
    is_tuned = follows_another_prompt(workspace, spec_id, dataset_id, document.spec, set_ids)
    return document.with_setup_on(dataset_id, {"tuned": True}) if is_tuned else document
