"""Turns lines of cells from a text table or a worksheet into rows. It finds the header and holds each line to it."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import as_text, counted, listed, quoted
from .header import FileLine, extent, header_index, is_blank
from .keys import ROW_NUMBERS
from .source import Row, Source

SAMPLE_LINES = 60


def rows_from_grid(lines: Iterable[FileLine], source: Source, *, padded: bool) -> Iterator[Row]:
    """Yield the rows under the header. `padded` is for worksheets, where a short line only ends in empty cells."""
    lines = (line for line in lines if not all(map(is_blank, line.cells)))
    sample = list(itertools.islice(lines, SAMPLE_LINES))
    if not sample:
        return
    start = header_index(sample)
    if start:
        source.note(
            f"Skipped {counted(start, 'line')} above the header: {quoted(next(filter(None, sample[0].cells), ''))}."
        )
    header_number, header = sample[start]
    names = _column_names(header, header_number)
    body = sample[start + 1 :]
    if body and not names[0] and any(not is_blank(cells[0]) for _, cells in body):
        names[0] = ROW_NUMBERS
    widths = {len(header), len(names), *(width for width, _ in Counter(len(c) for _, c in body).most_common(1))}
    unnamed = [index for index, name in enumerate(names) if not name]
    for number, cells in itertools.chain(body, lines):
        if len(cells) != len(names):
            too_few = not padded and (len(cells) < len(names) or len(cells) not in widths)
            if too_few or extent(cells) > len(names):
                raise _ragged(number, len(cells) if too_few else extent(cells), header_number, len(names))
        if cells == header and len(names) > 1:
            source.note("Skipped a repeat of the header.")
            continue
        if stray := [index for index in unnamed if index < len(cells) and not is_blank(cells[index])]:
            raise WorkbenchError(f"Column {stray[0] + 1} has a value on line {number}, but no name in the header.")
        source.line = number
        yield {name: None if is_blank(cell) else cell for name, cell in itertools.zip_longest(names, cells) if name}


def _column_names(header: list[Any], number: int) -> list[str]:
    names = [as_text(cell).strip().strip("\ufeff\u200b") for cell in header[: extent(header)]]
    if twice := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        raise WorkbenchError(f"The header on line {number} has duplicate columns: {listed(twice)}. Rename them.")
    return names


def _ragged(number: int, cells: int, header_number: int, columns: int) -> WorkbenchError:
    return WorkbenchError(
        f"Line {number} has {counted(cells, 'cell')}, but the header on line {header_number} has {columns}. "
        "Put quotes around text that holds the separator, and remove lines that are not part of the table."
    )
