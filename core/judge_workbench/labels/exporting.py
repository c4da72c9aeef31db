"""Exports a dataset's rows with their labels, as records for a program or as a sheet for a person."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import IO, Any

from ..drafts.draft import Draft
from ..errors import WorkbenchError
from ..jsontext import as_text, listed, quoted
from ..records.dataset import Dataset, StoredRow
from ..records.label import Label
from ..records.label_state import Reads, any_read, columns_read, rater_labels
from ..rows.export import EXCEL_CELL_CHARACTERS, free_names, write_json_lines
from ..rows.keys import changed_cells
from ..rows.paths import conversations_among, value_at
from ..rows.split import SIDES
from ..rows.transcripts import TRANSCRIPT
from ..spec.model import verdict_fields
from ..spec.values import key_text, label_text, possible_values, range_text
from ..spec.vocabulary import Vocabulary
from ..store.rows import BATCH
from ..workspace import Workspace
from .column_labels import columns_taken
from .failure_modes import failure_modes
from .notes import NOTES, notes_labelling
from .output_labels import OutputLabels
from .questions import questions_on, wording_of
from .resolving import resolve_labels
from .sheet import ROW_KEY, Asked, in_parts, own_columns, parts_needed, sheet_columns, write_sheet

_ABOUT_NOTES = "If anything goes wrong here, say what in your_note."


@dataclass(frozen=True)
class ReadSet:
    """This is a label set as a spec that uses it reads it. With no such spec, each word means itself."""

    name: str
    set_id: int
    vocabulary: Vocabulary
    reads: Reads = None
    is_used: bool = False
    question: str = ""

    @property
    def choices(self) -> list[str]:
        return list(map(key_text, possible_values(self.vocabulary.output) or []))

    @property
    def asked(self) -> Asked:
        values = " / ".join(self.choices) or range_text(self.vocabulary.output)
        return Asked(self.name, (self.question or self.name) + (f" ({values})" if values else ""), self.choices)

    def value_of(self, label: Label) -> Any:
        if self.vocabulary.is_no_label(label.word):
            return None
        meaning = self.vocabulary.meaning(label.word)
        return label.value if meaning is None or (not self.is_used and meaning == label.word) else meaning


def read_as(labels: OutputLabels) -> ReadSet:
    labelling = labels.labelling()
    question = ". ".join(filter(None, wording_of(labels)))
    return ReadSet(labels.label_set, labelling.set_id, labelling.vocabulary, labelling.reads, True, question)


def sets_to_ask(workspace: Workspace, dataset: Dataset) -> list[ReadSet]:
    """Return the sets of the dataset's questions. With no question, take its first other set, or else its notes."""
    asked = [question.label_set for question in questions_on(workspace, dataset)]
    modes = {NOTES, *(mode.label_set for mode in failure_modes(workspace, dataset))}
    others = [name for name in workspace.labels.sets(dataset) if name not in modes]
    return [read_set(workspace, dataset, name) for name in asked or others[:1] or [NOTES]]


def _uses(workspace: Workspace, dataset: Dataset) -> list[OutputLabels]:
    """List every spec's outputs, with those of specs on this dataset first."""
    drafts = sorted((Draft(workspace, name) for name in workspace.spec_names()), key=lambda d: d.dataset != dataset)
    return [OutputLabels(workspace, draft, dataset, field) for draft in drafts for field in verdict_fields(draft.spec)]


def read_set(workspace: Workspace, dataset: Dataset, name: str) -> ReadSet:
    uses = [use for use in _uses(workspace, dataset) if use.label_set == name]
    for name_of_spec in [use.draft.name for use in uses] or workspace.files.names():
        workspace.files.setup(name_of_spec)  # a faulty one may be the one that names this set
    if readings := [read_as(use) for use in uses if use.draft.dataset == uses[0].draft.dataset]:
        reads = [reading.reads for reading in readings]
        return replace(readings[0], reads=None if None in reads else {name for read in reads for name in read or ()})
    if name == NOTES:
        labelling = notes_labelling(workspace, dataset)
        return ReadSet(name, labelling.set_id, labelling.vocabulary, labelling.reads, True, _ABOUT_NOTES)
    vocabulary = Vocabulary({"type": "string"}, workspace.labels.words(dataset, name))
    return ReadSet(name, workspace.labels.indexed(dataset, name), vocabulary)


def known_sets(workspace: Workspace, dataset: Dataset) -> list[str]:
    """List the label sets. Those that a spec on this dataset uses come first, and of those, the ones with labels."""
    labelled = workspace.labels.sets(dataset)
    used = [use.label_set for use in _uses(workspace, dataset) if use.draft.dataset == dataset]
    return list(dict.fromkeys([*sorted(used, key=lambda name: name not in labelled), *labelled]))


def require_set(workspace: Workspace, dataset: Dataset, name: str) -> ReadSet:
    if name not in (known := known_sets(workspace, dataset)):
        raise WorkbenchError(f"{dataset.name} has no label set {quoted(name)}. It has {listed(known) or 'none'}.")
    return read_set(workspace, dataset, name)


def _labelled_rows(
    workspace: Workspace, dataset: Dataset, sets: Sequence[ReadSet]
) -> Iterator[tuple[StoredRow, list[list[Label]]]]:
    rows = workspace.rows.all(dataset.id)
    while batch := list(itertools.islice(rows, BATCH)):
        found = [workspace.labels.index.of_rows(one.set_id, [row.key for row in batch]) for one in sets]
        yield from ((row, [labels[row.key] for labels in found]) for row in batch)


def write_records(workspace: Workspace, dataset: Dataset, sets: list[ReadSet], file: IO[bytes]) -> None:
    def records() -> Iterator[dict[str, Any]]:
        for row, in_sets in _labelled_rows(workspace, dataset, sets):
            labels = [
                {
                    "set": one.name,
                    "by": label.by,
                    "value": one.value_of(label),
                    "note": label.note,
                    "stale": any_read(changed_cells(label.saw, row.data), one.reads),
                }
                for one, in_set in zip(sets, in_sets, strict=True)
                for label in in_set
                if one.value_of(label) is not None or label.note
            ]
            yield {"key": row.key, "split": SIDES[row.held_out], "columns": row.data, "labels": labels}

    write_json_lines(records(), file)


def _columns_to_show(workspace: Workspace, dataset: Dataset, sets: Sequence[ReadSet]) -> list[str]:
    """Leave out each column that labels came from, which would give the answer away, unless a judge reads it."""
    taken, read = (
        columns_read(columns_taken(workspace, dataset)) or (),
        {name for one in sets for name in one.reads or ()},
    )
    return [name for name in dataset.columns if any_read([name], read) or not any_read([name], taken)]


def _columns_to_read(workspace: Workspace, dataset: Dataset, columns: Sequence[str]) -> dict[str, int]:
    """Return how many cells each conversation's transcript takes, and each other column that Excel would cut."""
    transcripts = [f"{path}.{TRANSCRIPT}" for path in conversations_among(dataset.paths)]
    others = [name for name in columns if f"{name}.{TRANSCRIPT}" not in transcripts]
    longest = dict.fromkeys([*transcripts, *others], "")
    for row in workspace.rows.all(dataset.id):
        longest = {path: max(text, as_text(value_at(row.data, path)), key=len) for path, text in longest.items()}
    return {
        path: parts_needed(text)
        for path, text in longest.items()
        if path in transcripts or len(text) > EXCEL_CELL_CHARACTERS
    }


def write_label_sheet(
    workspace: Workspace, dataset: Dataset, sets: Sequence[ReadSet], file: IO[bytes], kind: str, *, is_blank: bool
) -> None:
    """Write a sheet in which each row has the labels that the figures count. A stale or disputed one is left empty.

    Each label stands twice, so that an import can tell what the person has changed.
    """
    columns, questions = _columns_to_show(workspace, dataset, sets), [one.asked for one in sets]
    added = _columns_to_read(workspace, dataset, columns) if kind != "jsonl" else {}
    titles = [
        path.replace(f".{TRANSCRIPT}", " as a transcript") + (f", part {part}" if count > 1 else "")
        for path, count in added.items()
        for part in range(1, count + 1)
    ]
    read = [] if is_blank else [*sets, read_set(workspace, dataset, NOTES)]

    def lines() -> Iterator[list[Any]]:
        for row, in_sets in _labelled_rows(workspace, dataset, read):
            words = [_counted_word(one, row, labels) for one, labels in zip(sets, in_sets, strict=False)]
            notes = "\n".join(dict.fromkeys(label.note for labels in in_sets for label in labels if label.note))
            parts = (
                part for path, count in added.items() for part in in_parts(as_text(value_at(row.data, path)), count)
            )
            yield [
                row.key,
                *map(row.data.get, columns),
                *parts,
                *([] if is_blank else [*words, notes or None]),
                *([questions[0].text] if len(questions) == 1 else []),
                *(words or [None] * len(sets)),
                None,
            ]

    shown = sheet_columns([*columns, *free_names(titles, dataset.columns)])
    write_sheet([ROW_KEY, *shown, *own_columns(questions, is_blank=is_blank)], lines(), questions, file, kind)


def _counted_word(one: ReadSet, row: StoredRow, labels: Sequence[Label]) -> str | None:
    return label_text(resolve_labels(rater_labels(labels, row.data), one.vocabulary, one.reads).value) or None
