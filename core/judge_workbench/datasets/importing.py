"""Imports a file of rows as a new dataset, or as an update of one by key."""

import contextlib
import itertools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..drafts.draft import drafts_on
from ..errors import WorkbenchError
from ..jsontext import digest, quoted, to_json
from ..labels.column_labels import following_columns
from ..records.dataset import Dataset, Layout, RowRecord
from ..rows.hand_edits import NOT_KNOWN, edited_columns
from ..rows.keys import DatasetColumns, cell_text, copy_key, is_same_cell
from ..rows.mapping import find_column, mapping_of, require_column
from ..rows.new_rows import NewRow, key_in, keyed, new_rows
from ..rows.source import Row
from ..rows.split import text_read
from ..rows.table import Table
from ..spec.judge import Judge
from ..store.datasets import require_name
from ..store.known_keys import as_known
from ..workspace import Workspace
from .merge import RowChanges, RowMerge
from .old_labels import OldLabels, are_the_labelled_rows, has_old_labels, set_old_labels_aside
from .row_finder import RowFinder
from .sharing import pulled_dataset


@dataclass(frozen=True)
class RowImport:
    table: Table
    name: str
    key: str | None = None  # a column; None leaves the dataset's as it is, and "" is for none
    group: str | None = None
    old_labels: Literal["keep", "set-aside"] | None = None  # those of a deleted dataset of that name; None to be asked
    appends: bool = False  # the dataset's rows all stay as they are, also those that are deleted
    skips_deleted: bool = False

    def column(self, wanted: str | None, present: str | None) -> str | None:
        name = present if wanted is None else wanted
        return require_column(name, self.table.sources) if name else None


def _first_columns(workspace: Workspace, wanted: RowImport) -> DatasetColumns:
    """Return a first import's key and group columns: those its rows were labelled with, unless the person says."""
    is_anew = wanted.old_labels == "set-aside" and has_old_labels(workspace, wanted.name.strip())
    recorded = None if is_anew else workspace.labels.recorded_columns(wanted.name.strip())
    key, group = recorded or (None, None)
    return DatasetColumns(wanted.column(wanted.key, key), wanted.column(wanted.group, group))


def _first_rows(workspace: Workspace, wanted: RowImport) -> Iterator[NewRow]:
    name, (key, group) = wanted.name.strip(), _first_columns(workspace, wanted)
    rows = new_rows(wanted.table, key, group)
    if known := workspace.labels.known_keys(name):
        recorded = workspace.labels.recorded_columns(name)
        return as_known(rows, known, with_sides=recorded is not None and recorded.group == group)
    return rows


def _ask_about_old_labels(workspace: Workspace, wanted: RowImport) -> None:
    if wanted.old_labels is None and has_old_labels(workspace, name := wanted.name.strip()):
        with contextlib.suppress(WorkbenchError):  # such as for a file without the earlier key column
            if are_the_labelled_rows(workspace, name, _first_rows(workspace, wanted)):
                return
        raise OldLabels(workspace, name)


def preview_import(workspace: Workspace, wanted: RowImport) -> RowChanges:
    if dataset := pulled_dataset(workspace, require_name(wanted.name)):
        return _update(workspace, dataset, wanted, is_preview=True)
    _ask_about_old_labels(workspace, wanted)
    key = _first_columns(workspace, wanted).key
    return RowChanges(new=sum(1 for _ in keyed(wanted.table, key)) if key else wanted.table.count)


class ImportedRows(NamedTuple):
    dataset: Dataset
    changes: RowChanges


def import_rows(workspace: Workspace, wanted: RowImport) -> ImportedRows:
    table, name = wanted.table, require_name(wanted.name)
    if dataset := pulled_dataset(workspace, name):
        with following_columns(workspace, dataset):
            for draft in drafts_on(workspace, dataset):  # while the rows are still as they were labelled
                draft.publish_digests()
            changes = _update(workspace, workspace.datasets.require(dataset.id), wanted, is_preview=False)
            workspace.datasets.put_shared_stamp(dataset.id, dataset.shared_stamp or None)  # they are now this file's
            workspace.labels.record_rows(dataset := workspace.datasets.require(dataset.id))
        return ImportedRows(dataset, changes)
    set_aside = ""
    if has_old_labels(workspace, name):
        preview_import(workspace, wanted)  # it asks about them, and refuses a faulty file before any label moves
        if wanted.old_labels == "set-aside":
            set_aside = set_old_labels_aside(workspace, name)
    layout = Layout(table.columns, table.paths, *_first_columns(workspace, wanted), table.fingerprint)
    dataset = workspace.datasets.fill(workspace.datasets.reserve(name), layout, _first_rows(workspace, wanted))
    return ImportedRows(dataset, RowChanges(new=dataset.count, labels_set_aside=set_aside))


def dataset_for_file(
    workspace: Workspace, table: Table, read: Collection[str], sides: Mapping[str, bool] | None = None
) -> Dataset:
    """Return the dataset that holds the very rows of a file that a command is given, or else a new one.

    It is split by the sources that the judge reads, so that a copy of the file with other labels is split alike.
    `sides` says of some of those texts whether they are held out.
    """
    known = sides or {}
    fingerprint = digest(to_json([table.fingerprint, sorted(known.items())]), 64) if known else table.fingerprint
    with workspace.lock(f"file-{fingerprint[:16]}"):  # two commands at once must find one dataset
        if dataset := workspace.datasets.from_file(fingerprint):
            return dataset
        layout, rows = Layout(table.columns, table.paths, fingerprint=fingerprint), new_rows(table, split_by=read)
        if known:
            rows = (row._replace(held_out=known.get(text_read(row.data, read), row.held_out)) for row in rows)
        return workspace.datasets.fill(workspace.free_dataset_id(table.name), layout, rows)


def sides_of_tuned_rows(workspace: Workspace, judge: Judge, table: Table, read: Collection[str]) -> dict[str, bool]:
    """Find the file's texts that are also in the dataset that the prompt was tuned on, and tell which were held out."""
    if not judge.setup.tuned or not (dataset := pulled_dataset(workspace, judge.setup.dataset or "")):
        return {}
    its_own = list(filter(None, mapping_of(judge, dataset.sources).sources.values()))
    in_file, sides = {text_read(row, read) for row in table}, dict[str, bool]()
    for row in workspace.rows.all(dataset.id):
        if (text := text_read(row.data, its_own)) in in_file:
            sides[text] = row.held_out and sides.get(text, True)
    return sides


def regroup(workspace: Workspace, dataset_id: int, column: str | None, *, is_preview: bool = False) -> RowChanges:
    with contextlib.nullcontext() if is_preview else workspace.transaction():
        dataset = workspace.datasets.require(dataset_id)
        merge = RowMerge(workspace, dataset, column and require_column(column, dataset.sources), is_preview=is_preview)
        for record in merge.unplaced():
            merge.keep(record)
        changes = merge.finish(dataset.key_column, columns=dataset.columns)
        if not is_preview:
            workspace.labels.record_rows(workspace.datasets.require(dataset_id))
        return changes


def _update(workspace: Workspace, dataset: Dataset, wanted: RowImport, *, is_preview: bool) -> RowChanges:
    table = wanted.table
    spelling = {name: find_column(name, dataset.columns) or name for name in table.columns}
    spelling = {name: known if known not in table.columns else name for name, known in spelling.items()}
    key_in_file, group = (
        wanted.column(wanted.key, dataset.key_column),
        wanted.column(wanted.group, dataset.group_column),
    )
    key_column, group = (name and spelling.get(name, name) for name in (key_in_file, group))
    common = [name for name in spelling.values() if name in dataset.columns]
    if wanted.appends and len(common) < min(len(spelling), len(dataset.columns)):
        common = list(spelling.values())  # or rows that share only a column such as `channel` would pass for the same
    is_by_key = key_column is not None and find_column(key_column, dataset.sources) is not None
    merge, copies = RowMerge(workspace, dataset, group, is_preview=is_preview), dict[str, int]()
    finder = RowFinder(workspace.rows, merge.records, key_column if is_by_key else None, common)
    # With fewer columns to go by, rows that differed may look alike, and which is which would be a guess.
    is_vague = not is_by_key and len(common) < len(dataset.columns) and not wanted.appends
    if wanted.appends:
        for record in merge.unplaced():
            merge.keep(record)
    keys, is_as_filed = {record.key for record in merge.records}, True
    known = workspace.labels.known_keys(dataset.name)
    for in_file, given in keyed(table, key_in_file):
        key = known[in_file].key if in_file in known else in_file
        theirs = {spelling.get(name, name): value for name, value in given.items()}
        if old := finder.take(key, theirs, if_alone=is_vague):
            if old.deleted and (wanted.appends or wanted.skips_deleted):
                merge.changes.left_out += 1
            elif wanted.appends:
                _require_same(workspace, old, theirs, table.source.place())
            else:
                is_as_filed &= _update_row(workspace, merge, old, theirs)
            continue
        if finder.has_typed_key(theirs):
            merge.changes.clashes.append(key_in(theirs, str(key_column)))
        while (free := copy_key(key, copies.setdefault(key, 1))) in keys:
            copies[key] += 1
        keys.add(free)
        content_id = merge.content_id(theirs, {}, None)
        merge.place(RowRecord(0, free, 0, False, None, content_id, content_id, None, None), None, theirs)
    for record in [record for record in merge.unplaced() if record.imported_id is None]:
        merge.keep(record)
        merge.changes.kept, merge.changes.same = merge.changes.kept + 1, merge.changes.same - 1
    if wanted.appends:  # whose rows come too late for the merge to find their joined conversations
        return merge.finish(key_column, None, dataset.columns, table.paths)
    is_as_filed &= not (merge.changes.kept or merge.changes.left_out) and list(spelling) == list(spelling.values())
    return merge.finish(key_column, table.fingerprint if is_as_filed else None)


def _require_same(workspace: Workspace, old: RowRecord, theirs: Row, place: str) -> None:
    """Refuse to append another text under a row's key, as happens when each week's ids start again from 1."""
    had = [workspace.rows.content(one) for one in (old.content_id, old.imported_id) if one]
    for name, cell in theirs.items():
        if all(name in row and row[name] != NOT_KNOWN and not is_same_cell(row[name], cell) for row in had):
            raise WorkbenchError(
                f"{place}: row {old.position:,} of the dataset has this key, but another {quoted(name)}. Appending "
                "changes no row. Give the new rows other keys, or update the dataset from a whole file."
            )


def bring_all_back(workspace: Workspace, dataset_id: int) -> None:
    """Put every deleted row back, each as near to its earlier place as can be."""
    with workspace.transaction():
        dataset = workspace.datasets.require(dataset_id)
        merge = RowMerge(workspace, dataset, dataset.group_column, is_preview=False)
        here, placed = iter(merge.unplaced()), 0
        for record in sorted((one for one in merge.records if one.deleted), key=lambda one: one.position):
            for one in (*itertools.islice(here, max(0, record.position - 1 - placed)), record):
                merge.keep(one)
                placed += 1
        for record in here:
            merge.keep(record)
        merge.finish(dataset.key_column, columns=dataset.columns)


def columns_expected(workspace: Workspace, name: str) -> list[str]:
    """Return the columns of the dataset that a file of rows will update, if there is one."""
    return dataset.columns if (dataset := workspace.datasets.get(workspace.datasets.id_of(name))) else []


def _update_row(workspace: Workspace, merge: RowMerge, old: RowRecord, theirs: Row) -> bool:
    """Update a row from the file, keeping the cells that a person edited or typed. Tell whether it is the file's."""
    known = {one: workspace.rows.content(one) for one in (old.content_id, old.imported_id) if one}
    own, row = known[old.content_id], theirs
    imported_id = merge.content_id(theirs, known, old.content_id)
    if old.imported_id != old.content_id or old.earlier_file_id:
        edited = edited_columns(known.get(old.imported_id or 0, {}), own)
        if old.earlier_file_id:  # a cell that the file has not changed since can only have been edited
            earlier = workspace.rows.content(old.earlier_file_id)
            edited += [name for name in own if cell_text(theirs.get(name)) == cell_text(earlier.get(name))]
        staying = edited_columns(theirs, {name: own[name] for name in edited})
        row = theirs | {name: own[name] for name in staying}
        merge.changes.edits_kept.update(name for name in staying if name in theirs)
    content_id = merge.content_id(row, {imported_id: theirs} | known, old.content_id)
    merge.place(old._replace(content_id=content_id, imported_id=imported_id, earlier_file_id=None), own, row)
    return content_id == imported_id
