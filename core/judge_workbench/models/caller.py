"""Calls one model, and decides when a call may start, when to retry and when to give up."""

import asyncio
import contextlib
import math
import random
import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from ..errors import Failed, Failure, FailureKind, WorkbenchError
from . import keys, refusals
from .advice import LONGEST_WAIT, about_access, advice_for
from .call_error import CallError, Unanswered, Unsent
from .clouds import litellm_arguments
from .memory import ModelMemory
from .request import Backend, ModelAccess, Reply, Request
from .spending import Meter, Reservation, Spending, price_of

# With 12 attempts, a provider that fails 30% of calls loses one row in two million.
ATTEMPTS: dict[FailureKind, int] = {"rate_limit": 12, "provider": 12, "timeout": 3, "unreachable": 3}
_BILLED_ATTEMPTS = 3
FAILURES_IN_A_ROW = 20
_FORBIDDEN_IN_A_ROW = 3  # one 403 may be a filter that dislikes one row
_ABOUT_THE_ROW: set[FailureKind] = {"prompt_too_long", "refusal"}
_LONGER_THAN_A_WORD = 16


class Halted(Failed):
    """This failure means that no further call is to be made, so the rows that are left are not tried."""


@dataclass
class Activity:
    """A caller's activity holds what a person who is waiting would want to know."""

    in_flight: int = 0
    retries: int = 0
    cause: str = ""  # of the last retry
    waiting_until: float = 0  # by the clock, for the longest wait under way
    has_stopped: bool = False  # it starts no more calls


def require_usable(access: ModelAccess) -> None:
    """Raise the errors that can be known before any call: a bad key, a cloud with no place, or a cap with no price."""
    litellm_arguments(access.settings.route, access.settings.name, access.settings.address)
    keys.find_key(access.settings, access.pasted_key)
    if access.limits.max_cost and price_of(access) is None:
        raise WorkbenchError(
            f"A spending cap needs a price, and none is known for {access.settings.model}. "
            "Give one (--price), or go without the cap (--max-cost)."
        )


class Caller:
    def __init__(
        self, access: ModelAccess, spending: Spending | None = None, memory: ModelMemory | None = None
    ) -> None:
        require_usable(access)
        self.access, self.settings, self.limits = access, access.settings, access.limits
        self.memory, self.spending = memory or ModelMemory(), spending or Spending(access.limits.max_cost)
        self.concurrency, self.activity = access.concurrency, Activity()
        # Several callers may share a throttle, and Ollama's limit is for them all.
        self._most_at_once = self.concurrency if self.settings.is_ollama else math.inf
        self.halt: Failure | None = None
        self.served_by: dict[str, None] = {}
        self._key = keys.find_key(self.settings, access.pasted_key)
        self._secrets = keys.secrets_in_use(self.settings, self._key)
        self._meter = Meter(self.spending, access)
        self._turn, self._halted = asyncio.Lock(), asyncio.Event()
        self._has_worked, self._failures_in_a_row = False, 0
        self._suspicion: Failure | None = None  # it becomes the halt, unless a call that is in flight succeeds

    async def __aenter__(self) -> Self:
        self._backend = await self._open_backend()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._backend.close()

    async def _open_backend(self) -> Backend:
        """Open the route's back end, which loads its libraries only when it is first needed."""
        if self.settings.route == "local":
            from .local_backend import LocalBackend

            return LocalBackend(self.settings)
        if self.settings.route == "server":
            from .server import ServerBackend

            return ServerBackend(self.settings, self._key)
        from .litellm_route import LitellmBackend

        return await asyncio.to_thread(LitellmBackend, self.settings, self._key, self.limits.timeout, self.memory)

    def stop(self, reason: Failure) -> None:
        """Start no more calls, and retry none. The calls in flight go on."""
        self.halt = self.halt or reason
        self.activity.has_stopped = True
        self._halted.set()
        self.memory.throttle.wake()

    def record_success(self) -> None:
        """Record that the request and the model suit each other, which a cached reply shows too."""
        self._has_worked, self._failures_in_a_row, self._suspicion = True, 0, None

    async def call(self, request: Request) -> Reply:
        """Return the model's reply, with retries. Raise `Failed` for this request alone, or `Halted`.

        An option that a 400 complains of counts as refused only once the call has succeeded without it.
        """
        attempts: Counter[FailureKind] = Counter()
        billed = 0
        doubted: list[str] = []
        no_room_for = math.inf  # an allowance that the model can't reach, and which so needs no limit
        while True:
            reservation = await self._admit(request)
            allowance = reservation.allowance if reservation.allowance < no_room_for else 0
            refused = [*self.memory.refused_options, *doubted]
            sent = refusals.without(_within(request, allowance), refused)
            try:
                reply = await self._send(sent, reservation)
            except CallError as error:
                if option := refusals.refused_option(error, sent, self.memory.accepted_options):
                    doubted.append(refusals.by_litellm(option) if isinstance(error, Unsent) else option)
                    continue
                if allowance and refusals.has_no_room(error):
                    no_room_for = allowance
                    continue
                attempts[error.kind] += 1
                billed += error.bill is not None
                is_last = attempts[error.kind] >= ATTEMPTS.get(error.kind, 1) or billed >= _BILLED_ATTEMPTS
                if is_last or (error.retry_after or 0) > LONGEST_WAIT:
                    raise self._failure(error) from None
                self.activity.retries += 1
                self.activity.cause = self._detail(error)
                await self._wait(_pause(error, attempts[error.kind]))
                continue
            self._learn(sent, doubted)
            if not self._meter.was_cut_by(reservation, reply):
                reply.refused_options = [name for name in dict.fromkeys(refused) if name not in refusals.UNSEEN]
                return reply

    async def _admit(self, request: Request) -> Reservation:
        """Wait until a call may start, and reserve its cost. Calls go in order, so a dear one is not passed over."""
        throttle = self.memory.throttle
        async with self._turn:
            while not self.halt:
                is_alone = not self.activity.in_flight
                if (seconds := throttle.seconds_to_wait(self.limits.requests_per_minute)) > 0:
                    await self._wait(seconds)
                elif self._suspicion and is_alone:
                    self.stop(self._suspicion)
                elif self._suspicion or not throttle.has_room(self._most_at_once):
                    await throttle.changed()
                elif reservation := self._meter.reserve(request, is_alone=is_alone):
                    throttle.enter()
                    self.activity.in_flight += 1
                    return reservation
                elif is_alone:
                    self.stop(Failure("limit_reached", self._meter.why_stopped()))
                else:
                    await throttle.changed()
        raise Halted(self.halt.kind, self.halt.message)

    async def _wait(self, seconds: float) -> None:
        self.activity.waiting_until = max(self.activity.waiting_until, time.time() + seconds)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._halted.wait(), seconds)

    async def _send(self, request: Request, reservation: Reservation) -> Reply:
        started, throttle = time.monotonic(), self.memory.throttle
        try:
            reply = await self._complete(request)
        except asyncio.CancelledError:
            self._meter.charge_dropped(request, reservation)
            raise
        except CallError as error:
            if error.kind == "rate_limit":
                throttle.record_rate_limit(wait if (wait := error.retry_after or 0) <= LONGEST_WAIT else 0)
            if error.kind == "timeout":
                throttle.record_timeout(started)
            if error.bill:
                self._meter.charge(request, Reply.with_usage(error.bill), reservation)
            elif error.kind == "timeout" or isinstance(error, Unanswered):
                self._meter.charge_dropped(request, reservation)
            raise
        finally:
            self._meter.release(reservation)
            self.activity.in_flight -= 1
            throttle.leave()
        throttle.record_reply()
        self._meter.charge(request, reply, reservation)
        reply.seconds = round(time.monotonic() - started, 3)
        if self._key and len(self._key) >= _LONGER_THAN_A_WORD:  # a server may echo the request's headers
            reply.text = reply.text and keys.redact(reply.text, [self._key])
            reply.refusal = reply.refusal and keys.redact(reply.refusal, [self._key])
        if reply.model:
            self.served_by[reply.model] = None
        return reply

    async def _complete(self, request: Request) -> Reply:
        try:
            # A local model may have to be downloaded first, and can't hang as a connection can.
            async with asyncio.timeout(None if self.settings.route == "local" else self.limits.timeout):
                return await self._backend.complete(request)
        except TimeoutError:
            raise CallError("timeout", f"No reply within {self.limits.timeout:g} s (--timeout).") from None

    def _learn(self, sent: Request, doubted: list[str]) -> None:
        memory = self.memory
        memory.refused_options += [option for option in doubted if option not in memory.refused_options]
        if not memory.accepted_options:
            # A short prompt has no marks, so it can't show that the provider takes them.
            memory.accepted_options |= refusals.options_in(sent) - {"prompt_cache"}
        self.record_success()

    def _detail(self, error: CallError) -> str:
        return " ".join(keys.redact(str(error), self._secrets)[:2_000].split())[:400]

    def _failure(self, error: CallError) -> Failed:
        detail = self._detail(error)
        if advice := advice_for(error, self.settings):
            self.stop(halt := Failure(error.kind, f"{advice} ({detail})"))
            return Halted(halt.kind, halt.message)
        # Once other rows have been judged, a 400 is about its own row.
        if error.kind not in _ABOUT_THE_ROW and not (self._has_worked and error.kind == "bad_request"):
            self._failures_in_a_row += 1
        if error.kind == "forbidden" and not self._has_worked and self._failures_in_a_row >= _FORBIDDEN_IN_A_ROW:
            self._suspicion = Failure(error.kind, f"{about_access(self.settings)} ({detail})")
        elif self._failures_in_a_row >= FAILURES_IN_A_ROW:
            reason = f"{FAILURES_IN_A_ROW} calls in a row failed. Resume once the cause is fixed."
            self._suspicion = self._suspicion or Failure(error.kind, f"{reason} ({detail})")
        if error.kind == "prompt_too_long":
            return Failed(error.kind, f"The prompt is too long for {self.settings.model}. {detail}")
        return Failed(error.kind, detail)


def _within(request: Request, allowance: int) -> Request:
    return replace(request, parameters=request.parameters | {"max_tokens": allowance}) if allowance else request


def _pause(error: CallError, attempt: int) -> float:
    """Return the seconds before a retry, with jitter so that calls which failed together don't return together."""
    if error.retry_after is not None:
        return error.retry_after + random.uniform(0, 0.25)
    longest = 20 if error.kind == "rate_limit" else 5  # quotas refill by the minute
    return random.uniform(0, min(longest, 0.125 * 2**attempt))
