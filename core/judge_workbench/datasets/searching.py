"""Finds the rows that hold a text, in any cell and at any depth."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..jsontext import as_text
from ..nested import opened
from ..rows.media import without_bytes
from ..workspace import Workspace

_ONLY_OF_THE_FORMAT = ("role", "type")  # or "user" would be found in every conversation


class FoundRows(NamedTuple):
    row_ids: list[int]
    hidden: int  # the test rows that hold it too


def search_rows(workspace: Workspace, dataset_id: int, text: str, *, with_test_rows: bool) -> FoundRows:
    """Find a text whatever its letter case and white space. Keys' names are not searched."""
    wanted = _folded(text)
    # JSON escapes no ASCII letter, so SQLite can rule out most rows without their being parsed.
    word = max(re.findall("[a-z0-9]+", wanted), key=len, default="")
    rows = workspace.rows.holding(dataset_id, word)
    found = [
        (row.id, row.held_out)
        for row in rows
        if any(wanted in _folded(leaf) for cell in row.data.values() for leaf in _texts_in(cell))
    ]
    shown = [row_id for row_id, held_out in found if with_test_rows or not held_out]
    return FoundRows(shown, len(found) - len(shown))


def _folded(text: str) -> str:
    return " ".join(text.lower().split())


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(inside := opened(value), dict):
        inside = [item for key, item in inside.items() if key not in _ONLY_OF_THE_FORMAT]
    if isinstance(inside, list):
        for item in inside:
            yield from _texts_in(item)
    else:
        yield without_bytes(as_text(value))
