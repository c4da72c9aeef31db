"""Writes the rows that a person shares to `datasets/NAME.jsonl`, and takes in what others change in them."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import pydantic

from ..drafts.draft import drafts_on
from ..errors import WorkbenchError
from ..files.checks import RowKey, first_fault, must_be
from ..files.plain_files import (
    SHARED,
    file_name,
    keep_copy,
    name_of,
    record_name,
    relative_name,
    replacing,
    reported,
    shared_columns_path,
    stamp_of,
)
from ..jsontext import listed, quoted
from ..records.dataset import Dataset, Layout, RowRecord
from ..rows.dataset_columns import read_columns, write_columns
from ..rows.export import write_json_lines
from ..rows.hand_edits import edited_columns, unknown_columns, with_edits_known
from ..rows.json_rows import read_json
from ..rows.keys import DatasetColumns, key_from_cells, original_key
from ..rows.source import MAX_CELL_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, Row, Source, too_large, too_many_rows
from ..rows.split import SIDES
from ..rows.table import Table, check_cells
from ..store.samples import starter_of
from ..workspace import Workspace
from .merge import RowMerge, merged_cells

_EVERY_LINE = 'a "key", a "split" of "development" or "test", and an object of "columns"'
_WANTED = {
    "edited": 'a list of columns as "edited"',
    "typed": 'true or false as "typed"',
    "in_file": 'a key as "in_file"',
}
GONE = ""  # as a stamp: the file was removed by another program, such as git
_PARTS = {"key", "split", "columns"}


class Fault(NamedTuple):
    stamp: str | None
    message: str


Faults = dict[str, Fault]  # by dataset


class _SharedRow(pydantic.BaseModel):
    """This is one line of the file. Keys that a later release may add are passed over."""

    key: Annotated[RowKey, must_be("text", bool)]
    split: Literal["development", "test"]
    columns: Row
    edited: list[str] = []  # the columns whose cells a person has edited
    typed: bool = False
    in_file: RowKey | None = None

    @property
    def held_out(self) -> bool:
        return self.split == "test"


def _stamp(path: Path) -> str | None:
    return (stamp := stamp_of(path)) and f"{stamp}|{stamp_of(shared_columns_path(path))}"


def is_shared_file(path: Path) -> bool:
    """Tell whether a file holds shared rows, since a project may keep files of its own in `datasets`."""
    with contextlib.suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        line = file.readline(MAX_CELL_BYTES)
        if line.startswith(b"<<<<<<<"):
            line = file.readline(MAX_CELL_BYTES)
        if line.startswith(b'{"key": ') and b', "split": ' in line and b', "columns": ' in line:
            return True  # even if it is damaged, so that this is reported
        return isinstance(record := json.loads(line), dict) and record.keys() >= _PARTS
    return False


def pulled_dataset(workspace: Workspace, name: str) -> Dataset | None:
    """Return the dataset of that name, after taking in any change to its shared file."""
    datasets = workspace.datasets
    name = datasets.name_of(datasets.id_of(name)) or name
    path = workspace.shared_path(name)

    def is_behind() -> bool:
        known = (dataset := datasets.get(datasets.id_of(name))) and dataset.shared_stamp
        return _stamp(path) != known and (bool(known) or is_shared_file(path))

    if is_behind():
        with workspace.transaction():
            if is_behind():
                _pull(workspace, workspace.dataset_id(name), path)
    return datasets.get(workspace.dataset_id(name) if starter_of(name) else datasets.id_of(name))


def require_dataset(workspace: Workspace, name: str) -> Dataset:
    if dataset := pulled_dataset(workspace, name):
        return dataset
    names = {*(dataset.name for dataset in workspace.datasets.all()), *_shared_names(workspace)}
    known = f" The datasets here are {listed(sorted(names))}." if names else ""
    raise WorkbenchError(
        f"No such file or dataset: {quoted(name, 300)}.{known} If its rows are private, add them with "
        "`rows add FILE --name NAME`; otherwise ask whoever has them to run `rows share`."
    )


def require_as_in_a_clone(workspace: Workspace, name: str) -> Dataset:
    """Return a dataset for a command, which must not pass on rows that are only left over in this database."""
    if (dataset := require_dataset(workspace, name)).shared_stamp == GONE:
        raise WorkbenchError(
            f"{relative_name(workspace.folder, workspace.shared_path(dataset.name))} has gone, so a clone has none of "
            "these rows. Bring the file back, or write it again with `rows share`. If the rows are private now, add "
            "them with `rows add FILE --name NAME`."
        )
    return dataset


def shared_dataset_with(workspace: Workspace, table: Table) -> Dataset | None:
    """Return the shared dataset that holds the very rows of a file, which a clone knows only by its contents."""
    for name in sorted(_shared_names(workspace)):
        with contextlib.suppress(WorkbenchError):  # a faulty file is reported where it is used
            dataset = pulled_dataset(workspace, name)
            if dataset and (dataset.count, set(dataset.columns)) == (table.count, set(table.columns)):
                pairs = zip(workspace.rows.all(dataset.id), table, strict=True)
                if all(stored.data == row for stored, row in pairs):
                    return dataset
    return None


def _shared_names(workspace: Workspace) -> list[str]:
    return [
        name_of(path.with_suffix(""))
        for path in (workspace.folder / SHARED).glob("[!.]*.jsonl")
        if is_shared_file(path)
    ]


def pull_all(workspace: Workspace, faults: Faults) -> None:
    """Take in every shared file. One that fails goes into `faults`, and is not read again until it changes."""
    files = [name_of(path.with_suffix("")) for path in (workspace.folder / SHARED).glob("[!.]*.jsonl")]
    names = {*files, *(dataset.name for dataset in workspace.datasets.all() if dataset.shared_stamp)}
    for name in sorted(names | faults.keys()):
        stamp = _stamp(workspace.shared_path(name))
        if name not in faults or faults[name].stamp != stamp:
            faults.pop(name, None)
            try:
                pulled_dataset(workspace, name)
            except WorkbenchError as error:
                faults[name] = Fault(stamp, str(error))


def _read(workspace: Workspace, path: Path) -> Iterator[_SharedRow]:
    source, keys, name = Source.from_path(path, encoding="utf-8"), set[str](), relative_name(workspace.folder, path)
    try:
        if path.stat().st_size > MAX_UNPACKED_BYTES:
            raise too_large("The file")
        for number, record in enumerate(read_json(source), 1):
            line = f"Line {source.line or number}"
            try:
                row = _SharedRow.model_validate(record)
            except pydantic.ValidationError as error:
                raise WorkbenchError(
                    f"{line} must have {_WANTED.get(first_fault(error).path[0], _EVERY_LINE)}."
                ) from None
            if row.key in keys:
                raise WorkbenchError(f"{line} has the key {quoted(row.key)} again.")
            if number > MAX_ROWS:
                raise too_many_rows()
            check_cells(row.columns, number)
            keys.add(row.key)
            yield row
    except (WorkbenchError, OSError) as error:
        conflict = " git has left a conflict in it." if "not valid JSON" in str(error) and _has_conflict(path) else ""
        raise WorkbenchError(f"{name}: {getattr(error, 'strerror', error)}{conflict}") from None


def _has_conflict(path: Path) -> bool:
    with path.open("rb") as file:
        return any(line.startswith(b"<<<<<<< ") for line in file)


def _pull(workspace: Workspace, dataset_id: int, path: Path) -> None:
    datasets, stamp = workspace.datasets, _stamp(path)
    if stamp:  # without it, as on another branch, the rows stay
        dataset = datasets.get(dataset_id) or datasets.fill(dataset_id, Layout([]), [])
        is_as_before = stamp.partition("|")[2] == (dataset.shared_stamp or "|None").partition("|")[2]
        key, group = (
            (dataset.key_column, dataset.group_column)
            if is_as_before
            else read_columns(workspace.folder, shared_columns_path(path))
        )
        merge = RowMerge(workspace, dataset, group, is_preview=False)
        by_key = {record.key: record for record in merge.records}
        for theirs in _read(workspace, path):
            if (old := by_key.pop(theirs.key, None)) and not dataset.shared_stamp:  # both may have had one file
                old = old._replace(shared_id=old.shared_id or (None if old.deleted else old.imported_id))
            _pull_row(workspace, merge, old, theirs)
        for record in by_key.values():
            unshared = record._replace(shared_id=None, shared_held_out=None)
            if not record.deleted and record.shared_id != record.content_id:  # added or edited here
                merge.keep(unshared)
            else:
                merge.leave_removed(unshared)
        merge.finish(key)
    datasets.put_shared_stamp(dataset_id, stamp or GONE)


def _pull_row(workspace: Workspace, merge: RowMerge, old: RowRecord | None, theirs: _SharedRow) -> None:
    """Take in a shared row. A cell's edit or a removal made here stays. Their edit stands over a file's change."""
    if old is None:
        content_id, filed = merge.content_id(theirs.columns, {}, None), theirs.columns
        filed = with_edits_known(filed, filed, theirs.edited) if theirs.edited else filed
        imported_id = None if theirs.typed else merge.content_id(filed, {content_id: theirs.columns}, None)
        record = RowRecord(0, theirs.key, 0, False, None, content_id, imported_id, content_id, theirs.held_out)
        merge.place(record._replace(key_in_file=theirs.in_file), None, theirs.columns, theirs.held_out)
        return
    # There is no base if both people have added a row with this key.
    base_id = old.shared_id or (old.content_id if old.deleted else None)
    known = {one: workspace.rows.content(one) for one in {old.content_id, base_id, old.imported_id} if one}
    own, base, filed = known[old.content_id], known.get(base_id or 0, {}), known.get(old.imported_id or 0, {})
    shared_id = merge.content_id(theirs.columns, {old.content_id: own} | known, old.content_id)
    row = theirs.columns if base_id == old.content_id else merged_cells(base, own, theirs.columns)
    if shared_id != base_id or theirs.edited:
        own_edits = edited_columns(filed, own)
        news = edited_columns(base, theirs.columns) if base_id else []
        row = row | {name: theirs.columns[name] for name in news if name in theirs.edited and name not in own_edits}
        taken = row.keys() - edited_columns(theirs.columns, row)
        edits = (set(own_edits) - taken.intersection(news)) | taken.intersection(theirs.edited)
        filed = {name: filed.get(name) if name in edits else value for name, value in row.items()}
        filed = with_edits_known(filed, row, edits)
    content_id = merge.content_id(row, {shared_id: theirs.columns} | known, old.content_id)
    is_typed = old.imported_id is None or (theirs.typed and base_id is not None)
    imported_id = None if is_typed else merge.content_id(filed, {content_id: row} | known, None)
    record = old._replace(content_id=content_id, imported_id=imported_id, key_in_file=theirs.in_file)
    record = record._replace(shared_id=shared_id, shared_held_out=theirs.held_out)
    if old.deleted and old.shared_id:
        merge.leave_removed(record)
    else:
        side = old.held_out if old.shared_held_out == theirs.held_out else theirs.held_out
        merge.place(record, own, row, side)


def _lines(workspace: Workspace, dataset: Dataset) -> Iterator[dict[str, Any]]:
    """Yield each row's line. It says what a person did, so that any update keeps it, but not what a cell once held."""
    records = {record.id: record for record in workspace.rows.records(dataset.id)}
    for row in workspace.rows.all(dataset.id):
        line: dict[str, Any] = {"key": row.key, "split": SIDES[row.held_out], "columns": row.data}
        if (imported_id := records[row.id].imported_id) is None:
            line["typed"] = True
        elif imported_id != row.content_id and (
            edited := edited_columns(filed := workspace.rows.content(imported_id), row.data)
        ):
            line["edited"] = edited
            in_file = records[row.id].key_in_file if unknown_columns(filed) else key_from_cells(filed)
            if not dataset.key_column and in_file not in (None, original_key(row.key)):
                line["in_file"] = in_file
        yield line


def share(workspace: Workspace, name: str) -> Path:
    """Write the rows as they are now to the shared file, after taking in what others have changed."""
    with workspace.transaction():
        dataset = require_dataset(workspace, name)
        path = workspace.shared_path(dataset.name)
        if not dataset.count:
            raise WorkbenchError("The dataset has no rows to share.")
        if path.exists() and not dataset.shared_stamp:
            raise WorkbenchError(
                f"{relative_name(workspace.folder, path)} is another kind of file. Move it, or rename the dataset."
            )
        with reported("The rows can't be shared"):
            path.parent.mkdir(exist_ok=True)
            record_name(path.parent, dataset.name)
            with replacing(path) as file:
                write_json_lines(_lines(workspace, dataset), file)
            write_columns(
                workspace.folder, shared_columns_path(path), DatasetColumns(dataset.key_column, dataset.group_column)
            )
        workspace.rows.mark_shared(dataset.id)
        for draft in drafts_on(workspace, dataset):
            draft.publish_digests()
        workspace.datasets.put_shared_stamp(dataset.id, _stamp(path))
    return path


def shared_files(workspace: Workspace, dataset: Dataset) -> list[Path]:
    path = workspace.shared_path(dataset.name)
    return [file for file in (path, shared_columns_path(path)) if dataset.shared_stamp and file.exists()]


def stop_sharing(workspace: Workspace, dataset: Dataset) -> None:
    with workspace.transaction(), reported("The shared file can't be removed"):
        for path in shared_files(workspace, dataset):
            keep_copy(workspace.folder, path)
            path.unlink()
        workspace.datasets.put_shared_stamp(dataset.id, None)


def move_shared(workspace: Workspace, dataset: Dataset, name: str) -> None:
    with reported("The shared file can't be renamed"):
        for path in shared_files(workspace, dataset):
            record_name(path.parent, name)
            path.rename(path.with_name(file_name(name) + path.suffix))
