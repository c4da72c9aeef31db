"""Reads Excel workbooks (.xlsx)."""

import contextlib
import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from .grid import rows_from_grid
from .header import FileLine
from .source import MAX_UNPACKED_BYTES, Row, SheetNeeded, Source, too_large

_ZERO_PADDED = re.compile(r"00+")
_SHORTEST_CELL = 20  # bytes of XML, for one that refers to a shared text


def read_excel(source: Source) -> Iterator[Row]:
    with source.open() as file, zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise WorkbenchError("This is a zip archive, not an Excel workbook. Unpack it, or save it as .xlsx.")
        if (size := sum(member.file_size for member in archive.infolist())) > MAX_UNPACKED_BYTES:
            raise too_large("The unpacked workbook")
    with _workbook(source, values=True) as (values, texts), _workbook(source, values=False) as (formulas, _):
        name = _sheet_name(values, source)
        if size * max(map(len, texts), default=0) > _SHORTEST_CELL * MAX_UNPACKED_BYTES:
            _require_small(values[name])
        yield from rows_from_grid(_lines(values[name], formulas[name]), source, padded=True)


@contextlib.contextmanager
def _workbook(source: Source, *, values: bool) -> Iterator[tuple[Any, list[str]]]:
    with source.open() as file:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that aren't read
            reader = ExcelReader(file, read_only=True, data_only=values)
            reader.read()
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # some programs state a size that leaves rows out
        yield (reader.wb, reader.shared_strings)


def _sheet_name(workbook: Any, source: Source) -> str:
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    names: list[str] = [sheet.title for sheet in visible if any(any(row) for row in sheet.iter_rows(values_only=True))]
    if source.sheet in workbook.sheetnames:
        source.offer(str(source.sheet), names)
        return str(source.sheet)
    if not names:
        raise WorkbenchError("The workbook is empty.")
    if source.sheet or len(names) > 1:
        missing = f"There is no sheet {quoted(source.sheet)}. " if source.sheet else ""
        raise SheetNeeded(f"{missing}The workbook has the sheets {listed(names)}. Choose one (--sheet).", names)
    return names[0]


def _require_small(sheet: Any) -> None:
    """Refuse a sheet whose texts are over the limit. A workbook stores a repeated text once, so its size misleads."""
    size = 0
    for line in sheet.iter_rows(values_only=True):
        if (size := size + sum(len(value) for value in line if isinstance(value, str))) > MAX_UNPACKED_BYTES:
            raise too_large("The unpacked workbook")


def _lines(values: Any, formulas: Any) -> Iterator[FileLine]:
    for number, (cells, written) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        for cell, original in zip(cells, written, strict=True):
            if original.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise WorkbenchError(
                    f"Cell {original.coordinate} holds a formula that was never calculated. "
                    "Open the workbook in a spreadsheet program and save it."
                )
        yield FileLine(number, [_value(cell) for cell in cells])


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time.min:
        value = value.date()
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return str(value)
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return value
