"""Finds where a template's tags are, since Jinja stops at the first mistake and gives only a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import TemplateSyntaxError

from .parsed import PARSER, TAG_START

_STRING = re.compile(r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')""")
_INSIDE = rf"(?:{_STRING.pattern}|" + r"(?!\{[{%]|[}%]\}).)*+"
_RAW = re.compile(r"\{%[-+]?\s*raw\s*-?%\}(.*?)\{%[-+]?\s*endraw\s*[-+]?%\}", re.DOTALL)
_CLOSED = re.compile(_RAW.pattern + r"|\{#.*?#\}|\{\{" + _INSIDE + r"\}\}|\{%" + _INSIDE + r"%\}", re.DOTALL)
# A half-typed tag ends where prose would begin: after words that are joined by operators, or with a statement's line.
_HALF_TYPED = re.compile(r"\{\{-?(?: *[\w.]+)?(?: *[|(,~+\[] *[\w.]*)*+|\{%[^\n{]*|\{#")
_STATEMENT = re.compile(r"\{%[-+]?\s*(end)?(if|for|macro|call|filter|with|block)\b")
PLAIN_VARIABLE = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")


class Span(NamedTuple):
    start: int
    end: int


class Tag(NamedTuple):
    start: int
    end: int
    text: str
    closed: bool

    @property
    def is_faulty(self) -> bool:
        """Tell whether the tag is unclosed or is a bad expression. No other kind can be parsed by itself."""
        return not self.closed or (self.text.startswith("{{") and not _parses(self.text))


def _parses(text: str) -> bool:
    try:
        return bool(PLAIN_VARIABLE.fullmatch(text) or PARSER.parse(text))
    except (TemplateSyntaxError, ValueError, RecursionError):
        return False


def tag_at(source: str, start: int) -> Tag:
    if closed := _CLOSED.match(source, start):
        tag = Tag(start, closed.end(), closed[0], True)
        if not (TAG_START.search(tag.text, 2) and tag.is_faulty):  # or it only seems to close with a later tag's end
            return tag
    half_typed = _HALF_TYPED.match(source, start)
    assert half_typed
    return Tag(start, half_typed.end(), half_typed[0], False)


def find_tags(source: str) -> Iterator[Tag]:
    position = 0
    while opening := TAG_START.search(source, position):
        yield (tag := tag_at(source, opening.start()))
        position = tag.end


def find_in_wording(pattern: re.Pattern[str], source: str) -> Iterator[re.Match[str]]:
    """Yield the pattern's matches outside any tag."""
    position = 0
    for tag in find_tags(source):
        yield from pattern.finditer(source, position, tag.start)
        position = tag.end
    yield from pattern.finditer(source, position)


def find_in_prose(pattern: re.Pattern[str], source: str) -> list[re.Match[str]]:
    """Return the pattern's matches in the wording, in raw blocks, and in a tag's strings of several words."""
    matches = list(find_in_wording(pattern, source))
    for tag in find_tags(source):
        if raw := _RAW.fullmatch(source, tag.start, tag.end):
            matches += pattern.finditer(source, *raw.span(1))
        elif not tag.text.startswith("{#"):
            strings = (string for string in _STRING.finditer(source, tag.start, tag.end) if " " in string[0])
            matches += (match for string in strings for match in pattern.finditer(source, *string.span()))
    return sorted(matches, key=re.Match.start)


def blamed_tag(source: str, line: int | None) -> Tag | None:
    """Find the tag to blame for an error that Jinja reports on this line."""
    tags = list(find_tags(source))
    blamed = next((tag for tag in tags if tag.is_faulty), None) or _unpaired(tags)
    if not blamed and line:
        start = sum(len(text) + 1 for text in source.split("\n")[: line - 1])
        blamed = next((tag for tag in tags if tag.end > start and not PLAIN_VARIABLE.fullmatch(tag.text)), None)
    return blamed


def _unpaired(tags: list[Tag]) -> Tag | None:
    """Find the tag of a block that never ends, or of an end with no block."""
    opened: list[tuple[str, Tag]] = []
    for tag in tags:
        if not (statement := _STATEMENT.match(tag.text)):
            continue
        if not statement[1]:
            opened.append((statement[2], tag))
        elif not opened or opened.pop()[0] != statement[2]:
            return tag
    return opened[-1][1] if opened else None
