"""Runs all model calls on one event loop.

litellm's logger and clients bind to the first loop they see. A loop on its own thread also lets
blocking code call a judge from inside another running loop, as in a notebook, and lets a run
outlive the page that started it.
"""

import asyncio
import os
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")
_STARTING = threading.Lock()
_LOOP_OF_PROCESS: dict[int, asyncio.AbstractEventLoop] = {}  # a forked child has no thread running its parent's


def submit(work: Coroutine[Any, Any, T]) -> Future[T]:
    with _STARTING:
        if os.getpid() not in _LOOP_OF_PROCESS:
            loop = _LOOP_OF_PROCESS[os.getpid()] = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="model-calls", daemon=True).start()
    return asyncio.run_coroutine_threadsafe(work, _LOOP_OF_PROCESS[os.getpid()])


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    future = submit(work)
    try:
        return future.result()
    finally:
        future.cancel()  # an interrupt must not leave paid calls going
