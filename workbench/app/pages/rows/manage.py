"""Draws the dialogs that change, share and delete a dataset."""

import functools
from pathlib import Path

import streamlit as st

from judge_workbench.datasets import sharing as shared_rows
from judge_workbench.datasets.deleting import copies_of, delete_dataset, what_deleting_takes
from judge_workbench.datasets.importing import bring_all_back, regroup
from judge_workbench.datasets.renaming import rename_dataset
from judge_workbench.files.plain_files import relative_name
from judge_workbench.jsontext import counted, quoted
from judge_workbench.records.dataset import Dataset
from judge_workbench.rows.column_kinds import in_reading_order
from judge_workbench.rows.likely_columns import likely_columns
from judge_workbench.rows.view import gist
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.pages.rows.importer import GROUP_HELP
from workbench.app.session import Dialog, Session
from workbench.app.state import CacheKey, StateKey

_MOST_DELETED_SHOWN = 30
_COPIES = CacheKey[list[Path]]("copies")
_ABOUT_COPY = {".db": " (the whole database before an upgrade)"} | dict.fromkeys((".csv", ".xlsx"), " (a sheet)")


def _name_and_columns(session: Session, dataset: Dataset) -> None:
    workspace, column = session.workspace, session.state(StateKey("new column", ""))
    name = Binding(
        ("dataset name", dataset.id),
        lambda: workspace.datasets.name_of(dataset.id) or "",
        functools.partial(rename_dataset, workspace, dataset.id),
    )

    def add_column() -> None:
        workspace.datasets.add_column(dataset.id, column.read().strip())
        column.write("")
        session.show(None)

    session.form.text("Name", name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        session.form.text("New column", column, on_enter=add_column)
        session.button("Add column", add_column)
    known_by = f"their {quoted(dataset.key_column)}" if dataset.key_column else "their text as it was first stored"
    display.hint(f"Rows are known by {known_by}. A key column is chosen when you update from a file.")


def _split(session: Session, dataset: Dataset) -> None:
    workspace, test = session.workspace, session.workspace.rows.test_count(dataset.id)
    display.line(f"{counted(dataset.count - test, 'development row')}, and {test:,} held out as test rows.")
    titles = {"": "(none)"} | {name: name for name in (*dataset.sources, dataset.group_column) if name}
    slot = ("group column", dataset.id, dataset.group_column)
    column = session.choose("Group column", slot, titles, dataset.group_column, help=GROUP_HELP) or None
    if column == dataset.group_column:
        rows = (row.data for row in workspace.rows.all(dataset.id))
        if (
            not column
            and (
                likely := session.cache.value(CacheKey("group"), dataset, lambda: likely_columns(rows, dataset.columns))
            ).group
        ):
            display.notice(f"Many rows share their {quoted(likely.group)}. Choose it, so that they fall on one side.")
        return
    changes = session.cache.value(
        CacheKey("moves"), (dataset, column), lambda: regroup(workspace, dataset.id, column, is_preview=True)
    )
    display.notice(
        f"{counted(changes.moved, 'row')} will move to the other side. A test row that the prompt has been tuned on "
        "no longer tests it, so split before you tune.",
        "warning",
    )
    session.button("Split again", lambda: regroup(workspace, dataset.id, column), type="primary")


def _deleted_rows(session: Session, dataset: Dataset) -> None:
    rows = session.workspace.rows
    removed = rows.removed(dataset.id, _MOST_DELETED_SHOWN)
    display.hint(
        "The latest rows to go, by a delete or an update. They come back with their labels."
        if removed
        else "No row has been deleted."
    )
    if (count := rows.removed_count(dataset.id)) > 1:
        session.button(f"Bring back all {count:,}", lambda: bring_all_back(session.workspace, dataset.id))
    for row in removed:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            display.line(" · ".join(filter(None, map(gist, in_reading_order(row.data).values())))[:140])
            session.button("Bring back", functools.partial(rows.bring_back, dataset.id, [row.id]), key=f"back-{row.id}")


def _delete(session: Session, dataset: Dataset) -> None:
    sure = session.state(StateKey(("delete dataset", dataset.id, dataset.revision), False))

    workspace, with_copies = session.workspace, session.state(StateKey(("delete copies", dataset.id), True))
    copies = session.cache.value(_COPIES, (dataset, sure.read()), lambda: copies_of(workspace, dataset))

    display.notice("\n".join(what_deleting_takes(workspace, dataset)), "warning")
    if copies:
        session.form.check("Also delete these copies, which hold its rows", with_copies)
        display.hint(
            "\n".join(relative_name(workspace.folder, path) + _ABOUT_COPY.get(path.suffix, "") for path in copies)
        )
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        confirmed = session.form.check("Delete the dataset. This can't be undone", sure)
        session.button(
            "Delete",
            lambda: delete_dataset(workspace, dataset, copies if with_copies.read() else ()),
            closes=True,
            disabled=not confirmed,
        )


def _manage(session: Session) -> None:
    if dataset := session.dataset:
        tabs = {
            "Name and columns": _name_and_columns,
            "Split": _split,
            "Deleted rows": _deleted_rows,
            "Delete": _delete,
        }
        session.tabs(
            StateKey("manage tab", "Name and columns"),
            {title: functools.partial(tab, dataset=dataset) for title, tab in tabs.items()},
        )


def sharing_badge(session: Session, dataset: Dataset) -> display.Badge:
    if not dataset.shared_stamp:
        return display.Badge("private")
    if count := session.workspace.rows.unshared_count(dataset.id):
        return display.Badge(f"{counted(count, 'change')} not shared", "warning")
    return display.Badge("shared", "good")


def _share(session: Session) -> None:
    if not (dataset := session.dataset):
        return
    workspace = session.workspace
    path = relative_name(workspace.folder, workspace.shared_path(dataset.name))

    def share() -> None:
        shared_rows.share(workspace, dataset.name)
        session.show(None)
        is_unsaved = session.open_draft and session.open_draft.unsaved
        unsaved = " Save the spec too: its setup names the dataset." if is_unsaved else ""
        session.tell(f"The rows are in {path}. Commit it with saved_specs and labels.{unsaved}", "good")

    display.line(f"This writes every row, with its key and split, to {path}. Whoever gets the file can read them.")
    display.hint(
        "Later edits here stay private until you share again. Labels are in labels/ either way, with no row's text."
    )
    with st.container(horizontal=True):
        session.button("Share again" if dataset.shared_stamp else "Share the rows", share, type="primary")
        if dataset.shared_stamp is not None:
            session.button(
                "Remove the file" if dataset.shared_stamp else "Keep them private",
                lambda: shared_rows.stop_sharing(workspace, dataset),
                closes=True,
                help="The rows stay here, and in git's history.",
            )


MANAGE = Dialog("Manage the dataset", _manage, "medium")
SHARE = Dialog("Share the rows", _share)
