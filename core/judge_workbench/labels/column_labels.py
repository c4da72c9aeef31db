"""Makes the labels that were taken from a column follow it, when the rows are updated."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..drafts.draft import drafts_on
from ..errors import WorkbenchError
from ..records.dataset import Dataset, StoredRow
from ..records.label import Label, column_of, is_column
from ..records.label_state import any_read, columns_read
from ..rows.keys import cell_digests, changed_cells
from ..rows.paths import value_at
from ..spec.values import label_text
from ..store.samples import EXPECTED, starter_of
from ..workspace import Workspace
from .labelling import readable_sets
from .output_labels import word_apart


class _TakenColumn(NamedTuple):
    label_set: str
    by: str
    labels: dict[str, Label]  # by row key
    stored_as: dict[str, str]  # the word that each of the column's own has in the labels, in lower case

    @property
    def column(self) -> str:
        return column_of(self.by)

    def word_in(self, row: StoredRow) -> str:
        return label_text(value_at(row.data, self.column))

    def stored(self, word: str) -> str | None:
        """Return what a cell's word is stored as. In a column that was turned round, a new word is unknown."""
        if not word or word.casefold() in self.stored_as:
            return self.stored_as.get(word.casefold())
        is_turned = any(stored.endswith(word_apart("", self.column)) for stored in self.stored_as.values())
        return word_apart(word, self.column) if is_turned else word

    def is_current(self, row: StoredRow) -> bool:
        """Tell whether the row has a label that was taken from the cell as it is now."""
        label = self.labels.get(row.key)
        return bool(
            label and label.word and not any_read(changed_cells(label.saw, row.data), columns_read([self.column]))
        )


@contextlib.contextmanager
def following_columns(workspace: Workspace, dataset: Dataset) -> Iterator[None]:
    """Give each row that the block adds or corrects the label that its cell then has.

    A label whose cell is as it was stays as it is, so it still goes stale when the judged text changes.
    """
    with workspace.transaction():
        taken = list(_taken_columns(workspace, dataset))
        here = {row.key for row in workspace.rows.all(dataset.id)} if taken else set()
        yield
        dataset = workspace.datasets.require(dataset.id)
        if not (following := [one for one in taken if one.column in dataset.sources]):
            return
        reads = {name for draft in drafts_on(workspace, dataset) for name in draft.reads(dataset) or ()}
        for one in following:
            workspace.labels.add(dataset, one.label_set, list(_changes(workspace, dataset, one, here, reads)), reads)


def _taken_columns(workspace: Workspace, dataset: Dataset) -> Iterator[_TakenColumn]:
    for label_set in workspace.labels.sets(dataset):
        try:
            set_id, said = workspace.labels.indexed(dataset, label_set), workspace.labels.words(dataset, label_set)
        except WorkbenchError:  # a faulty file is reported where it is used, and its labels then count as outdated
            continue
        for by in filter(is_column, workspace.labels.index.stamps(set_id)):
            taken = _TakenColumn(label_set, by, workspace.labels.index.of_rater(set_id, by), {})
            if any(label.word for label in taken.labels.values()):
                for row in workspace.rows.all(dataset.id):
                    word = taken.word_in(row)
                    if taken.is_current(row):
                        taken.stored_as[word.casefold()] = taken.labels[row.key].word
                    elif (apart := word_apart(word, taken.column)) in said:
                        taken.stored_as.setdefault(word.casefold(), apart)
                yield taken


def _changes(
    workspace: Workspace, dataset: Dataset, taken: _TakenColumn, were_here: set[str], reads: set[str]
) -> Iterator[Label]:
    judged = [name for name in dataset.columns if name != taken.column and any_read([name], reads or None)]

    def text_of(saw: Mapping[str, str]) -> tuple[str | None, ...]:
        return tuple(map(saw.get, judged))

    removed, new_texts = set(were_here), set()
    for row in workspace.rows.all(dataset.id):
        removed.discard(row.key)
        word, old = taken.word_in(row), taken.labels.get(row.key, Label(row.key, taken.by))
        if row.key not in were_here:
            new_texts.add(text_of(cell_digests(row.data, dataset.columns)))
        if (word or old.word) and not taken.is_current(row):
            yield Label(row.key, taken.by, taken.stored(word), old.note, cell_digests(row.data, dataset.columns))
    # With no key column, a corrected row comes as a new one. Any other row that has gone keeps its label, as missing.
    for key in sorted(removed & taken.labels.keys()):
        if (old := taken.labels[key]).word and text_of(old.saw) in new_texts:
            yield Label(key, taken.by, note=old.note)


def columns_taken(workspace: Workspace, dataset: Dataset) -> list[str]:
    """List the columns and paths that any of the dataset's labels came from."""
    taken = [name for name in dataset.columns if starter_of(dataset.name) and name.startswith(EXPECTED)]
    for set_id in readable_sets(workspace, dataset).values():
        taken += map(column_of, filter(is_column, workspace.labels.index.stamps(set_id)))
    return taken
