"""Finds the judges in Python source by reading its syntax tree. Nothing in it is ever executed."""

import ast
import inspect
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..jsontext import listed
from ..spec.json_spec import MAX_SPEC_BYTES
from ..spec.model import CustomJudgeSpec
from .imported import MOST_JUDGES
from .python_names import Names, Place, Variable

_PARTS = tuple(CustomJudgeSpec.model_fields)
_JUDGES = ("CustomJudgeSpec", "CustomJudge")
_DICT_MAKERS = ("dict", "Message", "InputFieldSpec", "OutputField", "OutputFieldTransform", "CustomJudgeSpec")
_TEXT_FUNCTIONS: dict[str, Callable[[str], Any]] = {
    "dedent": textwrap.dedent,
    "cleandoc": inspect.cleandoc,
    "float": float,
}
_MOST_BASES = 5  # dicts that each begin with **another
_HOLD_A_SPECS_PART = {*_PARTS, "prompt_spec", "input_fields", "instruction"}
_SETTINGS = {"model", "credential"}
_MOST_DOUBTS = 10
_ONLY_READ = ("print", "pprint", "display", "dump", "score", "evaluate", "info", "debug", "append", "dumps", "len")

Found = dict[str, Any] | WorkbenchError


def judges_in(source: str) -> tuple[list[tuple[str, Found]], list[str]]:
    """List each judge's name, with its spec as plain data or the reason that it can't be read, and then any doubts."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError as error:
        raise WorkbenchError(f"Line {error.lineno}: not valid Python ({error.msg}).") from None
    except (ValueError, RecursionError, MemoryError):
        raise WorkbenchError("This can't be read as Python.") from None
    reader = _Reader(tree)
    return list(reader.judges()), list(dict.fromkeys(reader.doubts))


def _refusal(node: ast.expr, reason: str | None = None) -> WorkbenchError:
    reason = reason or f"`{ast.unparse(node)[:60]}` would have to be run. Write its value out"
    return WorkbenchError(f"Line {node.lineno}: {reason}.")


class _ChangedCopy(NamedTuple):
    base: ast.expr
    update: ast.expr


def _as_changed_copy(node: ast.expr) -> _ChangedCopy | None:
    match node:
        case ast.Call(func=ast.Attribute(value=base, attr="model_copy" | "copy"), keywords=keywords):
            return next((_ChangedCopy(base, keyword.value) for keyword in keywords if keyword.arg == "update"), None)
    return None


class _Reader:
    def __init__(self, tree: ast.Module) -> None:
        self._names, self.doubts = Names(tree), list[str]()
        self._nodes = list(self._names.parents)
        self._aliases = {node.asname: node.name for node in self._nodes if isinstance(node, ast.alias)}
        self._read_nodes, self._read_variables = set[ast.expr](), set[Variable]()
        self._budget = 2 * MAX_SPEC_BYTES  # constants that double each other would otherwise never end

    def judges(self) -> Iterator[tuple[str, Found]]:
        found = [node for node in self._nodes if isinstance(node, ast.Call | ast.Dict) and self._is_judge(node)]
        if len(found) > MOST_JUDGES:
            raise WorkbenchError(f"The file has over {MOST_JUDGES} judges.")
        replaced, blamed = {base for node in found for base in self._replaced_by(node)}, set()
        for node in sorted(set(found) - replaced, key=lambda node: (node.lineno, node.col_offset)):
            holder = self._names.holder(node)
            is_named = isinstance(holder, ast.Name) and isinstance(self._names.parents[node], ast.stmt)
            name = ast.unparse(holder) if holder and is_named else f"line_{node.lineno}"
            try:
                if lines := self._changed_on(node):
                    blamed.update(lines)
                    raise _refusal(node, f"the spec is changed on line {min(lines)}. Write that change into it")
                yield name, self._judge(node)
            except WorkbenchError as error:
                yield name, error
            except RecursionError:
                yield name, _refusal(node, "it is nested too deeply")
        self._doubt_other_changes(set(found), blamed)

    def called(self, call: ast.Call) -> str:
        if isinstance(call.func, ast.Name):
            return self._aliases.get(call.func.id, call.func.id)
        return call.func.attr if isinstance(call.func, ast.Attribute) else ""

    def _is_judge(self, node: ast.Call | ast.Dict) -> bool:
        """Tell whether a node is a call that makes a judge, or a dict with a spec's keys, its own or unpacked."""
        if copy := _as_changed_copy(node):
            return not _HOLD_A_SPECS_PART.isdisjoint(self._keys(copy.update, _MOST_BASES))
        if isinstance(node, ast.Call) and self.called(node) != "dict":
            return self.called(node) in _JUDGES
        keys = self._keys(node, _MOST_BASES)
        return "output_fields" in keys and bool(keys & {"prompt_template", "input_fields"})

    def _keys(self, node: ast.expr, depth: int) -> set[Any]:
        if isinstance(node, ast.Name) and depth:
            values = self._names.values.get(self._names.variable(node, node.id), [])
            return {key for value in values[:1] for key in self._keys(value, depth - 1)}
        if isinstance(node, ast.Dict):
            own = {key.value for key in node.keys if isinstance(key, ast.Constant)}
            bases = [value for key, value in zip(node.keys, node.values, strict=True) if key is None]
            return own.union(*(self._keys(base, depth) for base in bases[:1]))
        is_dict = isinstance(node, ast.Call) and self.called(node) == "dict"
        return {keyword.arg for keyword in node.keywords} if isinstance(node, ast.Call) and is_dict else set()

    def _replaced_by(self, node: ast.expr) -> Iterator[ast.expr]:
        """Yield the spec that a changed copy takes the place of."""
        if copy := _as_changed_copy(node):
            yield copy.base
            holder = self._names.holder(node)
            if isinstance(copy.base, ast.Name) and holder and self._names.place(holder) == self._names.place(copy.base):
                yield from (found for found in [self._names.definition(copy.base)] if not isinstance(found, str))

    def _held_in(self, node: ast.expr) -> Place | None:
        return self._names.place(holder) if (holder := self._names.holder(node)) else None

    def _changed_on(self, node: ast.Call | ast.Dict) -> list[int]:
        """List the lines that change a spec once it is built. A judge, or a list of specs, has other parts too."""
        if not (held := self._held_in(node)):
            return []
        is_a_spec = isinstance(self._names.parents[node], ast.stmt) and (
            isinstance(node, ast.Dict) or self.called(node) != "CustomJudge"
        )
        return [
            change.line
            for change in self._names.changes_to.get(held.variable, [])
            for place in change.places
            if held.holds(place) and (is_a_spec or not _HOLD_A_SPECS_PART.isdisjoint(place.steps[len(held.steps) :]))
        ]

    def _doubt_other_changes(self, judges: set[ast.Call | ast.Dict], blamed: set[int]) -> None:
        """Note each line that may change a spec in a way that only running it would show."""
        lines = {
            change.line
            for change in self._names.changes
            for place in change.places
            if not _HOLD_A_SPECS_PART.isdisjoint(place.steps[place.variable.name == "self" :])
        }
        held = {place.variable for place in map(self._held_in, judges) if place and place.variable.name != "self"}
        held |= self._read_variables
        lines.update(
            node.lineno for node in self._nodes if isinstance(node, ast.expr) and self._may_change(node, judges, held)
        )
        self.doubts += [
            f"Line {line} may change a spec. It is not run, so that is not carried over."
            for line in sorted(lines - blamed)[:_MOST_DOUBTS]
        ]

    def _may_change(self, node: ast.expr, judges: set[ast.Call | ast.Dict], held: set[Variable]) -> bool:
        """Tell whether a spec, or a list or dict that is part of one, goes to a call or an operator that isn't read."""
        if node in judges:
            return False
        if copy := _as_changed_copy(node):
            given = [copy.base]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            given = [node.left, node.right]
        elif isinstance(node, ast.Call) and node not in self._read_nodes and self.called(node) not in _ONLY_READ:
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
        else:
            return False
        places = filter(None, map(self._names.place, given))
        return not judges.isdisjoint(given) or any(place.variable in held for place in places)

    def _judge(self, call: ast.Call | ast.Dict) -> dict[str, Any]:
        if isinstance(call, ast.Call) and self.called(call) == "CustomJudge":
            return self._parts_given_to(call)
        if isinstance(call, ast.Dict) or self.called(call) == "dict":  # it may be a judge's settings, with its model
            entries = self._entries(call)
            is_a_spec = _SETTINGS.isdisjoint(entries)
            return {
                name: self._value(value) for name, value in entries.items() if is_a_spec or name in _HOLD_A_SPECS_PART
            }
        spec: dict[str, Any] = self._typed(call, dict)
        return spec

    def _parts_given_to(self, call: ast.Call) -> dict[str, Any]:
        """Read the spec in a judge's arguments. The model and the like are no part of it, so they may be anything."""
        nodes, unread = dict(zip(_PARTS, call.args, strict=False)), []
        for keyword in call.keywords:
            try:
                nodes |= {keyword.arg: keyword.value} if keyword.arg else self._entries(keyword.value)
            except WorkbenchError as error:
                unread.append((keyword.value, error))
        for node, reason in unread:
            if "prompt_spec" not in nodes and not {"prompt_template", "output_fields"} <= nodes.keys():
                raise reason
            self.doubts.append(
                f"Line {node.lineno}: **{ast.unparse(node)[:40]} can't be read, "
                "so any inputs or reply fields in it are not carried over."
            )
        if settings := [name for name in nodes if name not in (*_PARTS, "prompt_spec")]:
            self.doubts.append(f"Not carried over, since a spec has no place for it: {listed(settings)}.")
        given = {name: self._value(node) for name, node in nodes.items() if name in (*_PARTS, "prompt_spec")}
        if not isinstance(whole := given.pop("prompt_spec", None) or {}, dict):
            raise _refusal(call, "prompt_spec is not a CustomJudgeSpec")
        return whole | {name: part for name, part in given.items() if part is not None}

    def _entries(self, node: ast.expr) -> dict[str, ast.expr]:
        """Return a dict's or a call's entries without working out their values."""
        self._spend(node, 10)
        pairs: Iterable[tuple[str | None, ast.expr]]
        if isinstance(node, ast.Name):
            return self._entries(self._definition(node))
        if isinstance(node, ast.Dict):
            pairs = zip((self._key(key) if key else None for key in node.keys), node.values, strict=True)
        elif isinstance(node, ast.Call) and self.called(node) in _DICT_MAKERS and not node.args:
            pairs = ((keyword.arg, keyword.value) for keyword in node.keywords)
        else:
            raise _refusal(node)
        entries: dict[str, ast.expr] = {}
        for key, value in pairs:
            entries |= self._entries(value) if key is None else {key: value}
        return entries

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
                if isinstance(defined := self._value(self._definition(node)), list | dict):
                    self._read_variables.add(self._names.variable(node, node.id))
                return defined
            case ast.List(elts=items) | ast.Tuple(elts=items):
                parts = (self._typed(i.value, list) if isinstance(i, ast.Starred) else [self._value(i)] for i in items)
                return [item for part in parts for item in part]
            case ast.Dict():
                return {key: self._value(item) for key, item in self._entries(node).items()}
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
                self._read_nodes.add(node)
                return self._call(node)
        raise _refusal(node)

    def _key(self, node: ast.expr) -> str:
        if not isinstance(key := self._value(node), str):
            raise _refusal(node, f"the key {ast.unparse(node)[:40]} must be a string")
        return key

    def _call(self, call: ast.Call) -> Any:
        name = self.called(call)
        if name in _DICT_MAKERS and not call.args:
            return {key: self._value(item) for key, item in self._entries(call).items()}
        if copy := _as_changed_copy(call):
            return self._typed(copy.base, dict) | self._typed(copy.update, dict)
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
        if isinstance(found := self._names.definition(use), str):
            raise _refusal(use, found)
        return found
