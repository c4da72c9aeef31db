"""A card for a run in the app, by the labels and gates as the draft has them."""

from ...drafts.draft import Draft
from ...errors import WorkbenchError
from ...labels.labelling import Labelling
from ...labels.output_labels import OutputLabels
from ...records.job import Job
from ...spec.model import verdict_fields
from ...spec.setup import Side
from ...workspace import Workspace
from ..output_report import evaluate
from .page import judge_card


def labellings_for_card(workspace: Workspace, draft: Draft, run: Job) -> list[Labelling]:
    """Of the outputs that have labels, and that the run has too."""
    dataset = workspace.datasets.require(run.dataset_id)
    labellings = (OutputLabels(workspace, draft, dataset, field).labelling() for field in verdict_fields(draft.spec))
    return [labelling for labelling in labellings if labelling.states and labelling.field_in(run)]


def card_of_run(workspace: Workspace, draft: Draft, run: Job, on: Side | None = None) -> str:
    """`on` chooses the rows of the figures. The gates keep their own, as on the Results page."""
    if not (labellings := labellings_for_card(workspace, draft, run)):
        raise WorkbenchError("A card needs labels. Label some rows first.")
    reports = [evaluate(workspace, run, labelling, on) for labelling in labellings]
    return judge_card(workspace, reports, draft.document.setup.gates)
