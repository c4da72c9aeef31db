"""The steps that every command which calls a model shares: checking what it was given, and estimating."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from judge_workbench.datasets.importing import dataset_for_file
from judge_workbench.datasets.output_files import require_output
from judge_workbench.datasets.sampling import empty_in
from judge_workbench.datasets.sharing import require_dataset
from judge_workbench.errors import WorkbenchError
from judge_workbench.jobs.creating import find_or_create, owner_named
from judge_workbench.jobs.estimate import estimate_run, row_count
from judge_workbench.jobs.progress import summary
from judge_workbench.jobs.runner import Runner
from judge_workbench.jsontext import counted
from judge_workbench.models import local
from judge_workbench.models.addresses import variable_names
from judge_workbench.models.caller import require_usable
from judge_workbench.models.catalog import retirement_warning
from judge_workbench.models.env_file import load_keys, require_no_address
from judge_workbench.models.own_addresses import require_own_destination
from judge_workbench.models.request import Limits, ModelAccess, ModelSettings, Price
from judge_workbench.records.dataset import Dataset
from judge_workbench.records.job import Job, JobOwner, Plan
from judge_workbench.records.result import ResultFilter
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.table import Table
from judge_workbench.saved_models.model_choice import endpoint_of
from judge_workbench.spec.judge import SavedJudge
from judge_workbench.spec.setup import MODEL_PARTS
from judge_workbench.workspace import Workspace
from workbench.cli.following import run_job
from workbench.cli.inputs import dataset_name, load_judge, load_mapping, load_table, rows_file, say


@dataclass(frozen=True)
class PreparedRun:
    workspace: Workspace
    judge: SavedJudge
    dataset: Dataset
    plan: Plan
    access: ModelAccess

    @property
    def owner(self) -> JobOwner:
        return owner_named(self.workspace, self.judge.name, is_saved=self.judge.is_saved)


def _settings(workspace: Workspace, arguments: Namespace, judge: SavedJudge) -> ModelSettings:
    """The setup's model is at the address that it has in this machine's app, unless one is given."""
    flags = (arguments.model, arguments.temperature, arguments.max_tokens, arguments.reasoning_effort)
    model = judge.setup.model.overridden(dict(zip(MODEL_PARTS, flags, strict=True)))
    if model.name is None:
        raise WorkbenchError(f"Give --model, or name a model in the setup: saved_specs/{judge.name}.toml.")
    address = arguments.api_base or (None if arguments.model else endpoint_of(workspace, model.name).address or None)
    settings = ModelSettings(
        model.name, address, arguments.credential, model.temperature, model.max_tokens, model.reasoning_effort
    )
    if address and not arguments.api_base:
        require_own_destination(workspace.folder, settings)
    return settings


def access_to(workspace: Workspace, settings: ModelSettings, limits: Limits, price: str | None) -> ModelAccess:
    """Without a price of its own, it has the one that was given in this machine's app, if any."""
    require_no_address(workspace.folder, settings)
    if warning := retirement_warning(settings):
        say(f"Warning: {warning}")
    return ModelAccess(
        settings, limits, price=Price.from_text(price) if price else workspace.machine.price(settings.model)
    )


def prepare(arguments: Namespace) -> PreparedRun:
    (prepared,) = prepare_each(arguments, [arguments.rows])
    return prepared


def prepare_each(arguments: Namespace, rows_arguments: Sequence[str | None]) -> list[PreparedRun]:
    """One judge for each file or dataset. It checks all that it can before a row is stored or a call is made."""
    workspace = Workspace(arguments.workspace)  # first, since an upgrade writes the setups
    if (name := Path(arguments.spec).name.removesuffix(".json")) in workspace.drafts.unsaved_names():
        say(f"Warning: {name} has unsaved changes in the app. Commands read the saved files.")
    judge = load_judge(arguments, rows_arguments[0])
    settings = _settings(workspace, arguments, judge)
    limits = Limits(arguments.concurrency, arguments.rpm, arguments.timeout, arguments.max_cost)
    opened = [
        _open_rows(workspace, arguments, judge, name, is_named=len(rows_arguments) > 1) for name in rows_arguments
    ]
    given = f"{arguments.api_base} {getattr(arguments, 'rewriter_api_base', '')}"
    load_keys(workspace.folder, [arguments.credential, *variable_names(given)])
    access = access_to(workspace, settings, limits, arguments.price)
    if not arguments.dry_run:
        require_usable(access)
    if settings.route == "local" and (size := local.bytes_to_download(settings.name)):
        say(f"{settings.name} has to be downloaded first: {size / 10**9:.2f} GB.")
    prepared, repeats = [], getattr(arguments, "repeats", 1)
    for rows, mapping in opened:
        if isinstance(rows, Table):
            rows = dataset_for_file(workspace, rows, list(filter(None, mapping.sources.values())))
        for empty in empty_in(workspace, rows, judge.spec, mapping, arguments.limit):
            say(f"Warning: {empty}")
        plan = Plan(judge.spec, settings, mapping.sources, repeats, arguments.limit, not arguments.no_cache)
        prepared.append(PreparedRun(workspace, judge, rows, plan, access))
    return prepared


class _OpenedRows(NamedTuple):
    rows: Table | Dataset
    mapping: ColumnMapping


def _open_rows(
    workspace: Workspace, arguments: Namespace, judge: SavedJudge, name: str | None, *, is_named: bool
) -> _OpenedRows:
    rows: Table | Dataset
    if file := rows_file(name):
        rows = load_table(file, arguments)
    else:
        rows = require_dataset(workspace, dataset_name(name, judge))
    try:
        return _OpenedRows(rows, load_mapping(arguments, judge, name, rows.sources))
    except WorkbenchError as error:
        if is_named:
            raise WorkbenchError(f"{name}: {error} Both versions must have the same columns.") from None
        raise


def show_estimate(prepared: PreparedRun) -> None:
    estimate = estimate_run(prepared.workspace, prepared.dataset, prepared.plan, prepared.access)
    say(f"{counted(row_count(prepared.dataset, prepared.plan), 'row')}: {estimate}.")


def run_rows(prepared: PreparedRun) -> Job:
    workspace = prepared.workspace
    run = find_or_create(workspace, prepared.owner, prepared.dataset, prepared.plan)
    if not run.done:
        show_estimate(prepared)
    run = run_job(workspace, run, prepared.access, Runner.judge_rows)
    if run.finished and run.failed:
        (first,) = workspace.results.at(run.id, workspace.results.positions(run.id, ResultFilter("failed"))[:1])
        say(f"The first failure, on row {first.position}: {first.result.error and first.result.error.message}")
    say(summary(run))
    return run


def require_writable(out: Path, arguments: Namespace, flag: str = "--out") -> None:
    require_output(arguments.workspace, out, flag)
    if (file := rows_file(arguments.rows)) and out.resolve() == file.resolve():
        raise WorkbenchError(f"{flag} would overwrite the rows. Choose another file.")
