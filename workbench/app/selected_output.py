"""Selects what is labelled and measured: one output of the open spec, on its dataset."""

import contextlib
import functools
from dataclasses import dataclass

from judge_workbench.drafts.draft import Draft
from judge_workbench.errors import WorkbenchError
from judge_workbench.labels.labelling import Labelling, labelled_outputs, stamp_of_labels
from judge_workbench.labels.output_labels import OutputLabels
from judge_workbench.labels.recent_verdicts import RecentVerdicts, recent_verdicts
from judge_workbench.records.dataset import Dataset
from judge_workbench.records.job import Job, Kind
from judge_workbench.spec.model import OutputField, verdict_fields
from judge_workbench.spec.passing import plain_passing, read_passing
from judge_workbench.spec.values import InvalidValue, Value, is_numeric, key_text, possible_values
from workbench.app.controls.form import Binding, ControlOptions
from workbench.app.draft_bindings import draft_binding
from workbench.app.session import Session
from workbench.app.state import StateKey


@dataclass
class SelectedOutput:
    session: Session
    dataset: Dataset
    field: str

    @property
    def output(self) -> OutputField:
        return self.session.draft.spec.output_fields[self.field]

    @property
    def labels(self) -> OutputLabels:
        return OutputLabels(self.session.workspace, self.session.draft, self.dataset, self.field)

    @functools.cached_property
    def labelling(self) -> Labelling:
        return self.labels.labelling()

    @functools.cached_property
    def recent_verdicts(self) -> RecentVerdicts:
        session = self.session
        return recent_verdicts(
            session.workspace, session.draft, self.dataset.id, session.model().full_name, self.labelling
        )

    @property
    def stamp(self) -> object:
        return stamp_of_labels(self.session.workspace, self.labelling), self.dataset.revision

    def latest_job(self, kind: Kind) -> Job | None:
        draft = self.session.draft
        key = str(draft.document.key_at("output_fields", self.field))
        return self.session.workspace.jobs.latest(kind, draft.id, self.dataset.id, key)


def pick_passing(
    session: Session, field: str, *, label_hidden: bool = False, place: str = "", of: Draft | None = None
) -> Value | None:
    """Draw and return the passing value: the setup's, or else the one that the output's own words make plain.

    A second control for one output needs a `place` of its own.
    """
    draft = of or session.draft
    output = draft.spec.output_fields[field]
    stored = draft_binding(draft, str(draft.document.key_at("output_fields", field)), "passing")
    plain = plain_passing(draft.spec, field)
    binding = stored._replace(read=lambda: stored.read() or key_text(plain.stored if plain else None))
    binding = binding._replace(slot=(place, binding.slot)) if place else binding
    options: ControlOptions = {"width": 190, "label_hidden": label_hidden, "placeholder": "Which value passes?"}
    if is_numeric(output):
        options["help"] = 'The least that passes, such as 4. Where low is good, write "at most 2".'
        session.form.text("Passing value", binding, **options)
    else:
        texts = filter(None, (*map(key_text, possible_values(output) or []), binding.read()))
        titles = {text: f"Passes: {text}" if label_hidden else text for text in texts}
        session.form.select("Passing value", binding, titles, **options)
    with contextlib.suppress(InvalidValue):
        return read_passing(binding.read(), output).stored
    return None


def field_binding(session: Session) -> Binding[str | None]:
    """Bind the output in view: the one that the person chose, or else the first that has labels."""
    fields, dataset = verdict_fields(session.draft.spec), session.dataset
    likeliest = (labelled_outputs(session.workspace, session.draft.judge, dataset) if dataset else []) or fields
    return session.state(StateKey("field", next(iter(likeliest), None), outlasts_reload=True), fields)


def selected_output(session: Session, dataset: Dataset | None = None) -> SelectedOutput:
    if not (field := field_binding(session).read()):
        raise WorkbenchError(
            "Only an output with choices, a boolean or a number can be labelled and measured. Add one on the Edit page."
        )
    if not (dataset := dataset or session.dataset) or not dataset.count:
        raise WorkbenchError("There are no rows yet. Add some on the Rows page.")
    return SelectedOutput(session, dataset, field)


def selected_output_if_any(session: Session, dataset: Dataset | None = None) -> SelectedOutput | None:
    """Return the selected output, or None if there is none or a label file is damaged, which is a listed problem."""
    with contextlib.suppress(WorkbenchError):
        selected = selected_output(session, dataset)
        return selected if selected.labelling else None
    return None


def output_picker(session: Session) -> None:
    if len(titles := {name: f"Output: {name}" for name in verdict_fields(session.draft.spec)}) > 1:
        session.form.select("Output", field_binding(session), titles, lets_go=True, label_hidden=True, width=200)
