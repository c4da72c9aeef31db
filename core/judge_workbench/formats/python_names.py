"""Works out what the names in Python source stand for, and where what they hold is changed."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_MUTATORS = (
    "append",
    "extend",
    "insert",
    "update",
    "pop",
    "popitem",
    "remove",
    "clear",
    "setdefault",
    "sort",
    "reverse",
)
_VIEWS = ("get", "values", "items", "setdefault")
_MOST_ALIASES = 20  # of one changed value


class Variable(NamedTuple):
    scope: ast.AST  # the module, or the function that it is local to
    name: str


class Place(NamedTuple):
    """A place is a variable, and the attributes and keys that lead from it. A key that is worked out is empty."""

    variable: Variable
    steps: tuple[str, ...] = ()

    def holds(self, other: "Place") -> bool:
        return self.variable == other.variable and other.steps[: len(self.steps)] == self.steps and self != other


class Change(NamedTuple):
    line: int
    places: list[Place]  # as it is written, and then by way of each alias


class Names:
    def __init__(self, tree: ast.Module) -> None:
        self.parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self._tree, self._scopes = tree, dict[ast.AST, ast.AST]()
        for node, parent in self.parents.items():  # a parent comes before its children
            self._scopes[node] = parent if isinstance(parent, _FUNCTIONS) else self._scopes.get(parent, tree)
        self._locals = self._local_variables()
        self.values: dict[Variable, list[ast.expr]] = defaultdict(list)
        self._unknown_on: dict[Variable, int] = {}
        self._aliases: dict[Variable, list[Place]] = defaultdict(list)
        changed = [
            (node.lineno, place)
            for node in self.parents
            if isinstance(node, ast.expr | ast.arg)
            for place in self._note(node)
        ]
        for values in self.values.values():
            values.sort(key=lambda value: value.lineno)
        for node in self.parents:
            if (
                isinstance(node, ast.alias)
                and (variable := self.variable(node, node.asname or node.name)) in self.values
            ):
                self._unknown_on[variable] = node.lineno
        self.changes = [Change(line, self._with_aliases(place)) for line, place in changed]
        self.changes_to: dict[Variable, list[Change]] = defaultdict(list)
        for change in self.changes:
            for variable in {place.variable for place in change.places}:
                self.changes_to[variable].append(change)
                self._unknown_on[variable] = change.line

    def variable(self, node: ast.AST, name: str) -> Variable:
        """Return the variable that a name means at a node. `self` is one variable in all methods."""
        scope = self._tree if name == "self" else self._scopes[node]
        while scope is not self._tree and (scope, name) not in self._locals:
            scope = self._scopes[scope]
        return Variable(scope, name)

    def place(self, node: ast.expr) -> Place | None:
        steps: list[str] = []
        while not isinstance(node, ast.Name):
            match node:
                case ast.Attribute(value=node, attr=step):
                    steps.append(step)
                case ast.Subscript(value=node, slice=key):
                    steps.append(_constant(key))
                case ast.Call(func=ast.Attribute(value=node, attr=method), args=arguments) if method in _VIEWS:
                    steps += map(_constant, arguments[:1])
                case _:
                    return None
        return Place(self.variable(node, node.id), tuple(reversed(steps)))

    def holder(self, node: ast.AST) -> ast.expr | None:
        """Return what the statement around a node assigns to."""
        while not isinstance(node, ast.stmt):
            node = self.parents[node]
        match node:
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                return target
        return None

    def definition(self, use: ast.Name) -> ast.expr | str:
        """Return the expression that a name stands for where it is used, or why it has none."""
        variable = self.variable(use, use.id)
        if line := self._unknown_on.get(variable):
            return f"{use.id} is not a constant: it is set or changed on line {line}"
        if len(values := self.values.get(variable, [])) == 1:
            return values[0]
        # A notebook assigns a name again and again. With no branch or loop around them, the latest so far is the one.
        earlier = [value for value in values if (value.end_lineno or 0) < use.lineno]
        is_straight = all(self.parents[self.parents[value]] is variable.scope for value in values)
        if earlier and is_straight and self._scopes[use] is variable.scope:
            return earlier[-1]
        return f"{use.id} is {'set in several places' if values else 'not defined in this file'}"

    def _local_variables(self) -> set[tuple[ast.AST, str]]:
        bound, shared = set(), set[tuple[ast.AST, str]]()
        for node, scope in self._scopes.items():
            match node:
                case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
                    bound.add((scope, name))
                case ast.Global(names=names) | ast.Nonlocal(names=names):
                    shared.update((scope, name) for name in names)
        return bound - shared

    def _note(self, node: ast.expr | ast.arg) -> Iterator[Place]:
        """Note what a node binds, and yield what it changes."""
        match node, self.parents[node]:
            case (ast.Name(), ast.Assign(value=value) | ast.AnnAssign(value=value)) if isinstance(node.ctx, ast.Store):
                if value:
                    self.values[variable := self.variable(node, node.id)].append(value)
                    self._aliases[variable] += filter(None, [self.place(value)])
            case (ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name), parent):
                self._unknown_on[variable := self.variable(node, name)] = node.lineno
                self._aliases[variable] += self._unpacked_from(node)
                if isinstance(parent, ast.AugAssign) and not isinstance(parent.value, ast.Constant | ast.JoinedStr):
                    yield Place(variable, ("",))  # a list or a dict changes in place, and a text doesn't
            case (ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()), _):
                yield from filter(None, [self.place(node)])
            case (ast.Call(func=ast.Attribute(value=changed, attr=method)), _) if method in _MUTATORS:
                yield from self._inside(changed, "")
            case (ast.Call(func=ast.Name(id="setattr" | "delattr"), args=[changed, key, *_]), _):
                yield from self._inside(changed, _constant(key))

    def _inside(self, node: ast.expr, step: str) -> Iterator[Place]:
        if place := self.place(node):
            yield Place(place.variable, (*place.steps, step))

    def _unpacked_from(self, target: ast.AST) -> list[Place]:
        while isinstance(parent := self.parents[target], ast.Tuple):
            target = parent
        if not isinstance(parent, ast.For | ast.comprehension | ast.Assign):
            return []
        items = parent.value if isinstance(parent, ast.Assign) else parent.iter
        inner = (
            items.args if isinstance(items, ast.Call) else items.elts if isinstance(items, ast.List | ast.Tuple) else []
        )
        return list(filter(None, map(self.place, [items, *inner])))

    def _with_aliases(self, changed: Place) -> list[Place]:
        places = [changed]
        for place in places:  # grows as it is walked
            if len(places) < _MOST_ALIASES:
                sources = self._aliases.get(place.variable, [])[:_MOST_ALIASES]
                places += [Place(source.variable, source.steps + place.steps) for source in sources]
        return places


def _constant(node: ast.expr) -> str:
    return str(node.value) if isinstance(node, ast.Constant) else ""
