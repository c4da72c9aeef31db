"""Keeps a new dataset from simply inheriting the labels that a deleted one of its name has left."""

from collections.abc import Iterable, Mapping

from ..errors import WorkbenchError
from ..files.plain_files import relative_name, reported
from ..rows.keys import changed_cells, key_from_cells
from ..rows.new_rows import NewRow
from ..workspace import Workspace


class OldLabels(WorkbenchError):
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.question = (
            f"{relative_name(workspace.folder, workspace.labels.folder(name))} has the labels of a deleted dataset "
            "of this name, and nothing shows that these are its rows."
        )
        super().__init__(
            f"{self.question} Give --old-labels keep to count them, or --old-labels set-aside to start with none."
        )


def has_old_labels(workspace: Workspace, name: str) -> bool:
    return workspace.datasets.was_deleted(name) and any(workspace.labels.folder(name).glob("*/*.jsonl"))


def are_the_labelled_rows(workspace: Workspace, name: str, rows: Iterable[NewRow]) -> bool:
    """Tell whether at least half of the rows that would get a label are shown to be what was labelled."""
    dataset = next(one for one in workspace.datasets.all_named() if one.id == workspace.datasets.id_of(name))
    labels, seen = workspace.labels, dict[str, Mapping[str, str]]()
    for set_id in [labels.indexed(dataset, label_set) for label_set in labels.sets(dataset)]:
        for by in labels.index.stamps(set_id):
            seen |= {key: label.saw for key, label in labels.index.of_rater(set_id, by).items() if label.word}
    fits = [
        row.key == key_from_cells(row.data) or (any(saw.values()) and not changed_cells(saw, row.data))
        for row in rows
        if (saw := seen.get(row.key)) is not None
    ]
    return any(fits) and sum(fits) * 2 >= len(fits)


def set_old_labels_aside(workspace: Workspace, name: str) -> str:
    """Move old labels to a name that no dataset has, and return their folder. Their rows can be added under it."""
    folder = workspace.labels.folder(workspace.free_dataset_name(name))
    with workspace.transaction(), reported("The earlier labels can't be moved"):
        workspace.labels.folder(name).rename(folder)
    return relative_name(workspace.folder, folder)
