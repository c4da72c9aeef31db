"""Reads CSV, TSV and pasted tables. Every cell stays the text that was typed."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import WorkbenchError
from ..jsontext import quoted
from .grid import SAMPLE_LINES, rows_from_grid
from .header import FileLine, filled, has_one_column, header_index
from .source import MAX_CELL_BYTES, Row, Source, cell_too_large

_SEPARATORS = "\t,;|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\s*:?-+:?\s*")
_NO_SEPARATOR = "\ud800"  # which no decoded text holds


def read_delimited(source: Source) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_BYTES + 1))
    with source.text() as text:
        hint = _EXCEL_HINT.fullmatch(text.readline(20))

        def lines(separator: str, *, spaced: bool = False) -> Iterator[FileLine]:
            text.seek(0)
            found = itertools.islice(_lines(text, separator, spaced), 1 if hint else 0, None)
            return _without_rule(found) if separator == "|" else found

        separator = hint[1] if hint else max(_SEPARATORS, key=lambda mark: _fitness(lines(mark), mark))
        if not hint and has_one_column(_sample(lines(separator)), separator, source.wants):
            source.note(f"Read as one column, whose text holds {quoted(separator)}.")
            separator = _NO_SEPARATOR
        spaced = separator != "\t" and _is_spaced(_sample(lines(separator)))
        yield from rows_from_grid(lines(separator, spaced=spaced), source, padded=False)


def _is_spaced(sample: list[FileLine]) -> bool:
    """Tell whether the header is typed as `a, b, c`, which shows that the space belongs to the separator."""
    later_names = sample[header_index(sample)].cells[1:] if sample else []
    return bool(later_names) and all(name.startswith(" ") for name in later_names)


def _lines(text: Iterable[str], separator: str, spaced: bool) -> Iterator[FileLine]:
    raw: list[str] = []

    def remembered() -> Iterator[str]:
        for line in text:
            raw.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=separator, strict=True, skipinitialspace=spaced)
    while True:
        number = reader.line_num + 1
        raw.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise cell_too_large(f"Line {number}") from None
            if separator != "\t" or len(raw) > 1:
                raise _stray_quote(number) from None
            cells = raw[0].rstrip("\r\n").split("\t")  # many programs write tab-separated text without quoting
        if separator != "\t" and f'{separator} "' in raw[0] and any(cell.startswith(' "') for cell in cells):
            if "".join(raw).count('"') % 2:
                raise _stray_quote(number)
            cells = next(csv.reader(raw, delimiter=separator, skipinitialspace=True))  # typed as: a, "b, c"
        if separator == "\t" and len(raw) > 1 and _swallows_lines(raw, cells):
            raise _stray_quote(number)
        yield FileLine(
            number,
            [cell.strip() for cell in cells] if separator == "|" and (spaced or raw[0].startswith("|")) else cells,
        )


def _without_rule(lines: Iterator[FileLine]) -> Iterator[FileLine]:
    """Drop Markdown's line of dashes right under the header. Single dashes with no bar at each end are a row."""
    for line in lines:
        yield line
        if len(line.cells) > 1:
            break
    for number, cells in itertools.islice(lines, 1):
        dashes = [cell.strip() for cell in cells if cell.strip()]
        is_framed = len(cells) > 2 and not cells[0] and not cells[-1]
        if not all(map(_MARKDOWN_RULE.fullmatch, dashes)) or not (is_framed or set(dashes) != {"-"}):
            yield FileLine(number, cells)
    yield from lines


def _swallows_lines(raw: list[str], cells: list[str]) -> bool:
    """Tell whether a quoted cell runs over lines that each look like a whole row of unquoted text."""
    return len({line.count("\t") for line in raw}) == 1 and any("\t" in cell for cell in cells)


def _stray_quote(number: int) -> WorkbenchError:
    return WorkbenchError(f"Line {number} has a quotation mark that is not closed, or not doubled, in its cell.")


def _sample(lines: Iterator[FileLine]) -> list[FileLine]:
    sample: list[FileLine] = []
    try:
        sample.extend(itertools.islice((line for line in lines if filled(line.cells)), SAMPLE_LINES))
    except WorkbenchError:
        sample.append(FileLine(0, []))  # counts against it; if it still wins, the real read reports the fault
    return sample


class _Fitness(NamedTuple):
    splits_header: bool
    share_as_wide_as_header: float
    width: int


def _fitness(lines: Iterator[FileLine], separator: str) -> _Fitness:
    """Rate a separator. The right one splits the header, and most lines into as many cells as the header."""
    if not (sample := _sample(lines)):
        return _Fitness(False, 0, 0)
    start = header_index(sample)
    width = len(sample[start].cells)
    if width < 2:
        return _Fitness(False, separator == ",", 0)
    return _Fitness(True, sum(len(cells) == width for _, cells in sample[start:]) / len(sample), width)
