"""Draws the dialogs that read a file or a pasted table, show what storing it would change, and only then store it."""

import functools
from collections.abc import Hashable
from typing import Literal

import streamlit as st

from judge_workbench.datasets.importing import RowImport, import_rows, preview_import
from judge_workbench.datasets.old_labels import OldLabels
from judge_workbench.jsontext import quoted
from judge_workbench.records.dataset import Dataset, Layout
from judge_workbench.rows.likely_columns import likely_columns
from judge_workbench.rows.table import READABLE_FORMATS, Table
from judge_workbench.spec.model import inputs_of
from workbench.app import display
from workbench.app.pages.rows.reading import UPLOADED, Upload, draw_preview, read_upload
from workbench.app.pages.rows.shown_grid import GRID
from workbench.app.session import Dialog, Session
from workbench.app.state import CacheKey, StateKey

_PASTED = "pasted"
_PASTED_TABLE = StateKey("pasted table", "")
KEY_HELP = "With one, a row whose text changes in a later file is still the same row, and keeps its labels and side."
GROUP_HELP = "Rows that share its value, such as answers to one question, fall on one side of the split."


def _use(session: Session, dataset: Dataset) -> None:
    session.draft.use_dataset(dataset.id)
    session.cache.forget(UPLOADED)
    session.cache.forget(GRID)
    session.state(_PASTED_TABLE).write("")
    session.go_to("Rows")


def _suggested_name(session: Session, table: Table, *, is_update: bool) -> str:
    workspace = session.workspace
    if is_update and (own := workspace.datasets.name_of(session.draft.document.dataset_id)):
        return own
    return workspace.free_dataset_name(_PASTED) if table.name == _PASTED else table.name


def _columns(
    session: Session, identity: Hashable, table: Table, name: str, existing: Dataset | None
) -> tuple[str, str]:
    """Ask for the key and group columns. A suggestion is taken for granted only where it can move no row."""
    likely = session.cache.value(CacheKey("likely columns"), identity, lambda: likely_columns(table, table.columns))
    key, group = (name and session.workspace.labels.recorded_columns(name)) or likely
    if existing:
        key, group = (
            existing.key_column or (likely.key if likely.key in existing.columns else None),
            existing.group_column,
        )
    titles = {"": "(none)"} | {column: column for column in table.sources}
    slot = (table.fingerprint, existing and existing.id)
    key = session.choose("Key column", ("key", *slot), titles, key, help=KEY_HELP)
    group = session.choose("Group column", ("group", *slot), titles, group, help=GROUP_HELP)
    return key, group


def _offer(session: Session, identity: Hashable, file_name: str, data: bytes, *, is_update: bool) -> None:
    workspace, table = session.workspace, read_upload(session, [Upload(identity, file_name, data)])
    draw_preview(table)
    suggested = _suggested_name(session, table, is_update=is_update)
    binding = session.state(StateKey(("dataset name", table.fingerprint, is_update), suggested))
    name = binding.read().strip()
    existing = workspace.datasets.get(workspace.datasets.id_of(name))

    def store(old_labels: Literal["keep", "set-aside"] | None = None) -> None:
        now_named = binding.read().strip()
        if now_named != name and workspace.datasets.get(workspace.datasets.id_of(now_named)):
            return  # that would be an update, whose changes have yet to be shown
        dataset, changes = import_rows(workspace, RowImport(table, now_named, key, group, old_labels))
        _use(session, dataset)
        if existing and existing.id == dataset.id:
            session.tell(f"{dataset.name} is updated: {changes}", "good")
        elif changes.labels_set_aside:
            session.tell(f"{dataset.name} is stored: {changes}", "good")

    with st.container(horizontal=True):
        session.form.text("Dataset name", binding, on_enter=store)
        key, group = _columns(session, (identity, table.fingerprint), table, name, existing)
    wanted, state = RowImport(table, name, key, group), (table.fingerprint, name, key, group, existing)
    try:
        changes = session.cache.value(CacheKey("row changes"), state, lambda: preview_import(workspace, wanted))
    except OldLabels as found:
        display.notice(f"{found.question} Should they count for these rows?", "warning")
        with st.container(horizontal=True):
            session.button("Start with no labels", lambda: store("set-aside"), type="primary")
            session.button("Count those labels", lambda: store("keep"))
        return
    if existing:
        advice = ""
        if changes.gone:
            advice = " Rows that go keep their labels, and can be brought back under Manage."
            advice += (
                "" if key or not changes.new else " With no key column, a row whose text has changed counts as new."
            )
        tone: display.Tone = "warning" if changes.gone or changes.moved else "note"
        display.notice(f"This updates {quoted(existing.name)}: {changes}{advice}", tone)
        display.hint("For a separate dataset, give another name.")
    elif group:
        display.hint(f"Rows with the same {quoted(group)} will fall on one side of the split.")
    session.button("Update the rows" if existing else "Store the rows", store, type="primary")


def _upload(session: Session, *, is_update: bool = False) -> None:
    if file := st.file_uploader(READABLE_FORMATS):
        _offer(session, file.file_id, file.name, file.getvalue(), is_update=is_update)


def _paste(session: Session, *, is_update: bool = False) -> None:
    text = session.form.text("A table with its header", session.state(_PASTED_TABLE), live=True, lines=6)
    if text.strip():
        _offer(session, text, _PASTED, text.encode("utf-8", "replace"), is_update=is_update)


def _by_hand(session: Session) -> None:
    workspace, columns = session.workspace, inputs_of(session.draft.spec) or ["text"]
    display.hint(f"An empty grid with the columns {', '.join(columns)}. You can add more.")

    def start() -> None:
        _use(
            session,
            workspace.datasets.fill(workspace.free_dataset_id(f"{session.spec_name} rows"), Layout(columns), []),
        )

    session.button("Start the grid", start, type="primary")


def _draw_new(session: Session) -> None:
    session.tabs(StateKey("import tab", "Upload"), {"Upload": _upload, "Paste": _paste, "Type them in": _by_hand})


def _draw_update(session: Session) -> None:
    tabs = {"Upload": _upload, "Paste": _paste}
    session.tabs(
        StateKey("update tab", "Upload"), {title: functools.partial(tab, is_update=True) for title, tab in tabs.items()}
    )


IMPORTER = Dialog("New dataset", _draw_new, "large")
UPDATER = Dialog("Rows from a file", _draw_update, "large")
