"""Reads and writes the files in `saved_specs/`, and finds the starters that come with the product."""

import contextlib
import functools
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import WorkbenchError
from ..files.plain_files import keep_copy, read_toml, reported, write_text
from ..files.toml_file import TomlFile
from ..jsontext import printable, quoted
from .json_spec import MAX_SPEC_BYTES, decode
from .setup import Setup

_PACKAGE = Path(__file__).parents[1]
# A checkout keeps the starters at its top level, and a wheel has a copy inside the package.
STARTER_FOLDER = _PACKAGE.parents[1] / "saved_specs" if _PACKAGE.parent.name == "core" else _PACKAGE / "starters"
_NEW_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .()+-]{0,59}(?<![. ])", re.IGNORECASE)


def read_spec_file(path: Path) -> str:
    with path.open("rb") as file:
        return decode(file.read(MAX_SPEC_BYTES + 1))


@functools.cache
def starter_names() -> list[str]:
    names = (path.stem for path in STARTER_FOLDER.glob("samples/*.jsonl"))
    return sorted(name for name in names if (STARTER_FOLDER / f"{name}.json").is_file())


def samples_name(starter: str) -> str:
    return f"{starter} samples"


@functools.lru_cache(64)
def setup_in(file: TomlFile, spec_name: str) -> Setup:
    """Read a setup's file. With no file, a starter has its samples."""
    if not file.text and spec_name in starter_names():
        return Setup(dataset=samples_name(spec_name))
    return Setup.from_table(file.table(), file)


def require_free(name: str, taken: Iterable[str]) -> None:
    """Refuse a new name that is taken, or would not work on Windows or on a file system that ignores case."""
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
        self._workspace, self.folder = workspace, workspace / "saved_specs"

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
        """Read a spec's file to show it. One that can't be read comes with its error, and is not taken for no file."""
        path = self.path(name)
        try:
            text = self.read(name)
        except WorkbenchError as error:
            with contextlib.suppress(OSError):
                if path.stat().st_size <= MAX_SPEC_BYTES:
                    return SpecFile(path.read_text("cp1252", "replace"), str(error))
            return SpecFile("", str(error))
        return None if text is None else SpecFile(printable(text))

    def setup_path(self, name: str) -> Path:
        return self.path(name).with_name(f"{name}.toml")

    def setup_file(self, name: str) -> TomlFile:
        return read_toml(self._workspace, self.setup_path(name))

    def setup(self, name: str) -> Setup:
        return setup_in(self.setup_file(name), name)

    def rename(self, old: str, new: str) -> None:
        for path in (self.path, self.setup_path):
            with reported("The spec can't be renamed"), contextlib.suppress(FileNotFoundError):
                path(old).rename(path(new))

    def remove(self, name: str) -> None:
        with reported("The spec can't be deleted"):
            self.path(name).unlink(missing_ok=True)
        self.set_setup_aside(name)

    def set_setup_aside(self, name: str) -> None:
        if (path := self.setup_path(name)).is_file():
            keep_copy(self._workspace, path)
            with reported("The setup can't be deleted"):
                path.unlink()

    def write(self, name: str, text: str) -> None:
        with reported("The spec can't be saved"):
            write_text(self.path(name), text)

    def write_setup(self, name: str, text: str) -> None:
        with reported("The setup can't be saved"):
            write_text(self.setup_path(name), text)
