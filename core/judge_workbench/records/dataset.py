"""Defines a dataset and its rows as the store has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..rows.source import Row


@dataclass(frozen=True)
class Dataset:
    id: int
    name: str
    columns: list[str]
    paths: list[str]
    count: int
    revision: int
    key_column: str | None
    group_column: str | None
    shared_stamp: str | None  # of its shared file, when that was last read or written; empty once it has gone

    @property
    def sources(self) -> list[str]:
        """Return all the columns and paths that a variable can be mapped to."""
        return self.columns + self.paths


@dataclass(frozen=True)
class Layout:
    columns: Sequence[str]
    paths: Sequence[str] = ()
    key_column: str | None = None
    group_column: str | None = None
    fingerprint: str | None = None  # of a file that holds exactly these rows


@dataclass(frozen=True)
class StoredRow:
    id: int
    key: str
    position: int
    content_id: int
    held_out: bool
    data: Row
    deleted: bool = False


class RowRecord(NamedTuple):
    """A row's record holds all that is stored of it, with its contents by id."""

    id: int
    key: str
    position: int
    held_out: bool
    group_key: str | None
    content_id: int
    imported_id: int | None  # as the last file had it; None for a row that was typed in
    shared_id: int | None  # as the shared file has it
    shared_held_out: bool | None
    earlier_file_id: int | None = None  # as an earlier file had it, where it is unknown who has changed it since
    key_in_file: str | None = None  # of a row that a colleague has edited, from the cells of their file
    deleted: bool = False
