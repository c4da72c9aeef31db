"""Makes, finds and renames the specs of a workspace, each with its draft."""

from ..files.plain_files import name_of
from ..spec.edits import free_name
from ..spec.model import CustomJudgeSpec, verdict_fields
from ..spec.spec_files import require_free, setup_in
from ..store.drafts import DraftRecord
from ..workspace import Workspace
from .document import Document
from .setup_files import setup_to_save, write_setup


def id_of_spec(workspace: Workspace, name: str) -> str:
    """Return a spec's id. A file that was never opened gets one here, and its draft is empty until it is read."""
    with workspace.transaction():
        if record := workspace.drafts.named(name):
            return record.id
        record, file = workspace.drafts.last_deleted(name), workspace.files.look(name)
        if record and file and file.text == record.base:  # as git puts it back
            workspace.drafts.update(record._replace(deleted=False))
            return record.id
        # Unlike a spec that is made here, a file may have arrived together with the labels under its name.
        prefixes = workspace.drafts.label_prefixes()
        return _new_record(workspace, name, None, Document(label_prefix=free_name(name, prefixes)).with_json("")).id


def create_spec(
    workspace: Workspace, name: str, spec: CustomJudgeSpec, like: Document | None = None, *, is_offered: bool = False
) -> None:
    """Create a spec with the keys and setup of `like`. One that is only offered gets its files when it is saved."""
    with workspace.transaction():
        require_free(name, workspace.spec_names())
        retire_name(workspace, name)
        document = (like or new_document(workspace, name)).with_spec(spec)
        record, setup = _new_record(workspace, name, document.text, document), ""
        workspace.versions.add(record.id, document.text, "created", document.to_stored())
        if not is_offered:
            workspace.files.set_setup_aside(name)
            setup = write_setup(workspace, name, setup_to_save(workspace, document))
            workspace.files.write(name, document.text)
        workspace.drafts.update(record._replace(base_setup=setup, is_offered=is_offered))


def _new_record(workspace: Workspace, name: str, base: str | None, document: Document) -> DraftRecord:
    """Create a spec's record, with the history of any deleted spec of that name, but without its runs."""
    record = workspace.drafts.get(workspace.drafts.create(name, base, document.to_stored()))
    assert record
    if deleted := workspace.drafts.last_deleted(name):
        workspace.versions.copy(deleted.id, record.id)
    return record


def new_document(workspace: Workspace, name: str) -> Document:
    """Return an empty document that shares no labels with a renamed or deleted spec that had this name."""
    return Document(label_prefix=free_name(name, workspace.drafts.label_prefixes() | _labelled_prefixes(workspace)))


def has_labels_left(workspace: Workspace, name: str) -> bool:
    """Tell whether there are labels under a free name that no spec here counts as its own."""
    return (
        name not in workspace.spec_names() and name in _labelled_prefixes(workspace) - workspace.drafts.label_prefixes()
    )


def _labelled_prefixes(workspace: Workspace) -> set[str]:
    sets = {name_of(path.parent) for path in workspace.folder.glob("labels/*/*/*.jsonl")}
    sets.update(name for dataset in workspace.datasets.all_named() for name in workspace.labels.sets(dataset))
    return {name.partition("/")[0] for name in sets if "/" in name}


def retire_name(workspace: Workspace, name: str) -> None:
    """Mark a spec as deleted, so that its name can be taken again after its file was removed by hand."""
    if record := workspace.drafts.named(name):
        workspace.drafts.update(record._replace(deleted=True))


def rename_spec(workspace: Workspace, old: str, new: str) -> None:
    if new == old:
        return
    with workspace.transaction():
        require_free(new, [name for name in workspace.spec_names() if name != old])
        record = workspace.drafts.get(id_of_spec(workspace, old))
        assert record
        file = workspace.files.setup_file(old)
        setup = setup_in(file, old)
        retire_name(workspace, new)
        workspace.jobs.rename_spec(record.id, new)
        if new.casefold() != old.casefold():
            workspace.files.set_setup_aside(new)
        workspace.files.rename(old, new)
        if workspace.files.path(new).exists():  # what the old name implied is now written out
            saved = Document.from_stored(record.saved)
            unnamed = [output for output in verdict_fields(saved.spec) if not setup.output(output).labels]
            labels = {output: {"labels": saved.label_set(output)} for output in unnamed}
            text = write_setup(workspace, new, setup.changed({"outputs": labels}))
            record = record._replace(base_setup=text if file.text == record.base_setup else None)
        workspace.drafts.update(record._replace(name=new, former_names=[*record.former_names, old]))
