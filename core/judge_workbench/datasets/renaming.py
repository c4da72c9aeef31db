"""Renaming a dataset, with the files and setups that name it."""

import contextlib

from ..errors import WorkbenchError
from ..files.plain_files import shown
from ..store.datasets import require_name
from ..workspace import Workspace
from .old_labels import has_old_labels
from .sharing import move_shared


def rename_dataset(workspace: Workspace, dataset_id: int, name: str) -> None:
    with workspace.transaction():
        dataset, name = workspace.datasets.require(dataset_id), require_name(name)
        if name == dataset.name:
            return
        if workspace.shared_path(name).exists() and name.casefold() != dataset.name.casefold():
            raise WorkbenchError(f"{shown(workspace.folder, workspace.shared_path(name))} is there already.")
        if has_old_labels(workspace, name):
            folder = shown(workspace.folder, workspace.labels.folder(name))
            raise WorkbenchError(f"{folder} has the labels of a deleted dataset. Choose another name, or remove it.")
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
