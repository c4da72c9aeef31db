"""Finds a draft's parts in the spec's earlier runs and versions, whatever they have been renamed to since."""

from core.draft.document import Document
from core.draft.keys import matched_keys
from core.workspace.workspace import Workspace


def give_keys(workspace: Workspace, spec_name: str, document: Document) -> None:
    """To the runs and versions that were made with no draft, by the names that the parts have in this one."""
    for run in workspace.runs.without_keys(spec_name):
        workspace.runs.put_keys(run.id, matched_keys(document.spec, document.keys, run.plan.spec, {}))
    for version in workspace.records.versions(spec_name):
        if version.document is None:
            workspace.records.put_document(version.id, document.with_json(version.text).to_stored())


def recognised(workspace: Workspace, spec_name: str, document: Document, text: str) -> Document:
    """The document with this text. A file that has gone back to a version, as by a git checkout, undoes its renames."""
    by_name = document.with_json(text)
    for version in workspace.records.versions(spec_name):
        if version.document and version.text in (text, by_name.text):
            keys = Document.from_stored(version.document).keys
            return document.with_json(text, {key: path for key, path in keys.items() if key in document.keys})
    return by_name
