"""Rows as a DataFrame of text, so that a grid doesn't respell a number or a date."""

from collections.abc import Iterable, Sequence
from typing import Any

from judge_workbench.jsontext import printable
from judge_workbench.rows.view import gist

_LONGEST_CELL = 2_000


def text_frame(header: Sequence[str], lines: Iterable[Sequence[Any]]) -> Any:
    import pandas as pd

    cells = [[printable(gist(value)[:_LONGEST_CELL]) for value in line] for line in lines]
    return pd.DataFrame(cells, columns=[printable(name) for name in header], dtype=str)
