"""Reads rows from JSON and JSON Lines."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..nested import ROW_DECODER
from .conversation import messages_in, request_key
from .logs import CONVERSATION, LINES
from .source import Row, SheetNeeded, Source, too_deep
from .spans import SPANS, spans_in

_SPACE = re.compile(r"\s*")
_WHOLE = "."  # as a path: the object itself, as one row
_DEEPEST_LIST, _MOST_OFFERED = 6, 50


def read_json(source: Source) -> Iterator[Row]:
    """Yield the file's rows. JSON Lines are streamed, but one JSON document has to be held whole."""
    with source.text() as text:
        lines = ((number, line) for number, line in enumerate(text, 1) if line.strip())
        first = list(itertools.islice(lines, 2))
        if len(first) == 2 and first[0][1].rstrip().endswith("}") and first[0][1].lstrip().startswith("{"):
            for number, line in itertools.chain(first, lines):
                source.line = number
                for value in _values(line, number):
                    yield from _rows_in(_row(value, f"Line {number}"), source)
            return
        text.seek(0)
        values = list(_values(text.read(), 1))
    is_one_line = source.name.lower().endswith((".jsonl", ".ndjson")) and not source.sheet
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    elif len(values) == 1 and isinstance(values[0], dict) and not is_one_line:
        values = _unwrap(values[0], source)
    for number, value in enumerate(values, 1):
        yield from _rows_in(_row(value, f"Item {number}"), source)


def _rows_in(row: Row, source: Source) -> Iterable[Row]:
    if SPANS not in row or source.wants([SPANS]):
        return [row]
    source.note("This is an OpenTelemetry export, so each span is a row.")
    return spans_in(row)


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


def _lists_in(holder: Row, depth: int = _DEEPEST_LIST) -> Iterator[tuple[str, list[Any]]]:
    """Yield each list of objects with its path."""
    for key, value in holder.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield key, value
        elif isinstance(value, dict) and depth:
            yield from ((f"{key}.{path}", found) for path, found in _lists_in(value, depth - 1))


def _unwrap(document: Row, source: Source) -> list[Any]:
    """Return the rows of a file that is one object: a list somewhere inside it, or else the object itself."""
    if SPANS in document and source.sheet != SPANS:
        return [document]
    if not (lists := dict(_lists_in(document))):
        if document and all(isinstance(value, dict | list) for value in document.values()):
            raise WorkbenchError('The JSON holds no list of rows. From pandas, save it with orient="records".')
        return [document]
    paths = [*itertools.islice(lists, _MOST_OFFERED), _WHOLE]
    given = None if source.sheet in (CONVERSATION, LINES) and source.sheet not in lists else source.sheet
    if (path := given or _likely_path(document, lists, source)) is None or (path not in lists and path != _WHOLE):
        missing = f"There is no list of rows at {quoted(path)}. " if path else ""
        raise SheetNeeded(
            f"{missing}The JSON has lists at {listed(lists)}. Choose the one with the rows, or {quoted(_WHOLE)} for "
            "the whole as one row (--sheet).",
            paths,
        )
    source.offer(path, paths)
    if path == _WHOLE:
        if not source.sheet:
            source.note(f"The whole object is one row. For a row each, choose one of {listed(lists)} (--sheet).")
        return [document]
    source.note(f"The rows are the list under {quoted(path)}.")
    return lists[path]


def _likely_path(document: Row, lists: dict[str, list[Any]], source: Source) -> str | None:
    """Choose the only list at the top. A request's messages are no rows, unless their own keys will be read."""
    at_the_top = [path for path in lists if path in document]
    if (key := request_key(document)) in at_the_top and source.sheet != LINES and not source.wants(lists[key][0]):
        return _WHOLE
    if at_the_top:
        return at_the_top[0] if len(at_the_top) == 1 else None
    return _WHOLE if source.wants(document) or all(map(messages_in, lists.values())) else None
