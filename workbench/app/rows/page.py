"""Lays out the Rows page: the column mapping, and the rows in a grid."""

import itertools
import uuid
from typing import Any

import streamlit as st

from core.jsontext import counted, printable
from core.store.datasets import Dataset
from core.workspace.row_grid import PAGE_ROWS, RowGrid
from workbench.app import display
from workbench.app.form import Link
from workbench.app.paging import page_picker
from workbench.app.rows.columns import column_picker
from workbench.app.rows.importer import IMPORTER
from workbench.app.start_run import run_button
from workbench.app.visit import Dialog, Visit


def draw(visit: Visit) -> None:
    dataset = visit.dataset
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.title(dataset.name if dataset else "Rows", counted(dataset.count, "row") if dataset else "")
        if dataset:
            visit.button("Manage", lambda: visit.show(MANAGE), icon=":material/settings:")
        kind = "secondary" if dataset else "primary"
        visit.button("New dataset", lambda: visit.show(IMPORTER), icon=":material/upload:", type=kind)
        if dataset:
            run_button(visit, "Run")
    if not dataset:
        display.notice("This spec has no rows yet. Upload, paste or type some, or choose a dataset in the sidebar.")
        return
    _mapping(visit, dataset)
    _grid(visit, dataset)


def _mapping(visit: Visit, dataset: Dataset) -> None:
    keys = visit.draft.document.keys_in("inputs")
    if not keys:
        display.hint("The spec has no variable yet. Write {{ column }} in a message, and it is mapped here.")
    with st.container():
        for column, key in zip(itertools.cycle(st.columns(4)), keys, strict=False):
            with column:
                column_picker(visit, dataset, key, f"Column for {visit.draft.document.name_of(key)}")
        if problem := visit.draft.mapping(dataset).problem(visit.draft.spec):
            display.notice(f"{problem} Choose one above.", "warning")


def _grid(visit: Visit, dataset: Dataset) -> None:
    import pandas as pd

    place = st.container(key="fill-rows", height=460, border=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        display.hint(
            "Double-click a cell to edit it, and click under the last row to add one. Edits are stored at once."
        )
        first = page_picker(visit, ("rows page", dataset.id), dataset.count, PAGE_ROWS) + 1
    # The grid's edits refer to the rows that it was first given, so those stay fixed while it is on the page.
    # Its key is never used twice, or after a restart the browser's old edits would land on other rows.
    wanted = (dataset.id, first, dataset.columns)
    shown, token, grid = visit.memory.get("grid", (None, "", None))
    if shown != wanted or f"grid-{token}" not in st.session_state:
        token, grid = uuid.uuid4().hex, RowGrid(visit.workspace.datasets, dataset, first)
        visit.memory["grid"] = wanted, token, grid
    names = {f"c{index}": name for index, name in enumerate(dataset.columns)}  # the grid reserves some names

    def store() -> None:
        def named(cells: dict[str, Any]) -> dict[str, Any]:
            return {names[key]: value for key, value in cells.items() if key in names}

        state = st.session_state.to_dict()[f"grid-{token}"]
        edited = {int(index): named(cells) for index, cells in state["edited_rows"].items()}
        grid.apply(edited, [named(cells) for cells in state["added_rows"]], state["deleted_rows"])

    place.data_editor(
        pd.DataFrame(grid.texts(), columns=list(names), dtype=str),
        column_config={key: st.column_config.TextColumn(printable(name)) for key, name in names.items()},
        num_rows="dynamic",
        height="stretch",
        placeholder="",
        key=f"grid-{token}",
        on_change=visit.act,
        args=(store,),
    )


def _manage(visit: Visit) -> None:
    datasets, dataset = visit.workspace.datasets, visit.dataset
    if not dataset:
        return
    name = Link(
        ("dataset name", dataset.id),
        lambda: (datasets.get(dataset.id) or dataset).name,
        lambda name: datasets.rename(dataset.id, name.strip()),
    )
    column, sure = visit.remembered("new column", ""), visit.remembered(("delete dataset", dataset.id), False)

    def add_column() -> None:
        datasets.add_column(dataset.id, column.read().strip())
        column.write("")
        visit.show(None)

    def delete() -> None:
        datasets.delete(dataset.id)
        visit.show(None)

    visit.form.text("Name", name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        visit.form.text("New column", column, on_enter=add_column)
        visit.button("Add column", add_column)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        confirmed = visit.form.check("Delete it, with its labels and runs", sure)
        visit.button("Delete", delete, disabled=not confirmed)


MANAGE = Dialog("Manage the dataset", _manage)
