"""Gives the labels on some rows as one person is shown them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..jsontext import quoted
from ..records.dataset import StoredRow
from ..records.label import Label
from ..records.label_state import any_read, rater_labels
from ..rows.keys import changed_cells
from ..spec.values import Value
from ..workspace import Workspace
from .labelling import Labelling
from .resolving import ResolvedLabel, resolve_labels


class ShownLabel(NamedTuple):
    by: str
    value: Value | None  # None if it is stale, has been taken back, or has no known meaning
    told: str  # in words; empty if there is only a note
    note: str


class RowLabels(NamedTuple):
    reading: ResolvedLabel
    own: ShownLabel
    others: list[ShownLabel]
    state: str


def labels_on(workspace: Workspace, labelling: Labelling, rows: Sequence[StoredRow], by: str) -> dict[int, RowLabels]:
    """Return the labels on each row as that rater is shown them, by row id."""
    stored = workspace.labels.index.of_rows(labelling.set_id, [row.key for row in rows])
    states = workspace.labels.index.states_of(labelling.set_id, [row.id for row in rows])

    def on(row: StoredRow) -> RowLabels:
        labels = stored[row.key]
        shown = {label.by: _shown(labelling, row, label, labels) for label in labels if label.word or label.note}
        reading = resolve_labels(rater_labels(labels, row.data), labelling.vocabulary, labelling.reads)
        return RowLabels(reading, shown.pop(by, ShownLabel(by, None, "", "")), list(shown.values()), states[row.id])

    return {row.id: on(row) for row in rows}


def _shown(labelling: Labelling, row: StoredRow, label: Label, labels: list[Label]) -> ShownLabel:
    if not label.word:
        return ShownLabel(label.by, None, "", label.note)
    meaning = labelling.vocabulary.meaning
    value, is_stale = meaning(label.word), any_read(changed_cells(label.saw, row.data), labelling.reads)
    told = quoted(label.value if value is None else value) + (", but edited since" if is_stale else "")
    settlers = (other for other in labels if other.settles.get(label.by) == label.mark)
    if overruling := [other.by for other in settlers if other.word and meaning(other.word) != value]:
        told += f", overruled by {', '.join(overruling)}"
    return ShownLabel(label.by, None if is_stale else value, told, label.note)
