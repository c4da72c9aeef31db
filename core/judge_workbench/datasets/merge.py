"""Brings a dataset's rows into line with another list of them, keeping keys, sides and local edits."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..jsontext import counted, listed
from ..records.dataset import Dataset, Layout, RowRecord
from ..rows.keys import is_same_cell, original_key
from ..rows.paths import PathList
from ..rows.source import Row
from ..rows.split import group_key, is_held_out
from ..workspace import Workspace

_MISSING: Any = ...
_UNSTORED = -1  # the id of a content that only a preview has made


@dataclass
class RowChanges:
    new: int = 0
    changed: int = 0
    gone: int = 0
    same: int = 0
    kept: int = 0  # typed in, and in no file
    back: int = 0  # of the new ones, those that had been removed
    left_out: int = 0  # that the file has, and that stay deleted
    moved: int = 0  # to the other side of the split
    new_columns: list[str] = field(default_factory=list)
    gone_columns: list[str] = field(default_factory=list)
    changed_under_labels: list[str] = field(default_factory=list)  # the changed columns of a dataset that has labels
    edits_kept: Counter[str] = field(default_factory=Counter)  # the edited cells that the file has otherwise, by column
    clashes: list[str] = field(default_factory=list)  # the keys that the file and a person have given to two rows
    labels_set_aside: str = ""  # the folder that a deleted dataset's labels were moved to

    def __str__(self) -> str:
        sentences = [f"{self.new:,} new, {self.changed:,} changed, {self.gone:,} gone, {self.same:,} unchanged."]
        if self.back:
            sentences.append(f"Among the new, as the file has them: {counted(self.back, 'row')} that had been removed.")
        if self.left_out:
            sentences.append(f"Left out, though the file has them: {counted(self.left_out, 'deleted row')}.")
        if self.changed_under_labels:
            columns = listed(self.changed_under_labels)
            sentences.append(f"The changes are in {columns}. A label goes stale if its judge reads a changed cell.")
        if self.new_columns:
            sentences.append(f"New columns: {listed(self.new_columns)}.")
        if self.gone_columns:
            sentences.append(f"Columns that go: {listed(self.gone_columns)}.")
        if self.kept:
            sentences.append(f"Kept, as typed in: {counted(self.kept, 'row')}.")
        if self.clashes:
            sentences.append(
                f"The file has another row under a key that was typed in: {listed(self.clashes)}. Both rows are kept, "
                "and the labels stay with the row that they were given on."
            )
        if self.edits_kept:
            cells = counted(self.edits_kept.total(), "cell")
            sentences.append(f"Kept as edited, though the file has other text: {cells} in {listed(self.edits_kept)}.")
        if self.labels_set_aside:
            sentences.append(f"The earlier labels are now in {self.labels_set_aside}.")
        if self.moved:
            sentences.append(f"Moving to the other side of the split: {counted(self.moved, 'row')}.")
        return " ".join(sentences)


def _spelled(value: Any) -> str:
    """Spell a value as JSON for comparing, since Python takes 1, 1.0 and true for one value."""
    return "" if value is _MISSING else json.dumps(value, sort_keys=True)


def merged_cells(base: Row, winner: Row, other: Row) -> Row:
    """Apply each side's changes to `base`. Where both have changed a cell, the winner's stays."""
    row = {}
    for name in other | winner:
        was, won = base.get(name, _MISSING), winner.get(name, _MISSING)
        row[name] = other.get(name, _MISSING) if _spelled(won) == _spelled(was) else won
    return {name: value for name, value in row.items() if value is not _MISSING}


class RowMerge:
    """A merge rebuilds a dataset: `place` each row in its new order, then `finish`. Rows not placed are removed."""

    def __init__(self, workspace: Workspace, dataset: Dataset, group_column: str | None, *, is_preview: bool) -> None:
        self._workspace, self._dataset, self._group_column, self._is_preview = (
            workspace,
            dataset,
            group_column,
            is_preview,
        )
        self._is_regrouped = group_column != dataset.group_column
        self.records = workspace.rows.records(dataset.id)
        self.changes = RowChanges()
        placed = () if self._is_regrouped else reversed(self.records)
        self._sides = {old.group_key or original_key(old.key): old.held_out for old in placed}
        self._waiting = {record.id: record for record in self.records}
        self._to_store: list[RowRecord] = []
        self._columns: dict[str, None] = {}
        self._changed_columns: set[str] = set()
        self._paths = PathList()
        self._count = 0

    def unplaced(self) -> list[RowRecord]:
        return [record for record in self._waiting.values() if not record.deleted]

    def content_id(self, row: Row, known: dict[int, Row], earlier_id: int | None) -> int:
        """Return the id of a `known` content that is the same as the row, or else of a new one."""
        for content_id, content in known.items():
            if content is row or _spelled(content) == _spelled(row):
                return content_id
        return _UNSTORED if self._is_preview else self._workspace.rows.add_content(self._dataset.id, row, earlier_id)

    def place(self, record: RowRecord, before: Row | None, row: Row, held_out: bool | None = None) -> None:
        """Put a row next in order. `record` has its key and its contents as they are to be. A new row's id is 0."""
        old, group = self._waiting.pop(record.id, None), group_key(row, self._group_column)
        kin = group or original_key(record.key)
        if held_out is None:
            held_out = old.held_out if old and not self._is_regrouped else is_held_out(kin)
            held_out = held_out if old and not group else self._sides.get(kin, held_out)
        self._sides.setdefault(kin, held_out)
        self._count += 1
        record = record._replace(position=self._count, held_out=held_out, group_key=group, deleted=False)
        if record != old:
            self._to_store.append(record)
        self._columns.update(dict.fromkeys(row))
        self._paths.add(row)
        if old is None or before is None or old.deleted:
            self.changes.new += 1
            self.changes.back += old is not None and old.deleted
            return
        self.changes.moved += bool(old.held_out) != bool(held_out)
        shared = () if before is row else before.keys() & row
        if changed := [name for name in shared if not is_same_cell(before[name], row[name])]:
            self.changes.changed += 1
            self._changed_columns.update(changed)
        else:
            self.changes.same += 1

    def keep(self, record: RowRecord) -> None:
        row = self._workspace.rows.content(record.content_id)
        self.place(record, row, row)

    def leave_removed(self, record: RowRecord) -> None:
        self._waiting[record.id] = record

    def finish(
        self,
        key_column: str | None,
        fingerprint: str | None = None,
        columns: Sequence[str] = (),
        paths: Sequence[str] = (),
    ) -> RowChanges:
        """Remove unplaced rows, and store the changes unless previewing. `columns` stay even if no row has them."""
        dataset, stored = self._dataset, {record.id: record for record in self.records}
        self.changes.gone = len(self.unplaced())
        for record in self._waiting.values():
            if (removed := record._replace(deleted=True)) != stored[record.id]:
                self._to_store.append(removed)
        columns = list(dict.fromkeys(columns) | self._columns) or dataset.columns
        if stored:
            self.changes.new_columns = [name for name in columns if name not in dataset.columns]
            self.changes.gone_columns = [name for name in dataset.columns if name not in columns]
        if self._changed_columns and self._workspace.labels.sets(dataset):
            self.changes.changed_under_labels = [name for name in columns if name in self._changed_columns]
        if not self._is_preview:
            self._workspace.rows.put_records(dataset.id, self._to_store, self._count)
            layout = Layout(
                columns, list(dict.fromkeys([*self._paths, *paths])), key_column, self._group_column, fingerprint
            )
            self._workspace.datasets.put_layout(dataset.id, layout)
        return self.changes
