"""Keeps failure modes. Each is a label set with a description, in which the rows that have it are labelled `fail`."""

import re
from dataclasses import dataclass
from pathlib import Path

import pydantic

from ..errors import WorkbenchError
from ..files.checks import first_fault
from ..files.plain_files import keep_copy, name_of, read_toml, relative_name, reported, write_text
from ..jsontext import printable, quoted
from ..records.dataset import Dataset
from ..workspace import Workspace
from .labelling import Labelling
from .notes import NOTES, NotedRow, noted_rows

PASS, FAIL = "pass", "fail"
LONGEST_NAME, LONGEST_DESCRIPTION = 80, 2_000
_FILE = "failure-mode.toml"
_LONGEST_SET_NAME = 50


class _ModeFile(pydantic.BaseModel, strict=True):
    name: str
    description: str = ""


@dataclass(frozen=True)
class FailureMode:
    label_set: str  # which a rename leaves as it is
    name: str
    description: str


def short_name(name: str) -> str:
    """Make a name that suits a label set and a spec, such as `closed-days`."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:_LONGEST_SET_NAME].rstrip("-") or "failure"


def _path(workspace: Workspace, dataset: Dataset, label_set: str) -> Path:
    return workspace.labels.set_folder(dataset, label_set) / _FILE


def failure_mode(workspace: Workspace, dataset: Dataset, label_set: str) -> FailureMode | None:
    if not (file := read_toml(workspace.folder, _path(workspace, dataset, label_set))).text:
        return None
    try:
        written = _ModeFile.model_validate(file.table())
    except pydantic.ValidationError as error:
        raise file.fault(first_fault(error).path, 'this file holds name = "…" and description = "…".') from None
    return FailureMode(label_set, written.name, written.description)


def require_failure_mode(workspace: Workspace, dataset: Dataset, label_set: str) -> FailureMode:
    if mode := failure_mode(workspace, dataset, label_set):
        return mode
    raise WorkbenchError("That failure mode has been deleted.")


def failure_modes(workspace: Workspace, dataset: Dataset) -> list[FailureMode]:
    paths = sorted(workspace.labels.folder(dataset.name).glob(f"*/{_FILE}"))
    return list(filter(None, (failure_mode(workspace, dataset, name_of(path.parent)) for path in paths)))


def create_failure_mode(workspace: Workspace, dataset: Dataset, name: str, description: str = "") -> FailureMode:
    """Create a failure mode with no rows, or return the one that has this name."""
    with workspace.transaction():
        if known := _named(workspace, dataset, name):
            return known
        label_set, number = (start := short_name(name)), 1
        while label_set == NOTES or workspace.labels.set_folder(dataset, label_set).exists():
            label_set = f"{start}-{(number := number + 1)}"
        return describe(workspace, dataset, FailureMode(label_set, name, description))


def _named(workspace: Workspace, dataset: Dataset, name: str) -> FailureMode | None:
    wanted = name.casefold().split()
    return next((mode for mode in failure_modes(workspace, dataset) if mode.name.casefold().split() == wanted), None)


def describe(workspace: Workspace, dataset: Dataset, mode: FailureMode) -> FailureMode:
    """Store a failure mode's name and description, and return it as it is stored."""
    mode = FailureMode(mode.label_set, printable(" ".join(mode.name.split())), printable(mode.description.strip()))
    if not 0 < len(mode.name) <= LONGEST_NAME:
        raise WorkbenchError(f"A failure mode needs a name, of up to {LONGEST_NAME} characters.")
    if len(mode.description) > LONGEST_DESCRIPTION:
        raise WorkbenchError(f"A description can have up to {LONGEST_DESCRIPTION:,} characters.")
    if (other := _named(workspace, dataset, mode.name)) and other.label_set != mode.label_set:
        raise WorkbenchError(f"There is already a failure mode called {quoted(other.name)}.")
    path = _path(workspace, dataset, mode.label_set)
    with reported(f"{relative_name(workspace.folder, path)} can't be written"):
        file = read_toml(workspace.folder, path)
        write_text(path, file.with_table(file.table() | {"name": mode.name, "description": mode.description}))
    workspace.labels.record_rows(dataset)
    return mode


def delete_files_of(workspace: Workspace, dataset: Dataset, mode: FailureMode) -> None:
    """Remove a failure mode's label set. Its files are first copied to `replaced`."""
    folder = workspace.labels.set_folder(dataset, mode.label_set)
    if folder.resolve() != folder:  # in a stranger's repository, it may lead to any folder
        raise WorkbenchError(f"{relative_name(workspace.folder, folder)} is a link, so nothing in it is deleted.")
    with workspace.transaction(), reported("The failure mode can't be deleted"):
        for path in folder.iterdir():
            keep_copy(workspace.folder, path)
            path.unlink()
        folder.rmdir()


def noted_without_a_label(workspace: Workspace, dataset: Dataset, labelling: Labelling) -> list[NotedRow]:
    """Return the rows that a failure mode's labels lack because they were noted for something else.

    The other labels can't stand for them: a judge is likeliest to raise a false alarm on a row that is bad anyway.
    """
    if not _path(workspace, dataset, labelling.judge.label_set(labelling.field)).exists():
        return []
    return unlabelled_among(workspace, noted_rows(workspace, dataset), labelling)


def unlabelled_among(workspace: Workspace, noted: list[NotedRow], labelling: Labelling) -> list[NotedRow]:
    states = workspace.labels.index.states_of(labelling.set_id, [row.row_id for row in noted])
    return [row for row in noted if labelling.reading(states[row.row_id]).status == "unlabelled"]
