"""Checks that a file which a command is told to write won't take the place of what the workspace keeps."""

from pathlib import Path

from ..errors import WorkbenchError
from ..files.plain_files import PRIVATE, SHARED, require_replaceable
from .sharing import is_shared_file


def require_output(workspace: Path, path: Path, flag: str = "--out") -> None:
    require_replaceable(path, flag)
    if kind := _own_kind(workspace.resolve(), path.resolve()):
        raise WorkbenchError(f"{flag}: {path} is where the workspace keeps {kind}. Choose another file.")


def _own_kind(workspace: Path, path: Path) -> str | None:
    """Say what the workspace keeps at a path, if anything. A project may have its own files in such folders."""
    if path.is_relative_to(workspace / PRIVATE):
        return "its own records"
    if path.parent == workspace / SHARED and is_shared_file(path):
        return "shared rows"
    labels = workspace / "labels"
    is_in_a_set = path.parent.parent.parent == labels and (labels / ".gitattributes").exists()
    return "labels" if is_in_a_set and path.suffix == ".jsonl" else None
