"""Turns what a command or `evaluate` was given into a judge, a dataset and a plan, before any call is made."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..datasets.importing import dataset_for_file, sides_of_tuned_rows
from ..datasets.sampling import empty_in
from ..datasets.sharing import require_as_in_a_clone, shared_dataset_with
from ..drafts.draft import identified
from ..errors import WorkbenchError
from ..formats.finding import Say, find_spec, has_setup
from ..jsontext import quoted
from ..models import local
from ..models.addresses import variable_names
from ..models.caller import require_usable
from ..models.catalog import retirement_warning
from ..models.env_file import load_keys, require_no_address
from ..models.own_addresses import require_own_destination
from ..models.request import Limits, ModelAccess, ModelSettings, Price
from ..records.dataset import Dataset
from ..records.job import Plan
from ..rows.mapping import mapping_of
from ..rows.table import Table
from ..saved_models.model_choice import endpoint_of
from ..spec.check import require_runnable
from ..spec.judge import Judge
from ..spec.setup import ModelSetup
from ..workspace import Workspace
from .opening import columns_wanted, dataset_name, on_rows, open_judge, read_rows, rows_file
from .options import Options

GivenRows = str | Table | None  # a file or a dataset by name, rows that have been read, or the setup's


@dataclass(frozen=True)
class PreparedRun:
    workspace: Workspace
    judge: Judge  # with the options in its setup
    dataset: Dataset
    plan: Plan
    access: ModelAccess


def prepare(
    workspace: Workspace, spec: str, rows: Sequence[GivenRows], options: Options, say: Say, *, is_dry: bool = False
) -> list[PreparedRun]:
    """Prepare one judge for each file or dataset. All that can be checked is, before a row is stored."""
    judge = saved_judge(workspace, spec, say, has_own_rows=isinstance(rows[0], Table) or bool(rows_file(rows[0])))
    return prepare_judge(workspace, judge, rows, options, say, is_dry=is_dry)


def prepare_judge(
    workspace: Workspace, judge: Judge, rows: Sequence[GivenRows], options: Options, say: Say, *, is_dry: bool
) -> list[PreparedRun]:
    require_runnable(judge.spec)
    _settings(workspace, judge, options)  # a missing model is named before a long file is read
    opened = [_open_rows(workspace, judge, one, options, say, is_named=len(rows) > 1) for one in rows]
    access = access_of(workspace, judge, options, say, is_dry=is_dry)
    prepared = []
    for fitted, found in opened:
        read = list(filter(None, mapping_of(fitted, found.sources).sources.values()))
        sides = sides_of_tuned_rows(workspace, judge, found, read) if isinstance(found, Table) else {}
        dataset = dataset_for_file(workspace, found, read, sides) if isinstance(found, Table) else found
        plan = plan_of(workspace, fitted, dataset, access, options, say)
        prepared.append(
            PreparedRun(workspace, fitted.changed({"tuned": True}) if sides else fitted, dataset, plan, access)
        )
    return prepared


def access_of(workspace: Workspace, judge: Judge, options: Options, say: Say, *, is_dry: bool) -> ModelAccess:
    """Settle a judge's model with its limits and its key, and check that it can be called."""
    settings = _settings(workspace, judge, options)
    limits = Limits(
        options.get("concurrency"),
        options.get("requests_per_minute"),
        options.get("timeout", Limits.timeout),
        options.get("max_cost"),
    )
    load_keys(workspace.folder, [options.get("credential", ""), *variable_names(options.get("api_base", ""))])
    access = access_to(workspace, settings, limits, options.get("price"), say)
    if not is_dry:
        require_usable(access)
    if settings.route == "local" and (size := local.bytes_to_download(settings.name)):
        say(f"{settings.name} has to be downloaded first: {size / 10**9:.2f} GB.")
    return access


def plan_of(
    workspace: Workspace, judge: Judge, dataset: Dataset, access: ModelAccess, options: Options, say: Say
) -> Plan:
    """Plan a run of a judge that has been fitted to the dataset's columns, and warn of those that are empty."""
    mapping, limit = mapping_of(judge, dataset.sources), options.get("limit")
    for empty in empty_in(workspace, dataset, judge.spec, mapping, limit):
        say(f"Warning: {empty}")
    repeats, use_cache = options.get("repeats", 1), options.get("use_cache", True)
    return Plan(judge.spec, access.settings, mapping.sources, repeats, limit, use_cache)


def saved_judge(workspace: Workspace, spec: str, say: Say, *, has_own_rows: bool = False) -> Judge:
    """Read a judge from its files, whatever its draft in the app holds."""
    if (name := Path(spec).name.removesuffix(".json")) in workspace.drafts.unsaved_names():
        say(f"Warning: {name} has unsaved changes in the app. Commands read only what you Save there.")
    judge = open_judge(spec, workspace.folder, say, has_own_rows=has_own_rows)
    is_the_workspaces = has_setup(find_spec(spec, workspace.folder).path, workspace.folder)
    return identified(workspace, judge) if is_the_workspaces else judge


def judge_with_runs(workspace: Workspace, spec: str, say: Say) -> Judge:
    """Read a judge whose runs are kept under its identity, which a file from outside the workspace lacks."""
    if not (judge := saved_judge(workspace, spec, say)).id:
        raise WorkbenchError(f"Runs are listed only for the specs in saved_specs, and {quoted(spec, 300)} is not one.")
    return judge


def access_to(
    workspace: Workspace, settings: ModelSettings, limits: Limits, price: str | None, say: Say
) -> ModelAccess:
    """Give the model the price that is named, or else the one that it has in this machine's app, if any."""
    require_no_address(workspace.folder, settings)
    if warning := retirement_warning(settings):
        say(f"Warning: {warning}")
    return ModelAccess(
        settings, limits, price=Price.from_text(price) if price else workspace.machine.price(settings.model)
    )


def _settings(workspace: Workspace, judge: Judge, options: Options) -> ModelSettings:
    """Settle the model. The setup's is at the address that it has in this machine's app, unless one is given."""
    given = {part: value for part, value in options.items() if part in ModelSetup.model_fields}
    if not (name := options.get("model", judge.setup.model.name)):
        raise WorkbenchError(f"Give --model, or name a model in the setup: saved_specs/{judge.name}.toml.")
    is_remembered = not options.get("model") and not options.get("api_base")
    address = (endpoint_of(workspace, name).address if is_remembered else options.get("api_base")) or None
    settings = ModelSettings(
        name, address, options.get("credential"), **judge.changed({"model": given}).setup.model.options
    )
    if address and is_remembered:
        require_own_destination(workspace.folder, settings)
    return settings


def found_rows(
    workspace: Workspace, rows: str | Table, wanted: Collection[str], options: Options, say: Say
) -> Table | Dataset:
    """Read a file, or find a dataset by its name. A file that holds a shared dataset's very rows is that dataset."""
    if isinstance(rows, str):
        if not (file := rows_file(rows)):
            return require_as_in_a_clone(workspace, rows)
        rows = read_rows([file], options, say, wanted)
    return shared_dataset_with(workspace, rows) or rows


def fitted_to(judge: Judge, rows: Table | Dataset, columns: Mapping[str, str], say: Say) -> Judge:
    return on_rows(judge, rows.name if isinstance(rows, Dataset) else None, rows.sources, columns, say)


def _open_rows(
    workspace: Workspace, judge: Judge, rows: GivenRows, options: Options, say: Say, *, is_named: bool
) -> tuple[Judge, Table | Dataset]:
    if rows is None or rows == "":
        found: Table | Dataset = require_as_in_a_clone(workspace, dataset_name(None, judge))
    else:
        found = found_rows(workspace, rows, columns_wanted(judge, options), options, say)
    try:
        return fitted_to(judge, found, options.get("columns", {}), say), found
    except WorkbenchError as error:
        if is_named:
            raise WorkbenchError(f"{rows}: {error} Both versions must have the same columns.") from None
        raise
