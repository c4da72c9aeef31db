"""Draws the rows in a grid, where they are edited, added and deleted."""

import uuid

import streamlit as st

from judge_workbench.datasets.grid import PAGE_ROWS, RowGrid
from judge_workbench.datasets.searching import FoundRows, search_rows
from judge_workbench.jsontext import counted, printable
from judge_workbench.records.dataset import Dataset
from judge_workbench.rows.split import SIDES
from workbench.app import display, held_out
from workbench.app.pages.rows import one_row
from workbench.app.pages.rows.shown_grid import GRID, TICK, ShownGrid
from workbench.app.paging import page_picker
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

_NUMBER, _SIDE = "number", "side"


def _search(session: Session, dataset: Dataset, *, with_test_rows: bool) -> FoundRows | None:
    binding = session.state(StateKey(("row search", dataset.id), ""))
    text = session.form.text("Search", binding, placeholder="Search", live=True, width=170, label_hidden=True).strip()
    if not text:
        return None
    return session.cache.value(
        CacheKey("found rows"),
        (dataset.id, dataset.count, text, with_test_rows),
        lambda: search_rows(session.workspace, dataset.id, text, with_test_rows=with_test_rows),
    )


def _shown(
    session: Session, dataset: Dataset, first: int, found: FoundRows | None, *, with_test_rows: bool
) -> ShownGrid:
    place = (dataset.id, first, with_test_rows, dataset.columns, found)
    shown = session.cache.get(GRID)
    is_there = shown is not None and shown.inputs == place and shown.key in st.session_state
    if not shown or not is_there or (shown.grid.is_behind(dataset) and not shown.grid.is_touched):
        grid = RowGrid(
            session.workspace, dataset, first, with_test_rows=with_test_rows, among=found.row_ids if found else None
        )
        shown = ShownGrid(place, f"grid-{uuid.uuid4().hex}", grid)
        session.cache.put(GRID, shown)
    return shown


def draw(session: Session, dataset: Dataset) -> None:
    import pandas as pd

    place = st.container(key="fill-rows", height=460, border=False)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        actions = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
        with_test_rows = held_out.ask(session, dataset, "Rows")
        count = dataset.count - (0 if with_test_rows else session.workspace.rows.test_count(dataset.id))
        if found := _search(session, dataset, with_test_rows=with_test_rows):
            count = len(found.row_ids)
        size = session.workspace.rows.page_size(dataset.id, PAGE_ROWS)
        skipped = page_picker(session, ("rows page", dataset.id), count, size)
        shown = _shown(session, dataset, skipped + 1, found, with_test_rows=with_test_rows)
    with actions:
        _actions(session, dataset, shown)
        if found:
            hidden = f", and in {counted(found.hidden, 'hidden test row')}" if found.hidden else ""
            display.hint(f"Found in {counted(count, 'row')}{hidden}.")
        else:
            display.hint("Double-click a cell to edit it. Click under the last row to add one.")
    names = {f"c{index}": name for index, name in enumerate(shown.grid.columns)}  # the grid reserves some names

    def store() -> None:
        lines = shown.lines().items()
        shown.grid.apply({line: {names[k]: v for k, v in cells.items() if k in names} for line, cells in lines})

    frame, rows = pd.DataFrame(shown.grid.texts(), columns=list(names), dtype=str), shown.grid.rows
    frame.insert(0, TICK, pd.Series([False] * len(rows), dtype=bool))
    frame.insert(1, _NUMBER, pd.Series([str(row.position) for row in rows], dtype=str))
    frame.insert(2, _SIDE, pd.Series([SIDES[row.held_out] for row in rows], dtype=str))
    place.data_editor(
        frame,
        column_config={
            TICK: st.column_config.CheckboxColumn("Select", width=76, default=False, pinned=True),
            **{
                key: st.column_config.TextColumn(printable(name), disabled=name in shown.grid.summarised)
                for key, name in names.items()
            },
            _NUMBER: st.column_config.TextColumn("Row", width=60, disabled=True, pinned=True),
            _SIDE: st.column_config.TextColumn("Split", width=104, disabled=True, pinned=True),
        },
        hide_index=True,
        num_rows="fixed" if found else "add",
        height="stretch",
        placeholder="",
        key=shown.key,
        on_change=session.act,
        args=(store,),
    )


def _actions(session: Session, dataset: Dataset, shown: ShownGrid) -> None:
    rows, ticked = session.workspace.rows, shown.ticked()
    deleted = session.state(StateKey[list[int]](("deleted rows", dataset.id), []))

    def start_over() -> None:
        session.cache.forget(GRID)

    def delete() -> None:
        rows.remove(dataset.id, row_ids := shown.ticked())
        deleted.write(row_ids)
        start_over()

    def undo() -> None:
        rows.bring_back(dataset.id, deleted.read())
        deleted.write([])
        start_over()

    def open_row() -> None:
        one_row.show(session, dataset, [*shown.ticked(), *(row.id for row in shown.grid.rows), 0][0])

    label = f"Delete {counted(len(ticked), 'row')}" if ticked else "Delete selected"
    opens = "Open the selected row" if ticked else "Open a row"
    session.button(opens, open_row, icon=":material/open_in_full:", disabled=not dataset.count, key="open-row")
    session.button(label, delete, icon=":material/delete:", disabled=not ticked, key="delete-rows")
    if deleted.read():
        session.button(f"Bring back {counted(len(deleted.read()), 'row')}", undo, icon=":material/undo:")
    if shown.grid.is_behind(dataset):
        session.button("Show changes made elsewhere", start_over, icon=":material/refresh:")
