"""Holds what the readers of each kind of file share: the file, the limits, and text decoding."""

import codecs
import contextlib
import functools
import io
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Self

from ..errors import WorkbenchError
from ..jsontext import quoted
from ..nested import MAX_DEPTH
from .paths import plain_name, starts_at

MAX_ROWS = 1_000_000
MAX_CELL_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 10**9
# Unicode, and what Excel saves a CSV as in each language. With more candidates, the detection errs more often.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "gb18030": "GB18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
}
_AS_UTF_8 = ("ascii", "utf-8", "utf-8-sig")

Row = dict[str, Any]


@dataclass
class Source:
    """A source is a file that can be read more than once."""

    name: str
    open: Callable[[], IO[bytes]]
    sheet: str | None = None  # a workbook's sheet, the path to a JSON object's list of rows, or how to read a log
    encoding: str | None = None  # None has it detected
    wanted: Collection[str] = ()  # the columns and paths that will be read, which settle a file with two readings
    sheets: list[str] = field(default_factory=list)  # what `sheet` could have been; first, what was read
    guessed_encoding: str | None = None  # once the text has been read in a detected one that is not UTF-8
    notes: dict[str, None] = field(default_factory=dict)  # what was skipped or assumed, in order
    row: int = 0  # the number of the row that was read last
    line: int | None = None  # where the row that was read last begins, in a kind of file that has lines

    @classmethod
    def from_path(cls, path: Path, sheet: str | None = None, encoding: str | None = None) -> Self:
        if path.exists() and not path.is_file() and not path.is_dir():  # a pipe can be read only once
            return cls.from_bytes(path.name, path.read_bytes(), sheet, encoding)
        return cls(path.name, lambda: path.open("rb"), sheet, encoding)

    @classmethod
    def from_bytes(cls, name: str, data: bytes, sheet: str | None = None, encoding: str | None = None) -> Self:
        return cls(name, lambda: io.BytesIO(data), sheet, encoding)

    def place(self) -> str:
        """Name the place of the row that was read last."""
        return f"{self.name}, " + (f"row {self.row}" if self.line is None else f"line {self.line}")

    def wants(self, columns: Iterable[str]) -> bool:
        """Tell whether any of these columns is among those that will be read."""
        return any(starts_at(plain_name(path), plain_name(name)) for name in columns for path in self.wanted)

    def offer(self, chosen: str, sheets: Iterable[str]) -> None:
        self.sheets = list(dict.fromkeys([chosen, *sheets]))

    def note(self, text: str) -> None:
        self.notes[text] = None

    @contextlib.contextmanager
    def text(self) -> Iterator[io.TextIOWrapper]:
        codec = self._codec
        try:
            with io.TextIOWrapper(self.open(), "utf-8-sig" if codec in _AS_UTF_8 else codec, newline="") as text:
                yield text
        except UnicodeError:
            title = ENCODINGS.get(codec, codec)
            raise EncodingNeeded(
                f"This is not {title} text. Save it as UTF-8, or name its encoding (--encoding)."
            ) from None

    @functools.cached_property
    def _codec(self) -> str:
        if self.encoding:
            return _codec_named(self.encoding)
        import chardet

        with self.open() as file:
            data = file.read()
        found = chardet.detect(
            data, max_bytes=len(data) + 1, include_encodings=[*ENCODINGS, *_AS_UTF_8], compat_names=False
        )
        codec = found["encoding"] or "utf-8"  # it names none for text with control characters
        if codec not in _AS_UTF_8 and not data.isascii():
            self.guessed_encoding = codec
            self.note(
                f"The text is not UTF-8, and was read as {ENCODINGS[codec]}. If it looks wrong, say so (--encoding)."
            )
        return codec


def _codec_named(name: str) -> str:
    try:
        "".encode(name)  # which also refuses a codec that is not for text, such as base64
    except (LookupError, ValueError):
        raise WorkbenchError(f"{quoted(name)} is no encoding. Some are {', '.join(ENCODINGS)}.") from None
    return codecs.lookup(name).name


class EncodingNeeded(WorkbenchError):
    """The file's bytes don't fit the encoding, and the person has to choose another."""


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
