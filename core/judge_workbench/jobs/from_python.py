"""Adapts what the library's functions are given, and what they say, to a caller in Python."""

import contextlib
import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import WorkbenchError
from ..flag_names import FLAGS_IN_PYTHON, IN_PYTHON, naming
from ..jsontext import to_json
from ..judge.frames import plain_values
from ..rows.source import Source
from ..rows.table import Table, read_table
from ..workspace import Workspace, existing_folder

if TYPE_CHECKING:
    import pandas as pd

_LOG = logging.getLogger("judge_workbench")


@contextlib.contextmanager
def opened(workspace: str | os.PathLike[str]) -> Iterator[Workspace]:
    """Open a workspace. An error inside it names keywords where it would name flags."""
    try:
        with Workspace(existing_folder(Path(workspace).expanduser())) as found:
            yield found
    except WorkbenchError as error:
        raise WorkbenchError(_in_python(str(error))) from None


def given_rows(rows: "str | os.PathLike[str] | pd.DataFrame") -> str | Table:
    if isinstance(rows, str | os.PathLike):
        return os.fspath(rows)
    if not hasattr(rows, "columns") or not rows.columns.is_unique:
        raise WorkbenchError(
            "rows must be a dataset's name, a file, or a DataFrame whose columns all have their own names."
        )
    if any(rows.index.names) and not set(rows.index.names) & set(rows.columns):
        rows = rows.reset_index()  # a named index, such as an id, is a column of the rows
    lines = "".join(f"{to_json(plain_values(row))}\n" for row in rows.to_dict("records"))
    return read_table(Source.from_bytes("DataFrame.jsonl", lines.encode()))


def log(message: str) -> None:
    _LOG.log(
        logging.WARNING if message.startswith("Warning") else logging.INFO,
        _in_python(message).removeprefix("Warning: "),
    )


def _in_python(message: str) -> str:
    for flag, keyword in FLAGS_IN_PYTHON.items():
        message = message.replace(flag, keyword)
    return naming(message, IN_PYTHON)
