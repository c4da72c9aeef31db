"""Writes a spreadsheet for a person to label in. It never holds a judge's verdict."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any, NamedTuple

from ..rows.export import excel_cell, new_workbook, write_table
from ..rows.paths import plain_name

ROW_KEY, YOUR_LABEL, YOUR_NOTE = "row_key", "your_label", "your_note"
LABEL_SO_FAR, NOTES_SO_FAR = "label_so_far", "notes_so_far"
YOUR_QUESTION = "your_question"
OURS = ROW_KEY, LABEL_SO_FAR, NOTES_SO_FAR, YOUR_QUESTION, YOUR_LABEL, YOUR_NOTE
_LONGEST_INLINE_LIST = 255
_WIDTHS = {ROW_KEY: 19, YOUR_LABEL: 16, YOUR_NOTE: 40}
_PART = 15_000  # characters, which fit a spreadsheet's cell even if each is an emoji and counts twice
_PROSE_WIDTH, _WIDTH = 55, 14


def sheet_columns(columns: Sequence[str]) -> list[str]:
    """Rename the row's columns that clash with the sheet's own, since the sheet is read back by those names."""
    return [f"{name} (of the row)" if plain_name(name.partition(" [")[0]) in OURS else name for name in columns]


class Asked(NamedTuple):
    """This is a question as a sheet puts it."""

    label_set: str
    text: str
    choices: Sequence[str]


def column_for(start: str, label_set: str) -> str:
    """Begin the name of a set's column, in a sheet with several questions."""
    return f"{start} [{label_set}]"


def column_of_set(columns: Sequence[str], start: str, label_set: str) -> str | None:
    wanted = plain_name(column_for(start, label_set))
    return next((name for name in columns if plain_name(name).startswith(wanted)), None)


def own_columns(questions: Sequence[Asked], *, is_blank: bool) -> list[str]:
    """Name the columns after the row's. One question has a column of its own, and each of several is in a heading."""
    if len(questions) > 1:
        so_far = [column_for(LABEL_SO_FAR, one.label_set) for one in questions]
        labels = [f"{column_for(YOUR_LABEL, one.label_set)} {one.text}" for one in questions]
    else:
        so_far, labels = [LABEL_SO_FAR], [YOUR_QUESTION, YOUR_LABEL]
    return [*([] if is_blank else [*so_far, NOTES_SO_FAR]), *labels, YOUR_NOTE]


def parts_needed(text: str) -> int:
    return -(-len(text) // _PART)


def in_parts(text: str, count: int) -> list[str | None]:
    return [text[index * _PART : (index + 1) * _PART] or None for index in range(count)]


def write_sheet(
    header: list[str], lines: Iterable[Sequence[Any]], questions: Sequence[Asked], file: IO[bytes], kind: str
) -> None:
    if kind == "xlsx":
        with new_workbook(file) as workbook:
            _fill_workbook(workbook, header, lines, questions)
    else:
        write_table(header, lines, file, kind)


def _fill_workbook(
    workbook: Any, header: list[str], lines: Iterable[Sequence[Any]], questions: Sequence[Asked]
) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    waiting = iter(lines)
    sheet, first = workbook.create_sheet("Labels"), list(itertools.islice(waiting, 20))
    for index, name in enumerate(header):
        is_hidden = name == LABEL_SO_FAR or name.startswith(f"{LABEL_SO_FAR} [")
        is_prose = any(len(str(line[index])) > 2 * _WIDTH for line in (header, *first))
        sheet.column_dimensions[get_column_letter(index + 1)].width = _WIDTHS.get(
            name, _PROSE_WIDTH if is_prose else _WIDTH
        )
        sheet.column_dimensions[get_column_letter(index + 1)].hidden = is_hidden  # so that it is not deleted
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
    for number, question in enumerate(questions, len(header) - len(questions)):
        if question.choices:
            drop_down = _drop_down(workbook, question.choices)
            drop_down.add("{0}2:{0}{1}".format(get_column_letter(number), max(count, 2)))
            sheet.data_validations.append(drop_down)


def _drop_down(workbook: Any, choices: Sequence[str]) -> Any:
    """Make a list of choices. Those that a formula can't spell go on a hidden sheet."""
    from openpyxl.worksheet.datavalidation import DataValidation

    listed = ",".join(choices)
    source = f'"{listed}"'
    if len(listed) > _LONGEST_INLINE_LIST or any(
        re.search(r'[,"\x00-\x1f\ud800-\udfff\ufffe\uffff]|^[=+@-]', choice) for choice in choices
    ):
        hidden = workbook.create_sheet("Choices")  # which gets a number if that name is taken
        hidden.sheet_state, source = "hidden", f"{hidden.title}!$A$1:$A${len(choices)}"
        for choice in choices:
            hidden.append([excel_cell(hidden, choice)])
    return DataValidation(type="list", formula1=source, allow_blank=True, showErrorMessage=True)
