"""Talks to the worker process, and starts a new one after a template has used one up."""

import atexit
import contextlib
import functools
import json
import os
import subprocess
import sys
import threading
from typing import Any

from core.template import worker

TOO_LARGE = f"the prompt would be over {worker.MAX_PROMPT_BYTES // 10**6} MB, or exhaust memory"


class TemplateError(Exception):
    def __init__(self, reason: str, line: int | None = None, *, over_limit: bool = False) -> None:
        super().__init__(f"line {line}: {reason}" if line else reason)
        self.line, self.over_limit = line, over_limit


class _Worker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        atexit.register(self._close)

    def exchange(self, request: str) -> str:
        """The worker's answer, or nothing if it ran out of time."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._close()
                self._process = subprocess.Popen(
                    [sys.executable, "-P", worker.__file__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                )
            assert self._process.stdin and self._process.stdout
            answer = ""
            try:
                with contextlib.suppress(BrokenPipeError):
                    print(request, file=self._process.stdin, flush=True)
                    answer = self._process.stdout.readline()
            finally:
                if not answer:  # also on an interrupt, or the next row would get this row's prompt
                    self._close()
            return answer

    def _close(self) -> None:
        if self._process:
            with contextlib.suppress(BrokenPipeError), self._process:
                self._process.kill()
            self._process = None


@functools.cache
def _worker_of(pid: int) -> _Worker:
    """One for each process: a forked child must not share its parent's pipes."""
    return _Worker()


def ask_worker(source: str, values: dict[str, Any] | None) -> Any:
    """With values, the rendered pieces; without, the template's variables."""
    line = _worker_of(os.getpid()).exchange(json.dumps({"source": source, "values": values}, default=str))
    if not line:
        raise TemplateError(f"the template runs for more than {worker.MAX_SECONDS} s", over_limit=True)
    answer = json.loads(line)
    if "too_large" in answer:
        raise TemplateError(TOO_LARGE, over_limit=True)
    if "error" in answer:
        raise TemplateError(answer["error"], answer["line"], over_limit=answer["limit"])
    return answer["result"]
