"""Chooses and plans the judges of the Report page, which are the drafts as they stand."""

from collections.abc import Iterator

from ..drafts.draft import Draft
from ..errors import WorkbenchError
from ..jobs.planning import plan_on_other_rows
from ..records.dataset import Dataset
from ..rows.mapping import columns_for_other_rows, map_columns
from ..saved_models.model_choice import chosen_model
from ..spec.passing import passing_values
from ..workspace import Workspace
from .request import ReportedJudge, naming_the_judge, reported


def likely_judges(workspace: Workspace, dataset: Dataset | None, open_spec: str) -> list[str]:
    """Name the judges of the last report, or before the first, the open spec and the saved ones that fit the rows."""
    names = workspace.spec_names()
    if last := [name for name in workspace.jobs.last_batch() if name in names]:
        return last
    candidates = {*workspace.files.names(), open_spec}
    fitting = [name for name in names if name in candidates and dataset and _fits(Draft(workspace, name), dataset)]
    return fitting or [name for name in names if name == open_spec]


def _fits(draft: Draft, dataset: Dataset) -> bool:
    columns = columns_for_other_rows(draft.judge.setup.sources, dataset.sources)
    return draft.document.has_spec and not map_columns(draft.spec, dataset.sources, columns).unmapped(draft.spec)


def without_a_pass(draft: Draft) -> Iterator[str]:
    """Yield the countable outputs of which no value is known to pass."""
    return (field for field, found in passing_values(draft.spec, draft.document.setup.passing).items() if not found)


def reported_draft(workspace: Workspace, draft: Draft, dataset: Dataset) -> ReportedJudge:
    with naming_the_judge(draft.name):
        if not draft.document.has_spec:
            raise WorkbenchError("Its file is broken. Fix it on the Edit page.")
        model = chosen_model(workspace, "judge", draft)
        return reported(
            workspace, draft.judge, plan_on_other_rows(draft, dataset, model, draft.document.dataset_id).plan
        )
