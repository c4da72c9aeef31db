"""Sorts columns by what they hold, so that a person or a first judge meets the text before ids and addresses."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any

from ..jsontext import as_text
from ..nested import opened
from .conversation import messages_in
from .empty_sources import is_empty
from .keys import ROW_NUMBERS
from .media import media_type

_NAMES_AN_ID = re.compile(r"(?i:(.*[\W_])?(id|uuid|url|uri|link|path|file|hash|timestamp))|.*[a-z](Id|ID|Url|URL)")
_IS_AN_ID = re.compile(r"\w+://\S+|/\S+/\S+|(?=.*\d)[\w:.+-]{16,}|\d{4}-\d\d-\d\d[ T][\d:.+Z-]+", re.ASCII)
_IS_A_FLAG = re.compile(r"\s*(y(es)?|no?|true|false|pass(ed)?|fail(ed)?|good|bad|[01](\.0)?)\s*", re.IGNORECASE)
_NAMES_AN_ANSWER = re.compile("answer|output|response|reply|prediction|reference", re.IGNORECASE)
_SHORTEST_PROSE, _LONGEST_ID = 20, 2_000


class ColumnKind(IntEnum):
    CONVERSATION = 0
    PROSE = 1
    OTHER = 2
    FLAG = 3  # such as yes or no
    ID = 4  # or an address, a time or a picture
    EMPTY = 5


def column_kinds(columns: Iterable[str], rows: Sequence[Mapping[str, Any]]) -> dict[str, ColumnKind]:
    """Return the kind of each column, in the order for reading. Those of one kind keep their order."""
    kinds = {name: _kind(name, [row[name] for row in rows if not is_empty(row.get(name))]) for name in columns}
    return dict(sorted(kinds.items(), key=lambda entry: entry[1]))


def _kind(name: str, cells: list[Any]) -> ColumnKind:
    if not cells:
        return ColumnKind.EMPTY
    if any(map(messages_in, cells)):
        return ColumnKind.CONVERSATION
    if name == ROW_NUMBERS or _NAMES_AN_ID.fullmatch(name) or all(map(_is_an_id, cells)):
        return ColumnKind.ID
    if not _NAMES_AN_ANSWER.search(name) and all(_IS_A_FLAG.fullmatch(as_text(cell)) for cell in cells):
        return ColumnKind.FLAG
    return ColumnKind.PROSE if any(map(_has_prose, cells)) else ColumnKind.OTHER


def _is_an_id(cell: Any) -> bool:
    return bool(media_type(cell) or _IS_AN_ID.fullmatch(as_text(cell)[:_LONGEST_ID]))


def _has_prose(cell: Any) -> bool:
    if isinstance(inside := opened(cell), dict | list):
        return any(map(_has_prose, inside.values() if isinstance(inside, dict) else inside))
    text = as_text(cell)
    return (len(text) >= _SHORTEST_PROSE and " " in text) or (2 * len(text) >= _SHORTEST_PROSE and not text.isascii())


def in_reading_order(row: Mapping[str, Any]) -> dict[str, Any]:
    return {name: row[name] for name in column_kinds(row, [row])}
