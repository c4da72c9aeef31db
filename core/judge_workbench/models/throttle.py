"""Decides how hard a provider can be pressed: how many calls at once, and how soon the next may start."""

import asyncio
import math
import time
from collections import deque

_WINDOW = 20
_SUSTAINED = 6  # rate limits among the last _WINDOW answers


class Throttle:
    """A throttle halves the calls in flight on sustained rate limits or a timeout, and wins them back one by one."""

    def __init__(self) -> None:
        self.in_flight = 0
        self._allowed = math.inf
        self._last_start = self._held_until = self._last_cut = -math.inf
        self._recent: deque[bool] = deque(maxlen=_WINDOW)
        self._most_at_once = 0  # since the last cut
        self._waiting: list[asyncio.Future[None]] = []

    def has_room(self, most: float) -> bool:
        return self.in_flight + 1 <= min(self._allowed, most)

    def seconds_to_wait(self, requests_per_minute: float | None) -> float:
        spacing = 60 / requests_per_minute if requests_per_minute else 0
        return max(self._held_until, self._last_start + spacing) - time.monotonic()

    def enter(self) -> None:
        self.in_flight += 1
        self._last_start, self._most_at_once = time.monotonic(), max(self._most_at_once, self.in_flight)

    def leave(self) -> None:
        self.in_flight -= 1
        self.wake()

    async def changed(self) -> None:
        self._waiting.append(waiter := asyncio.get_running_loop().create_future())
        await waiter

    def wake(self) -> None:
        while self._waiting:
            if not (waiter := self._waiting.pop()).done():
                waiter.set_result(None)

    def record_reply(self) -> None:
        self._recent.append(False)
        self._allowed += 1 / self._allowed

    def record_rate_limit(self, wait: float) -> None:
        """Record a rate limit. A wait that the provider asks of one call holds for all."""
        self._held_until = max(self._held_until, time.monotonic() + wait)
        self._recent.append(True)
        if sum(self._recent) >= _SUSTAINED:
            self._halve()

    def record_timeout(self, started: float) -> None:
        """Halve the calls in flight, as a queueing server is quicker with fewer. Timeouts that overlap count once."""
        if started > self._last_cut:
            self._halve()

    def _halve(self) -> None:
        self._last_cut = time.monotonic()
        self._allowed = max(1.0, min(self._allowed, self._most_at_once) / 2)
        self._most_at_once = self.in_flight
        self._recent.clear()
