"""Shows a page of rows as a grid of text, and stores the grid's edits in the dataset."""

import contextlib
import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import as_text, printable, to_json
from ..records.dataset import Dataset
from ..rows.conversation import turns_of
from ..rows.header import is_blank
from ..rows.table import check_cells
from ..rows.view import gist
from ..workspace import Workspace
from .sampling import kinds_in

PAGE_ROWS = 100
_LONGEST_CELL, _LONGEST_SUMMARY = 20_000, 200
TypedCells = Mapping[str, str | None]


class RowGrid:
    """A row grid holds a page of rows. It is told all its edits since it was drawn, and stores only the new ones."""

    def __init__(
        self,
        workspace: Workspace,
        dataset: Dataset,
        first: int,
        *,
        with_test_rows: bool = True,
        among: Sequence[int] | None = None,
    ) -> None:
        """Hold the page that starts at the `first` of the rows, or of those with the ids in `among`."""
        self._workspace, self._dataset = workspace, dataset
        size = workspace.rows.page_size(dataset.id, PAGE_ROWS)
        if among is None:
            self.rows = workspace.rows.listed(dataset.id, first - 1, size, with_test_rows=with_test_rows)
        else:
            self.rows = workspace.rows.with_ids(among[first - 1 : first - 1 + size])
        self.columns = list(kinds_in(workspace, dataset))
        self._after = self.rows[-1].position if len(self.rows) == size else dataset.count  # where rows are added
        self._row_ids = {line: row.id for line, row in enumerate(self.rows)}  # by line; added ones follow
        self._reported: dict[int, TypedCells] = {}
        self._revision = dataset.revision
        self._missed_edits = False

    @property
    def is_touched(self) -> bool:
        return bool(self._reported)

    def is_behind(self, dataset: Dataset) -> bool:
        """Tell whether the rows have been changed from elsewhere."""
        return self._missed_edits or dataset.revision != self._revision

    @functools.cached_property
    def summarised(self) -> set[str]:
        """Return the columns that hold more than a grid's cell can show. They are edited one row at a time."""
        cells = ((name, value) for row in self.rows for name, value in row.data.items())
        found: set[str] = set()
        for name, value in cells:
            if name not in found and (len(as_text(value)) > _LONGEST_CELL or turns_of(value)):
                found.add(name)
        return found

    def texts(self) -> list[list[str]]:
        def text(value: Any, name: str) -> str:
            return printable(gist(value)[:_LONGEST_SUMMARY] if name in self.summarised else as_text(value))

        return [[text(row.data.get(name), name) for name in self.columns] for row in self.rows]

    def ids_of(self, lines: Sequence[int]) -> list[int]:
        return [self._row_ids[line] for line in lines if line in self._row_ids]

    def apply(self, lines: Mapping[int, TypedCells]) -> None:
        """Store the cells that have been typed in on each line. A line beyond the page is a new row."""
        datasets = self._workspace.datasets
        for line in sorted({*self._reported, *lines}):
            before, cells = self._reported.get(line, {}), lines.get(line, {})
            news = {name: text for name, text in cells.items() if name not in before or before[name] != text}
            self._reported[line] = cells  # what is refused below must not hold up each later edit
            with self._workspace.transaction():
                self._missed_edits = self.is_behind(datasets.require(self._dataset.id))
                self._store(line, news, put_back=[name for name in before if name not in cells])
                self._revision = datasets.require(self._dataset.id).revision

    def _store(self, line: int, news: TypedCells, put_back: Sequence[str]) -> None:
        rows, dataset = self._workspace.rows, self._dataset
        first = self.rows[line].data if line < len(self.rows) else {}
        cells = {name: first.get(name) for name in put_back}
        cells |= {name: _value(text, first.get(name)) for name, text in news.items()}
        if not cells:
            return
        check_cells(cells, self.rows[line].position if line < len(self.rows) else self._after + 1)
        self._workspace.datasets.add_paths_of(dataset.id, cells)
        if line in self._row_ids:
            rows.edit(dataset.id, self._row_ids[line], cells)
        elif any(value is not None for value in cells.values()):
            place = self._after + 1 + sum(len(self.rows) <= other < line for other in self._row_ids)
            self._row_ids[line] = rows.add(dataset.id, dict.fromkeys(dataset.columns) | cells, place)


def text_to_edit(value: Any) -> str:
    return to_json(value, indent=2) if isinstance(value, list | dict) else as_text(value)


def edit_cell(workspace: Workspace, dataset_id: int, row_id: int, column: str, text: str) -> None:
    with workspace.transaction():
        row = workspace.rows.get(row_id)
        if isinstance(row.data.get(column), list | dict) and text.lstrip().startswith(("[", "{")):
            _require_json(text)
        check_cells(cells := {column: _value(text, row.data.get(column))}, row.position)
        workspace.datasets.add_paths_of(dataset_id, cells)
        workspace.rows.edit(dataset_id, row_id, cells)


def _require_json(text: str) -> None:
    """Refuse invalid JSON, or a missing comma would turn a conversation into a text whose paths lead nowhere."""
    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        raise WorkbenchError(f"The cell is not stored, since this is not valid JSON: {error}.") from None


def _value(text: str | None, before: Any) -> Any:
    """Read a typed cell. Text stays as typed, but a cell that held a list, object or number goes on holding one."""
    if text is None or is_blank(text):
        return None
    if not isinstance(before, str | None):
        with contextlib.suppress(ValueError, RecursionError):
            if as_text(value := json.loads(text)) == text or isinstance(value, list | dict):
                return value
    return text
