"""Scores a pandas DataFrame, or each partition of a Dask one. Dask does all the scheduling."""

import contextlib
import functools
import math
import sys
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import WorkbenchError
from ..flag_names import IN_PYTHON, naming
from ..models import loop
from ..models.request import Limits
from ..rows.export import free_names
from ..rows.mapping import ColumnMapping, map_rows
from ..spec.model import CustomJudgeSpec
from .result import Result

ScoreRows = Callable[[Sequence[Mapping[str, Any]], Limits], Coroutine[Any, Any, list[Result]]]
_ROWS_SEARCHED_FOR_PATHS = 1_000
_DTYPES = {"string": "string", "boolean": "boolean", "integer": "Int64", "number": "Float64"}


def score_frame(
    frame: Any,
    spec: CustomJudgeSpec,
    output_names: Mapping[str, str],
    columns: Mapping[str, str],
    own_columns: Mapping[str, str | None] | None,
    limits: Limits,
    score_rows: ScoreRows,
) -> Any:
    own = [str(column) for column in frame.columns]
    if len(set(own)) < len(own):
        raise WorkbenchError("The frame has two columns of the same name. Rename one.")
    needs_sample = own_columns is not None or set(columns.values()) - set(own)
    sample = list(_rows_of(frame.head(_ROWS_SEARCHED_FOR_PATHS))) if needs_sample else []
    mapping = map_rows(spec, sample or [dict.fromkeys(own)], own_columns or {}, columns, is_table=True)
    mapping.require_complete(spec, "Map variables to them with `columns`.")
    added = free_names([*output_names.values(), "error"], own)
    score = functools.partial(_score_partition, spec=spec, mapping=mapping, added=added, score_rows=score_rows)
    if not hasattr(frame, "map_partitions"):
        return score(frame, limits=limits)
    if limits.requests_per_minute:
        limits = replace(limits, requests_per_minute=limits.requests_per_minute / _partitions_at_once(frame))
    return frame.map_partitions(functools.partial(score, limits=limits), meta=score(frame._meta, limits=limits))


def _partitions_at_once(frame: Any) -> int:
    from dask.system import CPU_COUNT

    threads = CPU_COUNT
    with contextlib.suppress(ImportError, ValueError):  # without a cluster, Dask uses this machine's cores
        from distributed import get_client

        threads = sum(get_client().nthreads().values())
    if not threads:
        raise WorkbenchError("The rate cap is shared out among the workers, and there are none yet. Wait for them.")
    return int(min(threads, frame.npartitions))


def _score_partition(
    frame: Any, spec: CustomJudgeSpec, mapping: ColumnMapping, added: list[str], limits: Limits, score_rows: ScoreRows
) -> Any:
    import pandas as pd

    rows = [mapping.inputs(row) for row in _rows_of(frame)]
    results = loop.wait_for(score_rows(rows, limits)) if rows else []
    scored = frame.copy()
    for column, (name, field) in zip(added, spec.output_fields.items(), strict=False):
        values = [result.outputs.get(name) for result in results]
        scored[column] = pd.Series(values, dtype=_DTYPES[field["type"]]).array
    errors = [
        f"{error.kind}: {naming(error.message, IN_PYTHON)}" if (error := result.error) else None for result in results
    ]
    scored[added[-1]] = pd.Series(errors, dtype="string").array
    return scored


def _rows_of(frame: Any) -> Iterator[dict[str, Any]]:
    names = [str(column) for column in frame.columns]
    return (plain_values(dict(zip(names, row, strict=True))) for row in frame.itertuples(index=False, name=None))


def plain_values(value: Any) -> Any:
    """Convert numpy's and pandas' values to JSON's, with None for each of their spellings of "missing"."""
    if isinstance(value, str):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain_values(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_values(item) for item in value]
    if isinstance(value, float) and math.isnan(value):
        return None
    if value is None or isinstance(value, int | float):
        return value
    pandas = sys.modules.get("pandas")
    return None if pandas and (value is pandas.NA or value is pandas.NaT) else str(value)
