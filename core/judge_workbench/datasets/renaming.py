"""Renames a dataset, with the files and setups that name it."""

import contextlib

from ..errors import WorkbenchError
from ..files.plain_files import relative_name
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
            raise WorkbenchError(f"{relative_name(workspace.folder, workspace.shared_path(name))} is there already.")
        if has_old_labels(workspace, name):
            folder = relative_name(workspace.folder, workspace.labels.folder(name))
            raise WorkbenchError(f"{folder} has the labels of a deleted dataset. Choose another name, or remove it.")
        naming_it = {}
        for spec_name in workspace.files.names():
            with contextlib.suppress(WorkbenchError):  # a faulty setup is reported where it is used
                if ((setup := workspace.files.setup(spec_name)).dataset or "").casefold() == dataset.name.casefold():
                    naming_it[spec_name] = setup.to_table()
        workspace.datasets.rename(dataset.id, name)
        workspace.labels.move(dataset, name)
        move_shared(workspace, dataset, name)
        for spec_name, table in naming_it.items():
            file = workspace.files.setup_file(spec_name)
            workspace.files.write_setup(spec_name, file.with_table(table | {"dataset": name}))
        workspace.drafts.forget_setup_files()
