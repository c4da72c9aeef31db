"""Makes the keys of rows and the digests of cells. Label files hold them, so the recipes must never change."""

import json
import re
import secrets
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from ..jsontext import digest, printable, to_json
from ..nested import opened
from ..spec.values import key_text

_COPY = re.compile(r"(r[0-9a-f]{15})-\d+")
ROW_NUMBERS = "(index)"  # the name given to pandas' and R's unnamed first column, which a reordering renumbers

ADDED_KEYS = "added-" + "[0-9a-f]" * 15  # as a glob


class DatasetColumns(NamedTuple):
    """These columns give a dataset's rows their keys and their groups."""

    key: str | None
    group: str | None


def cell_text(value: Any) -> str:
    """Spell a cell the same for any kind of file: 1 and "1", TRUE and true, and either kind of line break."""
    if isinstance(value, dict | list):
        return printable(json.dumps(value, ensure_ascii=False, sort_keys=True, default=str))
    text = printable(key_text(value)).replace("\r\n", "\n").strip()
    return text.lower() if text in ("TRUE", "True", "FALSE", "False") else text


def cell_digest(value: Any) -> str:
    return digest(text, 10) if (text := cell_text(value)) else ""


def cell_digests(row: Mapping[str, Any], columns: Iterable[str] = ()) -> dict[str, str]:
    """Digest each cell, to record what a person saw without the text. `columns` adds those that the row lacks."""
    return {name: cell_digest(row.get(name)) for name in (*columns, *row)}


def key_from_cells(row: Mapping[str, Any], columns: Collection[str] | None = None) -> str:
    """Make a key from a row's cells. It starts with a letter, so that no spreadsheet takes it for a number."""
    names = (name for name in (row if columns is None else columns) if name != ROW_NUMBERS)
    cells = sorted((name.casefold(), text) for name in names if (text := cell_text(row.get(name))))
    return "r" + digest(json.dumps(cells), 15)


def key_for_typed_row() -> str:
    """Make a random key, since a colleague or a later file may give the same cells or id to another row."""
    return "r" + secrets.token_hex(8)[:15]


def copy_key(key: str, number: int) -> str:
    """Add a number to the key of the second and later rows that would share one."""
    return key if number == 1 else f"{key}-{number}"


def original_key(key: str) -> str:
    """Return the key without a copy's number, which is the same for all the copies of a row."""
    return copy[1] if (copy := _COPY.fullmatch(key)) else key


def is_same_cell(before: Any, after: Any) -> bool:
    return cell_text(before) == cell_text(after) or _is_as_seen(after, cell_digest(before))


def _is_as_seen(value: Any, seen: str) -> bool:
    """Tell whether a cell matches a digest. A list or an object still does once pandas has saved it as its `repr`."""
    if cell_digest(value) == seen:
        return True
    return isinstance(nested := opened(value), dict | list) and seen in (cell_digest(nested), cell_digest(repr(nested)))


def changed_cells(saw: Mapping[str, str], row: Mapping[str, Any]) -> list[str]:
    """Name the columns changed since `saw`. An added one counts only if it replaces a lost one with other text."""
    changed = {name for name, seen in saw.items() if not _is_as_seen(row.get(name), seen)}
    if any(name not in row for name in changed):
        changed |= {name for name in row if name not in saw and cell_digest(row[name]) not in saw.values()}
    return sorted(changed)


def key_for_added_row(row: Mapping[str, Any]) -> str:
    """Make the key of a row that comes from a report. It marks the row, and is the same for all who add it."""
    return "added-" + digest(to_json(row), 15)
