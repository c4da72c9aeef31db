"""Provides `report`, which says what several judges find in some rows, as the command of that name does."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Unpack, get_args

from ..datasets.importing import dataset_for_file
from ..errors import WorkbenchError
from ..formats.finding import Say
from ..jobs import engine
from ..jobs.from_python import given_rows, log, opened
from ..jobs.opening import columns_wanted
from ..jobs.options import Options, RunOptions, checked_options
from ..jobs.preparing import access_of, fitted_to, found_rows, plan_of, saved_judge
from ..jobs.progress import as_one, summary
from ..jsontext import listed, quoted
from ..models.request import ModelAccess
from ..rows.table import Table
from ..spec.check import require_runnable
from ..spec.judge import Judge
from ..spec.model import inputs_of
from ..workspace import Workspace
from . import finding_sentences as sentences
from .findings import Findings, findings_of
from .request import ReportRequest, naming_the_judge, passing_outputs, reported
from .slicing import Period

if TYPE_CHECKING:
    import pandas as pd


class PreparedReport(NamedTuple):
    request: ReportRequest
    access: dict[str, ModelAccess]  # by each judge's name


def report(
    rows: "str | os.PathLike[str] | pd.DataFrame",
    specs: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    *,
    by: str | None = None,
    per: Period | None = None,
    min_pass: float | None = None,
    workspace: str | os.PathLike[str] = ".",
    **options: Unpack[RunOptions],
) -> Findings:
    """Run judges on some rows, and say how often those pass. The rows need no labels.

    `rows` is a dataset's name, a file or a DataFrame, and each of `specs` is a saved spec's name or a file. Every other
    keyword overrides every judge's setup, as the command's flag does. The runs are stored in the workspace.
    """
    named = [specs] if isinstance(specs, str | os.PathLike) else list(specs)
    if not named or not all(isinstance(spec, str | os.PathLike) for spec in named):
        raise WorkbenchError("The second argument is a list of saved specs' names, or of their files.")
    checked, given = checked_options(options, "report"), given_rows(rows)
    with opened(workspace) as found:
        require_sound(by, per, min_pass)
        request, access = prepare_report(found, given, [os.fspath(spec) for spec in named], checked, log)
        slicing = request.slicing(by, per) if by else None
        if steps := request.steps(access):
            engine.wait_for(found, steps[0].job, engine.start_steps(found, steps, access))
            if (whole := as_one([found.jobs.get(step.job.id) for step in steps])).ok < whole.total:
                log(f"Warning: {summary(whole)} {whole.message or ''}".strip())
        return findings_of(request, slicing, min_pass)


def require_sound(by: str | None, per: str | None, min_pass: float | None) -> None:
    if min_pass is not None and not (isinstance(min_pass, int | float) and 0 <= min_pass <= 1):
        raise WorkbenchError("The least pass rate is from 0 to 1 (--min-pass). For 90%, write 0.9.")
    if per not in (None, *get_args(Period)):
        raise WorkbenchError(f"The period is one of {listed(get_args(Period))} (--per), not {quoted(per)}.")
    if per and not by:
        raise WorkbenchError(f"Name the column of dates to group by {per} (--by).")


def prepare_report(
    workspace: Workspace, rows: str | Table, specs: Sequence[str], options: Options, say: Say, *, is_dry: bool = False
) -> PreparedReport:
    """Open the judges and the rows, and fit each judge to them. Any fault names its judge."""
    judges = distinct_judges(workspace, specs, say)
    wanted = [column for judge in judges for column in columns_wanted(judge, options)]
    found, fitted, access = found_rows(workspace, rows, wanted, options, say), {}, {}
    for judge, columns in zip(judges, columns_of_each(judges, options), strict=True):
        with naming_the_judge(judge.name):
            require_runnable(judge.spec)
            passing_outputs(judge)
            fitted[judge.name] = fitted_to(judge, found, columns, say)
            access[judge.name] = access_of(workspace, judge, options, say, is_dry=is_dry)
    read = [source for judge in fitted.values() for source in judge.setup.sources.values() if source]
    read += [name for judge in fitted.values() for name in inputs_of(judge.spec) if name not in judge.setup.columns]
    dataset = dataset_for_file(workspace, found, read) if isinstance(found, Table) else found
    if not dataset.count:
        raise WorkbenchError("The dataset has no rows.")
    on_the_rows = []
    for judge in judges:
        with naming_the_judge(judge.name):
            plan = plan_of(workspace, fitted[judge.name], dataset, access[judge.name], options, say)
            on_the_rows.append(reported(workspace, judge, plan))
    for line in sentences.left_out(on_the_rows):
        say(f"Warning: {line}")
    return PreparedReport(ReportRequest(workspace, dataset, on_the_rows), access)


def distinct_judges(workspace: Workspace, specs: Sequence[str], say: Say, *, has_own_rows: bool = False) -> list[Judge]:
    judges = [saved_judge(workspace, spec, say, has_own_rows=has_own_rows) for spec in specs]
    names = [judge.name for judge in judges]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise WorkbenchError(f"Two of the judges are called {quoted(twice)}. Give each once, under a name of its own.")
    return judges


def columns_of_each(judges: Sequence[Judge], options: Options) -> list[dict[str, str]]:
    """Give each of the columns that the options name to the judges that have its variable."""
    given, variables = options.get("columns", {}), {name: None for judge in judges for name in inputs_of(judge.spec)}
    if unknown := [name for name in given if name not in variables]:
        raise WorkbenchError(f"No judge has the variable {quoted(unknown[0])}. They have {listed(variables)}.")
    return [{name: given[name] for name in inputs_of(judge.spec) if name in given} for judge in judges]
