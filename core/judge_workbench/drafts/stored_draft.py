"""A spec being edited, as the database has it. Every change is stored at once, and can be undone."""

import contextlib
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Self

from ..files.toml_file import Entries, TomlFile
from ..records.dataset import Dataset
from ..records.label_state import Reads, columns_read
from ..records.version import Version
from ..rows.mapping import ColumnMapping
from ..spec.edits import Edit
from ..spec.keys import Keys
from ..spec.model import CustomJudgeSpec
from ..spec.spec_files import setup_in
from ..store.drafts import DraftRecord
from ..workspace import Workspace
from . import earlier_work, old_words
from .document import Document
from .label_ties import tie_labels, words_to_save

TYPING_PAUSE_SECONDS = 1.5


class _Typing(NamedTuple):
    place: Hashable
    revision: int
    time: float

    def was(self, place: Hashable, revision: int) -> bool:
        return self.place == place and self.revision == revision


class StoredDraft:
    """A view of the one stored draft. Each change starts from what is stored now, whichever tab made that."""

    document: Document
    _saved: Document

    def __init__(self, workspace: Workspace, name: str, *, spec_id: str | None = None) -> None:
        self._workspace = workspace
        self._last_typing = _Typing(None, 0, 0.0)
        self.id = spec_id or workspace.spec_id(name)
        with workspace.transaction():
            self._load()
            if self.document.lacks_keys:  # as a release without keys stored it
                self._give_keys()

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
    def unsaved(self) -> bool:
        return bool(self._record.unsaved)

    @property
    def deleted(self) -> bool:
        return bool(self._record.deleted)

    @property
    def revision(self) -> int:
        return self._record.revision

    @property
    def file_texts(self) -> tuple[str | None, str | None]:
        """The spec's file and the setup's, as they were last read or written."""
        return self._record.base, self._record.base_setup

    @property
    def can_undo(self) -> bool:
        return self._record.step > self._record.first_step

    @property
    def can_redo(self) -> bool:
        return self._record.step < self._record.last_step

    @property
    def dataset(self) -> Dataset | None:
        return self._workspace.datasets.get(self.document.setup.dataset)

    def use_dataset(self, dataset_id: int | None) -> None:
        self.change(lambda now: replace(now, setup=now.setup.with_dataset(dataset_id)))

    def mapping(self, dataset: Dataset) -> ColumnMapping:
        return self.document.mapping(dataset.id, dataset.sources)

    def reads(self, dataset: Dataset) -> Reads:
        return columns_read(self.mapping(dataset).sources.values())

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
            if self._last_typing.was(place, self.revision):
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
        dataset_id = earlier.setup.dataset if self._workspace.datasets.get(earlier.setup.dataset) else None
        setup = replace(earlier.setup, columns=columns | earlier.setup.columns)
        return replace(earlier, setup=replace(setup, dataset=dataset_id or self.document.setup.dataset))

    def restore(self, version: Version) -> None:
        with self._changing():
            self._set_aside()
            self._step_to(self.restoring(version))

    def restore_spec(self, spec: CustomJudgeSpec, keys: Keys) -> None:
        """Such as a run's. The setup stays, and follows its parts back to the names that they had."""
        with self._changing():
            self._set_aside()
            self._step_to(self._carried(self.document.with_spec(spec, keys)))

    def refresh(self) -> None:
        """Takes in what another tab has done."""
        if self._workspace.drafts.revision(self.id) != self.revision:
            with self._workspace.transaction():
                self._load()

    def words_changed(self) -> None:
        """What the labels' words mean to this spec is in its setup's file, so there may be something to save."""
        with self._changing():
            self._update()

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

    def _setup_entries(self, document: Document) -> Entries:
        return self._workspace.setups.entries(document, words_to_save(self._workspace, self.id, document))

    def _is_setup_outdated(self, record: DraftRecord) -> bool:
        """As when only the spec's file has gone back to a version, or a label's word has a new meaning."""
        if record.base_setup is None or record.is_offered or self._saved.unfinished:
            return False
        file = setup_in(TomlFile("", record.base_setup), record.name)
        return not self._workspace.setups.says(file, record.name, self._setup_entries(self._saved))

    def _set_aside(self) -> None:
        if self.unsaved:
            self._workspace.versions.add(self.id, self.text, "unsaved draft, set aside", self.document.to_stored())

    def _carried(self, document: Document, before: Document | None = None) -> Document:
        sources = {dataset.id: dataset.sources for dataset in self._workspace.datasets.all()}
        return old_words.settled(document.following(before or self.document, sources))

    def _step_to(
        self, document: Document, typing_in: Hashable = None, *, is_same_step: bool = False, is_from_file: bool = False
    ) -> None:
        document = document.with_origin(is_from_file=is_from_file)
        if (stored := document.to_stored()) == self.document.with_origin(is_from_file=is_from_file).to_stored():
            return
        last = self._last_typing
        goes_on = last.was(typing_in, self.revision) and time.monotonic() - last.time < TYPING_PAUSE_SECONDS
        is_first = not self.document.has_spec and not self.text and not self.can_undo  # nothing to go back to
        is_same_step = is_same_step or is_first or (typing_in is not None and goes_on)
        step = self._record.step if is_same_step else self._record.step + 1
        self._workspace.drafts.put_step(self.id, step, stored)
        self._become(document, step)
        self._last_typing = _Typing(typing_in, self.revision, time.monotonic())

    def _go_to(self, step: int) -> None:
        self._become(Document.from_stored(self._workspace.drafts.document(self.id, step)), step)

    def _become(self, document: Document, step: int) -> None:
        """What knows the parts only by name is first tied to their keys, while those names still hold."""
        tie_labels(self._workspace, self.id, self.document, document)
        if document.renames_any_of(self.document):
            earlier_work.give_keys(self._workspace, self.id, self.document)
        self.document = document
        self._update(step=step)

    def _update(self, **changes: Any) -> None:
        drafts, record = self._workspace.drafts, self._record._replace(**changes)
        drafts.update(
            record._replace(unsaved=self.document.differs_from(self._saved) or self._is_setup_outdated(record))
        )
        self._record = drafts.get(self.id) or self._record
