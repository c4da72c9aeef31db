"""Draws one row in full, where a cell that is too large for the grid is read and edited."""

import functools
from typing import Any

import streamlit as st

from judge_workbench.datasets.grid import edit_cell, text_to_edit
from judge_workbench.errors import WorkbenchError
from judge_workbench.records.dataset import Dataset, StoredRow
from judge_workbench.rows.column_kinds import in_reading_order
from workbench.app import display, held_out
from workbench.app.controls.form import Binding
from workbench.app.pages.rows.shown_grid import GRID
from workbench.app.session import Dialog, Session
from workbench.app.state import StateKey

_OPENED = StateKey[int | None]("opened row", None)
_TAB = StateKey("row tab", "Read")


def stepper(session: Session, dataset: Dataset, key: StateKey[int | None], about: str = "") -> StoredRow:
    """Draw the number of the row in view, with buttons that lead to its neighbours, and return the row."""
    rows, chosen = session.workspace.rows, session.state(key.of(dataset.id))
    with_test_rows = held_out.are_shown(session, dataset, "Rows")
    found = rows.with_ids([chosen.read() or 0]) or rows.listed(dataset.id, 0, 1, with_test_rows=with_test_rows)
    if not found:
        raise WorkbenchError("The dataset has no rows.")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        display.line(f"{'Test row' if found[0].held_out else 'Row'} {found[0].position:,}. {about}")
        for label, icon, by in (("Previous row", "chevron_left", -1), ("Next row", "chevron_right", 1)):
            other = rows.neighbour(dataset.id, found[0].position, by, with_test_rows=with_test_rows)
            options: dict[str, Any] = {"icon": f":material/{icon}:", "type": "tertiary", "disabled": other is None}
            session.button(label, functools.partial(chosen.write, other), key=f"icon-{icon}", **options)
    return found[0]


def show(session: Session, dataset: Dataset, row_id: int) -> None:
    session.state(_OPENED.of(dataset.id)).write(row_id)
    session.state(_TAB).write("Read")
    session.show(ROW)


def _draw(session: Session) -> None:
    if not (dataset := session.dataset):
        raise WorkbenchError("The dataset has been deleted.")
    row = stepper(session, dataset, _OPENED)

    def read(_: Session) -> None:
        with st.container(height=420, border=False):
            session.form.cells("the opened row", in_reading_order(row.data))

    session.tabs(_TAB, {"Read": read, "Edit": functools.partial(_edit, dataset, row)})
    session.button("Done", session.form.require_valid, closes=True, type="primary")


def _edit(dataset: Dataset, row: StoredRow, session: Session) -> None:
    workspace, column = session.workspace, session.choose("Column", "opened column", {c: c for c in dataset.columns})

    def write(text: str) -> None:
        edit_cell(workspace, dataset.id, row.id, column, text)
        session.cache.forget(GRID)

    binding = Binding(
        ("cell", row.id, column), lambda: text_to_edit(workspace.rows.get(row.id).data.get(column)), write
    )
    session.form.text("Cell", binding, lines=12, label_hidden=True)


ROW = Dialog("One row", _draw, "large")
