"""Gives, settles and takes the labels of one of a draft's outputs on one dataset, and says what their words mean."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..drafts.draft import Draft
from ..drafts.problems import DraftProblem
from ..errors import WorkbenchError
from ..jsontext import counted, listed
from ..records.dataset import Dataset, StoredRow
from ..records.label import Label, checked_note, column_rater, is_column, is_person, now
from ..records.label_state import NO_SUCH_ROW, any_read, rater_labels
from ..rows.keys import cell_digests, changed_cells
from ..rows.paths import value_at
from ..spec.judge import Judge
from ..spec.model import verdict_fields
from ..spec.problem import title_of
from ..spec.values import Value, label_text
from ..spec.vocabulary import NO_LABEL, Vocabulary
from ..stats.draws import Drawn
from ..store.labels import BUILT_IN
from ..workspace import Workspace
from .labelling import Labelling, about_outdated_columns, labelling_of
from .resolving import ResolvedLabel, resolve_labels

LABEL_FILES = "The labels"  # the title of a problem in one
Matching = Mapping[str, Value | None]  # each word's value; NO_LABEL, or None where that has not been said


class UnclearWords(NamedTuple):
    """Unclear words are those among an output's labels that are not simply the names of its values."""

    unknown: Counter[str]
    translated: dict[str, Value]  # by the person, by a rename, or as 1 is for yes


class Relabelled(NamedTuple):
    before: Label
    after: Label


@dataclass(frozen=True)
class OutputLabels:
    workspace: Workspace
    draft: Draft
    dataset: Dataset
    field: str

    @property
    def label_set(self) -> str:
        return self.draft.document.label_set(self.field)

    @property
    def judge(self) -> Judge:
        return self.draft.judge_on(self.dataset.id)

    def vocabulary(self) -> Vocabulary:
        return self.judge.vocabulary(self.field, self.workspace.labels.words(self.dataset, self.label_set))

    def labelling(self) -> Labelling:
        return labelling_of(self.workspace, self.judge, self.dataset, self.field)

    def on_row(self, row: StoredRow) -> list[Label]:
        return self.workspace.labels.index.of_rows(self._set_id(), [row.key])[row.key]

    def reading(self, row: StoredRow) -> ResolvedLabel:
        labelling = self.labelling()
        return resolve_labels(rater_labels(self.on_row(row), row.data), labelling.vocabulary, labelling.reads)

    def note(self, row: StoredRow) -> str:
        """Join the notes of the labels that count for the row."""
        raters = {given.by for given in self.reading(row).counted}
        return " ".join(label.note for label in self.on_row(row) if label.by in raters and label.note)

    def own(self, row: StoredRow, by: str) -> Label:
        return _own(self.on_row(row), row, by)

    def give(self, row: StoredRow, by: str, value: Value, draw: Drawn | None = None) -> None:
        """Give a label. It overrules columns' labels, which are on show, and those that the rater has settled."""
        with self.workspace.transaction():
            labels = self.on_row(row)
            own, label = _own(labels, row, by), self._new_label(row, by, value)
            shown = {other.by: other.mark for other in labels if is_column(other.by) and other.word}
            if own.word != label.word or own.saw != label.saw or not shown.items() <= own.settles.items():
                settled = {} if self._is_stale(own, row) else {n: m for n, m in own.settles.items() if not is_column(n)}
                before = own.before if settled else label.value
                label = label.with_draw(own.draw or draw)
                self._add(replace(label, note=own.note, settles=settled | shown, before=before))

    def settle(self, row: StoredRow, by: str, value: Value, draw: Drawn | None = None) -> Relabelled:
        """Give a label that overrules all the row's others. A note that argued for another value is left behind."""
        with self.workspace.transaction():
            labels = self.on_row(row)
            own, label = _own(labels, row, by), self._new_label(row, by, value)
            others = {other.by: other.mark for other in labels if other.by != by and other.word}
            before = None if self._is_stale(own, row) else own.before if own.settles else own.value
            note = own.note if not own.word or self.vocabulary().meaning(own.word) == value else ""
            label = label.with_draw(own.draw or draw)
            (after,) = self._add(replace(label, note=note, settles=others, before=before))
        return Relabelled(own, after)

    def undo(self, row: StoredRow, relabelled: Relabelled) -> None:
        with self.workspace.transaction():
            if self.own(row, relabelled.after.by).mark != relabelled.after.mark:
                raise WorkbenchError("That label has been changed again since, so it stays as it is.")
            before = relabelled.before
            self._add(replace(before, at=now(), restores=before.mark if before.word else ""))

    def put_note(self, row: StoredRow, by: str, note: str) -> None:
        with self.workspace.transaction():
            if (own := self.own(row, by)).note != note:
                self._add(replace(own, note=checked_note(note)))

    def take_back(self, row: StoredRow, by: str) -> None:
        with self.workspace.transaction():
            self._add(Label(row.key, by, note=self.own(row, by).note, at=now()))

    def withdraw_missing(self) -> None:
        """Withdraw every rater's labels of the rows that the dataset doesn't have. The files keep the earlier lines."""
        with self.workspace.transaction():
            index, set_id = self.workspace.labels.index, self._set_id()
            missing = {key for key, state in index.states(set_id).items() if state == NO_SUCH_ROW}
            for by, stamp in index.stamps(set_id).items():
                given, at = index.of_rater(set_id, by), now() if is_person(by) else ""
                gone = [Label(key, by, note=one.note, at=at) for key, one in given.items() if key in missing]
                # A starter's labels have no file yet, and the file that this begins must hold the others too.
                kept = [one for key, one in given.items() if key not in missing] if stamp == BUILT_IN else []
                if gone:
                    self._add(*kept, *gone)

    def column_words(self, column: str) -> Counter[str]:
        return Counter(word for _, word in self._cells(column))

    def likely_matching(self, column: str, words: Counter[str]) -> dict[str, Value | None]:
        """Match a column's words as before. Otherwise a value's own name means that value, whatever it once meant."""
        vocabulary = self.vocabulary()

        def match(word: str) -> Value | None:
            if (apart := word_apart(word, column)) in vocabulary.said:
                word = apart
            elif vocabulary.name_for(word) == word and (value := vocabulary.named(word)) is not None:
                return value
            return NO_LABEL if vocabulary.is_no_label(word) else vocabulary.meaning(word)

        return {word: match(word) for word in words}

    def other_columns(self, column: str) -> list[str]:
        return [by for by in sorted(self.labelling().raters()) if is_column(by) and by != column_rater(column)]

    def take_column(self, column: str, matching: Matching | None = None, *, replaces: bool = False) -> None:
        """Take a column as a rater of its own, or in place of other columns. People's labels and all notes stay."""
        workspace, dataset, by = self.workspace, self.dataset, column_rater(column)
        with workspace.transaction():
            self.draft.refresh()
            matching = self.likely_matching(column, self.column_words(column)) if matching is None else matching
            leaving = [by, *(self.other_columns(column) if replaces else ())]
            earlier = {rater: workspace.labels.index.of_rater(self._set_id(), rater) for rater in leaving}
            words = self._words_for(column, matching, leaving)
            here = {record.key for record in workspace.rows.records(dataset.id) if not record.deleted}
            labels = {key: Label(key, by, note=label.note) for key, label in earlier[by].items() if key in here}
            for row, word in self._cells(column):
                if stored := words.get(word, word):
                    notes = (found.note for given in earlier.values() if (found := given.get(row.key)))
                    saw = cell_digests(row.data, dataset.columns)
                    labels[row.key] = Label(row.key, by, stored, next(filter(None, notes), ""), saw)
            self._add(*(label for key, label in labels.items() if label != earlier[by].get(key)))
            for rater in leaving[1:]:
                self._add(*(Label(key, rater, note=label.note) for key, label in earlier[rater].items() if label.word))

    def _words_for(self, column: str, matching: Matching, leaving: list[str]) -> dict[str, str]:
        """Settle the word that each of a column's is stored as. One that means something else here is set apart."""
        before = vocabulary = self.vocabulary()
        in_use, words = self.labelling().words(without=leaving), {}
        for word, value in matching.items():
            if value is None:
                continue
            is_as_it_is = vocabulary.is_no_label(word) if value == NO_LABEL else vocabulary.meaning(word) == value
            if value != NO_LABEL and vocabulary.named(word) == value:
                words[word] = vocabulary.word_for(value)
            elif value == NO_LABEL and Vocabulary(vocabulary.output).is_no_label(word) and is_as_it_is:
                words[word] = ""
            else:
                is_taken = not is_as_it_is and (word in in_use or vocabulary.named(word) is not None)
                words[word] = word_apart(word, column) if is_taken else word
                vocabulary = self._saying(vocabulary, words[word], value)
            if words[word] != (apart := word_apart(word, column)) and apart in vocabulary.said:
                vocabulary = vocabulary.saying(apart, None)
        self._put(before, vocabulary)
        return words

    def translate(self, word: str, value: Value | None) -> None:
        """Say what a word means. None unsets its meaning, and NO_LABEL says that it is no label."""
        with self.workspace.transaction():
            self.draft.refresh()
            self._put(before := self.vocabulary(), self._saying(before, word, value))

    def _put(self, before: Vocabulary, after: Vocabulary) -> None:
        self.workspace.labels.put_words(self.dataset, self.label_set, after.said)
        if after.words != before.words:
            self.draft.put_words(self.field, after.words)

    def _saying(self, vocabulary: Vocabulary, word: str, value: Value | None) -> Vocabulary:
        document = self.draft.document
        noted = document.word_keys.get(str(document.key_at("output_fields", self.field)), {})
        return vocabulary.saying(word, value, was_a_choice=word in noted.get(self.label_set, {}))

    def _set_id(self) -> int:
        return self.workspace.labels.indexed(self.dataset, self.label_set)

    def _cells(self, column: str) -> Iterator[tuple[StoredRow, str]]:
        rows = self.workspace.rows.all(self.dataset.id)
        return ((row, word) for row in rows if (word := label_text(value_at(row.data, column))))

    def _new_label(self, row: StoredRow, by: str, value: Value) -> Label:
        """Make a label. A value that the output has now means that value, whatever its name once meant."""
        vocabulary = self.vocabulary()
        if (named := vocabulary.named(value)) is None or not is_person(by):
            raise WorkbenchError(
                "That is no longer one of the output's values." if named is None else "Give your name."
            )
        word = vocabulary.word_for(named)
        given = named if word == label_text(named) else word
        return Label(row.key, by, given, saw=cell_digests(row.data, self.dataset.columns), at=now())

    def _is_stale(self, label: Label, row: StoredRow) -> bool:
        return any_read(changed_cells(label.saw, row.data), self.draft.reads(self.dataset))

    def _add(self, *labels: Label) -> list[Label]:
        return self.workspace.labels.add(self.dataset, self.label_set, labels, self.draft.reads(self.dataset))


def unclear_words(labelling: Labelling) -> UnclearWords:
    unclear = UnclearWords(Counter(), {})
    for word, count in labelling.words().items():
        if labelling.vocabulary.is_no_label(word):
            unclear.translated[word] = NO_LABEL
        elif (meaning := labelling.vocabulary.meaning(word)) is None:
            unclear.unknown[word] = count
        elif meaning != labelling.vocabulary.named(word):
            unclear.translated[word] = meaning
    return unclear


def _own(labels: Sequence[Label], row: StoredRow, by: str) -> Label:
    return next((label for label in labels if label.by == by), Label(row.key, by))


def word_apart(word: str, column: str) -> str:
    return f"{word} in {column}"


def label_problems(workspace: Workspace, draft: Draft, dataset: Dataset) -> list[DraftProblem]:
    problems, sets = [], workspace.labels.sets(dataset)
    for field in [] if draft.text_error else verdict_fields(draft.spec):
        labels = OutputLabels(workspace, draft, dataset, field)
        if labels.label_set not in sets:
            continue
        try:
            labelling = labels.labelling()
            unknown, outdated = unclear_words(labelling).unknown, labelling.outdated_columns()
        except WorkbenchError as error:
            problems.append(DraftProblem("warning", LABEL_FILES, str(error)))
            continue
        if outdated:
            reason = f"{about_outdated_columns(outdated)} Take them again on the Label page."
            problems.append(DraftProblem("warning", LABEL_FILES, reason))
        if unknown:
            reason = f"None of its values matches {counted(unknown.total(), 'label')}, given as {listed(unknown, 4)}."
            problems.append(DraftProblem("warning", title_of(("output_fields", field)), reason))
    return problems
