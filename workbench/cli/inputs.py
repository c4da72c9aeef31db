"""Turns the SPEC and ROWS arguments into a spec, a table and a column mapping."""

import re
import sys
from argparse import Namespace
from pathlib import Path

from core.errors import WorkbenchError
from core.formats.importing import Imported, import_specs
from core.jsontext import listed, quoted
from core.rows.mapping import ColumnMapping, require_mapping
from core.rows.source import Source
from core.rows.table import Table, read_table
from core.spec.check import require_runnable
from core.spec.model import CustomJudgeSpec
from core.workspace.spec_files import STARTER_FOLDER, SpecFiles, read_spec_file, starter_names

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """A row's or a model's text can't steer the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def say(message: str) -> None:
    print(plain(message), file=sys.stderr)


def find_spec(argument: str, workspace: Path) -> tuple[Path, str | None]:
    """The file, and the judge that was picked from it. A starter's name works in any folder."""
    files = SpecFiles(workspace)
    file, _, judge = argument.rpartition(":")
    if Path(argument).exists() and not Path(argument).is_dir():
        return Path(argument), None
    if file and Path(file).is_file():
        return Path(file), judge
    if argument in files.names():
        return files.path(argument), None
    if argument in starter_names():
        return STARTER_FOLDER / f"{argument}.json", None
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


def load_spec(arguments: Namespace, *, runnable: bool = True) -> tuple[str, CustomJudgeSpec]:
    path, judge = find_spec(arguments.spec, arguments.workspace)
    spec = read_judges(path).choose(judge)
    if runnable:
        require_runnable(spec)
    return path.stem, spec


def load_table(source: Source) -> Table:
    table = read_table(source)
    for note in table.notes:
        say(f"{source.name}: {note}")
    return table


def load_mapping(arguments: Namespace, spec: CustomJudgeSpec, table: Table) -> ColumnMapping:
    mapping = require_mapping(spec, table.columns + table.paths, dict(arguments.map), "Use --map VARIABLE=COLUMN.")
    if optional := [name for name, source in mapping.sources.items() if source is None]:
        say(f"No column for the optional {listed(optional)}, which will be empty.")
    return mapping
