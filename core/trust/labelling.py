"""Labels as the values of an output field: from a column, through a table of translations, and out again."""

import dataclasses
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, Self

from core.draft.problems import DraftProblem
from core.errors import WorkbenchError
from core.jsontext import counted, listed, quoted
from core.rows.export import free_names, write_table
from core.rows.mapping import value_at
from core.spec.model import CustomJudgeSpec, OutputField, verdict_fields
from core.spec.problem import title_of
from core.spec.values import Value, fitted, is_numeric, key_text
from core.store.datasets import Dataset
from core.store.labels import Label
from core.store.runs import Run
from core.workspace.draft import Draft
from core.workspace.workspace import Workspace

_TRUTH_WORDS = ({"true", "yes", "y", "1", "1.0"}, {"false", "no", "n", "0", "0.0"})


@dataclass(frozen=True)
class Labelling:
    """A set of labels, read against one output."""

    field: str
    labels: dict[int, Label]  # by row id
    translations: Mapping[str, Any]
    label_set: str = ""
    words: Mapping[str, str] = dataclasses.field(default_factory=dict)  # each renamed choice's word in the set
    choice_names: Sequence[Sequence[str]] = ()  # all the names of each choice that release 0.1.0 saw renamed

    def as_in(self, run: Run) -> Self:
        """For the choices as they were called when the run was made."""
        return dataclasses.replace(self, words=run.label_words.get(self.field, {}).get(self.label_set, {}))

    def word_for(self, value: Value) -> Value:
        """What a label of this value is stored as."""
        return self.words.get(value, value) if isinstance(value, str) else value

    def values(self, output: OutputField) -> dict[str, Value | None]:
        """What each distinct label means; None where that is unknown."""
        return {text: self.meaning(text, output) for text in {label_text(one.value) for one in self.labels.values()}}

    def meaning(self, text: str, output: OutputField) -> Value | None:
        choices = {self.words.get(choice, choice): choice for choice in output.get("choices", [])}
        stored: OutputField = {**output, "choices": list(choices)} if choices else output
        said = [value for word, value in self.translations.items() if word.strip().casefold() == text.casefold()]
        for label in (*said, text):
            for name in (label, *(name for names in self.choice_names if label in names for name in names)):
                if (value := _as_value(name, stored)) is not None:
                    return choices.get(value, value) if isinstance(value, str) else value
        return None

    def unknown(self, output: OutputField) -> Counter[str]:
        values = self.values(output)
        return Counter(text for label in self.labels.values() if values[text := label_text(label.value)] is None)


def label_text(value: Any) -> str:
    return key_text(value).strip()


def _as_value(label: Any, output: OutputField) -> Value | None:
    if is_numeric(output):  # the mean of several ratings is a fair label for a whole-number field
        return fitted(label, {**output, "type": "number"})
    if (value := fitted(label, output)) is not None:
        return value
    # 1, TRUE and yes are one thing, but only the person knows whether that is "pass" or "fail".
    synonyms = next((words for words in _TRUTH_WORDS if label_text(label).lower() in words), set())
    candidates = (fitted(word, output) for word in sorted(synonyms & {"true", "false", "yes", "no"}))
    return next((value for value in candidates if value is not None), None)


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


def take_column(workspace: Workspace, spec_name: str, dataset: Dataset, field: str, column: str) -> None:
    draft = Draft(workspace, spec_name)
    output, labelling = draft.spec.output_fields[field], _unread(workspace, draft, dataset, field)

    def stored(given: Any) -> Any:
        value = _as_value(given, output)
        return labelling.words.get(value, given) if isinstance(value, str) else given

    labels = [(label.row_id, stored(label.value), "") for label in column_labels(workspace, dataset, column).values()]
    workspace.labels.put(labelling.label_set, labels, f"column {column}")


def _unread(workspace: Workspace, draft: Draft, dataset: Dataset, field: str) -> Labelling:
    """All that says what the labels mean, without the labels."""
    setup, preference = draft.document.setup, workspace.records.preference
    label_set = setup.label_set(field)
    translations = preference(draft.name, f"translations:{dataset.id}:{label_set}", {})
    former_names = preference(draft.name, f"renamed:{label_set}", [])
    return Labelling(field, {}, translations, label_set, setup.words(field), former_names)


def stored_labelling(workspace: Workspace, spec_name: str, dataset: Dataset, field: str) -> Labelling:
    labelling = _unread(workspace, Draft(workspace, spec_name), dataset, field)
    return dataclasses.replace(labelling, labels=workspace.labels.of(dataset.id, labelling.label_set))


class Unclear(NamedTuple):
    """The words among an output's labels that only the person can match to its values."""

    unknown: Counter[str]
    translated: dict[str, Value | None]


def unclear_labels(workspace: Workspace, draft: Draft, dataset: Dataset, field: str) -> Unclear:
    labelling, output = _unread(workspace, draft, dataset, field), draft.spec.output_fields[field]
    unknown: Counter[str] = Counter()
    for value, count in workspace.labels.counts(dataset.id, labelling.label_set):
        if labelling.meaning(label_text(value), output) is None:
            unknown[label_text(value)] += count
    return Unclear(unknown, {word: labelling.meaning(word, output) for word in labelling.translations})


def label_problems(workspace: Workspace, draft: Draft, dataset: Dataset) -> list[DraftProblem]:
    problems = []
    for field in [] if draft.text_error else verdict_fields(draft.spec):
        if unknown := unclear_labels(workspace, draft, dataset, field).unknown:
            reason = f"It can't be {listed(unknown, 4)}, which leaves {counted(unknown.total(), 'label')} unused."
            problems.append(DraftProblem("warning", title_of(("output_fields", field)), reason))
    return problems


def carried_labels(workspace: Workspace, draft: Draft, dataset: Dataset, field: str) -> dict[str, str]:
    """Each renamed choice that has labels, with the word that they were given under."""
    setup, choices = draft.document.setup, draft.spec.output_fields[field].get("choices", [])
    words = {choice: word for choice, word in setup.words(field).items() if choice in choices}
    counts = workspace.labels.counts(dataset.id, setup.label_set(field)) if words else []
    given = {label_text(value) for value, _ in counts}
    return {choice: word for choice, word in words.items() if word in given}


def translate(workspace: Workspace, draft: Draft, dataset: Dataset, field: str, word: str, value: Value | None) -> None:
    labelling = _unread(workspace, draft, dataset, field)
    table = {other: meant for other, meant in labelling.translations.items() if other != word}
    if value is not None:
        table[word] = labelling.word_for(value)
    workspace.records.prefer(draft.name, f"translations:{dataset.id}:{labelling.label_set}", table)


def write_labels(workspace: Workspace, dataset: Dataset, labelling: Labelling, file: IO[bytes], kind: str) -> None:
    """A label of a renamed choice is written under the choice's name."""
    names = {word: choice for choice, word in labelling.words.items()}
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
