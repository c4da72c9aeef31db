"""Holds the rows that the grid was given, and the edits that the browser has made to them."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from judge_workbench.datasets.grid import RowGrid
from workbench.app.state import CacheKey

TICK = "tick"  # the column that selects rows


@dataclass(frozen=True)
class ShownGrid:
    """A shown grid keeps the rows that it was first given while it is on the page, since its edits refer to them.

    Its key is never used twice, or after a restart the browser's old edits would land on other rows.
    """

    inputs: object  # what it was made for: the dataset, the page and the columns
    key: str
    grid: RowGrid

    def lines(self) -> dict[int, dict[str, Any]]:
        state = st.session_state.to_dict().get(self.key) or {"edited_rows": {}, "added_rows": []}
        edited = {int(line): cells for line, cells in state["edited_rows"].items()}
        return edited | dict(enumerate(state["added_rows"], len(self.grid.rows)))

    def ticked(self) -> list[int]:
        return self.grid.ids_of([line for line, cells in self.lines().items() if cells.get(TICK)])


GRID = CacheKey[ShownGrid]("grid")
