"""Reads an uploaded file as a table, and previews it."""

from collections.abc import Hashable

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import counted, printable
from judge_workbench.rows.source import ENCODINGS, EncodingNeeded, SheetNeeded, Source
from judge_workbench.rows.table import Table, read_table
from judge_workbench.rows.view import gist
from workbench.app import display
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

UPLOADED = CacheKey[Table]("table")


def read_upload(session: Session, identity: Hashable, name: str, data: bytes) -> Table:
    """Read the file as the person says. The table is kept, so that a large file is not read again at each click."""
    encoding = session.state(StateKey[str | None](("encoding", hash(identity)), None))

    def read(sheet: str | None) -> Table:
        def anew() -> Table:
            with st.spinner("Reading…"):
                return read_table(Source.from_bytes(name, data, sheet, encoding.read()))

        return session.cache.value(UPLOADED, (identity, sheet, encoding.read()), anew)

    def offer_encodings(guess: str | None) -> None:
        shown = encoding._replace(read=lambda: encoding.read() or guess)
        session.form.select("Encoding", shown, ENCODINGS, placeholder="Choose one", width=300)

    try:
        try:
            table = read(None)
        except SheetNeeded as needed:
            table = read(session.choose("Sheet", "sheet", {sheet: sheet for sheet in needed.sheets}))
    except WorkbenchError as error:
        if encoding.read() or isinstance(error, EncodingNeeded):
            offer_encodings(None)
        raise
    if encoding.read() or table.source.guessed_encoding:
        offer_encodings(table.source.guessed_encoding)
    return table


def draw_preview(table: Table) -> None:
    import pandas as pd

    found = f"{counted(table.count, 'row')} and {counted(len(table.columns), 'column')}. The first are below."
    display.notice(" ".join([f"Read {found}", *table.notes]), "warning" if table.notes else "good")
    cells = [[printable(gist(row.get(name))[:2_000]) for name in table.columns] for row in table.preview]
    st.dataframe(
        pd.DataFrame(cells, columns=list(map(printable, table.columns)), dtype=str), hide_index=True, height=150
    )
