"""Groups noted rows into failure modes. Once a mode has a judge, its rows are those that are labelled as failing it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..records.dataset import Dataset, StoredRow
from ..records.label import Label, now
from ..rows.keys import cell_digests
from ..workspace import Workspace
from .failure_modes import FAIL, PASS, FailureMode, delete_files_of, failure_modes, require_failure_mode
from .labelling import Labelling
from .notes import NOTES, NotedRow, labelling_without_a_judge, own_label
from .output_labels import OutputLabels
from .questions import only_value, passing_for, questions_on


@dataclass(frozen=True)
class Group:
    """A group is a failure mode with its rows."""

    workspace: Workspace
    dataset: Dataset
    mode: FailureMode
    question: OutputLabels | None  # the output of its judge

    @functools.cached_property
    def labelling(self) -> Labelling:
        if self.question:
            return self.question.labelling()
        return labelling_without_a_judge(self.workspace, self.dataset, self.mode.label_set, [PASS, FAIL])

    @functools.cached_property
    def row_ids(self) -> set[int]:
        labelling, passing = self.labelling, self.question and passing_for(self.question)
        values = {state: labelling.reading(state).value for state in labelling.states}
        failing = [s for s, v in values.items() if v is not None and (not passing.passes(v) if passing else v == FAIL)]
        return set(self.workspace.labels.index.rows_in(labelling.set_id, failing, with_test_rows=True))

    def development_notes(self, noted: Sequence[NotedRow]) -> list[NotedRow]:
        return [row for row in noted if row.row_id in self.row_ids and not row.held_out]

    def add(self, rows: Sequence[StoredRow], by: str) -> None:
        """Label rows as having this failure. A label is of the text that the rater noted, and has their note."""
        with self.workspace.transaction():
            notes_id = self.workspace.labels.indexed(self.dataset, NOTES)
            noted = [(row, own_label(self.workspace, notes_id, row, by)) for row in rows if row.id not in self.row_ids]
            if not self.question:
                labels = [
                    Label(row.key, by, FAIL, own.note, own.saw or cell_digests(row.data, self.dataset.columns), now())
                    for row, own in noted
                ]
                self.workspace.labels.add(self.dataset, self.mode.label_set, labels, ())
                return
            if (failing := only_value(self.question, that_passes=False)) is None:
                raise WorkbenchError(
                    f"{self.question.draft.name} has no one value that fails. Label the row under Read."
                )
            for row, own in noted:
                self.question.settle(row, by, failing)
                self.question.put_note(row, by, self.question.own(row, by).note or own.note)

    def remove(self, row: StoredRow, by: str) -> None:
        """Withdraw the rater's label. The row is then unlabelled, since it may still have this failure."""
        with self.workspace.transaction():
            if row.id not in self.row_ids:
                return
            labels = self.workspace.labels.index.of_rows(self.labelling.set_id, [row.key])[row.key]
            if not (own := own_label(self.workspace, self.labelling.set_id, row, by)).word:
                raise WorkbenchError(f"That label is from {listed(one.by for one in labels if one.word)}, so it stays.")
            self.workspace.labels.add(
                self.dataset, self.mode.label_set, [Label(row.key, by, note=own.note, at=now())], ()
            )

    def delete(self) -> None:
        if self.question:
            raise WorkbenchError(f"The spec {quoted(self.question.draft.name)} uses its labels. Delete that first.")
        delete_files_of(self.workspace, self.dataset, self.mode)


def groups_on(workspace: Workspace, dataset: Dataset) -> list[Group]:
    modes = failure_modes(workspace, dataset)
    questions = {question.label_set: question for question in (questions_on(workspace, dataset) if modes else ())}
    return [Group(workspace, dataset, mode, questions.get(mode.label_set)) for mode in modes]


def group_of(workspace: Workspace, dataset: Dataset, label_set: str) -> Group:
    question = next((one for one in questions_on(workspace, dataset) if one.label_set == label_set), None)
    return Group(workspace, dataset, require_failure_mode(workspace, dataset, label_set), question)
