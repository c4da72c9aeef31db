"""The plain files in `saved_specs/`: a workspace's own, and the starters that come with the product."""

import contextlib
import os
import re
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from core.errors import WorkbenchError
from core.formats.json_spec import MAX_SPEC_BYTES, decode
from core.jsontext import quoted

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

    def require_free(self, name: str, renaming: str | None = None) -> None:
        """New names must also work on Windows, and on file systems that ignore case."""
        if not _NEW_NAME.fullmatch(name):
            raise WorkbenchError(
                "A name has up to 60 letters, digits, spaces and - _ . ( ), and starts with a letter or digit."
            )
        if any(other.casefold() == name.casefold() and other != renaming for other in self.names()):
            raise WorkbenchError(f"There is already a spec called {quoted(name)}.")

    def read(self, name: str) -> str | None:
        try:
            return read_spec_file(self.path(name))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise WorkbenchError(f"The file can't be read: {error.strerror}.") from None

    def write(self, name: str, text: str) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.path(name)) as file:
                file.write(text.encode())
        except OSError as error:
            raise WorkbenchError(f"The spec can't be saved: {error.strerror}.") from None
