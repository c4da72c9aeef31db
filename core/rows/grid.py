"""Lines of cells, from a text table or a worksheet, to rows: finds the header and holds each line to it."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from core.errors import WorkbenchError
from core.jsontext import as_text, counted, listed, quoted
from core.rows.source import Row, Source

Line = tuple[int, list[Any]]  # its number in the file, and its cells
SAMPLE_LINES = 60
_MAX_TITLE_LINES = 10


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(cells: list[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def _extent(cells: list[Any]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if not is_blank(cell)), default=0)


def header_index(sample: list[Line]) -> int:
    """Lines above the header are a title if they hold one cell, or are narrower and set off by a blank line."""
    width = max((filled(cells) for _, cells in sample), default=0)
    wide_lines = sum(filled(cells) > 1 for _, cells in sample)
    top = sample[: _MAX_TITLE_LINES + 1]
    first = top[0][1] if top else []
    if first and is_blank(first[0]) and filled(first) + 1 == _extent(first) >= width:
        return 0  # only the first name is missing, as over pandas' index
    for index in range(1, len(top)):
        number, above = top[index - 1]
        set_off = top[index][0] > number + 1 + sum(as_text(cell).count("\n") for cell in above)
        if set_off and filled(top[index][1]) == width > max(filled(cells) for _, cells in top[:index]):
            return index
    first_wide = next((index for index, (_, cells) in enumerate(top) if filled(cells) > 1), 0)
    # In a table of one column, a line with a stray separator is ragged, not a header.
    same_width = len({len(cells) for _, cells in sample[first_wide:]}) == 1
    return first_wide if wide_lines > 1 and (same_width or wide_lines * 2 > len(sample)) else 0


def rows_from_grid(lines: Iterable[Line], source: Source, *, padded: bool) -> Iterator[Row]:
    """`padded` is for worksheets, where a short line only means that its last cells are empty."""
    lines = (line for line in lines if not all(map(is_blank, line[1])))
    sample = list(itertools.islice(lines, SAMPLE_LINES))
    if not sample:
        return
    start = header_index(sample)
    if start:
        source.note(
            f"Skipped {counted(start, 'line')} above the header: {quoted(next(filter(None, sample[0][1]), ''))}."
        )
    header_number, header = sample[start]
    names = _column_names(header, header_number)
    body = sample[start + 1 :]
    if body and not names[0] and any(not is_blank(cells[0]) for _, cells in body):
        names[0] = "(index)"  # as pandas and R write their row numbers
    widths = {len(header), len(names), *(width for width, _ in Counter(len(c) for _, c in body).most_common(1))}
    unnamed = [index for index, name in enumerate(names) if not name]
    for number, cells in itertools.chain(body, lines):
        if len(cells) != len(names):
            too_few = not padded and (len(cells) < len(names) or len(cells) not in widths)
            if too_few or _extent(cells) > len(names):
                raise _ragged(number, len(cells) if too_few else _extent(cells), header_number, len(names))
        if cells == header and len(names) > 1:
            source.note("Skipped a repeat of the header.")
            continue
        if stray := [index for index in unnamed if index < len(cells) and not is_blank(cells[index])]:
            raise WorkbenchError(f"Column {stray[0] + 1} has a value on line {number}, but no name in the header.")
        yield {name: None if is_blank(cell) else cell for name, cell in itertools.zip_longest(names, cells) if name}


def _column_names(header: list[Any], number: int) -> list[str]:
    names = [as_text(cell).strip().strip("\ufeff\u200b") for cell in header[: _extent(header)]]
    if twice := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        raise WorkbenchError(f"The header on line {number} has duplicate columns: {listed(twice)}. Rename them.")
    return names


def _ragged(number: int, cells: int, header_number: int, columns: int) -> WorkbenchError:
    return WorkbenchError(
        f"Line {number} has {counted(cells, 'cell')}, but the header on line {header_number} has {columns}. "
        "Put quotes around text that holds the separator, and remove lines that are not part of the table."
    )
