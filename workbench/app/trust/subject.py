"""What every tab of the Trust page is about: one output of the open spec, on its dataset."""

import functools
from dataclasses import dataclass

from core.spec.model import OutputField
from core.spec.values import Value, as_number, is_numeric, key_text, possible_values
from core.store.datasets import Dataset
from core.store.runs import Run
from core.trust.labelling import Labelling, give, stored_labelling
from core.trust.pass_rate import likely_passing
from workbench.app.visit import Visit


@dataclass
class Subject:
    visit: Visit
    dataset: Dataset
    field: str

    @staticmethod
    def likeliest_field(visit: Visit, fields: list[str]) -> str | None:
        """The first that has labels."""
        sets = visit.workspace.labels.sets(visit.dataset.id) if visit.dataset else []
        return next((name for name in fields if visit.draft.document.setup.label_set(name) in sets), None)

    @property
    def output(self) -> OutputField:
        return self.visit.draft.spec.output_fields[self.field]

    @property
    def label_set(self) -> str:
        return self.visit.draft.document.setup.label_set(self.field)

    @functools.cached_property
    def labelling(self) -> Labelling:
        return stored_labelling(self.visit.workspace, self.visit.spec_name, self.dataset, self.field)

    @functools.cached_property
    def runs(self) -> list[Run]:
        """Those on this dataset that gave this output, newest first, whichever spec they came from."""
        runs = self.visit.workspace.runs.recent(self.dataset.id)
        return [run for run in runs if run.done and self.labelling.field_in(run)]

    @property
    def run(self) -> Run | None:
        """The one that the person chose, or this spec's newest."""
        chosen = self.visit.remembered("trusted run").read()
        own = (run for run in self.runs if run.spec_name == self.visit.spec_name)
        return next((run for run in self.runs if run.id == chosen), None) or next(own, None)

    def give(self, row_id: int, value: Value, note: str) -> None:
        give(self.visit.workspace, self.visit.draft, self.dataset, self.field, [(row_id, value, note)])

    def pick_passing(self) -> Value | None:
        visit, output, slot = self.visit, self.output, ("passing", self.field)
        label = "Passes at" if is_numeric(output) else "Passing value"
        if values := possible_values(output):
            link = visit.remembered(slot, likely_passing(output), values)
            chosen: Value | None = visit.form.select(label, link, {v: key_text(v) for v in values}, width=170)
            return chosen
        return as_number(visit.form.text(label, visit.remembered(slot, key_text(likely_passing(output))), width=170))
