"""Reads rows from JSON and JSON Lines."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..nested import ROW_DECODER
from .source import Row, SheetNeeded, Source, too_deep

_SPACE = re.compile(r"\s*")


def read_json(source: Source) -> Iterator[Row]:
    """Yield the file's rows. JSON Lines are streamed, but one JSON document has to be held whole."""
    with source.text() as text:
        lines = ((number, line) for number, line in enumerate(text, 1) if line.strip())
        first = list(itertools.islice(lines, 2))
        if len(first) == 2 and first[0][1].rstrip().endswith("}") and first[0][1].lstrip().startswith("{"):
            for number, line in itertools.chain(first, lines):
                source.line = number
                for value in _values(line, number):
                    yield _row(value, f"Line {number}")
            return
        text.seek(0)
        values = list(_values(text.read(), 1))
    if len(values) == 1 and not (isinstance(values[0], dict) and source.name.lower().endswith((".jsonl", ".ndjson"))):
        values = _unwrap(values[0], source)
    for number, value in enumerate(values, 1):
        yield _row(value, f"Item {number}")


def _values(text: str, first_line: int) -> Iterator[Any]:
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        try:
            value, position = ROW_DECODER.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            line = first_line + min(error.lineno - 1, text.rstrip().count("\n"))
            raise WorkbenchError(f"Line {line} is not valid JSON: {error.msg} (column {error.colno}).") from None
        except RecursionError:
            raise too_deep(f"The value that starts on line {first_line}") from None
        except ValueError as error:
            raise WorkbenchError(f"In the value that starts on line {first_line}, {error}.") from None
        yield value


def _row(value: Any, where: str) -> Row:
    if not isinstance(value, dict):
        raise WorkbenchError(f'{where} is {quoted(value, 40)}, but a row is an object such as {{"answer": "…"}}.')
    row = {key.strip(): item for key, item in value.items()}
    if len(row) < len(value):
        raise WorkbenchError(f"{where} has duplicate keys that differ only in spaces.")
    return row


def _unwrap(document: Any, source: Source) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = [key for key, value in document.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if not lists:
        if document and all(isinstance(value, dict | list) for value in document.values()):
            raise WorkbenchError('The JSON holds no list of rows. From pandas, save it with orient="records".')
        return [document]
    key = source.sheet or (lists[0] if len(lists) == 1 else None)
    if key not in lists:
        raise SheetNeeded(f"The JSON holds the lists {listed(lists)}. Choose the one with the rows (--sheet).", lists)
    source.note(f"The rows are the list under {quoted(key)}.")
    rows: list[Any] = document[key]
    return rows
