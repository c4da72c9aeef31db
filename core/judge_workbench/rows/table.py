"""Reads a file's rows, checks them from end to end before any is used, and never holds them all in memory."""

import contextlib
import hashlib
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from ..errors import WorkbenchError
from ..jsontext import as_text, bytes_in, listed, quoted
from ..nested import is_too_deep
from . import source as limits
from .delimited import read_delimited
from .json_rows import read_json
from .logs import as_conversations
from .paths import PathList, plain_name
from .source import EncodingNeeded, Row, Source

PREVIEW_ROWS = 20
MAX_COLUMNS = 2_000
_NOT_ROWS = {
    b"version https://git-lfs": "This is a Git LFS pointer, not the data. Run `git lfs pull` to fetch the file.",
    b"\xd0\xcf\x11\xe0": "This is an old .xls or a password-protected workbook. Save it as a plain .xlsx.",
    b"\x1f\x8b": "This file is compressed with gzip. Unpack it first.",
    b"```": "The rows are inside a Markdown code fence. Remove the lines of backticks.",
    b"\x89PNG": "This is a picture, not a table of rows.",
    b"%PDF": "This is a PDF, not a table of rows.",
    b"<!DOCTYPE": "This is a web page, not a table of rows. Download the raw file.",
}
READABLE_FORMATS = "CSV, TSV, JSON, JSON Lines, Excel or Parquet"  # the commands' `--help` lists them too


@dataclass
class Table:
    files: Sequence[Source]
    source: Source  # the file that was read last
    columns: list[str]
    paths: list[str]  # into nested values, such as `input.question`
    count: int
    preview: list[Row]
    fingerprint: str  # of the rows as they were read

    def __iter__(self) -> Iterator[Row]:
        """Yield the rows again, and end in an error if they were not those that the fingerprint is of."""
        digest = hashlib.sha256()
        with contextlib.suppress(EncodingNeeded):  # which can only mean that it has changed
            for source, row in _rows_of(self.files):
                self.source = source
                digest.update(repr(row).encode())
                yield row
        if digest.hexdigest() != self.fingerprint:
            raise WorkbenchError(f"{self.source.name} changed while it was being read. Try again.")

    @property
    def name(self) -> str:
        return PurePath(self.files[0].name).stem

    @property
    def sources(self) -> list[str]:
        """Return all the columns and paths that a variable can be mapped to."""
        return self.columns + self.paths

    @property
    def notes(self) -> list[str]:
        """Return what was skipped or assumed. Of several files, each note names those that it is about."""
        about: dict[str, list[str]] = {}
        for file in self.files:
            for note in file.notes:
                about.setdefault(note, []).append(file.name)
        is_of_all = {note: len(names) == len(self.files) for note, names in about.items()}
        return [note if is_of_all[note] else f"{listed(names, 3)}: {note}" for note, names in about.items()]


def read_table(*files: Source) -> Table:
    """Read the rows of one file, or of several one after another."""
    columns: dict[str, None] = {}
    paths = PathList()
    preview: list[Row] = []
    count, digest = 0, hashlib.sha256()
    for count, (source, row) in enumerate(_rows_of(files), 1):
        with _named(source):
            if count > limits.MAX_ROWS:
                raise limits.too_many_rows()
            check_cells(row, source.row)
            if not row.keys() <= columns.keys():
                columns.update(dict.fromkeys(row))
                if len(columns) > MAX_COLUMNS:
                    raise WorkbenchError(f"There are more than {MAX_COLUMNS:,} columns, which is the limit.")
        paths.add(row)
        digest.update(repr(row).encode())
        if count <= PREVIEW_ROWS:
            preview.append(row)
    if not count:
        raise WorkbenchError(
            f"{files[0].name}: There are no rows. A table needs a header, and at least one row under it."
        )
    return Table(files, files[0], list(columns), list(paths), count, preview, digest.hexdigest())


@contextlib.contextmanager
def _named(source: Source) -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        error.args = (f"{source.name}: {error}",)
        raise


def _rows_of(files: Sequence[Source]) -> Iterator[tuple[Source, Row]]:
    """Yield each file's rows. A column that a later file spells in another way keeps its first spelling."""
    spelled: dict[str, str] = {}
    for source in files:
        names: dict[str, str] = {}  # by this file's spelling
        source.row = 0
        with _named(source):
            for row in _rows(source):
                source.row += 1
                if len(files) > 1:
                    for column in [column for column in row if column not in names]:
                        earlier = spelled.get(plain_name(column), column)
                        names[column] = column if earlier in row or earlier in names else earlier
                    row = {names[column]: cell for column, cell in row.items()}
                yield source, row
        spelled = {plain_name(column): column for column in names.values()} | spelled
        if not source.row:
            source.note("There are no rows in it.")
        elif source.sheet and source.sheet not in source.sheets:
            source.note(f"It has only one table, so {quoted(source.sheet)} chooses nothing (--sheet).")


def _rows(source: Source) -> Iterator[Row]:
    with source.open() as file:
        start = file.read(200)
        if file.seek(0, io.SEEK_END) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large("The file")
    for signature, reason in _NOT_ROWS.items():
        if start.startswith(signature):
            raise WorkbenchError(reason)
    if start.startswith((b"PK\x03\x04", b"PAR1")):
        return _packed_rows(source, is_excel=start.startswith(b"PK"))
    before_any_cell = start[:4] if start.startswith((b"{", b"[")) else b"".join(start.splitlines()[:1])
    if b"\0" in before_any_cell and not start.startswith((b"\xff\xfe", b"\xfe\xff")) and not source.encoding:
        raise WorkbenchError("This is not text, or is UTF-16 with no byte order mark. Save it as UTF-8.")
    opening = start.translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    is_json = source.name.lower().endswith((".json", ".jsonl", ".ndjson")) or opening.startswith((b'{"', b"[{"))
    return as_conversations(read_json(source), source) if is_json else read_delimited(source)


def _packed_rows(source: Source, *, is_excel: bool) -> Iterator[Row]:
    """Read Excel or Parquet. Their libraries are slow to import, and raise errors of many kinds for a damaged file."""
    if is_excel:
        from .excel import read_excel as read
    else:
        from .parquet import read_parquet as read
    try:
        yield from read(source)
    except WorkbenchError:
        raise
    except Exception as error:
        raise WorkbenchError(f"The file is damaged or incomplete: {error}") from None


def check_cells(row: Row, number: int) -> None:
    for name, value in row.items():
        if isinstance(value, dict | list):
            if is_too_deep(value):
                raise limits.too_deep(f"Row {number}, column {quoted(name)},")
            value = as_text(value)
        is_long = isinstance(value, str) and len(value) * 4 > limits.MAX_CELL_BYTES
        if is_long and bytes_in(value) > limits.MAX_CELL_BYTES:
            raise limits.cell_too_large(f"Row {number}, column {quoted(name)},")
