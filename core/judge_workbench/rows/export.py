"""Writes rows out as JSON Lines, CSV or Excel, one at a time. Text stays text in a spreadsheet."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from ..errors import WorkbenchError
from ..jsontext import as_text, printable, safe_to_print, to_json
from ..spec.values import as_number

FORMATS = {"jsonl": "JSON Lines", "csv": "CSV", "xlsx": "Excel"}  # each one's title, by its suffix
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
EXCEL_CELL_CHARACTERS = 32_767
CUT_MARK = "… [cut: too long for Excel]"
# Excel spells these as _x0000_, so an underscore that would begin such a spelling is spelled out too.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def format_of(file_name: str) -> str:
    suffix = file_name.rpartition(".")[2].lower()
    if suffix not in FORMATS:
        raise WorkbenchError(f"Can't tell how to write {file_name}. End its name in .jsonl, .csv or .xlsx.")
    return suffix


def free_names(wanted: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Return names that are not taken. The person's columns keep theirs, so our `label` becomes `judge_label`."""
    used, names = {name.casefold() for name in taken}, []
    for name in wanted:
        while name.casefold() in used:
            name = f"judge_{name}"
        used.add(name.casefold())
        names.append(name)
    return names


def write_json_lines(records: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    for record in records:
        file.write(safe_to_print(to_json(record)).encode() + b"\n")


def write_table(header: Sequence[str], lines: Iterable[Sequence[Any]], file: IO[bytes], kind: str) -> None:
    if kind == "jsonl":
        write_json_lines((dict(zip(header, line, strict=True)) for line in lines), file)
    elif kind == "csv":
        _write_csv(header, lines, file)
    else:
        _write_excel(header, lines, file)


def _write_csv(header: Sequence[str], lines: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    # Without the byte order mark, Excel reads UTF-8 as a Western code page.
    text = io.TextIOWrapper(file, "utf-8-sig", "backslashreplace", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_csv_cell, header))
    writer.writerows(map(_csv_cell, line) for line in lines)
    text.detach()


def _csv_cell(value: Any) -> str:
    text = as_text(value)
    return f"'{text}" if text.startswith(_FORMULA_START) and as_number(text) is None else text


def unguarded(text: str) -> str:
    """Remove the apostrophe that kept a text from being a formula."""
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_START) else text


def excel_cell(sheet: Any, value: Any) -> Any:
    from openpyxl.cell.cell import WriteOnlyCell

    if value is None or (isinstance(value, int | float) and abs(value) < 10**15):  # Excel keeps 15 digits
        return WriteOnlyCell(sheet, value)
    text = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", printable(as_text(value)))
    if len(text) > EXCEL_CELL_CHARACTERS:
        text = text[: EXCEL_CELL_CHARACTERS - len(CUT_MARK)] + CUT_MARK
    written = WriteOnlyCell(sheet, text)
    written.data_type = "s"  # or text that starts with = becomes a formula
    return written


@contextlib.contextmanager
def new_workbook(file: IO[bytes]) -> Iterator[Any]:
    """Give a workbook to append lines to, and then write it to the file.

    What openpyxl leaves open after an error, such as a full disk, prints a traceback when it is collected. So the
    sheets are closed here, and the archive is made in memory.
    """
    import openpyxl

    workbook, archive = openpyxl.Workbook(write_only=True), io.BytesIO()
    try:
        yield workbook
        for sheet in workbook.worksheets:
            sheet.close()
    except BaseException:
        for sheet in workbook.worksheets * 2:  # one call stops at the first of its two streams that fails
            with contextlib.suppress(Exception):
                sheet.close()
        raise
    workbook.save(archive)
    file.write(archive.getbuffer())


def _write_excel(header: Sequence[str], lines: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    with new_workbook(file) as workbook:
        sheet = workbook.create_sheet("Results")
        for line in itertools.chain([header], lines):
            sheet.append([excel_cell(sheet, value) for value in line])
