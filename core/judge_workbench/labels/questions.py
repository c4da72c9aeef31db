"""Asks a dataset's questions together, so that a row is read once. A question is one output of a judge that uses it."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..drafts.draft import drafts_on
from ..jsontext import cut
from ..records.dataset import Dataset, StoredRow
from ..records.label import Label
from ..spec.model import asked_fields, messages_of, source_of, verdict_fields
from ..spec.passing import Passing, passing_of
from ..spec.values import Value, possible_values
from ..template.parsed import TAG_START
from ..workspace import Workspace
from .failure_modes import failure_mode
from .labelling import Labelling
from .notes import FINE, NOTED, NOTES, labels_with_note, notes_labelling, own_label, put_reading, reword_note
from .output_labels import OutputLabels

_LONGEST_QUESTION = 300
_SENTENCE_END = re.compile(r"(?<=[.?!])\s|\n")


class Wording(NamedTuple):
    title: str
    text: str


def questions_on(workspace: Workspace, dataset: Dataset, first: str = "") -> list[OutputLabels]:
    """List the questions. Outputs that share a label set are one question, put as the spec named `first` has it."""
    found: dict[str, OutputLabels] = {}
    for draft in drafts_on(workspace, dataset):
        for field in verdict_fields(draft.spec):
            question = OutputLabels(workspace, draft, dataset, field)
            if question.label_set not in found or draft.name == first != found[question.label_set].draft.name:
                found[question.label_set] = question
    return list(found.values())


def wording_of(question: OutputLabels) -> Wording:
    """Word a question from its failure mode, or else from its output's description, or else from its prompt."""
    spec, field = question.draft.spec, question.field
    if mode := failure_mode(question.workspace, question.dataset, question.label_set):
        text = f"A row fails if it has this: {mode.description}" if mode.description else "A row fails if it has this."
        return Wording(mode.name, _shortened(text))
    title = question.draft.name if len(verdict_fields(spec)) == 1 else f"{question.draft.name}: {field}"
    fields = spec.output_fields[field], asked_fields(spec).get(source_of(spec, field))
    described = (one.get("description", "") for one in fields if one)
    openings = (_SENTENCE_END.split(message["content"].strip(), 1)[0] for message in messages_of(spec)[:1])
    texts = (*described, *(opening for opening in openings if not TAG_START.search(opening)))
    return Wording(title, _shortened(next(filter(None, texts), "")))


def _shortened(text: str) -> str:
    return cut(" ".join(text.split()), _LONGEST_QUESTION)


def passing_for(question: OutputLabels) -> Passing | None:
    return passing_of(question.draft.spec, question.field, question.judge.setup.output(question.field).passing)


def values_of(question: OutputLabels, *, that_pass: bool) -> list[Value]:
    """List the values that are known to pass, or those that are known to fail."""
    output, passing = question.draft.spec.output_fields[question.field], passing_for(question)
    return [value for value in possible_values(output) or [] if passing and passing.passes(value) == that_pass]


@dataclass(frozen=True)
class Questionnaire:
    """A questionnaire holds what is asked about each row: a note, and any number of questions."""

    workspace: Workspace
    dataset: Dataset
    questions: Sequence[OutputLabels]

    @functools.cached_property
    def labellings(self) -> list[Labelling]:
        """Return each question's labels. With no question, a row's label is that it has been read."""
        return [question.labelling() for question in self.questions] or [notes_labelling(self.workspace, self.dataset)]

    def rows_done(self) -> int:
        """Count the rows that have a label for every question."""
        if len(self.labellings) == 1:
            counts = self.labellings[0].status_counts(self.dataset.count)
            return counts["labelled"] if self.questions else self.dataset.count - counts["unlabelled"]
        index = self.workspace.labels.index
        states = {
            one.set_id: [state for state in one.states if one.reading(state).status == "labelled"]
            for one in self.labellings
        }
        return index.count_in_all(states)

    def note(self, row: StoredRow, by: str) -> str:
        """Return the reader's note on a row, or else the first on one of their labels."""
        notes = (question.own(row, by).note for question in self.questions)
        return self._reading(row, by).note or next(filter(None, notes), "")

    def put_note(self, row: StoredRow, by: str, note: str) -> None:
        """Store a row's note. It is also the reason for the only question's label, or for each failing one."""
        with self.workspace.transaction():
            if (old := self.note(row, by)) != (note := note.strip()):
                put_reading(self.workspace, self.dataset, row, by, NOTED if note else None, note)
                if old:
                    reword_note(self.workspace, self.dataset, row, by, old, note)
            for question in self.questions:
                if len(self.questions) == 1 or _fails(question, row, by):
                    _give_reason(question, row, by, note)

    def follow_answer(self, question: OutputLabels, row: StoredRow, by: str) -> None:
        """After a failing label, the row is no longer fine, and a note that explains no other label is its reason."""
        if _fails(question, row, by):
            self._unmark(row, by)
            if (note := self._reading(row, by).note) and not labels_with_note(
                self.workspace, self.dataset, row, by, note
            ):
                _give_reason(question, row, by, note)

    def mark_fine(self, row: StoredRow, by: str) -> None:
        """Mark a row as fine, unless the reader has noted it or failed it."""
        with self.workspace.transaction():
            if not self.note(row, by) and not any(_fails(question, row, by) for question in self.questions):
                put_reading(self.workspace, self.dataset, row, by, FINE)

    def take_back(self, row: StoredRow, by: str) -> None:
        """Withdraw the reader's labels for these questions, and that the row is fine. Notes stay."""
        with self.workspace.transaction():
            for question in self.questions:
                if question.own(row, by).word:
                    question.take_back(row, by)
            self._unmark(row, by)

    def _reading(self, row: StoredRow, by: str) -> Label:
        return own_label(self.workspace, self.workspace.labels.indexed(self.dataset, NOTES), row, by)

    def _unmark(self, row: StoredRow, by: str) -> None:
        if self._reading(row, by).word == FINE:
            put_reading(self.workspace, self.dataset, row, by, None)


def _give_reason(question: OutputLabels, row: StoredRow, by: str, note: str) -> None:
    if note and not question.own(row, by).note:
        question.put_note(row, by, note)


def _fails(question: OutputLabels, row: StoredRow, by: str) -> bool:
    """Tell whether a rater has given a value that is not known to pass."""
    if not (word := question.own(row, by).word) or (value := question.vocabulary().meaning(word)) is None:
        return False
    return not ((passing := passing_for(question)) and passing.passes(value))
