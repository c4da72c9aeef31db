"""Stores uploaded files as a dataset to report on, which no spec is tied to."""

import functools
from collections.abc import Callable, Sequence

import streamlit as st

from judge_workbench.datasets.importing import dataset_for_file
from judge_workbench.drafts.draft import Draft
from judge_workbench.jobs.opening import columns_wanted
from judge_workbench.rows.table import READABLE_FORMATS
from workbench.app import display
from workbench.app.pages.rows.reading import UPLOADED, draw_preview, read_upload, uploaded
from workbench.app.session import Dialog, Session


def button(session: Session, title: str, drafts: Sequence[Draft], use: Callable[[int], object]) -> None:
    """Draw the button that opens the dialog. `use` is given the new dataset's id."""
    wanted = [column for draft in drafts for column in columns_wanted(draft.judge, {})]
    dialog = Dialog(title, functools.partial(_draw, wanted, use), "large")
    session.button("Upload", lambda: session.show(dialog), icon=":material/upload:", key=f"upload-{title}")


def _draw(wanted: Sequence[str], use: Callable[[int], object], session: Session) -> None:
    if not (files := st.file_uploader(READABLE_FORMATS, accept_multiple_files=True)):
        display.hint("The rows are stored as a dataset. Every spec keeps the dataset that it has.")
        return
    table = read_upload(session, uploaded(*files), wanted)

    def store() -> None:
        use(dataset_for_file(session.workspace, table, ()).id)
        session.cache.forget(UPLOADED)

    draw_preview(table)
    session.button("Use these rows", store, closes=True, type="primary")
