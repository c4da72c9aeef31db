"""Labels as the values of an output field: given, taken from a column, matched to its values, and written out."""

import dataclasses
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, Self

from core.draft.keys import choices_of
from core.draft.problems import DraftProblem
from core.errors import WorkbenchError
from core.jsontext import counted, listed, quoted
from core.rows.export import free_names, write_table
from core.rows.mapping import value_at
from core.spec.model import CustomJudgeSpec, OutputField, verdict_fields
from core.spec.problem import title_of
from core.spec.values import Value, as_number, fitted, is_numeric
from core.store.datasets import Dataset
from core.store.label_words import LabelScope, LabelWord
from core.store.labels import TYPED, Label
from core.store.runs import Run
from core.workspace.draft import Draft
from core.workspace.vocabulary import Vocabulary, label_text, stored_vocabulary
from core.workspace.workspace import Workspace


@dataclass(frozen=True)
class Labelling:
    """A set of labels, read against one output."""

    field: str
    labels: dict[int, Label]  # by row id
    vocabulary: Vocabulary
    outputs: Mapping[str, str] = dataclasses.field(default_factory=dict)  # the name of each in the draft, by its key

    def field_in(self, run: Run) -> str | None:
        """What the output was called when the run was made. None if the run has no such output."""
        theirs = {str(path[1]): key for key, path in run.part_keys.items() if path[:-1] == ("output_fields",)}
        # An output that the draft doesn't know, such as another spec's, is taken by its name.
        now_called = {name: self.outputs.get(theirs.get(name, ""), name) for name in run.plan.spec.output_fields}
        found = [name for name, called in now_called.items() if called == self.field]
        return next((name for name in found if theirs.get(name) in self.outputs), next(iter(found), None))

    def output_in(self, run: Run) -> OutputField:
        if (name := self.field_in(run)) is None:
            raise WorkbenchError(f"The run has no output {quoted(self.field)}.")
        return run.plan.spec.output_fields[name]

    def as_in(self, run: Run) -> Self:
        """For the output and its choices as they were called when the run was made."""
        output, name, texts = self.output_in(run), str(self.field_in(run)), self._texts()
        now, choices = self.vocabulary, choices_of(run.plan.spec, run.part_keys, name)
        tied = dataclasses.replace(now.tied(texts), output=output, choices=choices)
        untied = dataclasses.replace(tied, words=[one for one in now.words if not one.choice])  # for another spec's run
        living = dict(self.names(run))

        def meaning(text: str) -> Value | None:
            if (value := tied.meaning(text)) is None:
                value = untied.meaning(text)
            is_another_choice = isinstance(value, str) and value in living and living[value] != now.meaning(text)
            return None if is_another_choice else value

        vocabulary = Vocabulary(output, [LabelWord(text, meaning(text)) for text in texts], choices)
        return dataclasses.replace(self, field=name, vocabulary=vocabulary)

    def as_now(self, run: Run, verdict: Value) -> Value:
        """A run's verdict, under the name that its choice has now."""
        return next((now for then, now in self.names(run) if then == verdict), verdict)

    def as_then(self, run: Run, value: Value) -> Value | None:
        """One of the output's values, as the run would have given it. None if it could not have."""
        output, value = self.output_in(run), next((then for then, now in self.names(run) if now == value), value)
        return as_number(value) if is_numeric(output) else fitted(value, output)

    def names(self, run: Run) -> list[tuple[str, str]]:
        """Each choice's name in the run, and now."""
        then = choices_of(run.plan.spec, run.part_keys, self.field_in(run) or "")
        return [(then[key], now) for key, now in self.vocabulary.choices.items() if key in then]

    def meaning(self, label: Label) -> Value | None:
        return self.vocabulary.meaning(label_text(label.value))

    def values(self) -> dict[str, Value | None]:
        """What each distinct label means; None where that is unknown."""
        return {text: self.vocabulary.meaning(text) for text in self._texts()}

    def unknown(self) -> Counter[str]:
        values = self.values()
        return Counter(text for label in self.labels.values() if values[text := label_text(label.value)] is None)

    def _texts(self) -> set[str]:
        return {label_text(label.value) for label in self.labels.values()}


def require_verdict_field(spec: CustomJudgeSpec, name: str) -> OutputField:
    if name not in verdict_fields(spec):
        countable = listed(verdict_fields(spec)) or "none"
        raise WorkbenchError(
            f"{quoted(name)} is not an output with choices, a boolean or a number. Those are: {countable}."
        )
    return spec.output_fields[name]


def column_labels(workspace: Workspace, dataset: Dataset, column: str, limit: int | None = None) -> dict[int, Label]:
    labels = {}
    for row in workspace.datasets.rows(dataset.id):
        if limit and row.position > limit:
            break
        if label_text(value := value_at(row.data, column)):
            labels[row.id] = Label(
                row.id, row.position, value, "", f"column {column}", row.content_id, False, row.held_out
            )
    return labels


def _scope(draft: Draft, dataset: Dataset, field: str) -> LabelScope:
    return LabelScope(draft.id, dataset.id, draft.document.setup.label_set(field))


def _vocabulary(workspace: Workspace, draft: Draft, dataset: Dataset, field: str) -> Vocabulary:
    return stored_vocabulary(workspace, _scope(draft, dataset, field), draft.document, field)


def stored_labelling(workspace: Workspace, spec_name: str, dataset: Dataset, field: str) -> Labelling:
    draft = Draft(workspace, spec_name)
    outputs = {key: draft.document.name_of(key) for key in draft.document.keys_in("output_fields")}
    labels = workspace.labels.of(dataset.id, draft.document.setup.label_set(field))
    return Labelling(field, labels, _vocabulary(workspace, draft, dataset, field), outputs)


def give(
    workspace: Workspace,
    draft: Draft,
    dataset: Dataset,
    field: str,
    labels: Sequence[tuple[int, Any, str]],
    source: str = TYPED,
) -> None:
    """Each is a row id, a value and a note. A value that the output has now means that, whatever it once meant."""
    scope, vocabulary = _scope(draft, dataset, field), _vocabulary(workspace, draft, dataset, field)
    words = {}
    for text in {label_text(given) for _, given, _ in labels}:
        if (value := fitted(text, vocabulary.output)) is not None and vocabulary.meaning(text) != value:
            words[text] = vocabulary.word_for(value)
            vocabulary = vocabulary.saying(words[text], value)
    with workspace.transaction():
        workspace.label_words.put(scope, vocabulary.words)
        stored = [(row_id, words.get(label_text(given), given), note) for row_id, given, note in labels]
        workspace.labels.put(scope.label_set, stored, source)


def take_column(workspace: Workspace, spec_name: str, dataset: Dataset, field: str, column: str) -> None:
    labels = [(label.row_id, label.value, "") for label in column_labels(workspace, dataset, column).values()]
    give(workspace, Draft(workspace, spec_name), dataset, field, labels, f"column {column}")


def translate(workspace: Workspace, draft: Draft, dataset: Dataset, field: str, word: str, value: Value | None) -> None:
    vocabulary = _vocabulary(workspace, draft, dataset, field).saying(word, value)
    workspace.label_words.put(_scope(draft, dataset, field), vocabulary.words)


class Unclear(NamedTuple):
    """The words among an output's labels that don't say by themselves which of its values they are."""

    unknown: Counter[str]
    translated: dict[str, Value]  # by the person, or by a rename


def unclear_labels(workspace: Workspace, draft: Draft, dataset: Dataset, field: str) -> Unclear:
    vocabulary, unclear = _vocabulary(workspace, draft, dataset, field), Unclear(Counter(), {})
    for value, count in workspace.labels.counts(dataset.id, draft.document.setup.label_set(field)):
        if (meaning := vocabulary.meaning(text := label_text(value))) is None:
            unclear.unknown[text] += count
        elif meaning != vocabulary.spelled(text):
            unclear.translated[text] = meaning
    return unclear


def label_problems(workspace: Workspace, draft: Draft, dataset: Dataset) -> list[DraftProblem]:
    problems = []
    for field in [] if draft.text_error else verdict_fields(draft.spec):
        if unknown := unclear_labels(workspace, draft, dataset, field).unknown:
            reason = f"None of its values matches {counted(unknown.total(), 'label')}, given as {listed(unknown, 4)}."
            problems.append(DraftProblem("warning", title_of(("output_fields", field)), reason))
    return problems


def write_labels(workspace: Workspace, dataset: Dataset, labelling: Labelling, file: IO[bytes], kind: str) -> None:
    """A label that has been matched to a value, or whose choice has been renamed, is written as what it means."""
    spelled = labelling.vocabulary.spelled
    names = {text: value for text, value in labelling.values().items() if value not in (None, spelled(text))}
    ours = free_names([labelling.field, "label_note", "label_source", "label_stale", "split"], dataset.columns)
    lines = (
        [
            *map(row.data.get, dataset.columns),
            names.get(label_text(label.value), label.value),
            label.note,
            label.source,
            bool(label.stale),
            "test" if row.held_out else "development",
        ]
        for row in workspace.datasets.rows(dataset.id)
        if (label := labelling.labels.get(row.id))
    )
    write_table([*dataset.columns, *ours], lines, file, kind)
