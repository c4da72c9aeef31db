"""A small TOML file that names a dataset's key and group columns, so that others can give the rows the same."""

from pathlib import Path

from ..files.plain_files import read_toml, shared_columns_path, shared_path, write_text
from ..files.toml_file import Entries
from .keys import DatasetColumns


def read_columns(workspace: Path, path: Path) -> DatasetColumns:
    file = read_toml(workspace, path)
    for at, value in (entries := file.entries()).items():
        if at not in (("key",), ("group",)) or not isinstance(value, str):
            raise file.fault(at[:1], 'this file holds only key = "COLUMN" and group = "COLUMN".')
    return DatasetColumns(entries.get(("key",)) or None, entries.get(("group",)) or None)


def shared_key_column(workspace: Path, dataset_name: str) -> str | None:
    """It needs no database."""
    return read_columns(workspace, shared_columns_path(shared_path(workspace, dataset_name))).key


def write_columns(workspace: Path, path: Path, columns: DatasetColumns) -> None:
    """With neither, no file is made."""
    file = read_toml(workspace, path)
    entries: Entries = {(part,): column for part, column in columns._asdict().items() if column}
    if (text := file.with_entries(entries)) != file.text:
        write_text(path, text)
