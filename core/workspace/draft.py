"""A spec being edited. Every change is stored at once, can be undone, and reaches the file only on request."""

import contextlib
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any, Self

from core.draft import old_words
from core.draft.document import Document
from core.draft.keys import Keys
from core.errors import WorkbenchError
from core.formats.json_spec import spec_from_json
from core.rows.mapping import ColumnMapping, map_columns
from core.spec.edits import Edit
from core.spec.model import CustomJudgeSpec
from core.store.datasets import Dataset
from core.store.specs import Version
from core.workspace import earlier_work
from core.workspace.spec_files import SpecFile
from core.workspace.vocabulary import tie_labels
from core.workspace.workspace import Workspace

TYPING_PAUSE_SECONDS = 1.5


class Conflict(WorkbenchError):
    """The file changed after editing began."""

    def __init__(self, on_disk: str) -> None:
        super().__init__("The file has changed since you began to edit it.")
        self.on_disk = on_disk


class Draft:
    """A view of the one stored draft. Each change starts from what is stored now, whichever tab made that."""

    document: Document
    _saved: Document

    def __init__(self, workspace: Workspace, name: str, *, spec_id: str | None = None) -> None:
        self._workspace = workspace
        self._last_typing: tuple[Hashable, int, float] = (None, 0, 0.0)  # where, at which revision, and when
        self.id = spec_id or workspace.spec_id(name)
        with workspace.transaction():
            self._load()
            if self.document.lacks_keys:  # as a release without keys stored it
                self._give_keys()
        self.follow_file()

    @classmethod
    def with_id(cls, workspace: Workspace, spec_id: str) -> Self:
        return cls(workspace, "", spec_id=spec_id)

    @property
    def name(self) -> str:
        return self._record.name

    @property
    def spec(self) -> CustomJudgeSpec:
        return self.document.spec

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def text_error(self) -> str | None:
        """Why the JSON text is not a spec, if it isn't."""
        if self.document.unfinished:
            try:
                spec_from_json(self.text)
            except WorkbenchError as error:
                return (not self.unsaved and self._workspace.file_error(self.name)) or str(error)
        return None

    @property
    def unsaved(self) -> bool:
        return bool(self._record.unsaved)

    @property
    def deleted(self) -> bool:
        return bool(self._record.deleted)

    @property
    def revision(self) -> int:
        return self._record.revision

    @property
    def can_undo(self) -> bool:
        return self._record.step > self._record.first_step

    @property
    def can_redo(self) -> bool:
        return self._record.step < self._record.last_step

    def mapping(self, dataset: Dataset) -> ColumnMapping:
        return map_columns(self.spec, dataset.sources, self.document.setup.columns.get(dataset.id, {}))

    def keys_for(self, spec: CustomJudgeSpec) -> Keys | None:
        """The app runs the draft, and a command runs the file."""
        return next((document.keys for document in (self.document, self._saved) if document.spec == spec), None)

    def change(self, edit: Callable[[Document], Document], typing_in: Hashable = None) -> None:
        """Unbroken typing in one place, which `typing_in` names, is undone as one step."""
        with self._changing():
            self._step_to(self._carried(edit(self.document)), typing_in)

    def choose(self, edit: Callable[[Document], Document], place: Hashable) -> None:
        """A second pick from a list replaces the first, so nothing is lost to the options that are passed over."""
        with self._changing():
            if self._last_typing[:2] == (place, self.revision):
                self.undo()
            self.change(edit, place)

    def apply(self, edit: Edit, typing_in: Hashable = None) -> None:
        """An edit that knows only the spec, and so renames nothing."""
        self.change(lambda document: document.edited(edit), typing_in)

    def undo(self) -> None:
        with self._changing():
            self._go_to(self._record.step - 1 if self.can_undo else self._record.step)

    def redo(self) -> None:
        with self._changing():
            self._go_to(self._record.step + 1 if self.can_redo else self._record.step)

    def restoring(self, version: Version) -> Document:
        """The draft as it would be with that version. A dataset that the version has no columns for keeps today's."""
        if version.document is None:
            return self._carried(self.document.with_json(version.text))
        earlier = Document.from_stored(version.document)
        columns = self._carried(replace(earlier, setup=self.document.setup)).setup.columns
        return replace(earlier, setup=replace(earlier.setup, columns=columns | earlier.setup.columns))

    def restore(self, version: Version) -> None:
        with self._changing():
            self._set_aside()
            self._step_to(self.restoring(version))

    def refresh(self) -> None:
        """Takes in what another tab has done."""
        if self._workspace.drafts.revision(self.id) != self.revision:
            with self._workspace.transaction():
                self._load()

    def follow_file(self) -> None:
        """While the spec has no unsaved change, a change to the file, such as a git pull, is simply taken."""
        self.refresh()
        if self._is_behind_file():
            with self._changing():
                if self._is_behind_file():
                    self.take_file()

    def take_file(self) -> None:
        """Sets the draft aside, in the history, for what the file holds."""
        with self._changing():
            if not (file := self._file()):
                raise WorkbenchError("The file has gone. Save writes it again.")
            if self.text != self._saved.text:
                self._set_aside()
            # By way of the saved document, whose keys say which unsaved renames the columns and labels must go back on.
            current = self._carried(replace(self._saved, setup=self.document.setup))
            taken = earlier_work.recognised(self._workspace, self.name, self._saved, self.document, file.text)
            self._saved = self._carried(taken, self._saved)
            self._update(base=file.text, saved=self._saved.to_stored())
            self._step_to(self._carried(replace(taken, setup=current.setup), current))

    def save(self, over: str | None = None) -> None:
        """`over` is the changed file's text, once the person has seen it and chosen to replace it."""
        with self._changing():
            if self.deleted:
                raise WorkbenchError("The spec has been deleted. Bring it back first.")
            if self._is_behind_file():
                self.take_file()
            if error := self.text_error:
                raise WorkbenchError(f"The JSON is not a spec yet, so it can't be saved. {error}")
            file, text = self._file(), self.text
            is_same = file and not file.error and self.document.with_json(file.text).text == text
            if file and not is_same and file.text not in (self._record.base, over):
                raise Conflict(file.text)
            if is_same and not self.unsaved:
                return
            self._keep_file("as found in the file")
            if not is_same:  # an untouched file keeps its own layout
                self._workspace.files.write(self.name, text)
            self._saved = self.document
            self._workspace.records.add_version(self.name, text, "saved", self._saved.to_stored())
            self._update(base=file.text if file and is_same else text, saved=self._saved.to_stored())

    def duplicate(self, name: str) -> None:
        """The copy starts with this spec's dataset, columns and labels."""
        with self._changing():
            if self.text_error:
                raise WorkbenchError("The spec's JSON is unfinished. Mend it first.")
            self._workspace.create_spec(name, self.spec, self.document)
            self._workspace.label_words.copy(self.id, self._workspace.spec_id(name))
            self._workspace.records.copy_preferences(self.name, name)

    def delete(self) -> None:
        """The draft stays in the database, for a tab that still has it open. So do its versions and runs."""
        with self._changing():
            if self.deleted:
                return
            self._keep_file("deleted")
            self._set_aside()
            self._workspace.files.remove(self.name)
            self._update(deleted=True)

    def bring_back(self) -> None:
        with self._changing():
            if self.deleted:
                name = self._workspace.free_spec_name(self.name)
                self._workspace.retire_name(name)
                self._workspace.files.write(name, self._record.base or self.text)
                self._update(name=name, deleted=False, base=self._record.base or self.text)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """The database's write lock also keeps two processes from writing the file at once."""
        try:
            with self._workspace.transaction():
                self.refresh()
                yield
        except BaseException:
            self._load()
            raise

    def _load(self) -> None:
        record = self._workspace.drafts.get(self.id)
        assert record
        self._record, self._saved = record, Document.from_stored(record.saved)
        self.document = Document.from_stored(self._workspace.drafts.document(self.id, record.step))

    def _give_keys(self) -> None:
        self.document = self.document.with_keys()
        self._saved = self.document.with_json(self._saved.text)
        self._workspace.drafts.put_step(self.id, self._record.step, self.document.to_stored())
        self._update(saved=self._saved.to_stored())

    def _file(self) -> SpecFile | None:
        return None if self.deleted else self._workspace.files.look(self.name)

    def _is_behind_file(self) -> bool:
        return self.text == self._saved.text and (file := self._file()) is not None and file.text != self._record.base

    def _keep_file(self, note: str) -> None:
        if not (file := self._file()):
            return
        if file.error:  # the history holds text, which this file may not be
            note += f"; its bytes are in {self._workspace.keep_copy(self._workspace.files.path(self.name))}"
        document = self._record.saved if file.text == self._record.base else None
        self._workspace.records.add_version(self.name, file.text, note, document)

    def _set_aside(self) -> None:
        if self.unsaved:
            records = self._workspace.records
            records.add_version(self.name, self.text, "unsaved draft, set aside", self.document.to_stored())

    def _carried(self, document: Document, before: Document | None = None) -> Document:
        sources = {dataset.id: dataset.sources for dataset in self._workspace.datasets.all()}
        return old_words.settled(document.following(before or self.document, sources))

    def _step_to(self, document: Document, typing_in: Hashable = None) -> None:
        if document.to_stored() == self.document.to_stored():
            return
        place, revision, when = self._last_typing
        goes_on = (place, revision) == (typing_in, self.revision) and time.monotonic() - when < TYPING_PAUSE_SECONDS
        is_first = not self.document.has_spec and not self.text and not self.can_undo  # nothing to go back to
        step = self._record.step if is_first or (typing_in is not None and goes_on) else self._record.step + 1
        self._workspace.drafts.put_step(self.id, step, document.to_stored())
        self._become(document, step)
        self._last_typing = (typing_in, self.revision, time.monotonic())

    def _go_to(self, step: int) -> None:
        self._become(Document.from_stored(self._workspace.drafts.document(self.id, step)), step)

    def _become(self, document: Document, step: int) -> None:
        """What knows the parts only by name is first tied to their keys, while those names still hold."""
        tie_labels(self._workspace, self.id, self.document, document)
        if document.renames_any_of(self.document):
            earlier_work.give_keys(self._workspace, self.name, self.document)
        self.document = document
        self._update(step=step)

    def _update(self, **changes: Any) -> None:
        drafts = self._workspace.drafts
        drafts.update(self._record._replace(**changes, unsaved=self.document.differs_from(self._saved)))
        self._record = drafts.get(self.id) or self._record
