"""Keeps what a reader says of a whole row, a note or that it is fine, as labels in a set that needs no judge."""

from dataclasses import replace
from typing import NamedTuple

from ..records.dataset import Dataset, StoredRow
from ..records.label import Label, checked_note, now
from ..rows.keys import cell_digests
from ..spec.judge import Judge
from ..spec.model import CustomJudgeSpec, OutputField
from ..workspace import Workspace
from .labelling import Labelling, labelling_of, readable_sets

NOTES = "notes"  # the label set
FINE, NOTED = "fine", "noted"


class NotedRow(NamedTuple):
    row_id: int
    position: int
    held_out: bool
    notes: list[str]

    @property
    def text(self) -> str:
        return " / ".join(self.notes)

    @property
    def wording(self) -> list[str]:
        """Return the note's words, whatever their case and spacing, and with no closing full stop."""
        return self.text.casefold().rstrip(". ").split()


def labelling_without_a_judge(workspace: Workspace, dataset: Dataset, label_set: str, choices: list[str]) -> Labelling:
    """Read a set as labels with these choices. Since nothing says which cells matter, none of them goes stale."""
    spec = CustomJudgeSpec(prompt_template=[], output_fields={"label": OutputField(type="string", choices=choices)})
    judge = Judge(spec).changed({"outputs": {"label": {"labels": label_set}}})
    return replace(labelling_of(workspace, judge, dataset, "label"), reads=())


def notes_labelling(workspace: Workspace, dataset: Dataset) -> Labelling:
    return labelling_without_a_judge(workspace, dataset, NOTES, [FINE, NOTED])


def noted_rows(workspace: Workspace, dataset: Dataset) -> list[NotedRow]:
    """Return the rows that have a note, in order. The note on a judge's label counts too."""
    found: dict[int, NotedRow] = {}
    for set_id in readable_sets(workspace, dataset).values():
        for row_id, position, held_out, text in workspace.labels.index.notes(set_id):
            notes = found.setdefault(row_id, NotedRow(row_id, position, held_out, [])).notes
            notes += [] if text in notes else [text]
    return sorted(found.values(), key=lambda row: row.position)


def own_label(workspace: Workspace, set_id: int, row: StoredRow, by: str) -> Label:
    labels = workspace.labels.index.of_rows(set_id, [row.key])[row.key]
    return next((label for label in labels if label.by == by), Label(row.key, by))


def put_reading(
    workspace: Workspace, dataset: Dataset, row: StoredRow, by: str, word: str | None, note: str = ""
) -> None:
    """Record that a reader has found the row fine or noted it, or with no word, take that back."""
    with workspace.transaction():
        own = own_label(workspace, workspace.labels.indexed(dataset, NOTES), row, by)
        saw = cell_digests(row.data, dataset.columns) if word else {}
        if (own.word, own.note, own.saw) != (word or "", note, saw):
            workspace.labels.add(dataset, NOTES, [Label(row.key, by, word, checked_note(note), saw, now())], ())


def labels_with_note(workspace: Workspace, dataset: Dataset, row: StoredRow, by: str, note: str) -> dict[str, Label]:
    """Return a rater's labels on the row that have this note as their reason, by label set."""
    sets = {name: set_id for name, set_id in readable_sets(workspace, dataset).items() if name != NOTES}
    return {name: own for name, set_id in sets.items() if (own := own_label(workspace, set_id, row, by)).note == note}


def reword_note(workspace: Workspace, dataset: Dataset, row: StoredRow, by: str, old: str, new: str) -> None:
    for label_set, own in labels_with_note(workspace, dataset, row, by, old).items():
        workspace.labels.add(dataset, label_set, [replace(own, note=new)], ())


def fine_marks(workspace: Workspace, dataset: Dataset) -> list[Label]:
    """Return each reader's mark on the rows that they found fine, and that nobody has a note on."""
    index, set_id = workspace.labels.index, workspace.labels.indexed(dataset, NOTES)
    labels = [label for by in index.stamps(set_id) for label in index.of_rater(set_id, by).values()]
    noted = set(workspace.rows.keys_of([row.row_id for row in noted_rows(workspace, dataset)]).values())
    noted.update(label.key for label in labels if label.word.casefold() not in ("", FINE))
    return [label for label in labels if label.word and label.key not in noted]
