"""Finds the judges in Python source by reading its syntax tree. Nothing in it is ever executed."""

import ast
import inspect
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from ..errors import WorkbenchError
from ..spec.json_spec import MAX_SPEC_BYTES
from ..spec.model import CustomJudgeSpec

_PARTS = tuple(CustomJudgeSpec.model_fields)
_JUDGES = ("CustomJudgeSpec", "CustomJudge")
_DICT_MAKERS = ("dict", "Message", "InputFieldSpec", "OutputField", "OutputFieldTransform", "CustomJudgeSpec")
_TEXT_FUNCTIONS: dict[str, Callable[[str], Any]] = {
    "dedent": textwrap.dedent,
    "cleandoc": inspect.cleandoc,
    "float": float,
}
_MOST_BASES = 5  # dicts that each begin with **another
_MUTATORS = ("append", "extend", "insert", "update", "pop", "remove", "clear", "setdefault", "sort", "reverse")


def judges_in(source: str) -> Iterator[tuple[str, dict[str, Any] | WorkbenchError]]:
    """Yield each judge's name, with its spec as plain data or the reason that it can't be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError as error:
        raise WorkbenchError(f"Line {error.lineno}: not valid Python ({error.msg}).") from None
    except (ValueError, RecursionError, MemoryError):
        raise WorkbenchError("This can't be read as Python.") from None
    reader = _Reader(tree)
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Call | ast.Dict) and reader.is_judge(node)]
    for node in sorted(found, key=lambda node: (node.lineno, node.col_offset)):
        name = reader.assigned_to.get(node, f"line_{node.lineno}")
        try:
            yield name, reader.judge(node)
        except WorkbenchError as error:
            yield name, error
        except RecursionError:
            yield name, _refusal(node, "it is nested too deeply")


def _refusal(node: ast.expr, reason: str | None = None) -> WorkbenchError:
    reason = reason or f"`{ast.unparse(node)[:60]}` would have to be run. Write its value out"
    return WorkbenchError(f"Line {node.lineno}: {reason}.")


def _root_name(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


class _Reader:
    def __init__(self, tree: ast.Module) -> None:
        self.assigned_to: dict[ast.expr, str] = {}
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        self._changed_on: dict[str, int] = {}
        self._arguments: dict[str, int] = {}
        self._aliases: dict[str, str] = {}
        self._top_level = {getattr(statement, "value", None) for statement in tree.body}
        self._in_functions: set[ast.AST] = set()
        self._budget = 2 * MAX_SPEC_BYTES  # constants that double each other would otherwise never end
        plain_targets = set()
        for node in ast.walk(tree):
            match node:
                case ast.Assign(targets=[ast.Name() as target]) | ast.AnnAssign(target=ast.Name() as target) if (
                    node.value
                ):
                    plain_targets.add(target)
                    self._values[target.id].append(node.value)
                    self.assigned_to[node.value] = target.id
                case ast.Name() | ast.Subscript() if not isinstance(node.ctx, ast.Load) and node not in plain_targets:
                    self._changed_on[_root_name(node)] = node.lineno
                case ast.Call(func=ast.Attribute() as method) if method.attr in _MUTATORS:
                    self._changed_on[_root_name(method)] = node.lineno
                case ast.arg():
                    self._arguments[node.arg] = node.lineno
                case ast.alias(asname=str(alias)):
                    self._aliases[alias] = node.name
                case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() if node not in self._in_functions:
                    self._in_functions.update(ast.walk(node))

    def called(self, call: ast.Call) -> str:
        if isinstance(call.func, ast.Name):
            return self._aliases.get(call.func.id, call.func.id)
        return call.func.attr if isinstance(call.func, ast.Attribute) else ""

    def is_judge(self, node: ast.Call | ast.Dict) -> bool:
        """Tell whether a node is a call that makes a judge, or a dict with a spec's keys, its own or unpacked."""
        if isinstance(node, ast.Call) and self.called(node) != "dict":
            return self.called(node) in _JUDGES
        keys = self._keys(node, _MOST_BASES)
        return "output_fields" in keys and bool(keys & {"prompt_template", "input_fields"})

    def _keys(self, node: ast.expr, depth: int) -> set[Any]:
        if isinstance(node, ast.Name) and depth:
            return {key for value in self._values.get(node.id, [])[:1] for key in self._keys(value, depth - 1)}
        if isinstance(node, ast.Dict):
            own = {key.value for key in node.keys if isinstance(key, ast.Constant)}
            bases = [value for key, value in zip(node.keys, node.values, strict=True) if key is None]
            return own.union(*(self._keys(base, depth) for base in bases[:1]))
        is_dict = isinstance(node, ast.Call) and self.called(node) == "dict"
        return {keyword.arg for keyword in node.keywords} if isinstance(node, ast.Call) and is_dict else set()

    def judge(self, call: ast.Call | ast.Dict) -> dict[str, Any]:
        if isinstance(call, ast.Dict) or self.called(call) == "dict":
            if line := self._changed_on.get(name := self.assigned_to.get(call, "?")):
                raise _refusal(call, f"{name} is not a constant: it is set or changed on line {line}")
            spec: dict[str, Any] = self._typed(call, dict)
            return spec
        if self.called(call) == "CustomJudgeSpec":
            return self._keywords(call)
        # The model, the credential and the like are no part of the spec, so they may be anything.
        given = dict(zip(_PARTS, map(self._value, call.args), strict=False))
        given |= self._keywords(call, only=(*_PARTS, "prompt_spec"))
        whole = given.pop("prompt_spec", None) or {}
        if not isinstance(whole, dict):
            raise _refusal(call, "prompt_spec is not a CustomJudgeSpec")
        return whole | {name: part for name, part in given.items() if name in _PARTS and part is not None}

    def _keywords(self, call: ast.Call, only: tuple[str, ...] | None = None) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for keyword in call.keywords:
            if keyword.arg is None:
                result |= self._typed(keyword.value, dict)
            elif only is None or keyword.arg in only:
                result[keyword.arg] = self._value(keyword.value)
        return result

    def _typed(self, node: ast.expr, kind: Any) -> Any:
        if not isinstance(value := self._value(node), kind):
            raise _refusal(node)
        return value

    def _spend(self, node: ast.expr, size: int) -> None:
        self._budget -= size
        if self._budget < 0:
            raise _refusal(node, f"the spec is over the limit of {MAX_SPEC_BYTES // 10**6} MB")

    def _value(self, node: ast.expr) -> Any:
        self._spend(node, 10)
        match node:
            case ast.Constant(value=str() | int() | float() | None as value):
                self._spend(node, len(value) if isinstance(value, str) else 0)
                return value
            case ast.Name():
                return self._value(self._definition(node))
            case ast.List(elts=items) | ast.Tuple(elts=items):
                parts = (self._typed(i.value, list) if isinstance(i, ast.Starred) else [self._value(i)] for i in items)
                return [item for part in parts for item in part]
            case ast.Dict():
                result: dict[str, Any] = {}
                for key, item in zip(node.keys, node.values, strict=True):
                    result |= {self._key(key): self._value(item)} if key else self._typed(item, dict)
                return result
            case ast.UnaryOp(op=ast.USub()):
                return -self._typed(node.operand, int | float)
            case ast.BinOp(op=ast.Add()):
                left = self._typed(node.left, str | list)
                return left + self._typed(node.right, type(left))
            case ast.JoinedStr():
                return "".join(str(self._typed(part, str | int | float)) for part in node.values)
            case ast.FormattedValue(conversion=-1, format_spec=None):
                return self._value(node.value)
            case ast.Call():
                return self._call(node)
        raise _refusal(node)

    def _key(self, node: ast.expr) -> str:
        if not isinstance(key := self._value(node), str):
            raise _refusal(node, f"the key {ast.unparse(node)[:40]} must be a string")
        return key

    def _call(self, call: ast.Call) -> Any:
        name = self.called(call)
        if name in _DICT_MAKERS and not call.args:
            return self._keywords(call)
        if name in _TEXT_FUNCTIONS and len(call.args) == 1 and not call.keywords:
            try:
                return _TEXT_FUNCTIONS[name](self._typed(call.args[0], str))
            except ValueError:
                raise _refusal(call) from None
        match call:
            case ast.Call(func=ast.Attribute(value=text, attr="strip" | "lstrip" | "rstrip"), args=[]):
                return getattr(self._typed(text, str), name)()
            case ast.Call(func=ast.Attribute(value=text, attr="join"), args=[argument]):
                separator, items = self._typed(text, str), self._typed(argument, list)
                self._spend(call, len(separator) * len(items))
                if all(isinstance(item, str) for item in items):
                    return separator.join(items)
        raise _refusal(call)

    def _definition(self, use: ast.Name) -> ast.expr:
        values = self._values.get(use.id, [])
        if line := self._changed_on.get(use.id) or (use in self._in_functions and self._arguments.get(use.id)):
            raise _refusal(use, f"{use.id} is not a constant: it is set or changed on line {line}")
        if len(values) == 1:
            return values[0]
        # A notebook assigns a name again and again; at the top level, the latest so far is the one.
        earlier = [value for value in values if (value.end_lineno or 0) < use.lineno]
        if earlier and set(values) <= self._top_level and use not in self._in_functions:
            return earlier[-1]
        raise _refusal(use, f"{use.id} is {'set in several places' if values else 'not defined in this file'}")
