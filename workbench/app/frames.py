"""Rows as a DataFrame of text, so that a grid shows each value as it is."""

from collections.abc import Iterable, Sequence
from typing import Any

from core.jsontext import as_text, printable

_LONGEST_CELL = 2_000


def text_frame(header: Sequence[str], lines: Iterable[Sequence[Any]]) -> Any:
    import pandas as pd

    cells = [[printable(as_text(value)[:_LONGEST_CELL]) for value in line] for line in lines]
    return pd.DataFrame(cells, columns=[printable(name) for name in header], dtype=str)
