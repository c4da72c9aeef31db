"""Says whose labels are given on this machine."""

import contextlib
import functools
import getpass
from collections.abc import Collection, Iterable
from pathlib import Path

from ..errors import WorkbenchError
from ..files.git import ask_git
from ..jsontext import printable
from ..records.label import is_person
from ..workspace import Workspace

_LONGEST_NAME = 100


def labeller(workspace: Workspace) -> str:
    """Return the name that the person gave, or else their name in git, or else their login."""
    return workspace.machine.labeller() or _default_name(workspace.folder)


@functools.lru_cache(16)
def _default_name(folder: Path) -> str:
    with contextlib.suppress(WorkbenchError):
        return rater_name(ask_git(folder, "config", "user.name"))
    with contextlib.suppress(OSError, KeyError, WorkbenchError):
        return rater_name(getpass.getuser())
    return "me"


def rater_name(name: str, known: Iterable[str] = ()) -> str:
    return _name(name, known, "Say whose labels they are")


def set_name(name: str, known: Collection[str]) -> str:
    return name if name in known else _name(name, known, "Name the label set")


def _name(name: str, known: Iterable[str], request: str) -> str:
    """Check a name, and return it in the letter case that it already has among `known`, since it names a file."""
    if not 0 < len(name := printable(" ".join(name.split()))) <= _LONGEST_NAME:
        raise WorkbenchError(f"{request}, in up to {_LONGEST_NAME} characters.")
    alike = [other for other in known if other.casefold() == name.casefold()]
    return name if name in alike or not alike else alike[0]


def choose_labeller(workspace: Workspace, name: str) -> None:
    if not is_person(name := rater_name(name)):
        raise WorkbenchError("That name is kept for labels that no person gave.")
    workspace.machine.put_labeller(name)
