"""Finds the placeholders of other template languages, and spells each as Jinja does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..jsontext import to_json
from .parsed import MAX_TAGS, TAG_START
from .rewrite import replace_spans, variable_name
from .tags import Span, find_in_wording, find_tags

_NAME = r"[^\W\d]\w*+"
_PATH = rf"""{_NAME}(?:\.\w++|\[(?:\w++|"\w++"|'\w++')\])*+"""
_FORMAT = r"[<>^]?\+?\d*,?(?:(?:\.\d+)?[deEfFgG%s]|(?<=,))"
_PYTHON = re.compile(rf"(?<![{{\\\w])\$?\{{ ?({_PATH})(?:![rs])?(?::({_FORMAT}))? ?\}}(?!\}})")
_MUSTACHE = re.compile(r"\{\{(\{)? *+(\w[\w .-]{0,100}?) *+\}\}(?(1)\})")
_HYPHENATED = re.compile(rf"\{{\{{ *+({_PATH}(?:-{_NAME})+(?:-\d+)?) *+\}}\}}")


class Placeholder(NamedTuple):
    span: Span
    written: str
    name: str  # as written, without any path
    jinja: str


def in_single_braces(source: str) -> Iterator[Placeholder]:
    """Yield the fields of a Python format string, such as `{user.name}` and `{score:.2f}`."""
    for match in find_in_wording(_PYTHON, source):
        value = re.sub(rf"\[({_NAME})\]", r".\1", match[1])
        if spec := match[2]:  # a CSV file's numbers are text, and one that is no number must not become 0
            number = {"s": "", "d": " | int(none)"}.get(spec[-1], " | float(none)")
            spec += ".15g" if spec.endswith(",") else ""  # or a whole number would gain ".0"
            value = f'"{{:{spec}}}".format({value}{number})'
        yield Placeholder(Span(*match.span()), match[0], re.split(r"[.\[]", match[1])[0], f"{{{{ {value} }}}}")


def in_double_braces(source: str) -> list[Placeholder]:
    """List the variables that Mustache allows and Jinja doesn't: `{{{x}}}`, `{{Input Column}}` and `{{ a-b }}`."""
    if len(TAG_START.findall(source)) > MAX_TAGS:
        return []
    matches = ((tag, match) for tag in find_tags(source) if (match := _MUSTACHE.match(source, tag.start)))
    return [
        Placeholder(Span(*match.span()), match[0], match[2].partition(".")[0], f"{{{{ {_expression(match[2])} }}}}")
        for tag, match in matches
        if match[1] or _HYPHENATED.fullmatch(match[0]) or (tag.is_faulty and not match[2].endswith((".", "-")))
    ]


def _expression(path: str) -> str:
    first, *steps = path.split(".")
    return variable_name(first) + "".join(
        f".{s}" if s.isidentifier() else f"[{s if s.isdecimal() else to_json(s)}]" for s in steps
    )


def as_jinja(source: str, placeholders: list[Placeholder]) -> str:
    return replace_spans(source, [(one.span, one.jinja) for one in placeholders])
