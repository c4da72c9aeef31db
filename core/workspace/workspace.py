"""A workspace: one folder's specs and database, and what ties a spec to its rows."""

import contextlib
import functools
from pathlib import Path
from typing import Self

from dotenv import load_dotenv
from filelock import FileLock

from core.errors import WorkbenchError
from core.formats.json_spec import spec_from_json, spec_to_json
from core.rows.mapping import ColumnMapping, map_columns
from core.rows.table import Table
from core.spec.model import CustomJudgeSpec
from core.store.connection import Connection
from core.store.datasets import Dataset, Datasets
from core.store.labels import Labels
from core.store.results import Replies, Results
from core.store.runs import Runs
from core.store.specs import SpecRecords
from core.workspace.spec_files import SpecFiles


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
        self.datasets, self.labels = Datasets(db), Labels(db)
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
        return sorted({*self.files.names(), *self.records.draft_names()}, key=str.casefold)

    def file_error(self, name: str) -> str | None:
        try:
            status = self.files.path(name).stat()
        except (OSError, WorkbenchError):
            return None
        return _file_error(self.folder, name, status.st_mtime_ns, status.st_size)

    def create_spec(self, name: str, spec: CustomJudgeSpec, like: str | None = None) -> None:
        """`like` is a spec whose dataset, column mapping and labels the new one starts with."""
        with self.lock("specs"):
            self.files.require_free(name)
            self.files.write(name, spec_to_json(spec))
        self.records.add_version(name, spec_to_json(spec), "created")
        if like:
            self.records.copy_preferences(like, name)
            self.share_labels(name, like)

    def free_spec_name(self, wanted: str) -> str:
        taken = {name.casefold() for name in self.spec_names()}
        candidates = (wanted if number == 1 else f"{wanted}-{number}" for number in range(1, len(taken) + 2))
        return next(name for name in candidates if name.casefold() not in taken)

    def rename_spec(self, old: str, new: str) -> None:
        with self.lock("specs"):
            self.files.require_free(new, renaming=old)
            with contextlib.suppress(FileNotFoundError):
                self.files.path(old).rename(self.files.path(new))
        self.share_labels(old, old)  # fixes its labels under the name that they have
        self.records.rename(old, new)

    def delete_spec(self, name: str) -> None:
        with contextlib.suppress(WorkbenchError):
            if text := self.files.read(name):
                self.records.add_version(name, text, "deleted")
        self.files.path(name).unlink(missing_ok=True)
        self.records.forget(name)

    def store_table(self, table: Table, name: str | None = None) -> Dataset:
        return self.datasets.create(name or table.name, table.columns, table, table.paths, table.fingerprint)

    def table_stored_once(self, table: Table, name: str | None = None) -> Dataset:
        """The dataset that holds these very rows, unedited, or else a new one."""
        return self.datasets.from_file(table.fingerprint) or self.store_table(table, name)

    def dataset_for(self, spec_name: str) -> Dataset | None:
        return self.datasets.get(self.records.preference(spec_name, "dataset"))

    def use_dataset(self, spec_name: str, dataset_id: int | None) -> None:
        self.records.prefer(spec_name, "dataset", dataset_id)

    def mapping(self, spec_name: str, spec: CustomJudgeSpec, dataset: Dataset) -> ColumnMapping:
        return map_columns(spec, dataset.sources, self.records.preference(spec_name, f"columns:{dataset.id}", {}))

    def map_variable(self, spec_name: str, dataset_id: int, variable: str, source: str | None) -> None:
        chosen = self.records.preference(spec_name, f"columns:{dataset_id}", {})
        self.records.prefer(spec_name, f"columns:{dataset_id}", chosen | {variable: source})

    def label_set_for(self, spec_name: str, output: str) -> str:
        """Each spec has its own, since most call their output `label` and mean different things by it."""
        owner = self.records.preference(spec_name, "label_owner", spec_name)
        return str(self.records.preference(spec_name, f"labels:{output}", f"{owner}/{output}"))

    def share_labels(self, spec_name: str, owner: str) -> None:
        self.records.prefer(spec_name, "label_owner", self.records.preference(owner, "label_owner", owner))

    def use_label_set(self, spec_name: str, output: str, label_set: str) -> None:
        self.records.prefer(spec_name, f"labels:{output}", label_set)

    def choice_names(self, spec_name: str, label_set: str) -> list[list[str]]:
        """For each choice that has been renamed, all the names that it has had."""
        return list(self.records.preference(spec_name, f"renamed:{label_set}", []))

    def note_renamed_choice(self, spec_name: str, label_set: str, old: str, new: str) -> None:
        groups = self.choice_names(spec_name, label_set)
        names = next((names for names in groups if old in names), [old])
        others = [group for group in groups if group != names]
        self.records.prefer(spec_name, f"renamed:{label_set}", [*others, list(dict.fromkeys([*names, new]))])


@functools.lru_cache(512)
def _file_error(workspace: Path, name: str, modified: int, size: int) -> str | None:
    try:
        spec_from_json(SpecFiles(workspace).read(name) or "")
    except WorkbenchError as error:
        return str(error)
    return None
