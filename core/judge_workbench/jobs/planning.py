"""Plans what a job of a draft would be made with."""

from collections.abc import Mapping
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


def columns_on_other_rows(draft: Draft, dataset: Dataset, columns_of: int | None) -> dict[str, str | None]:
    """Choose columns in other rows. As in a command, those of dataset `columns_of` apply where these have them."""
    chosen = columns_for_other_rows(draft.judge_on(columns_of).setup.sources, dataset.sources)
    return chosen | draft.judge_on(dataset.id).setup.sources


def plan_with_columns(
    draft: Draft, dataset: Dataset, model: ModelChoice, columns: Mapping[str, str | None]
) -> PlannedRows:
    _require_runnable(draft)
    mapping = map_columns(draft.spec, dataset.sources, columns)
    mapping.require_complete(draft.spec, f"Say which one of {quoted(dataset.name)} it is to read.")
    return PlannedRows(dataset, Plan(draft.spec, model.settings(), mapping.sources))


def _require_runnable(draft: Draft) -> None:
    if draft.text_error:
        raise WorkbenchError("The spec's JSON is unfinished. Fix it on the Edit page first.")
    require_runnable(draft.spec)
