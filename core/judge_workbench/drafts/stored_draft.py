"""Edits a spec's draft in the database. Every change is stored at once, and can be undone."""

import contextlib
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..files.toml_file import TomlFile
from ..records.dataset import Dataset
from ..records.label_state import Reads, columns_read
from ..records.version import Version
from ..rows.mapping import ColumnMapping
from ..spec.json_spec import spec_to_json
from ..spec.judge import Judge
from ..spec.keys import Keys
from ..spec.model import CustomJudgeSpec
from ..spec.values import Value
from ..store.drafts import DraftRecord
from ..workspace import Workspace
from . import earlier_work, label_words, old_words
from .ancestry import Ancestors, Ancestry
from .document import Document
from .following import following
from .setup_files import says, setup_to_save
from .spec_list import id_of_spec

TYPING_PAUSE_SECONDS = 1.5


class _Typing(NamedTuple):
    place: Hashable
    revision: int
    time: float

    def was(self, place: Hashable, revision: int) -> bool:
        return self.place == place and self.revision == revision


class StoredDraft:
    """This is a view of the one stored draft. Each change starts from what is stored now, whichever tab made that."""

    document: Document
    _saved: Document

    def __init__(self, workspace: Workspace, name: str = "", *, spec_id: str | None = None) -> None:
        self._workspace = workspace
        self._last_typing = _Typing(None, 0, 0.0)
        self.id = spec_id or id_of_spec(workspace, name)
        with workspace.transaction():
            self._load()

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
    def is_offered(self) -> bool:
        """Tell whether the spec is a starter that the person has never saved."""
        return bool(self._record.is_offered)

    @property
    def revision(self) -> int:
        return self._record.revision

    @property
    def file_texts(self) -> tuple[str | None, str | None]:
        """Return the texts of the spec's file and the setup's, as they were last read or written."""
        return self._record.base, self._record.base_setup

    @property
    def can_undo(self) -> bool:
        return self._record.step > self._record.first_step

    @property
    def can_redo(self) -> bool:
        return self._record.step < self._record.last_step

    @property
    def dataset(self) -> Dataset | None:
        return self._workspace.datasets.get(self.document.dataset_id)

    def use_dataset(self, dataset_id: int | None) -> None:
        self.change(lambda now: now.with_dataset(dataset_id))

    def mapping(self, dataset: Dataset) -> ColumnMapping:
        return self.document.mapping(dataset.id, dataset.sources)

    def reads(self, dataset: Dataset) -> Reads:
        return columns_read(self.mapping(dataset).sources.values())

    @property
    def judge(self) -> Judge:
        return self.judge_on(self.document.dataset_id)

    def judge_on(self, dataset_id: int | None) -> Judge:
        """Return the judge as it is being edited, with the columns and examples that it has on that dataset."""
        setup = self.document.setup if dataset_id == self.document.dataset_id else self.document.setup_on(dataset_id)
        setup = setup.model_copy(update={"dataset": self._workspace.datasets.name_of(dataset_id)})
        return Judge(
            self.spec, setup, self.name, id=self.id, keys=self.document.keys, ancestors=self.document.ancestors
        )

    @property
    def ancestry(self) -> Ancestry:
        return self._ancestry(self.document)

    def ancestors_for(self, spec: CustomJudgeSpec) -> Ancestors:
        """Return the ancestors of the spec as its file has it. The draft's unsaved edits are not among them."""
        return self.document.ancestors if self.spec == spec else self._ancestry(self._saved).handed_down(is_a_step=True)

    def _ancestry(self, document: Document) -> Ancestry:
        return Ancestry(self._workspace, self.id, document.spec, document.ancestors)

    def keys_for(self, spec: CustomJudgeSpec) -> Keys:
        """Return the keys that the parts have in the spec as its file has it, which may have changed meanwhile."""
        if known := next((document for document in (self._saved, self.document) if document.spec == spec), None):
            return known.keys
        return earlier_work.recognised(self._workspace, self.id, self._saved, self.document, spec_to_json(spec)).keys

    def change(self, edit: Callable[[Document], Document], typing_in: Hashable = None) -> None:
        """Apply an edit. Typing in one place, which `typing_in` names, is one step until a pause or a run."""
        with self._changing():
            self._step_to(self._carried(edit(self.document)), typing_in)

    def choose(self, edit: Callable[[Document], Document], place: Hashable) -> None:
        """Apply a pick from a list. A second pick replaces the first, so passing over an option loses nothing."""
        with self._changing():
            if self._last_typing.was(place, self.revision):
                self.undo()
            self.change(edit, place)

    def undo(self) -> None:
        with self._changing():
            self._go_to(self._record.step - 1 if self.can_undo else self._record.step)

    def redo(self) -> None:
        with self._changing():
            self._go_to(self._record.step + 1 if self.can_redo else self._record.step)

    def restoring(self, version: Version) -> Document:
        """Return the draft as it would be with that version. A dataset that it has no columns for keeps today's."""
        if version.document is None:
            return self._carried(self.document.with_json(version.text))
        earlier = Document.from_stored(version.document)
        today = self._carried(earlier.with_setups_of(self.document))
        for dataset_id, setup in today.dataset_setups.items():
            if not earlier.setup_on(dataset_id).columns:
                earlier = earlier.with_setup_on(dataset_id, {"columns": setup.columns})
        if not self._workspace.datasets.get(earlier.dataset_id):
            earlier = replace(earlier, dataset_id=today.dataset_id)
        return label_words.on_return(earlier, self._noted(self.document, earlier))

    def restore(self, version: Version) -> None:
        with self._changing():
            self._set_aside()
            self._step_to(self.restoring(version), is_restored=version.document is not None)

    def restore_spec(self, spec: CustomJudgeSpec, keys: Keys) -> None:
        """Restore a spec, such as a run's. The setup stays, and follows its parts back to the names that they had."""
        with self._changing():
            self._set_aside()
            self._step_to(self._carried(self.document.with_spec(spec, keys)))

    def refresh(self) -> None:
        """Take in what another tab has done."""
        if self._workspace.drafts.revision(self.id) != self.revision:
            with self._workspace.transaction():
                self._load()

    def put_words(self, output: str, words: Mapping[str, Value]) -> None:
        """Say what the words in an output's labels mean. That is about the labels, so Undo doesn't take it back."""
        with self._changing():
            self.document = self.document.with_words(output, words)
            self._workspace.drafts.replace_step(self.id, self._record.step, self.document.to_stored())
            self._update()

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the database's write lock for a change, which also keeps two processes from writing a file at once."""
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

    def _is_setup_outdated(self, record: DraftRecord) -> bool:
        """Tell whether the setup's file is behind the saved spec, as when only the spec's file has gone back."""
        if record.base_setup is None or record.is_offered or self._saved.unfinished:
            return False
        wanted = setup_to_save(self._workspace, self._saved)
        return not says(self._workspace, TomlFile("", record.base_setup), record.name, wanted)

    def _set_aside(self) -> None:
        if self.unsaved:
            self._workspace.versions.add(self.id, self.text, "unsaved draft, set aside", self.document.to_stored())

    def _carried(self, document: Document, before: Document | None = None) -> Document:
        sources = {dataset.id: dataset.sources for dataset in self._workspace.datasets.all()}
        before = before or self.document
        document = following(document, before, sources)
        return old_words.settled(label_words.after_edit(document, self._noted(before, document)))

    def _noted(self, document: Document, coming: Document) -> Document:
        return label_words.noted(document, coming, self._names_in)

    def _names_in(self, label_set: str) -> set[str]:
        """List the words in a set. If it has any, a colleague's labels may yet arrive under the saved choices."""
        datasets, saved = self._workspace.datasets.all_named(), self._saved
        names = {name for dataset in datasets for name in self._workspace.labels.names_in(dataset, label_set)}
        outputs = (one for name, one in saved.spec.output_fields.items() if saved.label_set(name) == label_set)
        return names and names.union(*(output.get("choices", []) for output in outputs))

    def _step_to(
        self,
        document: Document,
        typing_in: Hashable = None,
        *,
        is_same_step: bool = False,
        is_from_file: bool = False,
        is_restored: bool = False,
    ) -> None:
        last, ancestry = self._last_typing, self.ancestry
        goes_on = last.was(typing_in, self.revision) and time.monotonic() - last.time < TYPING_PAUSE_SECONDS
        is_first = not self.document.has_spec and not self.text and not self.can_undo  # nothing to go back to
        is_same_step = is_same_step or is_first or (typing_in is not None and goes_on and not ancestry.is_judged)
        step = self._record.step if is_same_step else self._record.step + 1
        if document.spec == self.spec:
            ancestors = self.document.ancestors
        elif is_restored:
            ancestors = document.ancestors
        else:
            ancestors = ancestry.handed_down(is_a_step=not is_same_step)
        document = document.with_origin(ancestors, is_from_file=is_from_file)
        unchanged = self.document.with_origin(ancestors, is_from_file=is_from_file)
        if (stored := document.to_stored()) == unchanged.to_stored():
            return
        self._leave_for(document)
        self._workspace.drafts.put_step(self.id, step, stored)
        self._become(document, step)
        self._last_typing = _Typing(typing_in, self.revision, time.monotonic())

    def _go_to(self, step: int) -> None:
        document = Document.from_stored(self._workspace.drafts.document(self.id, step))
        document = label_words.on_return(document, self._leave_for(document))
        self._workspace.drafts.replace_step(self.id, step, document.to_stored())
        self._become(document, step)

    def _leave_for(self, coming: Document) -> Document:
        """Tie whatever knows the parts only by name to their keys, while those names still hold."""
        if (left := self._noted(self.document, coming)) is not self.document:
            self._workspace.drafts.replace_step(self.id, self._record.step, left.to_stored())
        if coming.renames_any_of(left):
            earlier_work.give_keys(self._workspace, self.id, left)
        return left

    def _become(self, document: Document, step: int) -> None:
        self.document = document
        self._update(step=step)

    def _update(self, **changes: Any) -> None:
        drafts, record = self._workspace.drafts, self._record._replace(**changes)
        drafts.update(
            record._replace(unsaved=self.document.differs_from(self._saved) or self._is_setup_outdated(record))
        )
        self._record = drafts.get(self.id) or self._record
