"""Looks at a sample of a dataset's rows, before any call is made."""

import random

from ..records.dataset import Dataset
from ..rows.column_kinds import ColumnKind, column_kinds
from ..rows.empty_sources import EmptySource, empty_sources
from ..rows.keys import DatasetColumns
from ..rows.likely_columns import likely_columns
from ..rows.mapping import ColumnMapping
from ..spec.model import CustomJudgeSpec
from ..workspace import Workspace

_MOST_ROWS, _ROWS_FOR_KINDS = 400, 20


def empty_in(
    workspace: Workspace, dataset: Dataset, spec: CustomJudgeSpec, mapping: ColumnMapping, limit: int | None = None
) -> list[EmptySource]:
    """Find the empty sources among the first `limit` rows, or all. The same rows always give the same answer."""
    total = min(dataset.count, limit or dataset.count)
    positions = random.Random(0).sample(range(1, total + 1), min(total, _MOST_ROWS))
    rows = (workspace.rows.at(dataset.id, position) for position in positions)
    return empty_sources(spec, mapping, (row.data for row in rows if row), total)


def kinds_in(workspace: Workspace, dataset: Dataset) -> dict[str, ColumnKind]:
    """Return the kind of each column, in the order for reading. An empty one may be filled in later rows."""
    rows = workspace.rows.page(dataset.id, 1, workspace.rows.page_size(dataset.id, _ROWS_FOR_KINDS))
    return column_kinds(dataset.columns, [row.data for row in rows])


def overlooked_group(workspace: Workspace, dataset: Dataset) -> str | None:
    """Return a column that plainly repeats, if the dataset has no group column."""
    return None if dataset.group_column else _likely_columns(workspace, dataset).group


def likely_key(workspace: Workspace, dataset: Dataset) -> str | None:
    return _likely_columns(workspace, dataset).key


def _likely_columns(workspace: Workspace, dataset: Dataset) -> DatasetColumns:
    rows = workspace.rows.page(dataset.id, 1, workspace.rows.page_size(dataset.id, _MOST_ROWS) * 4)
    return likely_columns((row.data for row in rows), dataset.columns)
