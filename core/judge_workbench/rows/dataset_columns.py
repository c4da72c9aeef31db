"""Reads and writes the TOML file that names a dataset's key and group columns, so others can use the same ones."""

from pathlib import Path

import pydantic

from ..files.checks import first_fault
from ..files.plain_files import read_toml, shared_columns_path, shared_path, write_text
from .keys import DatasetColumns


class _ColumnsFile(pydantic.BaseModel, extra="forbid", strict=True):
    key: str = ""
    group: str = ""


def read_columns(workspace: Path, path: Path) -> DatasetColumns:
    file = read_toml(workspace, path)
    try:
        named = _ColumnsFile.model_validate(file.table())
    except pydantic.ValidationError as error:
        raise file.fault(first_fault(error).path, 'this file holds only key = "COLUMN" and group = "COLUMN".') from None
    return DatasetColumns(named.key or None, named.group or None)


def shared_key_column(workspace: Path, dataset_name: str) -> str | None:
    """Read a shared dataset's key column from its file, with no need for the database."""
    return read_columns(workspace, shared_columns_path(shared_path(workspace, dataset_name))).key


def write_columns(workspace: Path, path: Path, columns: DatasetColumns) -> None:
    """Write the key and group columns to their file. With neither, no file is made."""
    file = read_toml(workspace, path)
    if (text := file.with_table({part: name for part, name in columns._asdict().items() if name})) != file.text:
        write_text(path, text)
