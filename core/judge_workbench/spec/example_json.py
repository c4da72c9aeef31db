"""Finds the keys and values of a worked example's reply in place, so that its layout and its tags can stay."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..template.tags import Span

_TOKEN = re.compile(r'("(?:[^"\\\n]|\\.)*+")(\s*:\s*)?|[{}\[\]]')


class Entry(NamedTuple):
    field: str
    field_span: Span
    value: str | None  # None unless it is a string
    value_span: Span | None


def entries_in(reply: str) -> Iterator[Entry]:
    """Yield the entries of the outermost objects, wherever those stand: alone, in a fence or after a sentence."""
    depth = 0
    for token in _TOKEN.finditer(reply):
        if not token[1]:
            depth = depth + 1 if token[0] in "{[" else max(depth - 1, 0)
        elif token[2] and depth == 1:
            value = _TOKEN.match(reply, token.end())
            field, field_span = _text(token[1]), Span(*token.span(1))
            if value and value[1]:
                yield Entry(field, field_span, _text(value[1]), Span(*value.span(1)))
            else:
                yield Entry(field, field_span, None, None)


def _text(string: str) -> str:
    try:
        return str(json.loads(string, strict=False))
    except ValueError:
        return string[1:-1]
