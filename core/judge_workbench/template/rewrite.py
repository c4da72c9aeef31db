"""Changes a template's text in ways that keep its meaning."""

import contextlib
import re
from collections.abc import Iterable, Iterator

from jinja2 import TemplateSyntaxError

from .parsed import DOUBLED_JSON, MAX_TAGS, PARSER, TAG_START, parse
from .tags import Span, find_tags, tag_at

_SPECIAL = re.compile(r"\{(?=[{%#\r])|\r")
_BRACES = re.compile(r"\{[{%#]|\}\}")


def as_template_text(text: str) -> str:
    """Return a template that renders as exactly this text."""
    return _SPECIAL.sub(lambda match: "{{ '{' }}" if match[0] == "{" else "{{ '\\r' }}", text)


def variable_name(text: str) -> str:
    """Turn a text into a variable's name, as `user question` into `user_question`."""
    return re.sub(r"\W|^(?=\d)", "_", text)


def replace_spans(text: str, replacements: Iterable[tuple[Span, str]]) -> str:
    """Replace spans of the text. They must be in order, and must not overlap."""
    parts, copied = [], 0
    for span, replacement in replacements:
        parts += [text[copied : span.start], replacement]
        copied = span.end
    return "".join(parts) + text[copied:]


def rename_variable(source: str, old: str, new: str) -> str:
    """Rename a variable, but not wording, strings, attributes, filters or keyword arguments of the same name."""
    if not parse(source).error and old not in parse(source).variables:
        return source
    return replace_spans(source, [(span, new) for name, span in names_in(source) if name == old])


def names_in(source: str) -> Iterator[tuple[str, Span]]:
    """Yield each use of a name, be it a variable or the template's own. A broken template is read tag by tag."""
    if not parse(source).error:
        yield from _lexed_names(source, 0)
    elif len(TAG_START.findall(source)) <= MAX_TAGS:
        for tag in find_tags(source):
            yield from _lexed_names(tag.text, tag.start)


def _lexed_names(source: str, offset: int) -> Iterator[tuple[str, Span]]:
    source = source.replace("\r", " ")  # the lexer would rewrite it, and its tokens could not be found again
    tokens = []
    with contextlib.suppress(TemplateSyntaxError):  # what came before the mistake still counts
        for _, kind, text in PARSER.lex(source):
            if kind != "whitespace":
                tokens.append((kind, text))
    texts, position, depth = ["", *(text for _, text in tokens), ""], 0, 0
    for index, (kind, text) in enumerate(tokens):
        start = source.index(text, position)
        position = start + len(text)
        depth += {"(": 1, ")": -1}.get(text, 0) if kind == "operator" else 0
        is_keyword_argument = depth > 0 and texts[index + 2] == "="
        if kind == "name" and texts[index] not in (".", "|", "is") and not is_keyword_argument:
            yield text, Span(offset + start, offset + position)


def single_json_braces(source: str) -> str:
    """Undo the doubling of braces that f-strings need around JSON. Sound tags, in it or outside, stay."""
    halved, depth, position = [], 0, 0
    while found := _BRACES.search(source, position):
        position = found.end()
        if found[0] == "}}":
            change = -1 if depth else 0
        elif not (tag := tag_at(source, found.start())).is_faulty:
            change, position = 0, tag.end
        else:
            change = 1 if found[0] == "{{" and (depth or DOUBLED_JSON.match(source, found.start())) else 0
        if change:
            depth += change
            halved.append((Span(*found.span()), found[0][0]))
    return replace_spans(source, halved)
