"""Works out the values of Python expressions from their syntax tree. Nothing in it is ever executed."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..spec.json_spec import MAX_SPEC_BYTES
from .python_names import Names, Variable

_DICT_MAKERS = ("dict", "Message", "InputFieldSpec", "OutputField", "OutputFieldTransform", "CustomJudgeSpec")
_TEXT_FUNCTIONS: dict[str, Callable[[str], Any]] = {
    "dedent": textwrap.dedent,
    "cleandoc": inspect.cleandoc,
    "float": float,
}


def refusal(node: ast.expr, reason: str | None = None) -> WorkbenchError:
    reason = reason or f"`{ast.unparse(node)[:60]}` would have to be run. Write its value out"
    return WorkbenchError(f"Line {node.lineno}: {reason}.")


class ChangedCopy(NamedTuple):
    base: ast.expr
    update: ast.expr


def as_changed_copy(node: ast.expr) -> ChangedCopy | None:
    match node:
        case ast.Call(func=ast.Attribute(value=base, attr="model_copy" | "copy"), keywords=keywords):
            return next((ChangedCopy(base, keyword.value) for keyword in keywords if keyword.arg == "update"), None)
    return None


class Values:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._aliases = {node.asname: node.name for node in names.parents if isinstance(node, ast.alias)}
        self.read_calls, self.read_containers = set[ast.expr](), set[Variable]()
        self._budget = 2 * MAX_SPEC_BYTES  # constants that double each other would otherwise never end

    def called(self, call: ast.Call) -> str:
        if isinstance(call.func, ast.Name):
            return self._aliases.get(call.func.id, call.func.id)
        return call.func.attr if isinstance(call.func, ast.Attribute) else ""

    def entries(self, node: ast.expr) -> dict[str, ast.expr]:
        """Return a dict's or a call's entries without working out their values."""
        self._spend(node, 10)
        pairs: Iterable[tuple[str | None, ast.expr]]
        if isinstance(node, ast.Name):
            return self.entries(self._definition(node))
        if isinstance(node, ast.Dict):
            pairs = zip((self._key(key) if key else None for key in node.keys), node.values, strict=True)
        elif isinstance(node, ast.Call) and self.called(node) in _DICT_MAKERS and not node.args:
            pairs = ((keyword.arg, keyword.value) for keyword in node.keywords)
        else:
            raise refusal(node)
        entries: dict[str, ast.expr] = {}
        for key, value in pairs:
            entries |= self.entries(value) if key is None else {key: value}
        return entries

    def typed(self, node: ast.expr, kind: Any) -> Any:
        if not isinstance(value := self.value(node), kind):
            raise refusal(node)
        return value

    def _spend(self, node: ast.expr, size: int) -> None:
        self._budget -= size
        if self._budget < 0:
            raise refusal(node, f"the spec is over the limit of {MAX_SPEC_BYTES // 10**6} MB")

    def value(self, node: ast.expr) -> Any:
        self._spend(node, 10)
        match node:
            case ast.Constant(value=str() | int() | float() | None as value):
                self._spend(node, len(value) if isinstance(value, str) else 0)
                return value
            case ast.Name():
                if isinstance(defined := self.value(self._definition(node)), list | dict):
                    self.read_containers.add(self._names.variable(node, node.id))
                return defined
            case ast.List(elts=items) | ast.Tuple(elts=items):
                parts = (self.typed(i.value, list) if isinstance(i, ast.Starred) else [self.value(i)] for i in items)
                return [item for part in parts for item in part]
            case ast.Dict():
                return {key: self.value(item) for key, item in self.entries(node).items()}
            case ast.UnaryOp(op=ast.USub()):
                return -self.typed(node.operand, int | float)
            case ast.BinOp(op=ast.Add()):
                left = self.typed(node.left, str | list)
                return left + self.typed(node.right, type(left))
            case ast.JoinedStr():
                return "".join(str(self.typed(part, str | int | float)) for part in node.values)
            case ast.FormattedValue(conversion=-1, format_spec=None):
                return self.value(node.value)
            case ast.Call():
                self.read_calls.add(node)
                return self._call(node)
        raise refusal(node)

    def _key(self, node: ast.expr) -> str:
        if not isinstance(key := self.value(node), str):
            raise refusal(node, f"the key {ast.unparse(node)[:40]} must be a string")
        return key

    def _call(self, call: ast.Call) -> Any:
        name = self.called(call)
        if name in _DICT_MAKERS and not call.args:
            return {key: self.value(item) for key, item in self.entries(call).items()}
        if copy := as_changed_copy(call):
            return self.typed(copy.base, dict) | self.typed(copy.update, dict)
        if name in _TEXT_FUNCTIONS and len(call.args) == 1 and not call.keywords:
            try:
                return _TEXT_FUNCTIONS[name](self.typed(call.args[0], str))
            except ValueError:
                raise refusal(call) from None
        match call:
            case ast.Call(func=ast.Attribute(value=text, attr="strip" | "lstrip" | "rstrip"), args=[]):
                return getattr(self.typed(text, str), name)()
            case ast.Call(func=ast.Attribute(value=text, attr="join"), args=[argument]):
                separator, items = self.typed(text, str), self.typed(argument, list)
                self._spend(call, len(separator) * len(items))
                if all(isinstance(item, str) for item in items):
                    return separator.join(items)
        raise refusal(call)

    def _definition(self, use: ast.Name) -> ast.expr:
        if isinstance(found := self._names.definition(use), str):
            raise refusal(use, found)
        return found
