"""The process in which templates beyond plain `{{ name }}` are compiled and run.

Jinja's sandbox keeps a template away from files and Python's internals, but bounds neither time nor
memory, and it evaluates constants while compiling. A process can be capped and can die alone.
This file runs as a script, one JSON request and one JSON answer a line, and imports only Jinja.
"""

import contextlib
import faulthandler
import functools
import json
import math
import sys
import traceback
from collections.abc import Sequence
from typing import Any, NoReturn

from jinja2 import ChainableUndefined, Template, Undefined, meta, nodes
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment

MAX_SECONDS = 2
MAX_PROMPT_BYTES = 8_000_000
MAX_MEMORY_BYTES = 512 * 2**20
MAX_POWER_DIGITS = 50


class _PowerTooLarge(Exception):
    """No prompt needs one, and working it out is the quickest way to use up the time."""


class _RowList(list[Any]):
    """Prints as JSON wherever a template turns it into text, as with `~` or `join`."""

    def __str__(self) -> str:
        return _json(self)


class _RowObject(dict[str, Any]):
    def __str__(self) -> str:
        return _json(self)


class _Substituted(str):
    """Keeps its type through Jinja's `str()`, so the preview can tell values from wording."""

    def __str__(self) -> str:
        return self


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A row's key called `items` or `values` wins over the dict method of that name.
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def unsafe_undefined(self, obj: Any, attribute: str) -> NoReturn:
        raise SecurityError(f"a template may not use '{attribute}'")

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            if abs(left) > 1 and right * math.log10(abs(left)) > MAX_POWER_DIGITS:
                raise _PowerTooLarge(f"a power may have at most {MAX_POWER_DIGITS} digits")
            return left**right
        # Refused before it is allocated, for systems that don't enforce the memory cap.
        for items, times in ((left, right), (right, left)):
            if isinstance(items, Sequence) and isinstance(times, int) and len(items) * times > MAX_PROMPT_BYTES:
                raise MemoryError
        return left * right


def _json(value: Any, indent: int | None = None) -> str:
    return "" if isinstance(value, Undefined) else json.dumps(value, ensure_ascii=False, indent=indent)


def _finalize(value: Any) -> _Substituted:
    if value is None or isinstance(value, Undefined):
        return _Substituted()
    if callable(value):
        raise TypeError("it prints a function, not a value")
    return _Substituted(value if isinstance(value, str) else _json(value))


def _row_value(value: Any) -> Any:
    if isinstance(value, list):
        return _RowList(map(_row_value, value))
    if isinstance(value, dict):
        return _RowObject((key, _row_value(item)) for key, item in value.items())
    return value


def _environment() -> _Sandbox:
    environment = _Sandbox(keep_trailing_newline=True, undefined=ChainableUndefined, finalize=_finalize)
    environment.filters["tojson"] = _json
    del environment.filters["random"], environment.globals["lipsum"]  # a row always gives one prompt
    return environment


def _render(template: Template, values: dict[str, Any]) -> list[tuple[str, bool]]:
    pieces, size = [], 0
    for chunk in template.generate({name: _row_value(value) for name, value in values.items()}):
        size += len(chunk)
        if size > MAX_PROMPT_BYTES:
            raise MemoryError
        pieces.append((chunk, isinstance(chunk, _Substituted)))
    return pieces


def _variables(environment: _Sandbox, source: str) -> list[str]:
    """A name such as `range` or `namespace` is Jinja's own only where it is called."""
    tree = environment.parse(source)
    called = {call.node.name for call in tree.find_all(nodes.Call) if isinstance(call.node, nodes.Name)}
    return [*meta.find_undeclared_variables(tree), *(environment.globals.keys() - called)]


def _line_of(error: Exception) -> int | None:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
    return frames[-1].lineno if frames else getattr(error, "lineno", None)


def _serve() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows has no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    environment = _environment()
    compiled = functools.lru_cache(64)(environment.from_string)
    for line in sys.stdin:
        # This watchdog needs no GIL, so it also ends one long operation.
        faulthandler.dump_traceback_later(MAX_SECONDS, exit=True)
        answer: dict[str, Any]
        try:
            request = json.loads(line)
            template = compiled(request["source"])
            if request["values"] is None:
                answer = {"result": _variables(environment, request["source"])}
            else:
                answer = {"result": _render(template, request["values"])}
        except (MemoryError, OverflowError):
            answer = {"too_large": True}
        except Exception as error:
            answer = {"error": str(error)[:300], "line": _line_of(error), "limit": isinstance(error, _PowerTooLarge)}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    _serve()
