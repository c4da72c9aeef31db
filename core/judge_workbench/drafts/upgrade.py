"""The second half of a migration: writes the files that its first half left waiting in the database.

Nothing stops waiting until all are written, and writing one twice changes nothing, so a kill does no harm.
"""

from ..labels.labeller import labeller
from ..records.label import MODEL_LABELLED
from ..spec.values import label_text
from ..store.labels import BUILT_IN, RaterFile
from ..store.samples import starter_of
from ..store.waiting import WaitingFile
from ..workspace import Workspace
from .draft import Draft, drafts_on
from .label_ties import tie_all_labels

_TYPED = "typed"


def finish_upgrade(workspace: Workspace) -> None:
    waiting = workspace.waiting
    with workspace.transaction():
        for file in waiting.label_files():
            _write_labels(workspace, file)
        for dataset_id, label_set, words in waiting.words():
            dataset = workspace.datasets.require(dataset_id)
            said = {label_text(word): value for word, value in words.items()}
            workspace.labels.put_words(dataset, label_set, said | workspace.labels.words(dataset, label_set))
        for spec_id in waiting.spec_ids():
            draft = Draft.with_id(workspace, spec_id)
            tie_all_labels(workspace, draft.id, draft.document)
            draft.write_saved_setup()
        waiting.clear()


def _write_labels(workspace: Workspace, file: WaitingFile) -> None:
    dataset, index = workspace.datasets.require(file.dataset_id), workspace.labels.index
    by = labeller(workspace) if file.source == _TYPED else file.source
    labels, set_id = workspace.waiting.labels(file, by), workspace.labels.indexed(dataset, file.label_set)
    if by == MODEL_LABELLED and starter_of(dataset.name) == file.label_set.partition("/")[0]:
        index.replace(set_id, [RaterFile(by, labels, BUILT_IN)])
    else:
        written = index.of_rater(set_id, by)
        unwritten = [label for label in labels if label.key not in written]
        reads = {name for draft in drafts_on(workspace, dataset) for name in draft.reads(dataset) or ()}
        workspace.labels.add(dataset, file.label_set, unwritten, reads)
