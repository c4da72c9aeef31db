"""Changes to a template's text that keep its meaning."""

import re

from jinja2 import TemplateSyntaxError

from core.template.parsed import PARSER, parse

_SPECIAL = re.compile(r"\{(?=[{%#\r])|\r")
_NEWLINE = re.compile(r"\r\n|\r|\n")


def literal(text: str) -> str:
    """A template that renders as exactly this text."""
    return _SPECIAL.sub(lambda match: "{{ '{' }}" if match[0] == "{" else "{{ '\\r' }}", text)


def variable_name(text: str) -> str:
    """`user question` as `user_question`."""
    return re.sub(r"\W|^(?=\d)", "_", text)


def rename_variable(source: str, old: str, new: str) -> str:
    """Leaves wording, strings, attributes, filters and keyword arguments of the same name alone."""
    if old not in parse(source).variables:
        return source
    source = _NEWLINE.sub("\n", source)  # as the lexer does, so that its tokens can be found again
    try:
        tokens = [(kind, text) for _, kind, text in PARSER.lex(source) if kind != "whitespace"]
    except TemplateSyntaxError:
        return source
    texts = ["", *(text for _, text in tokens), ""]
    result, copied, position = [], 0, 0
    for index, (kind, text) in enumerate(tokens):
        start = source.index(text, position)
        position = start + len(text)
        if (kind, text) == ("name", old) and texts[index] not in (".", "|", "is") and texts[index + 2] != "=":
            result += [source[copied:start], new]
            copied = position
    return "".join(result) + source[copied:]
