"""A page of rows as a grid of text, and the grid's edits back into the dataset."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

from core.jsontext import as_text, printable
from core.rows.grid import is_blank
from core.rows.source import Row
from core.rows.table import check_cells
from core.store.datasets import Dataset, Datasets

PAGE_ROWS = 100
Cells = Mapping[str, str | None]


class RowGrid:
    """A grid reports all its edits since it was first drawn, each time, so applying them twice changes nothing."""

    def __init__(self, datasets: Datasets, dataset: Dataset, first: int) -> None:
        self._datasets, self._dataset = datasets, dataset
        self.rows = datasets.page(dataset.id, first, PAGE_ROWS)
        self._added: list[int] = []
        self._touched: set[int] = set()

    def texts(self) -> list[list[str]]:
        return [[printable(as_text(row.data.get(name))) for name in self._dataset.columns] for row in self.rows]

    def apply(self, edited: Mapping[int, Cells], added: Sequence[Cells], deleted: Sequence[int]) -> None:
        dataset_id = self._dataset.id
        self._touched |= set(edited)
        for index in self._touched:
            stored = self.rows[index]
            self._datasets.update_row(dataset_id, stored.id, self._row(stored.data, edited.get(index, {}), index))
        for index, cells in enumerate(added):
            row = self._row(dict.fromkeys(self._dataset.columns), cells, len(self.rows) + index)
            if index < len(self._added):
                self._datasets.update_row(dataset_id, self._added[index], row)
            else:
                self._added.append(self._datasets.add_row(dataset_id, row))
        gone = [self.rows[index].id for index in deleted] + self._added[len(added) :]
        del self._added[len(added) :]
        if gone := [row_id for row_id in gone if self._datasets.position_of(row_id)]:
            self._datasets.delete_rows(dataset_id, gone)

    def _row(self, before: Row, cells: Cells, index: int) -> Row:
        row = before | {name: _value(text, before.get(name)) for name, text in cells.items()}
        check_cells(row, index + 1)
        return row


def _value(text: str | None, before: Any) -> Any:
    """Text stays as typed, but a cell that held a list, an object or a number goes on holding one."""
    if text is None or is_blank(text):
        return None
    if not isinstance(before, str | None):
        with contextlib.suppress(ValueError, RecursionError):
            if as_text(value := json.loads(text)) == text or isinstance(value, list | dict):
                return value
    return text
