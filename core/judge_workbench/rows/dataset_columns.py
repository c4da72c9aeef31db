"""A small TOML file that names a dataset's key and group columns, so that others can give the rows the same."""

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
    """It needs no database."""
    return read_columns(workspace, shared_columns_path(shared_path(workspace, dataset_name))).key


def write_columns(workspace: Path, path: Path, columns: DatasetColumns) -> None:
    """With neither, no file is made."""
    file = read_toml(workspace, path)
    if (text := file.with_table({part: name for part, name in columns._asdict().items() if name})) != file.text:
        write_text(path, text)
