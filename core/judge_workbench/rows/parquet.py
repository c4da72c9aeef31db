"""Reads Parquet files."""

import math
from collections.abc import Iterator
from typing import IO, Any

import pyarrow
import pyarrow.compute
import pyarrow.parquet

from ..errors import WorkbenchError
from .source import MAX_ROWS, MAX_UNPACKED_BYTES, Row, Source, too_large, too_many_rows

_BYTES_OF_A_VALUE = 8
_TEXT_TYPES = (pyarrow.string(), pyarrow.large_string(), pyarrow.binary(), pyarrow.large_binary())


def read_parquet(source: Source) -> Iterator[Row]:
    with source.open() as file:
        table = pyarrow.parquet.ParquetFile(file)
        if table.metadata.num_rows > MAX_ROWS:
            raise too_many_rows()
        names = [name.strip() for name in table.schema_arrow.names]
        if len(set(names)) < len(names):
            raise WorkbenchError("The file has duplicate columns. Rename them.")
        _require_small(file, table)
        for batch in table.iter_batches(batch_size=128):
            for row in batch.to_pylist():
                yield dict(zip(names, map(_value, row.values()), strict=True))


def _require_small(file: IO[bytes], table: Any) -> None:
    """Refuse a table that unpacks too large. Stated sizes count a repeat once, so texts are measured while shared."""
    metadata, leaves = table.metadata, range(table.metadata.num_columns)
    chunks = [
        (leaf, metadata.row_group(group).column(leaf)) for group in range(table.num_row_groups) for leaf in leaves
    ]
    size = sum(
        max(chunk.total_uncompressed_size, chunk.num_values * max(_BYTES_OF_A_VALUE, table.schema.column(leaf).length))
        for leaf, chunk in chunks
    )
    if size <= MAX_UNPACKED_BYTES:
        shared = {chunk.path_in_schema for _, chunk in chunks if chunk.has_dictionary_page}
        size = 0
        for batch in pyarrow.parquet.ParquetFile(file, read_dictionary=shared).iter_batches(batch_size=128):
            if (size := size + sum(map(_unpacked_size, batch.columns))) > MAX_UNPACKED_BYTES:
                break
    if size > MAX_UNPACKED_BYTES:
        raise too_large("The unpacked table")


def _unpacked_size(array: Any) -> int:
    if isinstance(array, pyarrow.DictionaryArray) and array.type.value_type in _TEXT_TYPES:
        lengths = pyarrow.compute.binary_length(array.dictionary).take(array.indices)
        return int(pyarrow.compute.sum(lengths).as_py() or 0)
    if isinstance(array, pyarrow.StructArray):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if hasattr(array, "values") else int(array.nbytes)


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
