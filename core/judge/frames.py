"""Scores a pandas DataFrame, or each partition of a Dask one. Dask does all the scheduling."""

import contextlib
import functools
import math
import sys
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.errors import WorkbenchError
from core.judge.result import Result
from core.models import loop
from core.models.request import Limits
from core.rows.export import free_names
from core.rows.mapping import ColumnMapping, map_columns
from core.spec.model import CustomJudgeSpec

ScoreRows = Callable[[Sequence[Mapping[str, Any]], Limits], Coroutine[Any, Any, list[Result]]]
_DTYPES = {"string": "string", "boolean": "boolean", "integer": "Int64", "number": "Float64"}


def score_frame(
    frame: Any,
    spec: CustomJudgeSpec,
    output_names: Mapping[str, str],
    columns: Mapping[str, str],
    limits: Limits,
    score_rows: ScoreRows,
) -> Any:
    own = [str(column) for column in frame.columns]
    if len(set(own)) < len(own):
        raise WorkbenchError("The frame has two columns of the same name. Rename one.")
    mapping = map_columns(spec, own, columns)
    mapping.require_complete(spec)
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

    names = [str(column) for column in frame.columns]
    cells = frame.itertuples(index=False, name=None)
    rows = [mapping.inputs(plain_values(dict(zip(names, row, strict=True)))) for row in cells]
    results = loop.wait_for(score_rows(rows, limits)) if rows else []
    scored = frame.copy()
    for column, (name, field) in zip(added, spec.output_fields.items(), strict=False):
        values = [result.outputs.get(name) for result in results]
        scored[column] = pd.Series(values, dtype=_DTYPES[field["type"]]).array
    errors = [f"{error.kind}: {error.message}" if (error := result.error) else None for result in results]
    scored[added[-1]] = pd.Series(errors, dtype="string").array
    return scored


def plain_values(value: Any) -> Any:
    """numpy's and pandas' values as JSON's, with their several spellings of "missing" as None."""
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
