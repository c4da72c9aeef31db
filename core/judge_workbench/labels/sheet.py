"""Writes a spreadsheet for a person to label in. It never holds a judge's verdict."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

from ..rows.export import excel_cell, new_workbook, write_table

ROW_KEY, YOUR_LABEL, YOUR_NOTE = "row_key", "your_label", "your_note"
LABEL_SO_FAR, NOTES_SO_FAR = "label_so_far", "notes_so_far"
OURS = ROW_KEY, LABEL_SO_FAR, NOTES_SO_FAR, YOUR_LABEL, YOUR_NOTE
_LONGEST_INLINE_LIST = 255
_WIDTHS = {ROW_KEY: 19, YOUR_LABEL: 16, YOUR_NOTE: 40}
_PART = 15_000  # characters, which fit a spreadsheet's cell even if each is an emoji and counts twice
_PROSE_WIDTH, _WIDTH = 55, 14


def sheet_columns(columns: Sequence[str]) -> list[str]:
    """Rename the row's columns that clash with the sheet's own, since the sheet is read back by those names."""
    return [f"{name} (of the row)" if re.sub(r"[\s-]+", "_", name.casefold()) in OURS else name for name in columns]


def sheet_header(columns: Sequence[str], *, is_blank: bool) -> list[str]:
    return [
        ROW_KEY,
        *sheet_columns(columns),
        *([] if is_blank else [LABEL_SO_FAR, NOTES_SO_FAR]),
        YOUR_LABEL,
        YOUR_NOTE,
    ]


def parts_needed(text: str) -> int:
    return -(-len(text) // _PART)


def in_parts(text: str, count: int) -> list[str | None]:
    return [text[index * _PART : (index + 1) * _PART] or None for index in range(count)]


def write_sheet(
    header: list[str], lines: Iterable[Sequence[Any]], choices: Sequence[str], file: IO[bytes], kind: str
) -> None:
    if kind == "xlsx":
        with new_workbook(file) as workbook:
            _fill_workbook(workbook, header, lines, choices)
    else:
        write_table(header, lines, file, kind)


def _fill_workbook(workbook: Any, header: list[str], lines: Iterable[Sequence[Any]], choices: Sequence[str]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    waiting = iter(lines)
    sheet, first = workbook.create_sheet("Labels"), list(itertools.islice(waiting, 20))
    for index, name in enumerate(header):
        is_prose = any(len(str(line[index])) > 2 * _WIDTH for line in first)
        sheet.column_dimensions[get_column_letter(index + 1)].width = _WIDTHS.get(
            name, _PROSE_WIDTH if is_prose else _WIDTH
        )
        sheet.column_dimensions[get_column_letter(index + 1)].hidden = name == LABEL_SO_FAR  # so that it is not deleted
    sheet.freeze_panes = "A2"
    wrapped, count = Alignment(wrap_text=True, vertical="top"), 0
    for count, line in enumerate(itertools.chain([header], first, waiting), 1):
        cells = [excel_cell(sheet, value) for value in line]
        for cell in cells:
            cell.alignment = wrapped
            if count == 1:
                cell.font = Font(bold=True)
        sheet.append(cells)
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{count}"  # which sorts whole lines
    if choices:
        listed = ",".join(choices)
        source = f'"{listed}"'
        if len(listed) > _LONGEST_INLINE_LIST or any(
            re.search(r'[,"\x00-\x1f\ud800-\udfff\ufffe\uffff]|^[=+@-]', choice) for choice in choices
        ):
            hidden = workbook.create_sheet("Choices")
            hidden.sheet_state, source = "hidden", f"Choices!$A$1:$A${len(choices)}"
            for choice in choices:
                hidden.append([excel_cell(hidden, choice)])
        drop_down = DataValidation(type="list", formula1=source, allow_blank=True, showErrorMessage=True)
        drop_down.add("{0}2:{0}{1}".format(get_column_letter(len(header) - 1), max(count, 2)))
        sheet.data_validations.append(drop_down)
