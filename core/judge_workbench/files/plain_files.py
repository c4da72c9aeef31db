"""Gives the workspace's plain files safe names, writes them whole, and tells when one has changed."""

import contextlib
import errno
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from urllib.parse import quote, unquote

from ..errors import WorkbenchError
from ..jsontext import digest, printable
from .toml_file import MAX_TOML_BYTES, TomlFile

PRIVATE = ".judge-workbench"
REPLACED = "replaced"
SHARED = "datasets"
_UNSAFE = re.compile(r'[\x00-\x1f\x7f\\:*?"<>|%+]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE)
_LONGEST_NAME_BYTES = 240
_LONGEST_RECORD = 100_000
_PARTIAL = "partial"
_ABANDONED_SECONDS = 60


def file_name(name: str) -> str:
    """Make any name one step of a path on any system. A slash becomes +, and what else is unsafe becomes %XX."""
    safe = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", printable(name)).replace("/", "+")
    return safe if len(safe.encode()) <= _LONGEST_NAME_BYTES else f"{quote(safe)[:100]}-{digest(safe, 12)}"


def name_of(path: Path) -> str:
    """Return the name that a folder, or a file without its suffix, stands for."""
    with contextlib.suppress(OSError, UnicodeError), _name_record(path).open(encoding="utf-8") as record:
        if file_name(name := record.read(_LONGEST_RECORD).removesuffix("\n")) == path.name:
            return name
    return unquote(path.name.replace("+", "/"))


def record_name(folder: Path, name: str) -> None:
    """Keep a name beside its file, if it was too long to be the file's own."""
    if name_of(path := folder / file_name(name)) != printable(name):
        write_text(_name_record(path), f"{printable(name)}\n")


def _name_record(path: Path) -> Path:
    return path.with_name(f".{path.name}.name")


def shared_path(workspace: Path, dataset_name: str) -> Path:
    return workspace / SHARED / f"{file_name(dataset_name)}.jsonl"


def shared_columns_path(rows_path: Path) -> Path:
    """Return the path of the file that names a shared dataset's key and group columns."""
    return rows_path.with_suffix(".toml")


def stamp_of(path: Path) -> str | None:
    """Return a stamp that changes whenever the file does, or None if there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file to replace `path`. Readers see the old file or the whole new one, whatever happens midway."""
    temporary = _scratch_folder(path) / f".{uuid.uuid4().hex}.tmp"
    beside = path.with_name(temporary.name)
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            temporary.replace(path)
        except OSError as error:
            if error.errno != errno.EXDEV:  # the folder is on another disk
                raise
            shutil.copyfile(temporary, beside).replace(path)
    except OSError as error:
        error.filename = str(path)  # a failed write names no file, and the temporary one means nothing to the person
        raise
    finally:
        temporary.unlink(missing_ok=True)
        beside.unlink(missing_ok=True)


def _scratch_folder(path: Path) -> Path:
    """Within a workspace, choose a folder that git ignores, since a killed process leaves its file behind."""
    for folder in path.absolute().parents:
        with contextlib.suppress(OSError):
            (scratch := folder / PRIVATE / _PARTIAL).mkdir(exist_ok=True)
            if os.access(scratch, os.W_OK):
                return scratch
    return path.parent


def drop_partial_files(workspace: Path) -> None:
    """Remove what killed processes had begun to write."""
    for path in (workspace / PRIVATE / _PARTIAL).glob(".*.tmp"):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()


def require_replaceable(path: Path, flag: str = "--out") -> None:
    """Try what `replacing` will do, before any work is spent on the file's contents."""
    with reported(f"{path} can't be written ({flag})"):
        if path.is_dir() or not path.parent.is_dir():
            raise WorkbenchError(f"{flag}: {path} is a folder, or is in one that doesn't exist.")
        trial = path.with_name(f".{uuid.uuid4().hex}.tmp")
        trial.touch()
        trial.unlink()
    if path.is_file():  # Windows replaces no file that Excel has open
        with reported(f"{path} can't be replaced ({flag}). If another program has it open, close it"):
            path.open("r+b").close()


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode())


@contextlib.contextmanager
def reported(failure: str) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        raise WorkbenchError(f"{failure}: a file has the name of one of its folders.") from None
    except OSError as error:
        raise WorkbenchError(f"{failure}: {error.strerror}.") from None


def relative_name(workspace: Path, path: Path) -> str:
    return path.relative_to(workspace).as_posix()


def read_toml(workspace: Path, path: Path) -> TomlFile:
    """Read a TOML file's text. A file that isn't there is empty."""
    name = relative_name(workspace, path)
    with reported(f"{name} can't be read"), contextlib.suppress(FileNotFoundError), path.open("rb") as file:
        data = file.read(MAX_TOML_BYTES + 1)
        if len(data) > MAX_TOML_BYTES:
            raise WorkbenchError(f"{name} is over the limit of {MAX_TOML_BYTES // 1000} kB.")
        try:
            return TomlFile(name, data.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise WorkbenchError(f"{name}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from None
    return TomlFile(name, "")


def keep_copy(workspace: Path, path: Path) -> str:
    """Copy a file that is about to be replaced, and return where the copy is within the workspace."""
    copy = workspace / PRIVATE / REPLACED / f"{path.stem[:50]}-{time.time_ns()}{path.suffix}"
    with reported("No copy of the file could be kept, so it stays"):
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, copy)
    return relative_name(workspace, copy)
