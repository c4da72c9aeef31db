"""Provides `evaluate`, which runs a judge on labelled rows and reports on it, as the command of that name does."""

import os
from typing import TYPE_CHECKING, Unpack

from ..errors import WorkbenchError
from ..jobs import engine
from ..jobs.creating import find_or_create
from ..jobs.from_python import given_rows, log, opened
from ..jobs.options import Options, checked_options
from ..jobs.preparing import PreparedRun, prepare
from ..jobs.progress import summary
from ..records.job import Job
from .chosen_labels import chosen_labellings, with_evaluate_options
from .report import Report, evaluate_run

if TYPE_CHECKING:
    import pandas as pd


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
    options, given = checked_options(options), None if rows is None else given_rows(rows)
    with opened(workspace) as found:
        (prepared,) = prepare(found, os.fspath(spec), [given], options, log)
        prepared = with_evaluate_options(prepared, options)
        labellings = chosen_labellings(prepared, options, log)
        report = evaluate_run(found, prepared.judge, _run(prepared), options.get("on"), labellings)
        report.read_all()
    return report


def _run(prepared: PreparedRun) -> Job:
    workspace = prepared.workspace
    run = find_or_create(workspace, prepared.judge, prepared.dataset, prepared.plan)
    engine.wait_for(workspace, run, engine.start(workspace, run, prepared.access))
    if (run := workspace.jobs.get(run.id)).ok < run.total:
        log(f"Warning: {summary(run)} {run.message or ''}".strip())
    return run
