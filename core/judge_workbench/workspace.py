"""Opens a workspace, which is one folder's files and database."""

import functools
import itertools
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from .errors import WorkbenchError
from .files.plain_files import PRIVATE, shared_path, write_text
from .records.job import Job
from .spec.json_spec import spec_from_json
from .spec.spec_files import SpecFiles
from .store.connection import Connection
from .store.datasets import Datasets
from .store.drafts import Drafts
from .store.jobs import Jobs
from .store.label_files import LabelFiles
from .store.looks import Looks
from .store.machine import MachineSettings
from .store.replies import Replies
from .store.results import Results
from .store.rows import Rows
from .store.samples import add_samples, starter_of
from .store.senders import Senders
from .store.tallies import Tallies
from .store.versions import Versions


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._private = self.folder / PRIVATE
        try:
            (self._private / "locks").mkdir(parents=True, exist_ok=True)
            if not (ignore := self._private / ".gitignore").exists() or ignore.read_bytes().strip() != b"*":
                write_text(ignore, "*\n")  # people's rows must not reach git by accident
        except OSError as error:
            raise WorkbenchError(
                f"{folder} can't be a workspace: {error.strerror}. Choose one with --workspace."
            ) from None
        self._db = db = Connection(self._private / "workbench.db")
        self.transaction, self.database_bytes, self.compact_database = db.transaction, db.size, db.compact
        self.files, self.drafts, self.versions = SpecFiles(self.folder), Drafts(db), Versions(db)
        self.datasets, self.rows = Datasets(db), Rows(db)
        self.labels, self.tallies = LabelFiles(self.folder, db), Tallies(db)
        self.jobs, self.results, self.replies, self.looks = Jobs(db), Results(db), Replies(db), Looks(db)
        self.machine, self.senders = MachineSettings(db), Senders(db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def lock(self, name: str) -> FileLock:
        """Return a lock that processes share, and that the system lets go when its holder dies."""
        return FileLock(self._private / "locks" / f"{name}.lock", thread_local=False)

    def is_running(self, job_id: int) -> bool:
        try:
            # Looking takes the lock for an instant, so those who look take turns.
            with self.lock("jobs"), self.lock(f"job-{job_id}").acquire(blocking=False):
                return False
        except Timeout:
            return True

    def running_jobs(self) -> list[Job]:
        return [self.jobs.get(job_id) for job_id in self.jobs.with_work_left() if self.is_running(job_id)]

    def require_no_job(self) -> None:
        """Refuse while a job is running, since it may be about to store a result whose reply counts as unused."""
        if self.running_jobs():
            raise WorkbenchError("A job is going on. Wait for it to end, or stop it.")

    def spec_names(self) -> list[str]:
        """List the specs, with the starters on offer and those whose file has gone while a draft is left."""
        return sorted(
            {*self.files.names(), *self.drafts.unsaved_names(), *self.drafts.offered_names()}, key=str.casefold
        )

    def file_error(self, name: str) -> str | None:
        try:
            status = self.files.path(name).stat()
        except (OSError, WorkbenchError):
            return None
        return _file_error(self.folder, name, status.st_mtime_ns, status.st_size)

    def free_spec_name(self, wanted: str) -> str:
        taken = {name.casefold() for name in self.spec_names()}
        candidates = (wanted if number == 1 else f"{wanted}-{number}" for number in range(1, len(taken) + 2))
        return next(name for name in candidates if name.casefold() not in taken)

    def shared_path(self, dataset_name: str) -> Path:
        return shared_path(self.folder, dataset_name)

    def dataset_id(self, name: str) -> int:
        """Return a dataset's id, even if its rows are not here. A starter's samples come when first named."""
        if dataset_id := self.datasets.id_of(name):
            return dataset_id
        with self.transaction():
            is_new, dataset_id = self.datasets.id_of(name) is None, self.datasets.reserve(name)
            if is_new and (starter := starter_of(name)):
                with_rows = not self.shared_path(name).exists()
                add_samples(self.datasets, self.labels.index, dataset_id, starter, with_rows=with_rows)
        return dataset_id

    def free_dataset_name(self, wanted: str) -> str:
        """Return a name like the wanted one that no dataset, setup or file has."""

        def is_taken(name: str) -> bool:
            in_files = self.shared_path(name).exists() or self.labels.folder(name).exists()
            return bool(in_files or self.datasets.id_of(name) or starter_of(name))

        names = (wanted if number == 1 else f"{wanted} ({number})" for number in itertools.count(1))
        return next(name for name in names if not is_taken(name))

    def free_dataset_id(self, wanted: str) -> int:
        with self.transaction():
            return self.datasets.reserve(self.free_dataset_name(wanted))


def existing_folder(folder: Path) -> Path:
    """Refuse a mistyped workspace, which opening would create."""
    if not folder.is_dir():
        raise WorkbenchError(f"The workspace {folder.absolute()} is not a folder that exists.")
    return folder


@functools.lru_cache(512)
def _file_error(workspace: Path, name: str, modified: int, size: int) -> str | None:
    try:
        spec_from_json(SpecFiles(workspace).read(name) or "")
    except WorkbenchError as error:
        return str(error)
    return None
