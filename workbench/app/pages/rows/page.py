"""Lays out the Rows page: the column mapping, and the rows in a grid."""

import itertools

import streamlit as st

from judge_workbench.jsontext import counted, quoted
from judge_workbench.records.dataset import Dataset
from workbench.app import display
from workbench.app.pages.rows import grid
from workbench.app.pages.rows.columns import column_picker
from workbench.app.pages.rows.importer import IMPORTER, UPDATER
from workbench.app.pages.rows.manage import MANAGE, SHARE, sharing_badge
from workbench.app.session import Session
from workbench.app.start_run import run_button


def draw(session: Session) -> None:
    with st.container(key="rows-page"):
        _page(session)


def _page(session: Session) -> None:
    dataset = session.dataset
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if dataset:
            display.title(dataset.name, counted(dataset.count, "row"), [sharing_badge(session, dataset)])
            session.button("Manage", lambda: session.show(MANAGE), icon=":material/settings:")
            session.button("Share", lambda: session.show(SHARE), icon=":material/group:")
            session.button("Update", lambda: session.show(UPDATER), icon=":material/sync:")
        else:
            display.title("Rows")
        kind = "secondary" if dataset else "primary"
        session.button("New dataset", lambda: session.show(IMPORTER), icon=":material/upload:", type=kind)
        if dataset and session.open_draft:
            run_button(session, "Run")
    with st.container(key="row-faults"):
        for fault in session.shared_faults.values():
            display.notice(f"{fault.message} None of that file has been taken in.", "warning")
    if dataset:
        if session.open_draft:
            _mapping(session, dataset)
        grid.draw(session, dataset)
    elif not session.open_draft:
        display.notice("Upload, paste or type some rows, or choose a dataset in the sidebar.")
    elif name := session.workspace.datasets.name_of(session.draft.document.dataset_id):
        display.notice(
            f"The setup names the dataset {quoted(name)}, whose rows are not on this machine. Add the file that it was "
            "made from, and its labels find their rows. Or ask whoever has the rows to share them."
        )
        session.button("Add its rows", lambda: session.show(UPDATER))
    else:
        display.notice("This spec has no rows yet. Upload, paste or type some, or choose a dataset in the sidebar.")


def _mapping(session: Session, dataset: Dataset) -> None:
    keys = session.draft.document.keys_in("inputs")
    if not keys:
        display.hint("The spec has no variable yet. Write {{ column }} in a message, and it is mapped here.")
    with st.container():
        for column, key in zip(itertools.cycle(st.columns(3 if dataset.paths else 4)), keys, strict=False):
            with column, st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
                column_picker(session, dataset, key, f"Column for {session.draft.document.name_of(key)}")
        if problem := session.draft.mapping(dataset).problem(session.draft.spec):
            display.notice(f"{problem} Choose one above.", "warning")
        if empty := [str(one) for one in session.empty_sources() if not one.is_optional]:
            display.notice(" ".join(empty), "warning")
