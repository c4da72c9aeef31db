"""Finds a draft's parts in the spec's earlier runs and versions, whatever they have been renamed to since."""

from dataclasses import replace

from ..spec.keys import matched_keys
from ..spec.setup import Setup
from ..spec.vocabulary import Vocabulary
from ..workspace import Workspace
from .document import Document


def give_keys(workspace: Workspace, spec_id: str, document: Document) -> None:
    """Give keys to the runs and versions that were made with no draft, by the parts' names in this document."""
    for run in workspace.jobs.without_keys(spec_id):
        workspace.jobs.put_keys(run.id, matched_keys(document.spec, document.keys, run.plan.spec, {}))
    for version in workspace.versions.of(spec_id):
        if version.document is None:
            earlier = replace(document, old_words=()).with_json(version.text)
            workspace.versions.put_document(version.id, earlier.to_stored())


def recognised(workspace: Workspace, spec_id: str, saved: Document, draft: Document, text: str) -> Document:
    """Return the saved document with a changed file's text.

    A file that has gone back to a version, as by a git checkout, undoes the renames since. Any other is read by name,
    and a name that only the draft has given to a part means that part.
    """
    by_name = saved.with_json(text)
    for version in workspace.versions.of(spec_id):
        if version.document and version.text in (text, by_name.text):
            keys = Document.from_stored(version.document).keys
            return saved.with_json(text, {key: path for key, path in keys.items() if key in saved.keys})
    lost = {key for key in saved.keys if key not in by_name.keys}
    in_draft = draft.with_json(text).keys.items()
    return saved.with_json(
        text, {key: at for key, at in in_draft if key in lost and by_name.key_at(*at) not in saved.keys}
    )


def with_pulled_renames(taken: Document, saved: Document, setup: Setup) -> Document:
    """Let a choice keep its key where the setup's words show that a colleague has renamed it in its place."""
    renamed = {}
    for output in taken.spec.output_fields.keys() & saved.spec.output_fields.keys():
        then = Vocabulary(saved.spec.output_fields[output], words=saved.setup.output(output).words)
        now = Vocabulary(taken.spec.output_fields[output], words=setup.output(output).words)
        moves = {(then.meaning(word), now.meaning(word)) for word in {*then.words, *now.words}}
        keys = saved.keys_in("output_fields", output, "choices")
        for place, (key, name) in enumerate(zip(keys, now.output.get("choices", []), strict=False)):
            if name != saved.name_of(key) and (saved.name_of(key), name) in moves:
                renamed[key] = ("output_fields", output, "choices", place)
    others = {key: path for key, path in taken.keys.items() if path not in renamed.values()}
    is_whole = all(path in renamed.values() for key, path in taken.keys.items() if key in renamed)
    return saved.with_json(taken.typed_json or "", {**others, **renamed}) if renamed and is_whole else taken
