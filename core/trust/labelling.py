"""Labels as the values of an output field: from a column, through a table of translations, and out again."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

from core.errors import WorkbenchError
from core.jsontext import listed, quoted
from core.rows.export import free_names, write_table
from core.rows.mapping import value_at
from core.spec.model import CustomJudgeSpec, OutputField, verdict_fields
from core.spec.values import Value, fitted, is_numeric, key_text
from core.store.datasets import Dataset
from core.store.labels import Label
from core.workspace.workspace import Workspace

_TRUTH_WORDS = ({"true", "yes", "y", "1", "1.0"}, {"false", "no", "n", "0", "0.0"})


@dataclass(frozen=True)
class Labelling:
    """A set of labels, read against one output."""

    field: str
    labels: dict[int, Label]  # by row id
    translations: Mapping[str, Any]
    choice_names: Sequence[Sequence[str]] = ()  # each renamed choice's names, so that old runs and new both fit

    def values(self, output: OutputField) -> dict[str, Value | None]:
        """What each distinct label means; None where that is unknown."""
        texts = {label_text(label.value) for label in self.labels.values()}
        translations = {word.strip().casefold(): value for word, value in self.translations.items()}
        return {text: self._under_any_name(translations.get(text.casefold(), text), output) for text in texts}

    def _under_any_name(self, label: Any, output: OutputField) -> Value | None:
        others = [name for names in self.choice_names if label in names for name in names]
        return next((value for name in (label, *others) if (value := _as_value(name, output)) is not None), None)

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


def take_column(workspace: Workspace, dataset: Dataset, column: str, label_set: str) -> None:
    labels: Iterable[Label] = column_labels(workspace, dataset, column).values()
    workspace.labels.put(label_set, [(label.row_id, label.value, "") for label in labels], f"column {column}")


def stored_labelling(workspace: Workspace, spec_name: str, dataset: Dataset, field: str) -> Labelling:
    label_set = workspace.label_set_for(spec_name, field)
    labels, translations = (
        workspace.labels.of(dataset.id, label_set),
        translations_for(workspace, spec_name, dataset, field),
    )
    return Labelling(field, labels, translations, workspace.choice_names(spec_name, label_set))


def _translations_key(workspace: Workspace, spec_name: str, dataset: Dataset, field: str) -> str:
    return f"translations:{dataset.id}:{workspace.label_set_for(spec_name, field)}"


def translations_for(workspace: Workspace, spec_name: str, dataset: Dataset, field: str) -> dict[str, Any]:
    return dict(workspace.records.preference(spec_name, _translations_key(workspace, spec_name, dataset, field), {}))


def translate(
    workspace: Workspace, spec_name: str, dataset: Dataset, field: str, word: str, value: Value | None
) -> None:
    key = _translations_key(workspace, spec_name, dataset, field)
    table = workspace.records.preference(spec_name, key, {}) | {word: value}
    workspace.records.prefer(spec_name, key, {word: value for word, value in table.items() if value is not None})


def write_labels(workspace: Workspace, dataset: Dataset, label_set: str, file: IO[bytes], kind: str) -> None:
    labels = workspace.labels.of(dataset.id, label_set)
    ours = free_names(
        [label_set.rpartition("/")[2], "label_note", "label_source", "label_stale", "split"], dataset.columns
    )
    lines = (
        [*map(row.data.get, dataset.columns), label.value, label.note, label.source, bool(label.stale), split]
        for row in workspace.datasets.rows(dataset.id)
        if (label := labels.get(row.id)) and (split := "test" if row.held_out else "development")
    )
    write_table([*dataset.columns, *ours], lines, file, kind)
