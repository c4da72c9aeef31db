"""Finds the cells of a row that a person has edited, which are those that differ from what its file had."""

from collections.abc import Collection

from .keys import cell_text
from .source import Row

NOT_KNOWN = "\0not known"  # what the file had in a cell that was shared only as edited


def edited_columns(filed: Row, row: Row) -> list[str]:
    return [name for name, value in row.items() if cell_text(value) != cell_text(filed.get(name))]


def unknown_columns(filed: Row) -> list[str]:
    return [name for name, value in filed.items() if value == NOT_KNOWN]


def with_edits_known(filed: Row, row: Row, edited: Collection[str]) -> Row:
    """Return the file's row so that those cells count as edited, even though the file was never on this machine."""
    as_filed = row.keys() - edited_columns(filed, row)
    return filed | {name: NOT_KNOWN for name in edited if name in as_filed}
