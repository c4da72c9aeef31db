"""Chooses and plans the judges of the Report page, which are the drafts as they stand."""

from collections.abc import Iterator

from ..drafts.draft import Draft
from ..errors import WorkbenchError
from ..jobs.planning import PlannedRows, columns_on_other_rows, plan_with_columns
from ..jsontext import to_json
from ..records.dataset import Dataset
from ..rows.mapping import map_columns
from ..saved_models.model_choice import chosen_model
from ..spec.passing import Passing, passing_values
from ..spec.spec_files import starter_names
from ..workspace import Workspace
from .request import ReportedJudge, naming_the_judge, reported


def likely_judges(workspace: Workspace, dataset: Dataset | None, open_spec: str) -> list[str]:
    """Name the judges to begin with: the person's saved specs that fit the rows, or else the open one."""
    untouched = {name for name in starter_names() if not workspace.files.setup_path(name).exists()}  # as in a clone
    names, candidates = workspace.spec_names(), {*workspace.files.names()} - untouched | {open_spec}
    fitting = [name for name in names if name in candidates and dataset and _fits(Draft(workspace, name), dataset)]
    return fitting or [name for name in names if name == open_spec]


def _fits(draft: Draft, dataset: Dataset) -> bool:
    return draft.document.has_spec and not _unmapped(draft, dataset)


def _unmapped(draft: Draft, dataset: Dataset) -> list[str]:
    columns = columns_on_other_rows(draft, dataset, draft.document.dataset_id)
    return map_columns(draft.spec, dataset.sources, columns).unmapped(draft.spec)


def columns_to_choose(draft: Draft, dataset: Dataset) -> list[str]:
    """List the variables for which the judge's setup finds no column in another dataset."""
    is_other = draft.document.has_spec and dataset.id != draft.document.dataset_id
    return _unmapped(draft, dataset) if is_other else []


def column_choice(draft: Draft, dataset: Dataset, variable: str) -> str:
    """Name the choice of such a variable's column, which this machine keeps, so that it changes no spec."""
    return to_json([draft.id, dataset.id, variable])


def planned(workspace: Workspace, draft: Draft, dataset: Dataset, columns_of: int | None) -> PlannedRows:
    """Plan a draft's job on any rows, with its own model, and the columns of dataset `columns_of`."""
    if not draft.document.has_spec:
        raise WorkbenchError("Its file is broken. Fix it on the Edit page.")
    columns, choices = columns_on_other_rows(draft, dataset, columns_of), workspace.machine.report_choices()
    for variable in columns_to_choose(draft, dataset):
        if column := choices.get(column_choice(draft, dataset, variable)):
            columns[variable] = column
    return plan_with_columns(draft, dataset, chosen_model(workspace, "judge", draft), columns)


def _passing_values(draft: Draft) -> dict[str, Passing | None]:
    return passing_values(draft.spec, draft.document.setup.passing) if draft.document.has_spec else {}


def without_a_pass(draft: Draft) -> Iterator[str]:
    """Yield the countable outputs of which no value is known to pass."""
    return (field for field, found in _passing_values(draft).items() if not found)


def waits_for_a_pass(draft: Draft) -> bool:
    """Tell whether a judge has countable outputs, and a passing value for none of them."""
    found = _passing_values(draft)
    return bool(found) and not any(found.values())


def reported_draft(workspace: Workspace, draft: Draft, dataset: Dataset) -> ReportedJudge:
    with naming_the_judge(draft.name):
        return reported(workspace, draft.judge, planned(workspace, draft, dataset, draft.document.dataset_id).plan)
