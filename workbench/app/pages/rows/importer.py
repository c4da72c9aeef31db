"""Draws the dialogs that read a file or a pasted table, show what storing it would change, and only then store it."""

import functools
import uuid
from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Literal

import streamlit as st

from judge_workbench.datasets.importing import RowImport, columns_expected, import_rows, preview_import
from judge_workbench.datasets.old_labels import OldLabels
from judge_workbench.jsontext import counted, listed, quoted
from judge_workbench.records.dataset import Dataset, Layout
from judge_workbench.rows.folders import tables_among
from judge_workbench.rows.likely_columns import likely_columns
from judge_workbench.rows.mapping import map_columns
from judge_workbench.rows.table import READABLE_FORMATS, Table
from judge_workbench.spec.model import inputs_of
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.pages.rows.reading import UPLOADED, Upload, draw_preview, read_upload, uploaded
from workbench.app.pages.rows.shown_grid import GRID
from workbench.app.session import Dialog, Session
from workbench.app.state import LABEL_TAB, CacheKey, StateKey

Purpose = Literal["new", "update", "read"]  # to read is to store the rows for no spec, and go to the Label page
_WAYS_TO_UPDATE = {False: "Update: these are all the rows", True: "Append: add the new ones"}
_PASTED = "pasted"
_UPLOADER = StateKey("uploader", "")
_PASTED_TABLE = StateKey("pasted table", "")
KEY_HELP = "With one, a row whose text changes in a later file is still the same row, and keeps its labels and side."
GROUP_HELP = "Rows that share its value, such as answers to one question, fall on one side of the split."


def _use(session: Session, dataset: Dataset, *, with_spec: bool, page: str = "Rows") -> None:
    session.state(_PASTED_TABLE).write("")
    if with_spec:
        session.draft.use_dataset(dataset.id)
    else:
        session.open_dataset(dataset.id)
    session.state(_UPLOADER).write(uuid.uuid4().hex)  # or the next files could join these
    session.cache.forget(UPLOADED)
    session.cache.forget(GRID)
    session.state(LABEL_TAB).write("Read")
    session.go_to(page)


def _suggested_name(session: Session, file_name: str, purpose: Purpose) -> str:
    workspace, draft = session.workspace, session.open_draft
    own = workspace.datasets.name_of(draft.document.dataset_id if draft else session.lone_dataset_id)
    if purpose == "update" and own:
        return own
    return workspace.free_dataset_name(_PASTED) if file_name == _PASTED else PurePath(PurePath(file_name).parts[0]).stem


def _with_spec(session: Session, table: Table, purpose: Purpose) -> Binding[bool]:
    """Bind whether the open spec is to use the rows. Only a starter that they don't fit has to be asked about."""
    draft = session.open_draft if purpose != "read" else None
    is_meant = draft is not None and (
        purpose == "update"
        or not draft.is_offered
        or not map_columns(draft.spec, table.sources, {}).unmapped(draft.spec)
    )
    binding = session.state(StateKey(("with spec", table.fingerprint, purpose), is_meant))
    if draft and not is_meant:
        session.form.check(f"Judge them with {draft.name}", binding)
    return binding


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


def _offer(session: Session, files: Sequence[Upload], purpose: Purpose) -> None:
    workspace, identity = session.workspace, tuple(file.identity for file in files)
    suggested = _suggested_name(session, files[0].name, purpose)
    variables = inputs_of(session.draft.spec) if session.open_draft and purpose != "read" else []
    table = read_upload(session, files, [*variables, *columns_expected(workspace, suggested)])
    draw_preview(table)
    binding = session.state(StateKey(("dataset name", table.fingerprint, purpose), suggested))
    name = binding.read().strip()
    existing = workspace.datasets.get(workspace.datasets.id_of(name))
    skips_deleted = session.state(StateKey(("skips deleted", table.fingerprint), False))

    appends = session.state(StateKey(("appends", table.fingerprint), False))

    def as_chosen() -> RowImport:
        return RowImport(table, name, key, group, appends=appends.read(), skips_deleted=skips_deleted.read())

    def store(old_labels: Literal["keep", "set-aside"] | None = None) -> None:
        now_named = binding.read().strip()
        if now_named != name and workspace.datasets.get(workspace.datasets.id_of(now_named)):
            return  # that would be an update, whose changes have yet to be shown
        dataset, changes = import_rows(workspace, replace(as_chosen(), name=now_named, old_labels=old_labels))
        _use(session, dataset, with_spec=with_spec.read(), page="Label" if purpose == "read" else "Rows")
        if existing and existing.id == dataset.id:
            session.tell(f"{dataset.name} is updated: {changes}", "good")
        elif changes.labels_set_aside:
            session.tell(f"{dataset.name} is stored: {changes}", "good")

    with st.container(horizontal=True):
        session.form.text("Dataset name", binding, on_enter=store)
        key, group = _columns(session, (identity, table.fingerprint), table, name, existing)
        if existing:
            session.form.select("How", appends, _WAYS_TO_UPDATE, width=280)
    with_spec, wanted = _with_spec(session, table, purpose), as_chosen()
    state = table.fingerprint, name, key, group, existing, wanted.appends, wanted.skips_deleted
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
        if not wanted.appends and (returning := changes.back + changes.left_out):
            session.form.check(f"Keep the {counted(returning, 'deleted row')} out", skips_deleted)
        display.hint("For a separate dataset, give another name.")
    elif group:
        display.hint(f"Rows with the same {quoted(group)} will fall on one side of the split.")
    verb = "Store" if not existing else "Append" if wanted.appends else "Update"
    session.button(f"{verb} the rows", store, type="primary")


def _upload(purpose: Purpose, session: Session) -> None:
    is_folder = session.state(StateKey("upload a folder", False))
    about = f"{READABLE_FORMATS}. Several files become one dataset."
    files = st.file_uploader(
        about,
        accept_multiple_files="directory" if is_folder.read() else True,
        key=f"rows-{session.state(_UPLOADER).read()}-{is_folder.read()}",
    )
    if not files:
        session.form.check("Choose a folder instead", is_folder)
        return
    uploads = {file.name: file for file in files}
    if is_folder.read():
        names, skipped = tables_among(uploads, "The folder")
        files = [uploads[name] for name in names]
        if skipped:
            display.hint(f"Not read: {listed(skipped)}.")
    _offer(session, uploaded(*files), purpose)


def _paste(purpose: Purpose, session: Session) -> None:
    text = session.form.text("A table with its header", session.state(_PASTED_TABLE), live=True, lines=6)
    if text.strip():
        _offer(session, [Upload(text, _PASTED, text.encode("utf-8", "replace"))], purpose)


def _by_hand(session: Session) -> None:
    workspace, draft = session.workspace, session.open_draft
    columns = (inputs_of(draft.spec) if draft else []) or ["text"]
    display.hint(f"An empty grid with the columns {', '.join(columns)}. You can add more.")

    def start() -> None:
        dataset_id = workspace.free_dataset_id(f"{session.spec_name or 'my'} rows")
        _use(session, workspace.datasets.fill(dataset_id, Layout(columns), []), with_spec=draft is not None)

    session.button("Start the grid", start, type="primary")


def _draw(purpose: Purpose, session: Session) -> None:
    if purpose == "read":
        display.line(
            "Add your app's traces. You read them and note what goes wrong, and each kind of failure becomes a judge."
        )
    tabs = {"Upload": functools.partial(_upload, purpose), "Paste": functools.partial(_paste, purpose)}
    session.tabs(
        StateKey(f"{purpose} tab", "Upload"), {**tabs, **({"Type them in": _by_hand} if purpose == "new" else {})}
    )


IMPORTER = Dialog("New dataset", functools.partial(_draw, "new"), "large")
UPDATER = Dialog("Rows from a file", functools.partial(_draw, "update"), "large")
TRACES = Dialog("Read your own traces", functools.partial(_draw, "read"), "large")
