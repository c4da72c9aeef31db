"""Decides when the next call may start."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator, Callable

_WINDOW = 20
_SUSTAINED = 6  # rate limits among the last _WINDOW answers


class Gate:
    """Halves the calls in flight under sustained rate limits, and wins them back one at a time."""

    def __init__(self, concurrency: int, requests_per_minute: float | None) -> None:
        self._most = concurrency
        self._allowed = float(concurrency)
        self._spacing = 60 / requests_per_minute if requests_per_minute else 0.0
        self._next_start = 0.0
        self._recent: deque[bool] = deque(maxlen=_WINDOW)
        self._changed = asyncio.Condition()
        self.in_flight = 0

    @contextlib.asynccontextmanager
    async def slot(self, affordable: Callable[[], bool]) -> AsyncIterator[None]:
        async with self._changed:
            await self._changed.wait_for(lambda: not self.in_flight or (self._has_room() and affordable()))
            self.in_flight += 1
        try:
            if self._spacing:
                start = max(time.monotonic(), self._next_start)
                self._next_start = start + self._spacing
                await asyncio.sleep(start - time.monotonic())
            yield
        finally:
            self.in_flight -= 1
            async with self._changed:
                self._changed.notify_all()

    def _has_room(self) -> bool:
        return self.in_flight < int(self._allowed)

    def record(self, *, rate_limited: bool) -> None:
        self._recent.append(rate_limited)
        if not rate_limited:
            self._allowed = min(self._most, self._allowed + 1 / self._allowed)
        elif sum(self._recent) >= _SUSTAINED:
            self._allowed = max(1.0, self._allowed / 2)
            self._recent.clear()
