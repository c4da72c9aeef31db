"""Ties a draft to its files. The draft follows changes to them, and writes to them only on request."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from ..errors import WorkbenchError
from ..files.plain_files import keep_copy
from ..files.toml_file import TomlFile
from ..records.dataset import Dataset
from ..records.label_state import columns_read
from ..spec.json_spec import spec_from_json
from ..spec.judge import Judge
from ..spec.model import inputs_of, verdict_fields
from ..spec.spec_files import SpecFile, setup_in
from ..workspace import Workspace
from . import earlier_work
from .document import Document
from .earlier_prompts import has_other_prompts
from .setup_files import merged_setup, setup_to_save, with_file, with_words_of, write_setup
from .spec_list import create_spec, retire_name
from .stored_draft import StoredDraft


class Conflict(WorkbenchError):
    """The spec's file or its setup's changed after editing began."""

    def __init__(self, on_disk: str, setup_on_disk: str) -> None:
        super().__init__("The file has changed since you began to edit it.")
        self.on_disk, self.setup_on_disk = on_disk, setup_on_disk


class Draft(StoredDraft):
    def __init__(self, workspace: Workspace, name: str = "", *, spec_id: str | None = None) -> None:
        super().__init__(workspace, name, spec_id=spec_id)
        self.follow_file()

    @property
    def text_error(self) -> str | None:
        """Say why the JSON text is not a spec, if it isn't."""
        if self.document.unfinished:
            try:
                spec_from_json(self.text)
            except WorkbenchError as error:
                return (not self.unsaved and self._workspace.file_error(self.name)) or str(error)
        return None

    @property
    def setup_text(self) -> str:
        """Return what a save would write to the setup's file."""
        return TomlFile("", self._record.base_setup or "").with_table(
            setup_to_save(self._workspace, self.document).to_table()
        )

    @property
    def setup_error(self) -> str | None:
        """Say why the setup's file can't be taken in, or what in it the saved spec has no place for."""
        try:
            file = self._workspace.files.setup_file(self.name)
            mismatch = Judge(self._saved.spec, setup_in(file, self.name), self.name, file).mismatch()
        except WorkbenchError as error:
            return f"{error} Until that is fixed, the setup stays as it was."
        is_current = self._saved.has_spec and not self._saved.unfinished and self._is_in_step()
        return f"{mismatch} Fix it there, or Save drops it." if mismatch and is_current else None

    @property
    def has_lost_its_file(self) -> bool:
        """Tell whether another program, such as git, has removed or renamed the spec's file."""
        record = self._record
        is_saved = record.base is not None and not record.is_offered and not record.deleted
        return is_saved and not self._workspace.files.path(self.name).exists()

    def new_name(self) -> str | None:
        """Guess what a lost file is called now: the newest that has its text or its labels, and was not saved here."""
        workspace, own_sets = self._workspace, {self._saved.label_set(name) for name in verdict_fields(self.spec)}

        def is_its(name: str) -> bool:
            if (record := workspace.drafts.named(name)) and (record.unsaved or workspace.versions.of(record.id)):
                return False
            with contextlib.suppress(WorkbenchError):
                sets = [output.labels for output in workspace.files.setup(name).outputs.values()]
                return workspace.files.read(name) == self._record.base or not own_sets.isdisjoint(sets)
            return False

        found = filter(is_its, workspace.files.names())
        return max(found, key=lambda name: workspace.files.path(name).stat().st_ctime_ns, default=None)

    def follow_rename(self) -> None:
        """Go on under the file's new name, with the runs, the history, the labels and any unsaved work."""
        workspace = self._workspace
        with self._changing():
            if not self.has_lost_its_file or not (name := self.new_name()):
                return
            sets = {output: self.document.label_set(output) for output in verdict_fields(self.spec)}
            if opened := workspace.drafts.named(name):
                workspace.jobs.give_to_spec(opened.id, self.id)
            retire_name(workspace, name)
            workspace.jobs.rename_spec(self.id, name)
            self._update(name=name, former_names=[*self._record.former_names, self.name], base_setup=None)
            self._follow()
            in_file = workspace.files.setup(name)  # a setup that names no label set has one by the spec's name
            kept = {output: {"labels": one} for output, one in sets.items() if not in_file.output(output).labels}
            self._step_to(self.document.with_setup({"outputs": kept}))

    def follow_file(self) -> None:
        """Take in a change to the files, such as a git pull, unless it meets an unsaved change."""
        self.refresh()
        if self._is_behind_file() or self._changed_setup():
            with self._changing():
                self._follow()

    def take_file(self) -> None:
        """Set the draft aside in the history, and take what the files hold."""
        with self._changing():
            if not (file := self._file()):
                raise WorkbenchError("The file has gone. Save writes it again.")
            self._set_aside()
            before = self.document
            self._take_spec(file)
            self._take_setup("theirs", is_same_step=self.document is not before)

    def save(self, over: str | None = None, over_setup: str | None = None) -> None:
        """Write the files. `over` and `over_setup` are changed files' texts that the person has chosen to replace."""
        workspace = self._workspace
        with self._changing():
            if self.deleted:
                raise WorkbenchError("The spec has been deleted. Bring it back first.")
            self._follow()
            if error := self.text_error:
                raise WorkbenchError(f"The JSON is not a spec yet, so it can't be saved. {error}")
            file, text, setup = self._file(), self.text, self._setup_file().text
            is_same = file and not file.error and self.document.with_json(file.text).text == text
            is_replacing = file and not is_same and file.text not in (self._record.base, over)
            if is_replacing or (file and setup not in (self._record.base_setup or "", over_setup, self.setup_text)):
                raise Conflict(file.text if file else "", setup)
            self._record_tuning()
            if is_same and not self.unsaved:
                return
            self._keep_file("as found in the file")
            if setup != (self._record.base_setup or ""):
                self._keep_setup()
                self._take_setup("mine")
            if not is_same:  # an untouched file keeps its own layout
                workspace.files.write(self.name, text)
            earlier, self._saved = self._saved, self.document
            if earlier.setup_tables != self.document.setup_tables or inputs_of(earlier.spec) != inputs_of(self.spec):
                self.publish_digests()
            workspace.versions.add(self.id, text, "saved", self._saved.to_stored())
            self._update(
                base=file.text if file and is_same else text,
                base_setup=write_setup(workspace, self.name, setup_to_save(workspace, self.document)),
                saved=self._saved.to_stored(),
                is_offered=False,
            )

    def _record_tuning(self) -> None:
        """Put into the setup that the prompt was tuned, since a clone has none of the history that shows it."""
        if (dataset_id := self.document.dataset_id) and has_other_prompts(self._workspace, self.judge, dataset_id):
            self._step_to(self.document.with_setup_on(dataset_id, {"tuned": True}), is_same_step=True)

    def publish_digests(self) -> None:
        """Let the label files say what was seen of each cell that the saved spec reads."""
        saved, labels = self._saved, self._workspace.labels
        if not (dataset := self._workspace.datasets.get(saved.dataset_id)):
            return
        reads = columns_read(self._saved.mapping(dataset.id, dataset.sources).sources.values())
        for label_set in set(map(saved.label_set, verdict_fields(saved.spec))) & set(labels.sets(dataset)):
            with contextlib.suppress(WorkbenchError):  # a faulty file is reported where it is used
                labels.publish_digests(dataset, label_set, reads)

    def _write_saved_setup(self) -> None:
        """Write the setup of a spec whose saved one is in the database alone."""
        with self._changing():
            try:
                if self._file() and self._saved.has_spec and not self._changed_setup():
                    self._update(
                        base_setup=write_setup(self._workspace, self.name, setup_to_save(self._workspace, self._saved))
                    )
            except WorkbenchError:  # it then counts as unsaved, and Save says what is wrong
                self._update()

    def take_labels_under(self, prefix: str) -> None:
        """Count the labels that an earlier spec of that name has left."""
        self.change(lambda now: replace(now, label_prefix=prefix))
        self.save()

    def duplicate(self, name: str) -> None:
        """Create a copy of the spec, which starts with the same setup and labels."""
        with self._changing():
            if self.text_error:
                raise WorkbenchError("The spec's JSON is unfinished. Fix it first.")
            create_spec(self._workspace, name, self.spec, self.document)

    def delete(self) -> None:
        """Remove the spec's files. Its versions and runs stay, and so does its draft, for a tab that has it open."""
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
                retire_name(self._workspace, name)
                self._workspace.files.write(name, self._record.base or self.text)
                self._workspace.files.set_setup_aside(name)
                if self._record.base_setup:
                    self._workspace.files.write_setup(name, self._record.base_setup)
                self._workspace.jobs.rename_spec(self.id, name)
                self._update(name=name, deleted=False, base=self._record.base or self.text)
                self._write_saved_setup()

    def _file(self) -> SpecFile | None:
        return None if self.deleted else self._workspace.files.look(self.name)

    def _is_behind_file(self) -> bool:
        return self.text == self._saved.text and (file := self._file()) is not None and file.text != self._record.base

    def _is_in_step(self) -> bool:
        return (file := self._file()) is not None and file.text == self._record.base

    def _setup_file(self) -> TomlFile:
        """Read the setup's file, and raise any fault in it."""
        setup_in(file := self._workspace.files.setup_file(self.name), self.name)
        return file

    def _changed_setup(self) -> TomlFile | None:
        """Return the setup's file if it has changed and can be read. It waits for the spec that its names are from."""
        with contextlib.suppress(WorkbenchError):
            if (file := self._setup_file()).text != self._record.base_setup and self._is_in_step():
                return file
        return None

    def _follow(self) -> None:
        before = self.document
        if self._is_behind_file() and (file := self._file()):
            self._take_spec(file)
        self._take_setup(None, is_same_step=self.document is not before)

    def _as_saved(self) -> Document:
        """Return the saved document with the draft's setup, in which any unsaved renames are undone by key."""
        return self._carried(self._saved.with_setups_of(self.document))

    def _take_spec(self, file: SpecFile) -> None:
        current = self._as_saved()
        taken = earlier_work.recognised(self._workspace, self.id, self._saved, self.document, file.text)
        with contextlib.suppress(WorkbenchError):
            taken = earlier_work.with_pulled_renames(taken, self._saved, self._workspace.files.setup(self.name))
        self._saved = self._carried(taken, self._saved)
        self._update(base=file.text, saved=self._saved.to_stored(), is_offered=False)
        self._step_to(self._carried(taken.with_setups_of(current), current), is_from_file=True)

    def _take_setup(self, winner: Literal["mine", "theirs"] | None, *, is_same_step: bool = False) -> None:
        """Merge in a changed setup file. With no winner, nothing is taken if both sides changed the same value."""
        if not (file := self._changed_setup()):
            return
        mine, theirs = self._as_saved(), with_file(self._workspace, self._saved, self.name, file)
        base = self._saved
        if self._record.base_setup is not None:  # a word that the file never had is not one that it has dropped
            base = with_words_of(base, setup_in(TomlFile("", self._record.base_setup), self.name))
        merged, has_clash = merged_setup(base, *((theirs, mine) if winner == "theirs" else (mine, theirs)))
        if has_clash and winner is None:
            return
        self._saved = theirs
        if merged.setup_tables != mine.setup_tables:
            taken = self._carried(self.document.with_setups_of(merged), mine.with_setups_of(merged))
            self._step_to(taken, is_same_step=is_same_step, is_from_file=True)
        self._update(base_setup=file.text, saved=self._saved.to_stored())

    def _keep_setup(self) -> None:
        if (file := self._file()) and not file.error and (found := self._saved.with_json(file.text)).has_spec:
            found = with_file(self._workspace, found, self.name, self._setup_file())
            self._workspace.versions.add(self.id, file.text, "as found in the file", found.to_stored())

    def _keep_file(self, note: str) -> None:
        if not (file := self._file()):
            return
        if file.error:  # the history holds text, which this file may not be
            note += f"; its bytes are in {keep_copy(self._workspace.folder, self._workspace.files.path(self.name))}"
        document = self._record.saved if file.text == self._record.base else None
        self._workspace.versions.add(self.id, file.text, note, document)


def drafts_on(workspace: Workspace, dataset: Dataset) -> Iterator[Draft]:
    """Give the specs whose setups name that dataset."""
    for name in workspace.spec_names():
        if (draft := Draft(workspace, name)).document.dataset_id == dataset.id and draft.document.has_spec:
            yield draft


def identified(workspace: Workspace, judge: Judge) -> Judge:
    """Give one of the workspace's judges, as read from its files, the id of its draft and the keys of its parts."""
    if judge.name not in workspace.spec_names():
        return judge
    draft = Draft(workspace, judge.name)
    return replace(judge, id=draft.id, keys=draft.keys_for(judge.spec), ancestors=draft.ancestors_for(judge.spec))
