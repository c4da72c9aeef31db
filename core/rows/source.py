"""What the readers of each kind of file share: the file, the limits, and text decoding."""

import contextlib
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Self

from core.errors import WorkbenchError

MAX_ROWS = 1_000_000
MAX_CELL_BYTES = 2_000_000
MAX_DEPTH = 100
MAX_UNPACKED_BYTES = 10**9
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference; a wider choice garbles small files
_SAMPLE_BYTES = 2**18

Row = dict[str, Any]


@dataclass
class Source:
    """A file that can be read more than once."""

    name: str
    open: Callable[[], IO[bytes]]
    sheet: str | None = None  # a workbook's sheet, or the key of a JSON object's list of rows
    notes: dict[str, None] = field(default_factory=dict)  # what was skipped or assumed, in order

    @classmethod
    def from_path(cls, path: Path, sheet: str | None = None) -> Self:
        if path.exists() and not path.is_file() and not path.is_dir():  # a pipe can be read only once
            return cls.from_bytes(path.name, path.read_bytes(), sheet)
        return cls(path.name, lambda: path.open("rb"), sheet)

    @classmethod
    def from_bytes(cls, name: str, data: bytes, sheet: str | None = None) -> Self:
        return cls(name, lambda: io.BytesIO(data), sheet)

    def note(self, text: str) -> None:
        self.notes[text] = None

    @contextlib.contextmanager
    def text(self) -> Iterator[io.TextIOWrapper]:
        encoding = self._encoding()
        try:
            with io.TextIOWrapper(self.open(), "utf_8_sig" if encoding == "utf_8" else encoding, newline="") as text:
                yield text
        except UnicodeError:
            raise WorkbenchError("The file mixes text encodings. Save it as UTF-8.") from None

    def _encoding(self) -> str:
        from charset_normalizer import from_bytes

        with self.open() as file:
            blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES * 32), b"")
            # Only bytes beyond ASCII tell encodings apart. A zero byte ends a UTF-16 line.
            sample = next((block for block in blocks if not block.isascii()), b"")
            sample += b"\0" * (sample.startswith(b"\xff\xfe") and len(sample) % 2)
        found = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
        possible = {name for match in found for name in match.could_be_from_charset}
        encoding = next((name for name in _ENCODINGS if name in possible), None)
        if encoding is None:
            raise WorkbenchError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        as_utf8 = sample.decode("utf-8", "replace")
        if encoding == "cp1252" and sum(not letter.isascii() for letter in as_utf8) > 2 * as_utf8.count("\ufffd"):
            return "utf_8"  # with a few stray bytes, which reading then reports
        if encoding == "cp1252":
            self.note("The text is not UTF-8, and was read as Windows-1252.")
        return encoding


class SheetNeeded(WorkbenchError):
    """The file holds several tables, and the person has to choose."""

    def __init__(self, message: str, sheets: list[str]) -> None:
        super().__init__(message)
        self.sheets = sheets


def too_large(what: str) -> WorkbenchError:
    return WorkbenchError(f"{what} is over the limit of {MAX_UNPACKED_BYTES // 10**9} GB. Split the file.")


def too_many_rows() -> WorkbenchError:
    return WorkbenchError(f"There are more than {MAX_ROWS:,} rows, which is the limit. Split the file.")


def cell_too_large(where: str) -> WorkbenchError:
    return WorkbenchError(f"{where} holds a cell over the limit of {MAX_CELL_BYTES // 10**6} MB.")


def too_deep(where: str) -> WorkbenchError:
    return WorkbenchError(f"{where} is nested more than {MAX_DEPTH} levels deep, which is the limit.")
