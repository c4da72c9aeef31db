"""Finds a table's header line, and tells whether a text with separators in it has only one column."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..jsontext import as_text, quoted
from ..spec.values import as_number

_MAX_TITLE_LINES = 10
_COMMENT = re.compile(r"#.*: ")  # such as "# Exported: Monday"
_NAME = re.compile(r"[^\W\d][\w./()#%-]*( [\w./()#%-]+){0,2}(?<!\.)\??")


class FileLine(NamedTuple):
    number: int  # in the file
    cells: list[Any]


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(cells: list[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def extent(cells: list[Any]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if not is_blank(cell)), default=0)


def _is_set_off(sample: list[FileLine], index: int) -> bool:
    """Tell whether a blank line sets this line off from the one above."""
    number, above = sample[index - 1]
    return sample[index].number > number + 1 + sum(as_text(cell).count("\n") for cell in above)


def _is_name(cell: Any) -> bool:
    return bool(_NAME.fullmatch(as_text(cell).strip()))


def header_index(sample: list[FileLine]) -> int:
    """Find the header. Lines above it are a title if they hold one cell, or are narrower and set off by a blank."""
    width = max((filled(cells) for _, cells in sample), default=0)
    wide_lines = sum(filled(cells) > 1 for _, cells in sample)
    top = sample[: _MAX_TITLE_LINES + 1]
    first = top[0].cells if top else []
    if first and is_blank(first[0]) and filled(first) + 1 == extent(first) >= width:
        return 0  # only the first name is missing, as over pandas' index
    for index in range(1, len(top)):
        if _is_set_off(top, index) and filled(top[index].cells) == width > max(
            filled(cells) for _, cells in top[:index]
        ):
            return index
    if width == 1:
        return _header_of_one_column(top)
    first_wide = next((index for index, (_, cells) in enumerate(top) if filled(cells) > 1), 0)
    # In a table of one column, a line with a stray separator is ragged, not a header.
    same_width = len({len(cells) for _, cells in sample[first_wide:]}) == 1
    return first_wide if wide_lines > 1 and (same_width or wide_lines * 2 > len(sample)) else 0


def _header_of_one_column(top: list[FileLine]) -> int:
    """Find a lone column's header. It may be a name under comments, or one set off from the lines above only."""
    index = next((index for index, (_, cells) in enumerate(top[:-1]) if not _COMMENT.match(as_text(cells[0]))), 0)
    index = index or next((index for index in range(1, len(top) - 1) if _is_set_off(top, index)), 0)
    if not index or not _is_name(top[index].cells[0]) or _is_set_off(top, index + 1):
        return 0
    if not _is_name(top[0].cells[0]):
        return index
    if len(top) < index + 3 or any(_is_name(cells[0]) for _, cells in top[index + 1 :]):
        return 0
    raise WorkbenchError(
        f"Line {top[0].number}, {quoted(top[0].cells[0], 40)}, may be the header, or a title above the header on line "
        f"{top[index].number}. If it is a title, remove it. If not, remove the blank line."
    )


def has_one_column(sample: list[FileLine], separator: str, are_wanted: Callable[[list[str]], bool]) -> bool:
    """Tell whether a one-cell line over wider ones is no title, but the header of texts that hold the separator."""
    start = header_index(sample)
    if not start or any(len(cells) != 1 for _, cells in sample[:start]):
        return False
    number, (above,) = sample[start - 1]
    header, body = sample[start].cells, [line.cells for line in sample[start + 1 :]]
    names = [cell for cell in header if not is_blank(cell)]
    if separator != "\t" and are_wanted([above]) != are_wanted(names):
        return are_wanted([above])
    is_set_off = _is_set_off(sample, start) and not (body and _is_set_off(sample, start + 1))
    is_prose = separator in ",;" and all(cell.startswith(" ") for cell in header[1:])
    has_names, may_be_header = all(map(_is_name, names)), any(_is_name(cells[0]) for _, cells in sample[:start])
    if separator == "\t" or (is_set_off and (has_names or not _is_name(above))):
        return False
    if has_names and not is_prose and (not may_be_header or _differs_from_its_header(body)):
        return False
    if _has_numbers_under_a_name(header, body):
        return False
    if may_be_header and not has_names and is_prose:
        return True
    raise WorkbenchError(
        f"Line {number}, {quoted(above, 40)}, may be a title above the header, or the header of one column whose "
        f"text holds {quoted(separator)}. If it is a title, remove it. If not, put quotes around each text."
    )


def _differs_from_its_header(body: list[list[Any]]) -> bool:
    return any(not any(map(_is_name, column)) for column in zip(*body, strict=False))


def _has_numbers_under_a_name(header: list[Any], body: list[list[Any]]) -> bool:
    columns = zip(header, *body, strict=False) if body else ()
    return any(_is_name(name) and all(as_number(cell) is not None for cell in cells) for name, *cells in columns)
