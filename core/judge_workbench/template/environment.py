"""Sets Jinja up as a prompt needs it."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from jinja2 import ChainableUndefined, Template, Undefined, nodes
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ..nested import gathered, opened

MAX_PROMPT_BYTES = 8_000_000
MAX_POWER_DIGITS = 50
_ITEMS, _LOOPED = "as items", "as looped over"  # filters that no template can name
_OPENS_A_LIST = re.compile(r"""\s*\[\s*["'\u201c\u2018{]""")
_LIST_FILTERS = {
    *("batch", "dictsort", "first", "groupby", "items", "join", "last", "list", "map", "max", "min"),
    *("reject", "rejectattr", "select", "selectattr", "slice", "sort", "sum", "unique"),
}


class PowerTooLarge(Exception):
    """This error refuses a huge power. No prompt needs one, and it is the quickest way to use up the time."""


class _RowList(list[Any]):
    """A row's list prints as JSON wherever a template turns it into text, as with `~` or `join`."""

    def __str__(self) -> str:
        return _json(self)


class _RowObject(dict[str, Any]):
    def __str__(self) -> str:
        return _json(self)


class Substituted(str):
    """A substituted value keeps its type through Jinja's `str()`, so the preview can tell values from wording."""

    def __str__(self) -> str:
        return self


class PromptEnvironment(ImmutableSandboxedEnvironment):
    """This environment opens text that spells a list or an object, but only where a template reaches into it."""

    intercepted_binops = frozenset({"*", "**"})

    def __init__(self) -> None:
        super().__init__(keep_trailing_newline=True, undefined=ChainableUndefined, finalize=_finalize)
        self.filters |= {"tojson": _json, _ITEMS: _as_items, _LOOPED: _looped}
        del self.filters["random"], self.globals["lipsum"]  # a row always gives one prompt

    def template(self, source: str) -> Template:
        tree = self.parse(source)
        _open_lists(tree)
        return self.from_string(tree.set_environment(self))  # type: ignore[arg-type]

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A row's key called `items` or `title` wins over the method of that name.
        if isinstance(items := _as_items(obj), dict):
            if attribute in items:
                return items[attribute]
            if (found := gathered(items, attribute)) is not None:
                return _row_value(found)
        return super().getattr(obj if hasattr(obj, attribute) else items, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        return super().getitem(_as_items(obj), argument)

    def unsafe_undefined(self, obj: Any, attribute: str) -> NoReturn:
        raise SecurityError(f"a template may not use '{attribute}'")

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            if abs(left) > 1 and right * math.log10(abs(left)) > MAX_POWER_DIGITS:
                raise PowerTooLarge(f"a power may have at most {MAX_POWER_DIGITS} digits")
            return left**right
        # Refused before it is allocated, for systems that don't enforce the memory cap.
        for items, times in ((left, right), (right, left)):
            if isinstance(items, Sequence) and isinstance(times, int) and len(items) * times > MAX_PROMPT_BYTES:
                raise MemoryError
        return left * right


def _open_lists(tree: nodes.Template) -> None:
    """Open text as a list wherever its items are gone through, and then also where it is counted or tested."""
    gone_through: list[nodes.Expr] = []

    def as_items(node: nodes.Expr) -> nodes.Expr:
        is_passed_on = isinstance(node, nodes.Filter) and node.name in ("default", "d", "reverse")
        if is_passed_on or (isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice)):
            node.node = as_items(node.node)  # type: ignore[attr-defined]
            return node
        if isinstance(node, nodes.Or):
            node.left = as_items(node.left)
            return node
        gone_through.append(node)
        return nodes.Filter(node, _ITEMS, [], [], None, None, lineno=node.lineno)

    filters = list(tree.find_all(nodes.Filter))
    conditions: list[nodes.If | nodes.CondExpr] = [*tree.find_all(nodes.If), *tree.find_all(nodes.CondExpr)]
    for loop in list(tree.find_all(nodes.For)):
        items = as_items(loop.iter)  # type: ignore[arg-type]
        loop.iter = nodes.Filter(items, _LOOPED, [], [], None, None, lineno=loop.lineno)
    for used in filters:
        if used.node and used.name in _LIST_FILTERS:
            used.node = as_items(used.node)
    for used in filters:
        if used.node and used.name in ("length", "count") and used.node in gone_through:
            used.node = as_items(used.node)
    for condition in conditions:
        if condition.test in gone_through:
            condition.test = as_items(condition.test)  # type: ignore[arg-type]


def variables_gone_through(source: str) -> set[str]:
    """Name the variables that a template loops over, or otherwise treats as lists."""
    _open_lists(tree := PromptEnvironment().parse(source))
    opening = (used.node for used in tree.find_all(nodes.Filter) if used.name == _ITEMS)
    return {node.name for node in opening if isinstance(node, nodes.Name)}


def _as_items(value: Any) -> Any:
    return _row_value(opened(value)) if isinstance(value, str) else value


def _looped(value: Any) -> Any:
    if isinstance(value, str) and _OPENS_A_LIST.match(value):
        raise ValueError(f"it loops over a list that is cut off or misspelled: {value[:40]}")
    return value


def _json(value: Any, indent: int | None = None) -> str:
    return "" if isinstance(value, Undefined) else json.dumps(value, ensure_ascii=False, indent=indent)


def _finalize(value: Any) -> Substituted:
    if value is None or isinstance(value, Undefined):
        return Substituted()
    if callable(value):
        raise TypeError("it prints a function, not a value")
    return Substituted(value if isinstance(value, str) else _json(value))


def _row_value(value: Any) -> Any:
    if isinstance(value, list):
        return _RowList(map(_row_value, value))
    if isinstance(value, dict):
        return _RowObject((key, _row_value(item)) for key, item in value.items())
    return value


def row_values(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _row_value(value) for name, value in values.items()}
