"""Parquet files."""

import math
from collections.abc import Iterator
from typing import Any

import pyarrow.parquet

from core.errors import WorkbenchError
from core.rows.source import MAX_ROWS, MAX_UNPACKED_BYTES, Row, Source, too_large, too_many_rows


def read_parquet(source: Source) -> Iterator[Row]:
    with source.open() as file:
        table = pyarrow.parquet.ParquetFile(file)
        if table.metadata.num_rows > MAX_ROWS:
            raise too_many_rows()
        names = [name.strip() for name in table.schema_arrow.names]
        if len(set(names)) < len(names):
            raise WorkbenchError("The file has duplicate columns. Rename them.")
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        if sum(group.total_byte_size for group in groups) > MAX_UNPACKED_BYTES:
            raise too_large("The unpacked table")
        unpacked = 0
        for batch in table.iter_batches(batch_size=128):
            unpacked += batch.nbytes  # the stated size counts a repeated value only once
            if unpacked > MAX_UNPACKED_BYTES:
                raise too_large("The unpacked table")
            for row in batch.to_pylist():
                yield dict(zip(names, map(_value, row.values()), strict=True))


def _value(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_value(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value if isinstance(value, str | int | None) else str(value)
