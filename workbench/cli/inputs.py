"""Turns the SPEC and ROWS arguments into a spec, its setup, rows and a column mapping."""

import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judge_workbench.errors import WorkbenchError
from judge_workbench.formats.importing import Imported, import_specs
from judge_workbench.jsontext import listed, quoted, safe_to_print, to_json
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.source import Source
from judge_workbench.rows.table import Table, read_table
from judge_workbench.spec.check import require_runnable
from judge_workbench.spec.judge import SavedJudge
from judge_workbench.spec.model import CustomJudgeSpec
from judge_workbench.spec.setup import NO_FILE, SetupFile
from judge_workbench.spec.spec_files import STARTER_FOLDER, SpecFiles, read_spec_file, setup_in, starter_names

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """A row's or a model's text can't steer the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def print_json(value: Any, indent: int | None = None) -> None:
    print(safe_to_print(to_json(value, indent)))


def say(message: str) -> None:
    print(plain(message), file=sys.stderr)


class SpecArgument(NamedTuple):
    path: Path
    picked: str | None = None  # of several judges in the file


def find_spec(argument: str, workspace: Path) -> SpecArgument:
    """A starter's name works in any folder."""
    files = SpecFiles(workspace)
    file, _, judge = argument.rpartition(":")
    if Path(argument).exists() and not Path(argument).is_dir():
        return SpecArgument(Path(argument))
    if file and Path(file).is_file():
        return SpecArgument(Path(file), judge)
    if argument in files.names():
        return SpecArgument(files.path(argument))
    if argument in starter_names():
        return SpecArgument(STARTER_FOLDER / f"{argument}.json")
    saved = f" The saved specs are {listed(files.names())}." if files.names() else ""
    raise WorkbenchError(f"{quoted(argument, 300)} is neither a file nor a saved spec.{saved}")


def read_judges(path: Path) -> Imported:
    try:
        imported = import_specs(read_spec_file(path), path.name)
    except WorkbenchError as error:
        raise WorkbenchError(f"{path.name}: {error}") from None
    for note in imported.notes:
        say(note)
    return imported


def is_saved_spec(path: Path, workspace: Path) -> bool:
    return path.suffix == ".json" and path.parent.resolve() == SpecFiles(workspace).folder.resolve()


def setup_of(path: Path, workspace: Path) -> SetupFile | None:
    """Only a spec in the workspace's `saved_specs` has one: elsewhere, a TOML file of its name is something else."""
    if is_saved_spec(path, workspace):
        return setup_in(SpecFiles(workspace).setup_file(path.stem), path.stem)
    return setup_in(NO_FILE, path.stem) if path.parent == STARTER_FOLDER else None


def load_spec(arguments: Namespace) -> CustomJudgeSpec:
    path, judge = find_spec(arguments.spec, arguments.workspace)
    return read_judges(path).choose(judge)


def load_judge(arguments: Namespace, rows: str | None) -> SavedJudge:
    path = find_spec(arguments.spec, arguments.workspace).path
    spec, setup = load_spec(arguments), setup_of(path, arguments.workspace)
    require_runnable(spec)
    if setup and (mismatch := setup.mismatch(spec)):
        if not rows_file(rows):
            raise mismatch
        say(f"Passed over: {mismatch}")  # a command that names its file worked before there were setups
        setup = setup.without_mismatches(spec)
    return SavedJudge(path.stem, spec, setup or SetupFile(), setup is not None)


def rows_file(rows: str | None) -> Path | None:
    """None if ROWS is a dataset, or has been left to the setup."""
    path = Path(rows) if rows else None
    return path if path and path.exists() and not path.is_dir() else None


def dataset_name(rows: str | None, judge: SavedJudge) -> str:
    if not (name := rows or judge.setup.dataset):
        raise WorkbenchError(f"Give ROWS, or name a dataset in the setup: saved_specs/{judge.name}.toml.")
    return name


def load_table(file: Path, arguments: Namespace) -> Table:
    table = read_table(source := Source.from_path(file, arguments.sheet, arguments.encoding))
    for note in table.notes:
        say(f"{source.name}: {note}")
    return table


def load_mapping(arguments: Namespace, judge: SavedJudge, rows: str | None, sources: Sequence[str]) -> ColumnMapping:
    is_its_dataset = not rows_file(rows) and (rows or judge.setup.dataset) == judge.setup.dataset
    mapped = judge.map_rows(sources, dict(arguments.map), is_its_dataset=is_its_dataset)
    for note in mapped.notes:
        say(note)
    return mapped.mapping
