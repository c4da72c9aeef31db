"""A spec being edited. Every change is stored at once, can be undone, and is saved only on request."""

import contextlib
import time
from typing import NamedTuple

from core.errors import WorkbenchError
from core.formats.json_spec import require_small, spec_from_json, spec_to_json
from core.spec.check import too_many_fields
from core.spec.edits import Edit, RenameVariable, renamed
from core.spec.model import CustomJudgeSpec
from core.store.specs import StoredDraft
from core.workspace.workspace import Workspace

UNDO_STEPS = 200
TYPING_PAUSE_SECONDS = 1.5
_NOTHING = CustomJudgeSpec(prompt_template="", output_fields={})


class Conflict(WorkbenchError):
    """The file changed after editing began."""

    def __init__(self, on_disk: str) -> None:
        super().__init__("The file has changed since you began to edit it.")
        self.on_disk = on_disk


class _State(NamedTuple):
    spec: CustomJudgeSpec
    json: str
    unfinished: str | None  # text that is not a spec yet; `spec` is the last that was


def _state_of(text: str, last_good: CustomJudgeSpec = _NOTHING) -> _State:
    try:
        spec = spec_from_json(text)
    except WorkbenchError:
        return _State(last_good, spec_to_json(last_good), text)
    return _State(spec, spec_to_json(spec), None)


class Draft:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self._workspace, self.name = workspace, name
        self._undo: list[_State] = []
        self._redo: list[_State] = []
        self._last_typing: tuple[object, float] = (None, 0.0)
        self._stored = workspace.records.draft(name)
        self._base_on(self._stored.base if self._stored else self._on_disk())
        self._state = self._saved
        if self._stored:
            self._state = _state_of(self._stored.spec)._replace(unfinished=self._stored.unfinished)

    @property
    def spec(self) -> CustomJudgeSpec:
        return self._state.spec

    @property
    def text(self) -> str:
        return self._state.json if self._state.unfinished is None else self._state.unfinished

    @property
    def text_error(self) -> str | None:
        """Why the JSON text is not a spec, if it isn't."""
        if self._state.unfinished is not None:
            try:
                spec_from_json(self._state.unfinished)
            except WorkbenchError as error:
                return (not self.unsaved and self._workspace.file_error(self.name)) or str(error)
        return None

    @property
    def has_good_spec(self) -> bool:
        return self._state.spec is not _NOTHING

    @property
    def unsaved(self) -> bool:
        return self._state[1:] != self._saved[1:]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def apply(self, edit: Edit, typing_in: object = None) -> None:
        """Unbroken typing in one place, which `typing_in` names, is undone as one step."""
        before, spec = self.spec, edit(self.spec)
        if too_many := too_many_fields(spec):
            raise WorkbenchError(too_many)
        text = spec_to_json(spec)
        require_small(len(text.encode()))
        self._change(_State(spec, text, None), typing_in)
        self._carry_names(edit, before)

    def _carry_names(self, edit: Edit, before: CustomJudgeSpec) -> None:
        """A new name gets the old one's column or labels. The old keeps them too, which is all an undo needs."""
        workspace = self._workspace
        if isinstance(edit, RenameVariable) and not edit.merge:
            for dataset in workspace.datasets.all():
                if source := workspace.mapping(self.name, before, dataset).sources.get(edit.old):
                    workspace.map_variable(self.name, dataset.id, edit.new, source)
        for old, new in renamed(list(before.output_fields), list(self.spec.output_fields)):
            if (label_set := workspace.label_set_for(self.name, old)) in self._label_sets():
                workspace.use_label_set(self.name, new, label_set)
        for name, output in self.spec.output_fields.items():
            earlier = before.output_fields.get(name, output)
            for old, new in renamed(earlier.get("choices", []), output.get("choices", [])):
                if (label_set := workspace.label_set_for(self.name, name)) in self._label_sets():
                    workspace.note_renamed_choice(self.name, label_set, old, new)

    def _label_sets(self) -> list[str]:
        dataset = self._workspace.dataset_for(self.name)
        return self._workspace.labels.sets(dataset.id) if dataset else []

    def set_text(self, text: str, typing_in: object = None) -> None:
        require_small(len(text))
        self._change(_state_of(text, self.spec), typing_in)

    def undo(self) -> None:
        self._step(self._undo, self._redo)

    def redo(self) -> None:
        self._step(self._redo, self._undo)

    def follow_file(self) -> None:
        """With nothing unsaved, a change to the file (a git pull, another tab) is simply taken."""
        if not self.unsaved and self._on_disk() not in (self._base, None):
            self.take_file()

    def take_file(self) -> None:
        """Sets the draft aside, in the history, for what the file holds."""
        if self.unsaved:
            self._workspace.records.add_version(self.name, self.text, "unsaved draft, set aside")
        self._base_on(self._on_disk())
        self._change(self._saved, None)
        self._store()

    def save(self, over: str | None = None) -> None:
        """`over` is the changed file's text, once the person has seen it and chosen to replace it."""
        if error := self.text_error:
            raise WorkbenchError(f"The JSON is not a spec yet, so it can't be saved. {error}")
        records = self._workspace.records
        with self._workspace.lock("specs"):
            on_disk = self._on_disk()
            same = on_disk is not None and _state_of(on_disk)[1:] == self._state[1:]
            if on_disk is not None and not same and on_disk not in (self._base, over):
                raise Conflict(on_disk)
            if on_disk:
                records.add_version(self.name, on_disk, "as found in the file")
            if not same:  # an untouched file keeps its own layout
                self._workspace.files.write(self.name, on_disk := self._state.json)
                records.add_version(self.name, on_disk, "saved")
        self._base_on(on_disk)
        self._last_typing = (None, 0.0)
        self._store()

    def _on_disk(self) -> str | None:
        with contextlib.suppress(WorkbenchError):
            return self._workspace.files.read(self.name)
        return ""  # too large, or not text: `text_error` says which

    def _base_on(self, text: str | None) -> None:
        self._base, self._saved = text, _state_of(text or "")

    def _change(self, state: _State, typing_in: object) -> None:
        if state[1:] == self._state[1:]:
            return
        place, when = self._last_typing
        if typing_in is None or typing_in != place or time.monotonic() - when > TYPING_PAUSE_SECONDS:
            self._undo = [*self._undo[-UNDO_STEPS:], self._state]
        self._state, self._redo, self._last_typing = state, [], (typing_in, time.monotonic())
        self._store()

    def _step(self, source: list[_State], target: list[_State]) -> None:
        if source:
            target.append(self._state)
            self._state, self._last_typing = source.pop(), (None, 0.0)
            self._store()

    def _store(self) -> None:
        new = StoredDraft(self._state.json, self._state.unfinished, self._base) if self.unsaved else None
        self._workspace.records.replace_draft(self.name, self._stored, new)
        self._stored = new
