"""Provides `evaluate`, which runs a judge on labelled rows and reports on it, as the command of that name does."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..errors import WorkbenchError
from ..flag_names import FLAGS_IN_PYTHON, IN_PYTHON, naming
from ..jobs import engine
from ..jobs.creating import find_or_create
from ..jobs.options import Options, checked_options
from ..jobs.preparing import GivenRows, PreparedRun, prepare
from ..jobs.progress import summary
from ..jsontext import to_json
from ..judge.frames import plain_values
from ..records.job import Job
from ..rows.source import Source
from ..rows.table import read_table
from ..workspace import Workspace, existing_folder
from .chosen_labels import chosen_labellings, with_evaluate_options
from .report import Report, evaluate_run

if TYPE_CHECKING:
    import pandas as pd

_LOG = logging.getLogger("judge_workbench")


def evaluate(
    spec: str | os.PathLike[str],
    rows: "str | os.PathLike[str] | pd.DataFrame | None" = None,
    *,
    workspace: str | os.PathLike[str] = ".",
    **options: Unpack[Options],
) -> Report:
    """Run a judge on its rows, and measure it against their labels.

    `spec` is a saved spec's name or a file. `rows` is a dataset's name, a file or a DataFrame, and by default the
    setup's dataset. Each keyword overrides the setup, as the command's flag does. The run is stored in the workspace.
    """
    if not isinstance(spec, str | os.PathLike):
        raise WorkbenchError(f"The first argument is a saved spec's name or its file, not a {type(spec).__name__}.")
    options, given = checked_options(options), _given_rows(rows)
    try:
        with Workspace(existing_folder(Path(workspace).expanduser())) as opened:
            (prepared,) = prepare(opened, os.fspath(spec), [given], options, _log)
            prepared = with_evaluate_options(prepared, options)
            labellings = chosen_labellings(prepared, options, _log)
            report = evaluate_run(opened, prepared.judge, _run(prepared), options.get("on"), labellings)
            report.read_all()
    except WorkbenchError as error:
        raise WorkbenchError(_in_python(str(error))) from None
    return report


def _given_rows(rows: "str | os.PathLike[str] | pd.DataFrame | None") -> GivenRows:
    if rows is None or isinstance(rows, str | os.PathLike):
        return os.fspath(rows) if rows else None
    if not hasattr(rows, "columns") or not rows.columns.is_unique:
        raise WorkbenchError(
            "rows must be a dataset's name, a file, or a DataFrame whose columns all have their own names."
        )
    if any(rows.index.names) and not set(rows.index.names) & set(rows.columns):
        rows = rows.reset_index()  # a named index, such as an id, is a column of the rows
    lines = "".join(f"{to_json(plain_values(row))}\n" for row in rows.to_dict("records"))
    return read_table(Source.from_bytes("DataFrame.jsonl", lines.encode()))


def _run(prepared: PreparedRun) -> Job:
    workspace = prepared.workspace
    run = find_or_create(workspace, prepared.judge, prepared.dataset, prepared.plan)
    engine.wait_for(workspace, run, engine.start(workspace, run, prepared.access))
    if (run := workspace.jobs.get(run.id)).ok < run.total:
        _log(f"Warning: {summary(run)} {run.message or ''}".strip())
    return run


def _log(message: str) -> None:
    _LOG.log(
        logging.WARNING if message.startswith("Warning") else logging.INFO,
        _in_python(message).removeprefix("Warning: "),
    )


def _in_python(message: str) -> str:
    """Name keywords where a message names flags."""
    for flag, keyword in FLAGS_IN_PYTHON.items():
        message = message.replace(flag, keyword)
    return naming(message, IN_PYTHON)
