"""Keeps `labels/DATASET/keys.jsonl`: the keys and sides that a first import of private rows would not arrive at.

That happens after an update has brought new columns or a key column, and for rows that were split by their text.
"""

import codecs
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import pydantic

from ..errors import WorkbenchError
from ..files.checks import RowKey
from ..files.plain_files import relative_name, write_text
from ..jsontext import to_json
from ..records.dataset import Dataset
from ..rows.hand_edits import unknown_columns
from ..rows.keys import copy_key, key_from_cells
from ..rows.new_rows import NewRow, key_in
from ..rows.split import SIDES, group_key, is_held_out
from .rows import Rows


class KnownKey(NamedTuple):
    key: str
    held_out: bool


KnownKeys = Mapping[str, KnownKey]  # by the key that a first import gives


class _KeyLine(pydantic.BaseModel):
    in_file: RowKey
    key: RowKey
    split: Literal["development", "test"]


def read_keys(workspace: Path, path: Path) -> dict[str, KnownKey]:
    known = {}
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else (), 1):
        try:
            if line.strip():
                record = _KeyLine.model_validate_json(line.removeprefix(codecs.BOM_UTF8))
                known[record.in_file] = KnownKey(record.key, record.split == "test")
        except pydantic.ValidationError:
            wanted = 'an object with "in_file", "key" and "split"'
            raise WorkbenchError(f"{relative_name(workspace, path)}, line {number}: this is not {wanted}.") from None
    return known


def write_keys(workspace: Path, path: Path, rows: Rows, dataset: Dataset) -> None:
    """Write the dataset's keys file. What is known of earlier files stays, since a colleague may still have one."""
    before, copies = read_keys(workspace, path), Counter[str]()
    known = dict(before)
    for record in rows.records(dataset.id):
        filed_id = record.earlier_file_id or record.imported_id
        if not record.deleted and filed_id and not unknown_columns(row := rows.content(filed_id)):
            first = key_in(row, dataset.key_column) if dataset.key_column else key_from_cells(row)
            copies[first] += 1
            in_file, side = copy_key(first, copies[first]), is_held_out(group_key(row, dataset.group_column) or first)
            known[in_file] = KnownKey(record.key, bool(record.held_out))
            if known[in_file] == (in_file, side):
                del known[in_file]
    if known != before:
        lines = ({"in_file": name, "key": key, "split": SIDES[held_out]} for name, (key, held_out) in known.items())
        write_text(path, "".join(f"{to_json(line)}\n" for line in lines))


def as_known(rows: Iterable[NewRow], known: KnownKeys, *, with_sides: bool) -> Iterator[NewRow]:
    copies = Counter[str]()
    for row in rows:
        copies[row.key] += 1
        key, held_out = known.get(copy_key(row.key, copies[row.key]), (row.key, row.held_out))
        yield row._replace(key=key, held_out=held_out if with_sides else row.held_out)
