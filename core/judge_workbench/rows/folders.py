"""Lists the files of rows that a person names, where a folder stands for the files in it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import WorkbenchError
from ..jsontext import listed

_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx", ".parquet")


def files_named(paths: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """Return each file once, and the names of whatever else the folders hold. Folders inside those are not entered."""
    files, skipped = list[Path](), list[str]()
    for path in paths:
        if path.is_dir():
            names, others = tables_among(
                (one.name + "/" * one.is_dir() for one in path.iterdir()), f"The folder {path}"
            )
            files, skipped = [*files, *(path / name for name in names)], skipped + others
        else:
            files.append(path)
    return list({file.resolve(): file for file in files}.values()), skipped


def tables_among(names: Iterable[str], folder: str) -> tuple[list[str], list[str]]:
    """Sort a folder's files into tables, with week2 before week10, and others. Hidden files and locks are neither."""
    shown = [name for name in names if not any(part.startswith((".", "~$")) for part in name.split("/"))]
    shown.sort(key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()))
    if not (tables := [name for name in shown if name.lower().endswith(_SUFFIXES)]):
        raise WorkbenchError(f"{folder} has no file that ends in {listed(_SUFFIXES)}.")
    return tables, [name for name in shown if not name.lower().endswith(_SUFFIXES)]


def table_name(paths: Sequence[Path]) -> str:
    return paths[0].resolve().name if paths[0].is_dir() else paths[0].stem
