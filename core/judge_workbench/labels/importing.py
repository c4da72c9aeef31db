"""Merges a sheet of labels back by key, as one rater's. The sheet is checked whole first, and never changes a row."""

import contextlib
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..jsontext import as_text, counted, listed, quoted
from ..records.dataset import Dataset, StoredRow
from ..records.label import MAX_LABEL_CHARACTERS, Label, checked_note, now
from ..records.label_state import Reads, any_read, labels_in_state
from ..rows.export import unguarded
from ..rows.keys import cell_digests, cell_text, changed_cells
from ..rows.mapping import find_column, require_column
from ..rows.new_rows import key_in
from ..rows.paths import value_at
from ..rows.source import Row
from ..rows.table import Table
from ..spec.values import Value, label_text, range_text
from ..spec.vocabulary import NO_LABEL, Vocabulary
from ..workspace import Workspace
from .exporting import ReadSet
from .labeller import rater_name
from .notes import NOTED, NOTES
from .sheet import (
    LABEL_SO_FAR,
    NOTES_SO_FAR,
    ROW_KEY,
    YOUR_LABEL,
    YOUR_NOTE,
    column_of_set,
    sheet_columns,
)
from .sheet_text import could_be


@dataclass(frozen=True)
class LabelSheet:
    table: Table
    column: str | None  # None for notes alone
    by: str
    note_column: str | None = None  # `your_note` goes with `your_label` by itself
    meanings: Mapping[str, Value] = field(default_factory=dict)  # of the sheet's words, where the person says


class LabelChange(NamedTuple):
    position: int
    before: Any
    after: Any
    label: Label


@dataclass
class SheetMerge:
    """A merge holds what a sheet would change."""

    dataset: Dataset
    by: str
    said: Mapping[str, Value] = field(default_factory=dict)  # what the set's words will mean
    changes: list[LabelChange] = field(default_factory=list)
    matching: dict[str, Value | None] = field(default_factory=dict)  # the words that are no value's own name
    counts: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        counts = self.counts
        return (
            f"{counts['new']:,} new, {counts['changed']:,} changed, {counts['same']:,} unchanged, "
            f"and {counted(counts['empty'], 'line')} with no label."
        )

    def warnings(self) -> Iterator[str]:
        if count := self.counts["stale"]:
            yield f"Stale, as the row has been edited since the sheet was made: {counted(count, 'label')}."
        if count := self.counts["removed"]:
            yield f"Kept for rows that have been deleted: {counted(count, 'label')}."
        if unknown := [word for word, value in self.matching.items() if value is None]:
            yield f"The labels {listed(unknown)} won't count until you say what they mean."


class _Line(NamedTuple):
    place: str
    key: str
    position: int
    word: str
    note: str
    saw: dict[str, str]
    shown: Collection[str]  # the row's columns that the sheet still has
    sent: str  # the label so far


class _SheetRowFinder:
    def __init__(self, workspace: Workspace, dataset: Dataset, table: Table) -> None:
        self._rows, self._dataset = workspace.rows, dataset
        self._by_key = find_column(ROW_KEY, table.columns)
        self._by_column = dataset.key_column and find_column(dataset.key_column, table.sources)
        if not self._by_key and not self._by_column:
            wanted = listed(filter(None, (ROW_KEY, dataset.key_column))).replace(", ", " or ")
            raise WorkbenchError(
                f"{table.source.name} has no column {wanted} in its header, so its lines can't be matched to rows. "
                "Start from a sheet that Judge Workbench wrote."
            )
        self._lines = Counter(map(self._keys_on, table))

    def _keys_on(self, line: Row) -> tuple[str, str]:
        key, cell = (unguarded(key_in(line, name)) if name else "" for name in (self._by_key, self._by_column))
        return (key, "" if key else cell)

    @functools.cached_property
    def _loosely(self) -> dict[tuple[bool, str], list[tuple[str, str]]]:
        """Index the rows' keys by their own text and their key column's, as a spreadsheet may have changed those."""
        found = defaultdict(list)
        for row in self._rows.all(self._dataset.id):
            found[True, _loose(row.key)].append((row.key, row.key))
            if self._dataset.key_column:
                found[False, _loose(text := key_in(row.data, self._dataset.key_column))].append((text, row.key))
        return found

    def find(self, line: Row) -> StoredRow:
        key, cell = on_line = self._keys_on(line)
        is_repeated = self._lines[on_line] > 1  # as when 1.1 and 1.10 have both become 1.1
        if key and not is_repeated and (row := self._rows.with_key(self._dataset.id, key)):
            return row
        if not (text := key or cell):
            raise WorkbenchError("it has a label, but no key")
        alike = self._loosely.get((bool(key), _loose(text)), [])
        keys = [found for spelled, found in alike if spelled == text and not is_repeated] or [
            found for _, found in alike
        ]
        if len(keys) <= 1 and (row := self._rows.with_key(self._dataset.id, keys[0] if keys else text)):
            return row
        if keys:
            advice = "" if key else f". Start from a sheet that Judge Workbench wrote, which has {ROW_KEY}"
            raise WorkbenchError(f"several rows of {self._dataset.name} can be {quoted(text)}{advice}")
        raise WorkbenchError(f"no row of {self._dataset.name} can be {quoted(text)}. Add that row, or remove this line")


def _loose(key: str) -> str:
    if re.fullmatch(r"\d+\.\d+", key):
        return key.strip("0").removesuffix(".")
    return key.lstrip("0") if key.isdecimal() else key.casefold()


def _as_seen(workspace: Workspace, row: StoredRow, cells: Row, reads: Reads) -> Row:
    """Return the row as it was when the sheet was made, or refuse a line whose text the row has never had."""
    seen = dict(row.data)
    telling = [name for name in cells if any_read([name], reads)] or list(cells)
    for name, cell in cells.items():
        if not (text := unguarded(cell_text(cell))) or text == cell_text(row.data.get(name)):
            continue
        had = [content.get(name) for content in (row.data, *workspace.rows.earlier_contents(row.content_id))]
        if alike := [one for one in had if cell_text(one) == text] or [one for one in had if could_be(one, text)]:
            seen[name] = alike[0]
        elif name in telling:
            raise WorkbenchError(
                f"its {quoted(name)} is {quoted(text, 60)}, but the row with its key has "
                f"{quoted(as_text(had[0]), 60)}. Check that the sheet is of this dataset, and that whole lines were "
                "sorted. If that text was only edited in the sheet, delete its column there"
            )
    return seen


def _own_note(note: str, labels: Sequence[Label], by: str) -> str:
    """Leave out other raters' notes, which a sheet may have held from the start."""
    for other in labels:
        if other.by != by and other.note.strip():
            note = f"\n{note}\n".replace(f"\n{other.note.strip()}\n", "\n", 1).strip()
    return note


def _lines(workspace: Workspace, merge: SheetMerge, sheet: LabelSheet, into: ReadSet) -> list[_Line]:
    table, dataset, index = sheet.table, merge.dataset, workspace.labels.index
    try:
        column = sheet.column and require_column(sheet.column, table.sources)
        is_the_only_one = find_column(YOUR_LABEL, [column or YOUR_LABEL]) is not None
        is_our_sheet = is_the_only_one or column == column_of_set(table.columns, YOUR_LABEL, into.name)
        notes = find_column(YOUR_NOTE, table.columns) if is_the_only_one else None
        notes = require_column(sheet.note_column, table.sources) if sheet.note_column else notes
    except WorkbenchError as error:
        raise WorkbenchError(f"{table.source.name}: {error}") from None
    so_far = find_column(LABEL_SO_FAR, table.columns) or column_of_set(table.columns, LABEL_SO_FAR, into.name)
    so_far = so_far if is_our_sheet and column else None
    has_labels = bool(index.counts(into.set_id))  # a set with none takes the sheet's labels whole
    if is_our_sheet and column and has_labels and not so_far and find_column(NOTES_SO_FAR, table.columns):
        raise WorkbenchError(
            f"{table.source.name} was sent with the labels so far, but its column {LABEL_SO_FAR} has been deleted, so "
            f"nothing tells them from the rater's own. If every label in it is theirs, delete {NOTES_SO_FAR} too."
        )
    finder, lines = _SheetRowFinder(workspace, dataset, table), dict[str, _Line]()
    found = (find_column(name, table.columns) for name in sheet_columns(dataset.columns))
    shown = {name: theirs for name, theirs in zip(dataset.columns, found, strict=True) if theirs not in (None, column)}
    texts = {
        name: theirs for name, theirs in shown.items() if theirs and theirs != notes and name != dataset.key_column
    }
    changed = {key: label.sent_with for key, label in index.of_rater(into.set_id, merge.by).items() if label.sent_with}

    def was_changed(cells: Row, sent: str) -> bool:
        """Tell whether an earlier import changed the label that was sent, so that it has now been changed back."""
        with contextlib.suppress(WorkbenchError):
            return bool(changed) and changed.get(finder.find(cells).key) == sent
        return False

    for cells in table:
        word = unguarded(label_text(value_at(cells, column))) if column else ""
        note, place = unguarded(as_text(value_at(cells, notes)).strip()) if notes else "", table.source.place()
        sent = unguarded(label_text(cells.get(so_far))) if so_far and has_labels else ""
        if is_as_sent := bool(word) and word.casefold() == sent.casefold() and not was_changed(cells, sent):
            word = ""
        if into.name == NOTES and note:
            word = NOTED
        if not word and not note:
            merge.counts["same" if is_as_sent else "empty"] += 1
            continue
        try:
            row = finder.find(cells)
            if len(word) > MAX_LABEL_CHARACTERS:
                raise WorkbenchError(f"{quoted(word, 40)} is too long for a label. Is it the right column")
            if note and is_our_sheet and not so_far:
                note = _own_note(note, index.of_rows(into.set_id, [row.key])[row.key], merge.by)
            if (twin := lines.get(row.key)) and (twin.word.casefold(), twin.note) != (word.casefold(), note):
                raise WorkbenchError(f"this row has another label or note on {twin.place.rpartition(', ')[2]}")
            seen = _as_seen(workspace, row, {name: cells.get(theirs) for name, theirs in texts.items()}, into.reads)
        except WorkbenchError as error:
            raise WorkbenchError(f"{place}: {error}.") from None
        saw = cell_digests(seen, dataset.columns)
        is_stale = seen != row.data and any_read(changed_cells(saw, row.data), into.reads)
        merge.counts.update(stale=is_stale, removed=row.deleted)
        lines[row.key] = _Line(place, row.key, row.position, word, checked_note(note), saw, shown, sent)
    return list(lines.values())


def _with_meanings(
    vocabulary: Vocabulary, meanings: Mapping[str, Value], in_use: set[str], by: str
) -> tuple[Vocabulary, dict[str, str]]:
    """Add the meanings given for a sheet's words. A word that means something else in the set is set apart."""
    stored = {}
    for word, meant in meanings.items():
        if (value := NO_LABEL if meant == NO_LABEL else vocabulary.named(meant)) is None:
            raise WorkbenchError(f"{quoted(word)} can't mean {quoted(meant)}, which the output doesn't have.")
        is_as_it_is = vocabulary.is_no_label(word) if value == NO_LABEL else vocabulary.meaning(word) == value
        is_a_name = vocabulary.output != {"type": "string"} and vocabulary.named(word) is not None
        stored[word.casefold()] = f"{word} from {by}" if not is_as_it_is and (word in in_use or is_a_name) else word
        vocabulary = replace(vocabulary, said=vocabulary.saying(stored[word.casefold()], value).said)
    return (vocabulary, stored)


def plan_merge(workspace: Workspace, dataset: Dataset, into: ReadSet, sheet: LabelSheet) -> SheetMerge:
    """Work out what a sheet would change. An empty cell takes no label or note back."""
    index = workspace.labels.index
    merge = SheetMerge(dataset, rater_name(sheet.by, index.stamps(into.set_id)))
    lines, earlier = _lines(workspace, merge, sheet, into), index.of_rater(into.set_id, merge.by)
    given_labels = [given for state in index.counts(into.set_id) for given in labels_in_state(state)]
    staying = earlier.keys() - {line.key for line in lines if line.word}
    in_use = {given.word for given in given_labels if given.by != merge.by} | {earlier[key].word for key in staying}
    meanings = {label_text(word): value for word, value in sheet.meanings.items()}
    vocabulary, spellings = _with_meanings(into.vocabulary, meanings, in_use, merge.by)
    spellings = {given.word.casefold(): given.word for given in given_labels if not into.is_used} | spellings
    said, at, merge.said = {word.casefold() for word in meanings}, now(), vocabulary.said

    @functools.cache
    def stored(word: str) -> Any:
        named = vocabulary.named(word) if into.is_used and vocabulary.name_for(word) == word else None
        if named is not None and word.casefold() not in said:
            return named if vocabulary.word_for(named) == label_text(named) else vocabulary.word_for(named)
        spelled = spellings.setdefault(word.casefold(), word)
        if into.is_used or vocabulary.name_for(spelled) != spelled or vocabulary.is_no_label(spelled):
            merge.matching[word] = NO_LABEL if vocabulary.is_no_label(spelled) else vocabulary.meaning(spelled)
        return None if vocabulary.is_no_label(spelled) else spelled

    into_now = replace(into, vocabulary=vocabulary)
    for line in lines:
        before, value = earlier.get(line.key, Label(line.key, merge.by)), stored(line.word) if line.word else None
        label = replace(before, note=line.note or before.note)
        changed = [name for name in line.shown if name in before.saw and line.saw.get(name) != before.saw[name]]
        is_same = label_text(value) == before.word and not any_read(changed, into.reads)
        if value is not None and not is_same:
            label = Label(line.key, merge.by, value, label.note, line.saw, at, sent_with=line.sent)
            label = label.with_draw(before.draw)
        if label == before and into.value_of(before) == into_now.value_of(label):
            merge.counts["empty" if value is None else "same"] += 1
        else:
            merge.counts["changed" if before.word else "empty" if value is None else "new"] += 1
            merge.changes.append(LabelChange(line.position, into.value_of(before), into_now.value_of(label), label))
    _refuse_slips(lines, merge, into)
    return merge


def _refuse_slips(lines: list[_Line], merge: SheetMerge, into: ReadSet) -> None:
    """Refuse unknown words. A sheet all in other words, like 1 and 0, passes if it replaces no usable label."""
    unknown = [line for line in lines if merge.matching.get(line.word, True) is None]
    has_known = any(line.word and merge.matching.get(line.word, True) not in (None, NO_LABEL) for line in lines)
    replaces = any(
        change.before is not None and into.vocabulary.named(change.before) is not None for change in merge.changes
    )
    if unknown and (has_known or replaces):
        advice = "Fix it there" if has_known else "It would replace a label that counts. Choose another column"
        values = listed(into.choices) or f"a number {range_text(into.vocabulary.output)}".strip()
        raise UnknownWords(
            f"{unknown[0].place}: the label {quoted(unknown[0].word)} is not one of {values}. {advice}, or say "
            "what it means (--label WORD=VALUE).",
            merge.matching,
        )


class UnknownWords(WorkbenchError):
    def __init__(self, message: str, matching: Mapping[str, Value | None]) -> None:
        super().__init__(message)
        self.matching = matching


def merge_sheet(workspace: Workspace, dataset: Dataset, into: ReadSet, sheet: LabelSheet) -> SheetMerge:
    with workspace.transaction():
        workspace.labels.indexed(dataset, into.name)
        merge = plan_merge(workspace, dataset, into, sheet)
        workspace.labels.put_words(dataset, into.name, merge.said)
        workspace.labels.add(dataset, into.name, [change.label for change in merge.changes], into.reads)
    return merge
