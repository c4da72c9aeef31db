"""Talks to the worker processes, and starts a new one after a template has used one up."""

import atexit
import contextlib
import functools
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from . import worker
from .environment import MAX_PROMPT_BYTES

_MOST_IDLE = 4
# The child skips the package's `__init__`, which would load all the rest.
_START = """
import sys, types
sys.modules["judge_workbench"] = package = types.ModuleType("judge_workbench")
package.__path__ = [sys.argv[1]]
from judge_workbench.template.worker import serve
serve()
"""
TOO_LARGE = f"the prompt would be over {MAX_PROMPT_BYTES // 10**6} MB, or exhaust memory"


class TemplateError(Exception):
    def __init__(self, reason: str, line: int | None = None, *, over_limit: bool = False) -> None:
        super().__init__(f"line {line}: {reason}" if line else reason)
        self.line, self.over_limit = line, over_limit


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[1])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        atexit.register(self.close)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def exchange(self, request: str) -> str:
        """Send a request and return the worker's answer, or nothing if it ran out of time."""
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(OSError):  # on Windows, a closed pipe is no BrokenPipeError
            print(request, file=self._process.stdin, flush=True)
            return self._process.stdout.readline()
        return ""

    def close(self) -> None:
        atexit.unregister(self.close)
        with contextlib.suppress(OSError), self._process:
            self._process.kill()


@functools.cache
def _idle_workers(pid: int) -> list[_Worker]:
    """Return this process's idle workers. A forked child must not share its parent's pipes."""
    return []


def _exchange(request: str) -> str:
    """Send the request to a worker that has no other, so that a slow template keeps none waiting."""
    idle, taken, answer = _idle_workers(os.getpid()), None, ""
    with contextlib.suppress(IndexError):
        while not (taken := idle.pop()).is_alive:
            taken.close()
    taken = taken if taken and taken.is_alive else _Worker()
    try:
        answer = taken.exchange(request)
    finally:
        if answer and len(idle) < _MOST_IDLE:
            idle.append(taken)
        else:  # also on an interrupt, or the next row would get this row's prompt
            taken.close()
    return answer


def ask_worker(source: str, values: dict[str, Any] | None) -> Any:
    """Return the rendered pieces or, if `values` is None, the template's variables."""
    line = _exchange(json.dumps({"source": source, "values": values}, default=str))
    if not line:
        raise TemplateError(f"the template runs for more than {worker.MAX_SECONDS} s", over_limit=True)
    answer = json.loads(line)
    if "too_large" in answer:
        raise TemplateError(TOO_LARGE, over_limit=True)
    if "error" in answer:
        raise TemplateError(answer["error"], answer["line"], over_limit=answer["limit"])
    return answer["result"]
