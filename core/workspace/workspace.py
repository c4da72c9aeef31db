"""A workspace: one folder's specs and database, and what ties a spec to its rows."""

import functools
import shutil
import time
from pathlib import Path
from typing import Self

from dotenv import load_dotenv
from filelock import FileLock

from core.draft.document import Document
from core.draft.setup import Setup
from core.errors import WorkbenchError
from core.formats.json_spec import spec_from_json
from core.rows.table import Table
from core.spec.edits import free_name
from core.spec.model import CustomJudgeSpec
from core.store.connection import Connection
from core.store.datasets import Dataset, Datasets
from core.store.drafts import Drafts
from core.store.label_words import LabelWords
from core.store.labels import Labels
from core.store.results import Replies, Results
from core.store.runs import Runs
from core.store.senders import Senders
from core.store.specs import SpecRecords
from core.workspace.spec_files import SpecFiles, require_free


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._private = self.folder / ".judge-workbench"
        try:
            (self._private / "locks").mkdir(parents=True, exist_ok=True)
            if not (ignore := self._private / ".gitignore").exists():
                ignore.write_text("*\n")  # people's rows must not reach git by accident
        except OSError as error:
            raise WorkbenchError(
                f"{folder} can't be a workspace: {error.strerror}. Choose one with --workspace."
            ) from None
        self._db = db = Connection(self._private / "workbench.db")
        self.files, self.records = SpecFiles(self.folder), SpecRecords(db)
        self.drafts, self.senders = Drafts(db), Senders(db)
        self.transaction = db.transaction
        self.datasets, self.labels, self.label_words = Datasets(db), Labels(db), LabelWords(db)
        self.runs, self.results, self.replies = Runs(db), Results(db), Replies(db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def load_keys(self) -> None:
        """From the workspace's `.env`. What the environment already holds wins."""
        try:
            load_dotenv(self.folder / ".env", encoding="utf-8-sig")
        except UnicodeError:
            raise WorkbenchError("The workspace's .env is not UTF-8 text. Save it as UTF-8.") from None

    def lock(self, name: str) -> FileLock:
        """Shared among processes, and let go by the system when its holder dies."""
        return FileLock(self._private / "locks" / f"{name}.lock", thread_local=False)

    def spec_names(self) -> list[str]:
        """Also those whose file has gone while a draft is left."""
        return sorted({*self.files.names(), *self.drafts.unsaved_names()}, key=str.casefold)

    def file_error(self, name: str) -> str | None:
        try:
            status = self.files.path(name).stat()
        except (OSError, WorkbenchError):
            return None
        return _file_error(self.folder, name, status.st_mtime_ns, status.st_size)

    def spec_id(self, name: str) -> str:
        """A file that has not been opened before gets its identity here, and its draft is empty until it is read."""
        with self.transaction():
            if record := self.drafts.named(name):
                return record.id
            return self.drafts.create(name, None, Document(setup=self.new_setup(name)).with_json("").to_stored())

    def create_spec(self, name: str, spec: CustomJudgeSpec, like: Document | None = None) -> None:
        """`like` is a draft whose keys and setup the new spec starts with."""
        with self.transaction():
            require_free(name, self.spec_names())
            self.retire_name(name)
            self.records.forget_preferences(name)
            document = (like or Document(setup=self.new_setup(name))).with_spec(spec)
            self.drafts.create(name, document.text, document.to_stored())
            self.records.add_version(name, document.text, "created", document.to_stored())
            self.files.write(name, document.text)

    def new_setup(self, name: str) -> Setup:
        """A spec that had this name before it was renamed keeps its labels to itself."""
        return Setup(free_name(name, self.drafts.label_prefixes()))

    def retire_name(self, name: str) -> None:
        """Before a name is taken again whose file was removed by hand."""
        if record := self.drafts.named(name):
            self.drafts.update(record._replace(deleted=True))

    def free_spec_name(self, wanted: str) -> str:
        taken = {name.casefold() for name in self.spec_names()}
        candidates = (wanted if number == 1 else f"{wanted}-{number}" for number in range(1, len(taken) + 2))
        return next(name for name in candidates if name.casefold() not in taken)

    def rename_spec(self, old: str, new: str) -> None:
        if new == old:
            return
        with self.transaction():
            require_free(new, [name for name in self.spec_names() if name != old])
            record = self.drafts.get(self.spec_id(old))
            assert record
            self.retire_name(new)
            self.records.forget_preferences(new)
            self.records.rename(old, new)
            self.drafts.update(record._replace(name=new, former_names=[*record.former_names, old]))
            self.files.rename(old, new)

    def keep_copy(self, path: Path) -> str:
        """Of a file that is about to be replaced. Returns where the copy is, within the workspace."""
        copy = self._private / "replaced" / f"{path.stem}-{time.time_ns()}{path.suffix}"
        try:
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)
        except OSError as error:
            raise WorkbenchError(f"No copy of the file could be kept, so it stays: {error.strerror}.") from None
        return copy.relative_to(self.folder).as_posix()

    def store_table(self, table: Table, name: str | None = None) -> Dataset:
        return self.datasets.create(name or table.name, table.columns, table, table.paths, table.fingerprint)

    def table_stored_once(self, table: Table, name: str | None = None) -> Dataset:
        """The dataset that holds these very rows, unedited, or else a new one."""
        return self.datasets.from_file(table.fingerprint) or self.store_table(table, name)

    def dataset_for(self, spec_name: str) -> Dataset | None:
        return self.datasets.get(self.records.preference(spec_name, "dataset"))

    def use_dataset(self, spec_name: str, dataset_id: int | None) -> None:
        self.records.prefer(spec_name, "dataset", dataset_id)


@functools.lru_cache(512)
def _file_error(workspace: Path, name: str, modified: int, size: int) -> str | None:
    try:
        spec_from_json(SpecFiles(workspace).read(name) or "")
    except WorkbenchError as error:
        return str(error)
    return None
