"""Compiles and runs templates beyond plain `{{ name }}`, in a process of its own.

Jinja's sandbox keeps a template away from files and Python's internals, but bounds neither time nor
memory, and it evaluates constants while compiling. A process can be capped and can die alone.
It takes one JSON request a line, and gives one JSON answer a line.
"""

import contextlib
import faulthandler
import functools
import json
import sys
import traceback
from typing import Any

from jinja2 import Template, meta, nodes

from .environment import MAX_PROMPT_BYTES, PowerTooLarge, PromptEnvironment, Substituted, row_values

MAX_SECONDS = 2
MAX_MEMORY_BYTES = 512 * 2**20


def _render(template: Template, values: dict[str, Any]) -> list[tuple[str, bool]]:
    pieces, size = [], 0
    for chunk in template.generate(row_values(values)):
        size += len(chunk)
        if size > MAX_PROMPT_BYTES:
            raise MemoryError
        pieces.append((chunk, isinstance(chunk, Substituted)))
    return pieces


def _variables(environment: PromptEnvironment, source: str) -> list[str]:
    """List the names that may be variables. One such as `range` is Jinja's own only where it is called."""
    tree = environment.parse(source)
    called = {call.node.name for call in tree.find_all(nodes.Call) if isinstance(call.node, nodes.Name)}
    return [*meta.find_undeclared_variables(tree), *(environment.globals.keys() - called)]


def _line_of(error: Exception) -> int | None:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
    return frames[-1].lineno if frames else getattr(error, "lineno", None)


def serve() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows has no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    environment = PromptEnvironment()
    compiled = functools.lru_cache(64)(environment.template)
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
            answer = {"error": str(error)[:300], "line": _line_of(error), "limit": isinstance(error, PowerTooLarge)}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)
