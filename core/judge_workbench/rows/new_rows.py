"""Gives a file's rows the keys and sides of a first import."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..errors import WorkbenchError
from ..jsontext import quoted
from ..spec.values import label_text
from .keys import cell_text, key_from_cells
from .paths import value_at
from .source import Row
from .split import group_key, is_held_out, text_read
from .table import Table

_LONGEST_KEY = 200


class NewRow(NamedTuple):
    key: str
    data: Row
    held_out: bool
    group_key: str | None = None


def key_in(row: Row, column: str) -> str:
    """Return the row's key from that column. `1.0` counts as `1`, since pandas may save it so."""
    return label_text(cell_text(value_at(row, column)))


def keyed(table: Table, column: str | None) -> Iterator[tuple[str, Row]]:
    """Yield each row with its cell in the key column, or else with a key made from all its cells."""
    places: dict[str, str] = {}
    for row in table:
        if column is None:
            yield key_from_cells(row), row
            continue
        key, place = key_in(row, column), table.source.place()
        if not 0 < len(key) <= _LONGEST_KEY:
            fault = f"has over {_LONGEST_KEY} characters" if key else "is empty"
            raise WorkbenchError(f"{place}: the key column {quoted(column)} {fault} here.")
        if key in places:
            earlier = places[key].removeprefix(f"{table.source.name}, ")
            raise WorkbenchError(f"{place}: {quoted(column)} is {quoted(key)} on {earlier} too, so it is no key.")
        places[key] = place
        yield key, row


def new_rows(
    table: Table, key_column: str | None = None, group_column: str | None = None, split_by: Collection[str] = ()
) -> Iterator[NewRow]:
    """Yield each row with its key, side and group. Its group decides the side, else `split_by`'s text, else its key."""
    for key, row in keyed(table, key_column):
        group = group_key(row, group_column)
        read = text_read(row, split_by)
        yield NewRow(key, row, is_held_out(group or read or key), group)
