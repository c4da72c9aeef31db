"""Finds the judge that a command or `evaluate` is given, by a name or a file, and reads it with its setup."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..errors import WorkbenchError
from ..files.toml_file import NO_FILE
from ..jsontext import listed, quoted
from ..spec.judge import Judge
from ..spec.model import CustomJudgeSpec
from ..spec.setup import Setup
from ..spec.spec_files import STARTER_FOLDER, SpecFiles, read_spec_file, setup_in, starter_names
from .imported import Imported
from .importing import import_specs

Say = Callable[[str], None]  # tells the person something that is no error


class SpecArgument(NamedTuple):
    path: Path
    picked: str | None = None  # of several judges in the file


def find_spec(argument: str, workspace: Path) -> SpecArgument:
    """Find the file that a path, `FILE:NAME` or a spec's name stands for. A starter's name works in any folder."""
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


def read_judges(path: Path, say: Say) -> Imported:
    try:
        imported = import_specs(read_spec_file(path), path.name)
    except WorkbenchError as error:
        raise WorkbenchError(f"{path.name}: {error}") from None
    for note in imported.notes:
        say(note)
    return imported


def is_saved_spec(path: Path, workspace: Path) -> bool:
    return path.suffix == ".json" and path.parent.resolve() == SpecFiles(workspace).folder.resolve()


def has_setup(path: Path, workspace: Path) -> bool:
    """Tell whether a spec is saved in the workspace or is a starter. Elsewhere, a TOML file of its name is no setup."""
    return is_saved_spec(path, workspace) or path.parent == STARTER_FOLDER


def judge_at(path: Path, spec: CustomJudgeSpec, workspace: Path) -> Judge:
    """Put the spec that was read from that path together with its setup."""
    file = SpecFiles(workspace).setup_file(path.stem) if is_saved_spec(path, workspace) else NO_FILE
    return Judge(spec, setup_in(file, path.stem) if has_setup(path, workspace) else Setup(), path.stem, file)
