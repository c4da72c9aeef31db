"""Deletes a dataset, with the replies that quote it and the copies that the workspace has kept of its rows."""

import contextlib
import itertools
from collections.abc import Iterable
from pathlib import Path

from ..drafts.draft import drafts_on
from ..errors import WorkbenchError
from ..files.plain_files import PRIVATE, REPLACED, drop_partial_files, relative_name, reported
from ..jsontext import as_text, counted, listed, quoted
from ..labels.sheet import ROW_KEY
from ..labels.sheet_text import could_be
from ..records.dataset import Dataset
from ..rows.export import unguarded
from ..rows.keys import cell_text
from ..rows.source import Row, Source
from ..rows.table import read_table
from ..store.backups import backups_in, holds_rows
from ..store.samples import starter_of
from ..workspace import Workspace
from .sharing import shared_files

_LINES_LOOKED_AT = 1_000


def what_deleting_takes(workspace: Workspace, dataset: Dataset) -> list[str]:
    """Say what goes and what stays, for the person to confirm."""
    lines = [f"Its {counted(dataset.count, 'row')} will go, and every model's reply that no other run uses."]
    if runs := workspace.jobs.run_counts_by_spec(dataset.id):
        of_specs = ", ".join(f"{counted(count, 'run')} of {quoted(name)}" for name, count in runs.items())
        lines.append(f"So will {of_specs}.")
    if files := shared_files(workspace, dataset):
        paths = " and ".join(relative_name(workspace.folder, path) for path in files)
        lines.append(f"So will {paths}. What you have committed stays in git's history.")
    if names := [other.name for other in workspace.datasets.all() if _begins_with_its_row(workspace, other, dataset)]:
        lines.append(f"Some of its rows are also in these datasets, which stay: {listed(names, len(names))}.")
    drafts = list(drafts_on(workspace, dataset))
    if names := [draft.name for draft in drafts]:
        lines.append(f"These specs will have no rows: {listed(names, len(names))}.")
    if names := [draft.name for draft in drafts if draft.document.setup_to_save(None).examples]:
        lines.append(f"Rows that are worked examples stay in the prompts of {listed(names, len(names))}.")
    if (folder := workspace.labels.folder(dataset.name)).exists():
        kept = relative_name(workspace.folder, folder)
        lines.append(f"Its labels stay in {kept}, and come back if the rows are added under this name again.")
    return lines


def _begins_with_its_row(workspace: Workspace, other: Dataset, dataset: Dataset) -> bool:
    """Tell whether `other` begins with a row of the dataset, as when a command has stored a file of its rows."""
    first = (
        workspace.rows.at(other.id, 1) if other.id != dataset.id and {*other.columns} <= {*dataset.columns} else None
    )
    return first is not None and workspace.rows.has_content(dataset.id, first.content_id)


def copies_of(workspace: Workspace, dataset: Dataset) -> list[Path]:
    """Find the backups of the database, and the replaced sheets and shared files, that hold any of its rows."""
    private = workspace.folder / PRIVATE
    backups = [backup for backup in backups_in(private) if holds_rows(backup, dataset.id)]
    return backups + [path for path in sorted((private / REPLACED).glob("*")) if _is_copy(workspace, dataset, path)]


def _is_copy(workspace: Workspace, dataset: Dataset, path: Path) -> bool:
    def is_its_row(line: Row) -> bool:
        cells = line["columns"] if isinstance(line.get("columns"), dict) else line
        if not (row := workspace.rows.with_key(dataset.id, unguarded(cell_text(line.get(ROW_KEY, line.get("key")))))):
            return False
        contents = row.data, *workspace.rows.earlier_contents(row.content_id)
        longest = (max(content.items(), key=lambda cell: len(cell_text(cell[1]))) for content in contents if content)
        return any(could_be(value, unguarded(as_text(cells.get(name)))) for name, value in longest)

    with contextlib.suppress(WorkbenchError):  # such as a setup, which is no table
        return any(map(is_its_row, itertools.islice(read_table(Source.from_path(path)), _LINES_LOOKED_AT)))
    return False


def delete_dataset(workspace: Workspace, dataset: Dataset, copies: Iterable[Path] = ()) -> None:
    with workspace.transaction(), reported("The dataset can't be deleted"):
        workspace.require_no_job()
        workspace.datasets.empty(dataset.id)
        workspace.replies.delete_unused(cached_since=None)
        if not starter_of(dataset.name):  # whose labels are nowhere else
            workspace.labels.index.forget(dataset.id)
        for path in (*copies, *shared_files(workspace, dataset)):
            path.unlink(missing_ok=True)
    drop_partial_files(workspace.folder)
    workspace.compact_database()
