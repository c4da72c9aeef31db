"""The dialog that reads a file or a pasted table, shows what it read, and only then stores it."""

from collections.abc import Hashable

import streamlit as st

from core.jsontext import counted
from core.rows.source import SheetNeeded, Source
from core.rows.table import Table, read_table
from core.spec.model import inputs_of
from core.store.datasets import Dataset
from workbench.app import display, frames
from workbench.app.visit import Dialog, Visit


def _use(visit: Visit, dataset: Dataset) -> None:
    visit.workspace.use_dataset(visit.spec_name, dataset.id)
    visit.memory.pop("table", None)
    visit.remembered("pasted table").write("")
    visit.go_to("Rows")


def _read(visit: Visit, identity: Hashable, name: str, data: bytes, sheet: str | None) -> Table:
    """Kept, so that a large file is not read again at each click."""
    known, table = visit.memory.get("table", (None, None))
    if known != (identity, sheet):
        with st.spinner("Reading…"):
            table = read_table(Source.from_bytes(name, data, sheet))
        visit.memory["table"] = (identity, sheet), table
    assert isinstance(table, Table)
    return table


def _offer(visit: Visit, identity: Hashable, name: str, data: bytes) -> None:
    try:
        table = _read(visit, identity, name, data, None)
    except SheetNeeded as needed:
        sheet = visit.choose("Sheet", "sheet", {sheet: sheet for sheet in needed.sheets})
        table = _read(visit, identity, name, data, sheet)
    found = f"{counted(table.count, 'row')} and {counted(len(table.columns), 'column')}. The first are below."
    display.notice(" ".join([f"Read {found}", *table.notes]), "warning" if table.notes else "good")
    lines = ([row.get(column) for column in table.columns] for row in table.preview)
    st.dataframe(frames.text_frame(table.columns, lines), hide_index=True, height=210)
    link = visit.remembered(("dataset name", table.name), table.name)

    def store() -> None:
        _use(visit, visit.workspace.store_table(table, link.read().strip()))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        visit.form.text("Dataset name", link, on_enter=store)
        visit.button("Store the rows", store, type="primary")


def _upload(visit: Visit) -> None:
    if file := st.file_uploader("CSV, TSV, JSON, JSON Lines, Excel or Parquet"):
        _offer(visit, file.file_id, file.name, file.getvalue())


def _paste(visit: Visit) -> None:
    text = visit.form.text("A table with its header", visit.remembered("pasted table", ""), live=True, lines=6)
    if text.strip():
        _offer(visit, text, "pasted", text.encode("utf-8", "replace"))


def _by_hand(visit: Visit) -> None:
    columns = inputs_of(visit.draft.spec) or ["text"]
    display.hint(f"An empty grid with the columns {', '.join(columns)}. You can add more.")
    create = visit.workspace.datasets.create
    visit.button("Start the grid", lambda: _use(visit, create(f"{visit.spec_name} rows", columns, [])), type="primary")


def _draw(visit: Visit) -> None:
    visit.tabs("import tab", {"Upload": _upload, "Paste": _paste, "Type them in": _by_hand})


IMPORTER = Dialog("New dataset", _draw, "large")
