"""Plans what a job of a draft would be made with."""

from typing import NamedTuple

from ..drafts.draft import Draft
from ..errors import WorkbenchError
from ..jsontext import quoted
from ..records.dataset import Dataset
from ..records.job import Plan
from ..rows.mapping import columns_for_other_rows, map_columns
from ..saved_models.model_choice import ModelChoice
from ..spec.check import require_runnable


class PlannedRows(NamedTuple):
    dataset: Dataset
    plan: Plan


def plan_of_draft(draft: Draft, dataset: Dataset | None, model: ModelChoice) -> PlannedRows:
    """Plan a job of the draft on a dataset, or raise what has to be fixed first."""
    _require_runnable(draft)
    if not dataset or not dataset.count:
        raise WorkbenchError("There are no rows yet. Add some on the Rows page.")
    mapping = draft.mapping(dataset)
    mapping.require_complete(draft.spec, "Choose one on the Rows page.")
    return PlannedRows(dataset, Plan(draft.spec, model.settings(), mapping.sources))


def plan_on_other_rows(draft: Draft, dataset: Dataset, model: ModelChoice, columns_of: int | None) -> PlannedRows:
    """Plan a job on other rows. As in a command, the columns of dataset `columns_of` apply where these have them."""
    _require_runnable(draft)
    chosen = columns_for_other_rows(draft.judge_on(columns_of).setup.sources, dataset.sources)
    mapping = map_columns(draft.spec, dataset.sources, chosen | draft.judge_on(dataset.id).setup.sources)
    mapping.require_complete(draft.spec, f"Open the spec's Rows page, choose {quoted(dataset.name)} there, and map it.")
    return PlannedRows(dataset, Plan(draft.spec, model.settings(), mapping.sources))


def _require_runnable(draft: Draft) -> None:
    if draft.text_error:
        raise WorkbenchError("The spec's JSON is unfinished. Fix it on the Edit page first.")
    require_runnable(draft.spec)
