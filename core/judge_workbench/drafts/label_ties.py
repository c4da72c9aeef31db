"""Keeps a spec's reading of its labels through renames, and carries that to and from the setup's file."""

import contextlib
from dataclasses import replace

from ..errors import WorkbenchError
from ..records.dataset import Dataset
from ..spec.keys import choices_of
from ..spec.model import verdict_fields
from ..spec.setup import SetupFile
from ..spec.vocabulary import Vocabulary
from ..store.label_words import LabelScope
from ..workspace import Workspace
from .document import Document
from .setups import Words


def _spec_vocabulary(workspace: Workspace, scope: LabelScope, document: Document, output: str) -> Vocabulary:
    choices = choices_of(document.spec, document.keys, output)
    return Vocabulary(
        document.spec.output_fields[output],
        words=workspace.label_words.of(scope),
        choices=choices,
        former_names=workspace.label_words.former_names(scope),
        others=document.keys.keys() - choices.keys(),
    )


def stored_vocabulary(
    workspace: Workspace, spec_id: str, document: Document, dataset: Dataset, output: str
) -> Vocabulary:
    label_set = document.setup.label_set(output)
    vocabulary = _spec_vocabulary(workspace, LabelScope(spec_id, dataset.id, label_set), document, output)
    return replace(vocabulary, said=workspace.labels.words(dataset, label_set))


def _tie(workspace: Workspace, spec_id: str, document: Document, output: str, names: dict[str, str]) -> None:
    """`names` has what each choice is about to be called."""
    label_set = document.setup.label_set(output)
    for dataset in workspace.datasets.all_named():
        if label_set not in workspace.labels.sets(dataset):
            continue
        with contextlib.suppress(WorkbenchError):  # a faulty file must not stop all editing; its last reading serves
            workspace.labels.indexed(dataset, label_set)
        scope = LabelScope(spec_id, dataset.id, label_set)
        vocabulary = _spec_vocabulary(workspace, scope, document, output)
        with contextlib.suppress(WorkbenchError):
            vocabulary = replace(vocabulary, said=workspace.labels.words(dataset, label_set))
        texts = workspace.labels.index.words(workspace.labels.index.set_id(dataset.id, label_set))
        ties = vocabulary.tied(texts).words
        workspace.label_words.put(scope, [tie._replace(value=names.get(tie.choice or "", tie.value)) for tie in ties])


def tie_labels(workspace: Workspace, spec_id: str, before: Document, after: Document) -> None:
    """Before an output's choices or its label set change, ties its labels' words to the choices that they mean."""
    if (before.keys, before.spec.output_fields, before.setup) == (after.keys, after.spec.output_fields, after.setup):
        return  # as for each key typed in a message
    for key in before.keys_in("output_fields"):
        name, later = before.name_of(key), after.name_of(key) if key in after.keys else None
        label_set, choices = before.setup.label_set(name), choices_of(before.spec, before.keys, name)
        names = choices_of(after.spec, after.keys, later) if later else {}
        if choices and not (later and (after.setup.label_set(later), names) == (label_set, choices)):
            _tie(workspace, spec_id, before, name, names)


def tie_all_labels(workspace: Workspace, spec_id: str, document: Document) -> None:
    for output in verdict_fields(document.spec):
        _tie(workspace, spec_id, document, output, {})


def words_to_save(workspace: Workspace, spec_id: str, document: Document) -> Words:
    setup, words = document.setup, {}
    tied = workspace.label_words.tied_sets(spec_id, setup.dataset or 0)
    for output in verdict_fields(document.spec):
        if setup.dataset and setup.label_set(output) in tied:
            scope = LabelScope(spec_id, setup.dataset, setup.label_set(output))
            words[output] = _spec_vocabulary(workspace, scope, document, output).unspelled()
    return words


def take_words(workspace: Workspace, spec_id: str, saved: Document, earlier: SetupFile, file: SetupFile) -> None:
    """Those that the setup's file has changed since it was last read."""
    for output in verdict_fields(saved.spec) if saved.setup.dataset else ():
        before, after = (one.table("outputs", output, "words") for one in (earlier, file))
        if before != after:
            scope = LabelScope(spec_id, saved.setup.dataset or 0, saved.setup.label_set(output))
            vocabulary = _spec_vocabulary(workspace, scope, saved, output)
            for name in [name for name in before | after if before.get(name) != after.get(name)]:
                vocabulary = vocabulary.tying(name, after.get(name))
            workspace.label_words.put(scope, vocabulary.words)
