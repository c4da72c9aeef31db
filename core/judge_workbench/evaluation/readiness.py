"""Tells whether the judge that is about to be exported is one that was measured, and what a clone would lack."""

import contextlib
from typing import NamedTuple

from ..drafts.draft import Draft
from ..drafts.setup_files import setup_to_save
from ..errors import WorkbenchError
from ..formats.exported_judge import ExportedJudge
from ..jobs.planning import plan_of_draft
from ..jsontext import counted, quoted
from ..records.job import Job, prompt_digest
from ..saved_models.model_choice import OTHER, ROUTES, ModelChoice
from ..store.samples import is_as_installed
from ..workspace import Workspace
from .report import labellings_on

_MOST_RUNS = 200


class Measurement(NamedTuple):
    run: Job | None  # the newest full run of this very judge, if it has labels
    sentence: str


def exported_judge(workspace: Workspace, draft: Draft, model: ModelChoice) -> ExportedJudge:
    """Return the judge to export, with the setup as Save would write it and the columns that the app has found."""
    found = draft.mapping(dataset).sources if (dataset := draft.dataset) else {}
    columns = {name: source for name, source in found.items() if source not in (None, name)}
    setup = setup_to_save(workspace, draft.document).changed({"model": model.for_setup(), "columns": columns})
    has_own_address = model.address.strip() not in ("", ROUTES[model.route or OTHER].address)
    path, key_column = f"saved_specs/{draft.name}.json", dataset.key_column if dataset else None
    return ExportedJudge(
        draft.spec, setup, draft.name, path=path, has_own_address=has_own_address, key_column=key_column
    )


def needs_saving(workspace: Workspace, draft: Draft, model: ModelChoice) -> bool:
    """Tell whether the files would give another judge than the app's, or none."""
    lacks_model = bool(model.full_name) and not draft.document.setup.model.name
    return draft.unsaved or lacks_model or not workspace.files.path(draft.name).exists()


def measurement_of(workspace: Workspace, draft: Draft, model: ModelChoice) -> Measurement:
    dataset = draft.dataset
    runs = workspace.jobs.of_spec(draft.id, dataset.id, ["run"], _MOST_RUNS) if dataset else []
    if not dataset or not (runs := [run for run in runs if run.is_full_run]):
        return Measurement(None, "This judge has not been measured. Run it on all its rows, and label some.")
    same = None
    with contextlib.suppress(WorkbenchError):  # a judge that can't run is not one that has run
        plan = plan_of_draft(draft, dataset, model).plan
        same = next((run for run in runs if run.plan.is_same_judge(plan)), None)
    if not same:
        difference = f"run {runs[0].number} had {_what_differs(runs[0], draft, model)}"
        return Measurement(None, f"This is not the judge that was measured: {difference}. Run it again.")
    if not labellings_on(workspace, draft.judge, dataset.id):
        return Measurement(None, f"Run {same.number} is of this judge, but no row has a label to measure it against.")
    if not same.ok:
        return Measurement(None, f"Run {same.number} is of this judge, but no row got a verdict.")
    sentences = [f"Run {same.number} measured this judge, with {model.full_name}, on {dataset.name}."]
    if (added := dataset.count - same.total) > 0:
        sentences.append(f"The dataset has gained {counted(added, 'row')} since.")
    if same.plan.repeats > 1:
        sentences.append(f"That run made {same.plan.repeats} calls a row, and an export makes one.")
    return Measurement(same, " ".join(sentences))


def _what_differs(run: Job, draft: Draft, model: ModelChoice) -> str:
    if run.prompt != prompt_digest(draft.spec):
        return "another prompt"
    return "other settings or columns" if run.plan.settings.model == model.full_name else run.plan.settings.model


def lacking_in_a_clone(workspace: Workspace, draft: Draft) -> str | None:
    if not (dataset := draft.dataset):
        return "The spec has no dataset, so there is nothing to measure it on."
    if is_as_installed(workspace.datasets, dataset):
        return None
    if not dataset.shared_stamp:
        return f"A clone won't have the rows of {quoted(dataset.name)} until you share them on the Rows page."
    if workspace.rows.unshared_count(dataset.id):
        return f"{quoted(dataset.name)} has changes that a clone won't have until you share it again on the Rows page."
    return None
