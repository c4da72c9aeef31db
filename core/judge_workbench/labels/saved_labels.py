"""The labels that a command measures against. They come from the files alone, so a clone gets the same figures."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..drafts.setups import label_set_in
from ..errors import WorkbenchError
from ..jsontext import counted, listed, quoted
from ..records.dataset import Dataset
from ..records.job import Plan
from ..records.label import Label, column_rater
from ..records.label_state import columns_read
from ..rows.mapping import require_column
from ..rows.paths import value_at
from ..spec.model import require_verdict_field, verdict_fields
from ..spec.setup import SetupFile
from ..spec.values import Value, label_text, possible_values, range_text
from ..spec.vocabulary import NO_LABEL, LabelWord, Vocabulary
from ..store.labels import BUILT_IN, RaterFile
from ..workspace import Workspace
from .labelling import Labelling


@dataclass(frozen=True)
class SavedLabels:
    workspace: Workspace
    dataset: Dataset
    plan: Plan
    spec_name: str
    setup: SetupFile
    meanings: Mapping[str, str] = field(default_factory=dict)  # for this command only

    def wanted(self, columns: Mapping[str, str], sets: Mapping[str, str]) -> list[Labelling]:
        """For the outputs that are named, or else for each whose set in the setup has labels."""
        if twice := columns.keys() & sets.keys():
            raise WorkbenchError(f"Give {listed(twice)} its labels with --expect or with --labels, not both.")
        if not columns and not sets:
            sets = self._sets_with_labels()
        found = [self._from_column(output, column) for output, column in columns.items()]
        return found + [self._from_set(output, label_set) for output, label_set in sets.items()]

    def _sets_with_labels(self) -> dict[str, str]:
        sets = {output: label_set_in(self.setup, self.spec_name, output) for output in verdict_fields(self.plan.spec)}
        present = self.workspace.labels.sets(self.dataset)
        others = f" It has labels in {listed(present)}." if present else ""
        if labelled := {output: label_set for output, label_set in sets.items() if label_set in present}:
            self._require_own(labelled)
            for output, label_set in sets.items():
                # The app names a set for every output, labelled or not. Any other name is a person's, or their typo.
                if label_set not in present and "/" not in label_set:
                    raise self.setup.file.fault(
                        ("outputs", output, "labels"),
                        f"{self.dataset.name} has no labels in {quoted(label_set)}.{others} Correct the name, or "
                        "choose the outputs to measure with --labels FIELD=SET.",
                    )
            return labelled
        raise WorkbenchError(
            f"{self.dataset.name} has no labels in {listed(sets.values()) or 'any set of this spec'}.{others} Give "
            "--expect FIELD=COLUMN or --labels FIELD=SET, or name the set in the setup."
        )

    def _require_own(self, sets: Mapping[str, str]) -> None:
        """A file that has taken a deleted spec's name has that spec's label sets by default."""
        deleted = self.workspace.drafts.last_deleted(self.spec_name)
        unnamed = sets.keys() - self.setup.of_outputs("labels")
        if deleted and unnamed and self.workspace.files.read(self.spec_name) not in (None, deleted.base):
            raise WorkbenchError(
                f"The labels in {listed(sets[output] for output in unnamed)} may be those of a deleted spec of this "
                "name. If they count for this one, give --labels FIELD=SET, or name the set in the setup."
            )

    def _from_column(self, output: str, wanted: str) -> Labelling:
        """Through the index, in a set that no folder can have."""
        column, index = require_column(wanted, self.dataset.sources), self.workspace.labels.index
        rows = itertools.islice(self.workspace.rows.all(self.dataset.id), self.plan.limit)
        labels = [Label(row.key, column_rater(column), label_text(value_at(row.data, column))) for row in rows]
        set_id = index.column_set_id(self.dataset.id, column, self.plan.limit)
        index.replace(set_id, [RaterFile(column_rater(column), [label for label in labels if label.word], BUILT_IN)])
        index.follow_rows(set_id)
        return self._checked(output, set_id, {}, {}, f"The column {quoted(column)}")

    def _from_set(self, output: str, label_set: str) -> Labelling:
        labels = self.workspace.labels
        if label_set not in (present := labels.sets(self.dataset)):
            raise WorkbenchError(
                f"{self.dataset.name} has no label set {quoted(label_set)}. It has {listed(present) or 'none'}."
            )
        is_its_own = label_set == label_set_in(self.setup, self.spec_name, output)
        words = self.setup.table("outputs", output, "words") if is_its_own else {}
        set_id, said = labels.indexed(self.dataset, label_set), labels.words(self.dataset, label_set)
        return self._checked(output, set_id, said, words, f"The label set {quoted(label_set)}")

    def _checked(
        self, output: str, set_id: int, said: Mapping[str, Value], words: Mapping[str, Value], title: str
    ) -> Labelling:
        """An unknown label stops the command before any call."""
        field = require_verdict_field(self.plan.spec, output)
        given = {label_text(word): value for word, value in self.meanings.items()}
        said = {word: name for word, name in said.items() if word.casefold() not in map(str.casefold, given)}
        said |= {word: NO_LABEL for word, value in given.items() if value == NO_LABEL}
        vocabulary = Vocabulary(field, said, [LabelWord(*meant) for meant in {**words, **given}.items()])
        is_its_dataset = self.workspace.datasets.id_of(self.setup.dataset or "") == self.dataset.id
        passing, examples = (
            self.setup.of_outputs("pass").get(output),
            self.setup.table("examples") if is_its_dataset else {},
        )
        states, reads = self.workspace.labels.index.counts(set_id), columns_read(self.plan.sources.values())
        labelling = Labelling(output, set_id, states, vocabulary, reads, passing=passing, examples=examples)
        if all(map(vocabulary.is_no_label, labelling.words())):
            if lost := labelling.without_a_row:
                raise WorkbenchError(
                    f"{title} has labels for {counted(lost, 'row')}, but no row of {self.dataset.name} has one of "
                    "their keys. Add the rows from the same file, and with the same --key, as when they were labelled."
                )
            raise WorkbenchError(f"{title} holds no labels.")
        if unknown := labelling.unknown():
            values = listed(possible_values(field) or []) or f"a number {range_text(field)}".strip()
            raise WorkbenchError(
                f"{title} holds {listed(unknown)}, but {output} takes {values}. "
                "Say what each means with --label WORD=VALUE."
            )
        return labelling
