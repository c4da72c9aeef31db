"""The plain files in `saved_specs/`: a workspace's own, and the starters that come with the product."""

import contextlib
import os
import re
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from core.errors import WorkbenchError
from core.formats.json_spec import MAX_SPEC_BYTES, decode
from core.jsontext import printable, quoted

_IN_WHEEL = Path(__file__).with_name("starter_files")
STARTER_FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "saved_specs"
_NEW_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .()+-]{0,59}(?<![. ])", re.IGNORECASE)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Readers see the old file or the whole new one, whatever happens midway."""
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def read_spec_file(path: Path) -> str:
    with path.open("rb") as file:
        return decode(file.read(MAX_SPEC_BYTES + 1))


def starter_names() -> list[str]:
    names = (path.stem for path in STARTER_FOLDER.glob("samples/*.jsonl"))
    return sorted(name for name in names if (STARTER_FOLDER / f"{name}.json").is_file())


def require_free(name: str, taken: Iterable[str]) -> None:
    """New names must also work on Windows, and on file systems that ignore case."""
    if not _NEW_NAME.fullmatch(name):
        raise WorkbenchError(
            "A name has up to 60 letters, digits, spaces and - _ . ( ), and starts with a letter or digit."
        )
    if any(other.casefold() == name.casefold() for other in taken):
        raise WorkbenchError(f"There is already a spec called {quoted(name)}.")


class SpecFile(NamedTuple):
    text: str
    error: str | None = None  # why the text is only the best that could be made of the file


class SpecFiles:
    def __init__(self, workspace: Path) -> None:
        self.folder = workspace / "saved_specs"

    def names(self) -> list[str]:
        files = (path for path in self.folder.glob("*.json") if path.is_file() and not path.name.startswith("."))
        return sorted((path.stem for path in files), key=str.casefold)

    def path(self, name: str) -> Path:
        if not name or name.startswith(".") or re.search(r"[/\\:\0]", name):
            raise WorkbenchError(f"{quoted(name)} can't be a spec's name.")
        return self.folder / f"{name}.json"

    def read(self, name: str) -> str | None:
        try:
            return read_spec_file(self.path(name))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise WorkbenchError(f"The file can't be read: {error.strerror}.") from None

    def look(self, name: str) -> SpecFile | None:
        """As `read`, but a file that can't be read is still there to be shown, and never taken for no file."""
        path = self.path(name)
        try:
            text = self.read(name)
        except WorkbenchError as error:
            with contextlib.suppress(OSError):
                if path.stat().st_size <= MAX_SPEC_BYTES:
                    return SpecFile(path.read_text("cp1252", "replace"), str(error))
            return SpecFile("", str(error))
        return None if text is None else SpecFile(printable(text))

    def rename(self, old: str, new: str) -> None:
        with _reported("renamed"), contextlib.suppress(FileNotFoundError):
            self.path(old).rename(self.path(new))

    def remove(self, name: str) -> None:
        with _reported("deleted"):
            self.path(name).unlink(missing_ok=True)

    def write(self, name: str, text: str) -> None:
        with _reported("saved"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.path(name)) as file:
                file.write(text.encode())


@contextlib.contextmanager
def _reported(done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WorkbenchError(f"The spec can't be {done}: {error.strerror}.") from None
