"""Finds the judges in Python source, and each line that changes one after it is built."""

import ast
import warnings
from collections.abc import Iterator
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed
from ..spec.model import CustomJudgeSpec
from .imported import MOST_JUDGES
from .python_names import Names, Place, Variable
from .python_values import Values, as_changed_copy, refusal

_PARTS = tuple(CustomJudgeSpec.model_fields)
_JUDGES = ("CustomJudgeSpec", "CustomJudge")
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


class _Reader:
    def __init__(self, tree: ast.Module) -> None:
        self._names, self.doubts = Names(tree), list[str]()
        self._nodes, self._values = list(self._names.parents), Values(self._names)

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
                    raise refusal(node, f"the spec is changed on line {min(lines)}. Write that change into it")
                yield name, self._judge(node)
            except WorkbenchError as error:
                yield name, error
            except RecursionError:
                yield name, refusal(node, "it is nested too deeply")
        self._doubt_other_changes(set(found), blamed)

    def _is_judge(self, node: ast.Call | ast.Dict) -> bool:
        """Tell whether a node is a call that makes a judge, or a dict with a spec's keys, its own or unpacked."""
        if copy := as_changed_copy(node):
            return not _HOLD_A_SPECS_PART.isdisjoint(self._keys(copy.update, _MOST_BASES))
        if isinstance(node, ast.Call) and self._values.called(node) != "dict":
            return self._values.called(node) in _JUDGES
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
        is_dict = isinstance(node, ast.Call) and self._values.called(node) == "dict"
        return {keyword.arg for keyword in node.keywords} if isinstance(node, ast.Call) and is_dict else set()

    def _replaced_by(self, node: ast.expr) -> Iterator[ast.expr]:
        """Yield the spec that a changed copy takes the place of."""
        if copy := as_changed_copy(node):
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
            isinstance(node, ast.Dict) or self._values.called(node) != "CustomJudge"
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
        held |= self._values.read_containers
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
        if copy := as_changed_copy(node):
            given = [copy.base]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            given = [node.left, node.right]
        elif (
            isinstance(node, ast.Call)
            and node not in self._values.read_calls
            and self._values.called(node) not in _ONLY_READ
        ):
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
        else:
            return False
        places = filter(None, map(self._names.place, given))
        return not judges.isdisjoint(given) or any(place.variable in held for place in places)

    def _judge(self, call: ast.Call | ast.Dict) -> dict[str, Any]:
        if isinstance(call, ast.Call) and self._values.called(call) == "CustomJudge":
            return self._parts_given_to(call)
        if isinstance(call, ast.Dict) or self._values.called(call) == "dict":
            entries = self._values.entries(call)
            is_a_spec = _SETTINGS.isdisjoint(entries)  # and not a judge's settings, with its model
            return {
                name: self._values.value(value)
                for name, value in entries.items()
                if is_a_spec or name in _HOLD_A_SPECS_PART
            }
        spec: dict[str, Any] = self._values.typed(call, dict)
        return spec

    def _parts_given_to(self, call: ast.Call) -> dict[str, Any]:
        """Read the spec in a judge's arguments. The model and the like are no part of it, so they may be anything."""
        nodes, unread = dict(zip(_PARTS, call.args, strict=False)), []
        for keyword in call.keywords:
            try:
                nodes |= {keyword.arg: keyword.value} if keyword.arg else self._values.entries(keyword.value)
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
        given = {name: self._values.value(node) for name, node in nodes.items() if name in (*_PARTS, "prompt_spec")}
        if not isinstance(whole := given.pop("prompt_spec", None) or {}, dict):
            raise refusal(call, "prompt_spec is not a CustomJudgeSpec")
        return whole | {name: part for name, part in given.items() if part is not None}
