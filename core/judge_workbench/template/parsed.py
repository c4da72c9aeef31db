"""Parses and renders a template. Plain `{{ name }}` is done here; anything more goes to the sandbox."""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes

from ..jsontext import as_text
from .sandbox import TemplateError, ask_worker

MAX_TAGS = 5_000
TAG_START = re.compile(r"\{[{%#]")
DOUBLED_JSON = re.compile(r"""\{\{\s*(?:"[^"\n]*"|'[^'\n]*')\s*:""")
NOT_CLOSED = "this {{ is not closed. Write a variable as {{ name }}, with no space inside the name"
_LOADS_FILES = (nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)
_JINJA_WORDS = {"true", "false", "none", "True", "False", "None", "not"}
PARSER = Environment(keep_trailing_newline=True)  # only ever parses


class Piece(NamedTuple):
    text: str
    substituted: bool


@dataclass(frozen=True)
class Template:
    source: str
    variables: tuple[str, ...] = ()
    # Wording and variable names in turn, when that is all there is.
    plain: tuple[Piece, ...] | None = None
    error: TemplateError | None = None
    paths: tuple[str, ...] = ()  # each use of a variable: `answer`, or `input.value` where it is reached into
    opening: str = ""  # the wording that every row's text begins with
    is_fixed: bool = False  # the opening is all that there is
    later_wording: str = ""  # what every row's text has after that, outside any loop or condition

    def render(self, values: Mapping[str, Any]) -> list[Piece]:
        if self.error:
            raise TemplateError(str(self.error), over_limit=self.error.over_limit)
        given = {name: values[name] for name in self.variables if values.get(name) is not None}
        if self.plain is None:
            return [Piece(*piece) for piece in ask_worker(self.source, given)]
        texts = {name: as_text(value) for name, value in given.items()}
        return [Piece(texts.get(part.text, ""), True) if part.substituted else part for part in self.plain]


@functools.lru_cache(256)
def parse(source: str) -> Template:
    """Parse a template without ever raising. One that can't be used carries its error."""
    try:
        tree = _syntax_tree(source)
        names = dict.fromkeys(node.name for node in tree.find_all(nodes.Name))
        plain = _plain_parts(tree)
        undeclared = names if plain is not None else ask_worker(source, None)
    except TemplateError as error:
        return Template(source, error=error)
    except RecursionError:
        return Template(source, error=TemplateError("the template is nested too deeply", over_limit=True))
    paths = dict.fromkeys(".".join(path) for path in _paths(tree) if path[0] in undeclared)
    variables, parts = tuple(name for name in names if name in undeclared), list(_wording(tree))
    count = parts.index(None) if None in parts else len(parts)
    opening, later = ("".join(filter(None, some)) for some in (parts[:count], parts[count:]))
    return Template(source, variables, plain, None, tuple(paths), opening, count == len(parts), later)


def _wording(tree: nodes.Template) -> Iterator[str | None]:
    """Yield the wording that is always printed, with None for each part that may vary."""
    for statement in tree.body:
        if isinstance(statement, nodes.Output):
            yield from map(_wording_of, statement.nodes)
        elif not isinstance(statement, nodes.Assign | nodes.AssignBlock | nodes.Macro):  # those print nothing
            yield None


def _wording_of(node: nodes.Node) -> str | None:
    if isinstance(node, nodes.TemplateData):
        return node.data
    return node.value if isinstance(node, nodes.Const) and isinstance(node.value, str) else None


def _paths(tree: nodes.Template) -> Iterator[list[str]]:
    waiting: list[nodes.Node] = [tree]
    while waiting:
        node = waiting.pop()
        if path := _path_of(node):
            yield path
            continue
        children = list(node.iter_child_nodes())
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Getattr):
            children[0] = node.node.node  # the last name is a method's
        waiting += reversed(children)


def _path_of(node: nodes.Node) -> list[str] | None:
    steps: list[str] = []
    while not isinstance(node, nodes.Name):
        match node:
            case nodes.Getattr(attr=step) | nodes.Getitem(arg=nodes.Const(value=step)):
                steps.append(str(step))
            case nodes.Getitem(arg=nodes.Neg(node=nodes.Const(value=step))):
                steps.append(f"-{step}")
            case _:
                return None
        node = node.node
    return [node.name, *reversed(steps)]


def _syntax_tree(source: str) -> nodes.Template:
    if len(TAG_START.findall(source)) > MAX_TAGS:
        raise TemplateError(f"the template has more than {MAX_TAGS:,} tags", over_limit=True)
    try:
        tree = PARSER.parse(source)
    except TemplateSyntaxError as error:
        raise TemplateError(_explain(error, source), error.lineno) from None
    except ValueError as error:  # such as a number too long for Python to read
        raise TemplateError(str(error)) from None
    for statement in tree.find_all(nodes.Stmt):
        if isinstance(statement, _LOADS_FILES):
            raise TemplateError("a template can't load other files", statement.lineno)
    for attribute in tree.find_all(nodes.Getattr):
        if attribute.attr.startswith("__"):
            raise TemplateError(f"a template may not use '{attribute.attr}'", attribute.lineno)
    return tree


def _explain(error: TemplateSyntaxError, source: str) -> str:
    reason = error.message or ""
    if DOUBLED_JSON.search(source) and "':'" in reason:
        return 'double braces start a variable. Write JSON with single braces: {"label": "pass"}'
    if "end of print statement" in reason and "Expected an expression" not in reason:
        return NOT_CLOSED
    if "end of comment" in reason:
        return "{# starts a comment that is never closed. For the characters themselves write {{ '{#' }}"
    return reason


def _plain_parts(tree: nodes.Template) -> tuple[Piece, ...] | None:
    parts = []
    for statement in tree.body:
        if not isinstance(statement, nodes.Output):
            return None
        for node in statement.nodes:
            if (wording := _wording_of(node)) is not None:
                parts.append(Piece(wording, False))
            elif isinstance(node, nodes.Name):
                parts.append(Piece(node.name, True))
            else:
                return None
    return tuple(parts)


def is_variable_name(name: str) -> bool:
    """Tell whether a name can be a variable. Not every identifier can: `true` and `none` are Jinja's own."""
    return name.isidentifier() and name not in _JINJA_WORDS
