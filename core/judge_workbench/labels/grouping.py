"""Groups noted rows into failure modes. Once a mode has a judge, its rows are those that are labelled as failing it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..records.dataset import Dataset, StoredRow
from ..records.label import Label, now
from ..records.label_state import RaterLabel, labels_in_state
from ..rows.keys import cell_digests
from ..spec.passing import passing_of
from ..workspace import Workspace
from .failure_modes import (
    FAIL,
    PASS,
    FailureMode,
    delete_files_of,
    failure_modes,
    require_failure_mode,
    unlabelled_among,
)
from .labelling import Labelling
from .notes import NOTES, NotedRow, labelling_without_a_judge, own_label
from .output_labels import OutputLabels
from .questions import questions_on, values_of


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
        return failing_rows(self.workspace, self.labelling)

    def development_notes(self, noted: Sequence[NotedRow]) -> list[NotedRow]:
        return [row for row in noted if row.row_id in self.row_ids and not row.held_out]

    def alike_outside(self, row: NotedRow, noted: Sequence[NotedRow]) -> list[int]:
        """Return the ids of the rows that the group lacks, though their note has the words of one that is in it."""
        if row.row_id not in self.row_ids:
            return []
        wording = row.wording
        return [one.row_id for one in noted if one.row_id not in self.row_ids and one.wording == wording]

    def add(self, rows: Sequence[StoredRow], by: str) -> None:
        """Label rows as having this failure. A label is of the text that the rater noted, and has their note."""
        workspace, dataset, question = self.workspace, self.dataset, self.question
        if len(failing := values_of(question, that_pass=False) if question else [FAIL]) != 1:
            raise WorkbenchError("Its judge has no single value that fails. Label the row under Read.")
        with workspace.transaction():
            notes_id, word, labels = (
                workspace.labels.indexed(dataset, NOTES),
                self.labelling.vocabulary.word_for(failing[0]),
                [],
            )
            for row in [row for row in rows if row.id not in self.row_ids]:
                noted, own = (own_label(workspace, set_id, row, by) for set_id in (notes_id, self.labelling.set_id))
                saw = noted.saw or cell_digests(row.data, dataset.columns)
                labels.append(Label(row.key, by, word, own.note or noted.note, saw, now()).with_draw(own.draw))
            workspace.labels.add(dataset, self.mode.label_set, labels, self.labelling.reads)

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


def failing_rows(workspace: Workspace, labelling: Labelling) -> set[int]:
    """Return the rows that someone has failed, even if another rater disagrees or the row has changed since."""
    passing = passing_of(labelling.judge.spec, labelling.field, labelling.passing)

    def fails(given: RaterLabel) -> bool:
        value = None if given.overruled else labelling.vocabulary.meaning(given.word)
        return value is not None and (not passing.passes(value) if passing else value == FAIL)

    states = [state for state in labelling.states if any(map(fails, labels_in_state(state)))]
    return set(workspace.labels.index.rows_in(labelling.set_id, states, with_test_rows=True))


def groups_on(workspace: Workspace, dataset: Dataset) -> list[Group]:
    modes = failure_modes(workspace, dataset)
    questions = {question.label_set: question for question in (questions_on(workspace, dataset) if modes else ())}
    return [Group(workspace, dataset, mode, questions.get(mode.label_set)) for mode in modes]


def group_of(workspace: Workspace, dataset: Dataset, label_set: str) -> Group:
    question = next((one for one in questions_on(workspace, dataset) if one.label_set == label_set), None)
    return Group(workspace, dataset, require_failure_mode(workspace, dataset, label_set), question)


def awaiting_a_label(groups: Sequence[Group], noted: list[NotedRow]) -> set[int]:
    """Return the ids of the noted rows that lack a label for any of these groups' judges."""
    judged = [group for group in groups if group.question]
    return {row.row_id for group in judged for row in unlabelled_among(group.workspace, noted, group.labelling)}
