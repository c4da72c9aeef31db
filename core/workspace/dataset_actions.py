"""Renaming and deleting a dataset, with the files and setups that name it."""

import contextlib

from ..errors import WorkbenchError
from ..jsontext import counted, listed, quoted
from ..store.datasets import Dataset, require_name
from .draft import drafts_on
from .plain_files import shown
from .shared_rows import move_shared, shared_files, stop_sharing
from .workspace import Workspace


def rename_dataset(workspace: Workspace, dataset_id: int, name: str) -> None:
    with workspace.transaction():
        dataset, name = workspace.datasets.require(dataset_id), require_name(name)
        if name == dataset.name:
            return
        if workspace.shared_path(name).exists() and name.casefold() != dataset.name.casefold():
            raise WorkbenchError(f"{shown(workspace.folder, workspace.shared_path(name))} is there already.")
        setups = {}
        for spec_name in workspace.files.names():
            with contextlib.suppress(WorkbenchError):  # a faulty setup is reported where it is used
                setups[spec_name] = workspace.setups.read(spec_name)
        workspace.datasets.rename(dataset.id, name)
        workspace.labels.move(dataset, name)
        move_shared(workspace, dataset, name)
        for spec_name, setup in setups.items():
            if (setup.dataset or "").casefold() == dataset.name.casefold():
                workspace.files.write_setup(spec_name, setup.file.with_entries({**setup.entries, ("dataset",): name}))
        workspace.drafts.forget_setup_files()


def what_deleting_takes(workspace: Workspace, dataset: Dataset) -> list[str]:
    """In sentences, for the person to confirm."""
    lines = [f"Its {counted(dataset.count, 'row')} will go."]
    if runs := workspace.jobs.run_counts_by_spec(dataset.id):
        of_specs = ", ".join(f"{counted(count, 'run')} of {quoted(name)}" for name, count in runs.items())
        lines.append(f"So will {of_specs}.")
    if files := shared_files(workspace, dataset):
        lines.append(f"So will {' and '.join(shown(workspace.folder, path) for path in files)}.")
    if names := [draft.name for draft in drafts_on(workspace, dataset)]:
        lines.append(f"These specs will have no rows: {listed(names, len(names))}.")
    if (folder := workspace.labels.folder(dataset.name)).exists():
        kept = shown(workspace.folder, folder)
        lines.append(f"Its labels stay in {kept}, and come back if the rows are added under this name again.")
    return lines


def delete_dataset(workspace: Workspace, dataset: Dataset) -> None:
    with workspace.transaction():
        workspace.datasets.empty(dataset.id)
        stop_sharing(workspace, dataset)
