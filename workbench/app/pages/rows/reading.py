"""Reads an uploaded file as a table, and previews it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import counted, printable
from judge_workbench.rows.column_kinds import column_kinds
from judge_workbench.rows.source import ENCODINGS, EncodingNeeded, SheetNeeded, Source
from judge_workbench.rows.table import Table, read_table
from judge_workbench.rows.view import gist
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

UPLOADED = CacheKey[Table]("table")
_SHEET_TITLES = {".": ". (the whole, as one row)"}


class Upload(NamedTuple):
    identity: Hashable
    name: str
    data: bytes


def uploaded(*files: UploadedFile) -> list[Upload]:
    return [Upload(file.file_id, file.name, file.getvalue()) for file in files]


def read_upload(session: Session, files: Sequence[Upload], wanted: Sequence[str] = ()) -> Table:
    """Read the files as the person says. The table is kept, so that a large file is not read again at each click."""
    identity = tuple(file.identity for file in files)
    encoding, sheet = (
        session.state(StateKey[str | None]((part, hash(identity)), None)) for part in ("encoding", "sheet")
    )

    def anew() -> Table:
        with st.spinner("Reading…"):
            sources = (Source.from_bytes(name, data, sheet.read(), encoding.read()) for _, name, data in files)
            return read_table(*(replace(source, wanted=wanted) for source in sources))

    def offer(label: str, binding: Binding[str | None], titles: Mapping[str, str], guess: str | None) -> None:
        shown = binding._replace(read=lambda: binding.read() or guess)
        session.form.select(label, shown, titles, placeholder="Choose one", width=300)

    def offer_sheets(sheets: Sequence[str], guess: str | None) -> None:
        known = session.state(StateKey[list[str]](("sheets", hash(identity)), []))
        known.write(list(dict.fromkeys([*known.read(), *sheets])))  # so that the list outlasts a sheet's fault
        if len(known.read()) > 1:
            offer("Sheet", sheet, {name: _SHEET_TITLES.get(name, name) for name in known.read()}, guess)

    try:
        table = session.cache.value(UPLOADED, (identity, sheet.read(), encoding.read(), wanted), anew)
    except WorkbenchError as error:
        offer_sheets(error.sheets if isinstance(error, SheetNeeded) else [], None)
        if encoding.read() or isinstance(error, EncodingNeeded):
            offer("Encoding", encoding, ENCODINGS, None)
        raise
    sheets = [name for file in table.files for name in file.sheets]
    offer_sheets(sheets, next(iter(sheets), None))
    if (guess := next(filter(None, (file.guessed_encoding for file in table.files)), None)) or encoding.read():
        offer("Encoding", encoding, ENCODINGS, guess)
    return table


def draw_preview(table: Table) -> None:
    import pandas as pd

    found = f"{counted(table.count, 'row')} and {counted(len(table.columns), 'column')}. The first are below."
    display.notice(" ".join([f"Read {found}", *table.notes]), "warning" if table.notes else "good")
    columns = list(column_kinds(table.columns, table.preview))
    cells = [[printable(gist(row.get(name))[:2_000]) for name in columns] for row in table.preview]
    st.dataframe(pd.DataFrame(cells, columns=list(map(printable, columns)), dtype=str), hide_index=True, height=150)
