"""Calls one model for the length of a run: the retry policy, the spending cap, and when to give up."""

import asyncio
import time
from dataclasses import dataclass
from typing import Self

import tenacity

from core.errors import Failed, Failure, FailureKind, WorkbenchError
from core.models import keys, refusals
from core.models.call_error import CallError
from core.models.gate import Gate
from core.models.litellm_route import LitellmBackend, token_prices
from core.models.local import LocalBackend
from core.models.request import Backend, Limits, ModelSettings, Reply, Request

# With 12 attempts, a provider that fails 30% of calls loses one row in two million.
ATTEMPTS: dict[FailureKind, int] = {"rate_limit": 12, "provider": 12, "timeout": 3, "unreachable": 3}
LONGEST_RETRY_AFTER = 300
FAILURES_IN_A_ROW = 20
_FORBIDDEN_IN_A_ROW = 3  # one 403 may be a filter that dislikes one row
_LONGER_THAN_A_WORD = 16
_BACKOFF = tenacity.wait_random_exponential(multiplier=0.2, max=5)
_RATE_LIMIT_BACKOFF = tenacity.wait_random_exponential(multiplier=0.25, max=20)  # quotas refill by the minute


class Halted(Failed):
    """No further call can succeed, so the rows that are left are not tried."""


@dataclass
class Spending:
    dollars: float


def require_usable(settings: ModelSettings, limits: Limits, pasted_key: str | None = None) -> None:
    """Raises what can be known before any call."""
    keys.find_key(settings, pasted_key)
    if limits.max_cost and token_prices(settings) is None:
        raise WorkbenchError(f"A spending cap needs a price, and none is known for {settings.model}.")


class Caller:
    def __init__(
        self, settings: ModelSettings, limits: Limits, pasted_key: str | None = None, spent: float = 0
    ) -> None:
        require_usable(settings, limits, pasted_key)
        self.settings, self.limits = settings, limits
        self.concurrency = 1 if settings.route == "local" else limits.concurrency
        self.spending, self.calls = Spending(spent), 0
        self.refused_options: list[str] = []
        self.halt: Failure | None = None
        self._key = keys.find_key(settings, pasted_key)
        self._secrets = keys.secrets_in_use(self._key)
        self._gate = Gate(self.concurrency, limits.requests_per_minute)
        self._dearest_call: float | None = None
        self._failures_in_a_row = 0

    async def __aenter__(self) -> Self:
        self._backend = await self._open_backend()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._backend.close()

    async def _open_backend(self) -> Backend:
        if self.settings.route == "local":
            return LocalBackend(self.settings)
        if self.settings.route == "server":
            from core.models.server import ServerBackend  # aiohttp loads when first needed

            return ServerBackend(self.settings, self._key)
        return await asyncio.to_thread(LitellmBackend, self.settings, self._key, self.limits.timeout)

    async def call(self, request: Request) -> Reply:
        """Raises `Failed` for this request alone, or `Halted`."""
        retrying = tenacity.AsyncRetrying(retry=_worth_retrying, wait=_pause, reraise=True)
        try:
            reply: Reply = await retrying(self._attempt, request)
        except CallError as error:
            raise self._failure(error) from None
        self._failures_in_a_row = 0
        return reply

    async def _attempt(self, request: Request) -> Reply:
        while True:
            async with self._gate.slot(self._affordable):
                self._stop_if_halted()
                refused = list(self.refused_options)
                sent = refusals.without(request, refused)
                try:
                    reply = await self._send(sent)
                except CallError as error:
                    option = error.kind == "bad_request" and refusals.refused_option(str(error), sent)
                    if not option:
                        raise
                    if option not in self.refused_options:
                        self.refused_options.append(option)
                else:
                    reply.refused_options = refused
                    return reply

    async def _send(self, request: Request) -> Reply:
        started = time.monotonic()
        try:
            # A local model may have to be downloaded first, and can't hang as a connection can.
            async with asyncio.timeout(None if self.settings.route == "local" else self.limits.timeout):
                reply = await self._backend.complete(request)
        except TimeoutError:
            raise CallError("timeout", f"No reply within {self.limits.timeout:g} s.") from None
        except CallError as error:
            if error.kind == "rate_limit":
                self._gate.record(rate_limited=True)
            raise
        self._gate.record(rate_limited=False)
        self.calls += 1
        self.spending.dollars += reply.cost or 0
        self._dearest_call = max(self._dearest_call or 0, reply.cost or 0)
        reply.seconds = round(time.monotonic() - started, 3)
        if self._key and len(self._key) >= _LONGER_THAN_A_WORD:  # a server may echo the request's headers
            reply.text = reply.text and keys.redact(reply.text, [self._key])
            reply.refusal = reply.refusal and keys.redact(reply.refusal, [self._key])
        return reply

    def _affordable(self) -> bool:
        """Under a cap, a call joins others only if all of them would fit at the dearest price so far."""
        if self.limits.max_cost is None:
            return True
        committed = (self._gate.in_flight + 1) * (self._dearest_call or 0)
        return self._dearest_call is not None and self.spending.dollars + committed <= self.limits.max_cost

    def _stop_if_halted(self) -> None:
        cap = self.limits.max_cost
        if not self.halt and cap and self.spending.dollars + (self._dearest_call or 0) > cap:
            self.halt = Failure("limit_reached", f"The spending cap of ${cap:g} is reached. Raise it to go on.")
        if self.halt:
            raise Halted(self.halt.kind, self.halt.message)

    def _failure(self, error: CallError) -> Failed:
        detail = " ".join(keys.redact(str(error), self._secrets).split())[:400]
        if error.kind == "prompt_too_long":
            return Failed(error.kind, f"The prompt is too long for {self.settings.model}. {detail}")
        self._failures_in_a_row += 1
        advice = self._advice(error)
        if not advice:
            return Failed(error.kind, detail)
        self.halt = self.halt or Failure(error.kind, f"{advice} ({detail})")
        return Halted(self.halt.kind, self.halt.message)

    def _advice(self, error: CallError) -> str | None:
        """What to change, where the next row would fail in the same way."""
        model = self.settings.model
        if error.kind == "auth" or (error.kind == "forbidden" and self._failures_in_a_row >= _FORBIDDEN_IN_A_ROW):
            variable = keys.key_variable(self.settings) or "its variable"
            return f"{model} refused access. Check the key that was pasted, or is in {variable}."
        if error.kind == "unreachable":
            where = keys.address_of(self.settings) or f"the address of {model}"
            return f"Nothing answers at {where}. Start the server, or correct the address (--api-base)."
        if error.kind == "bad_model":
            return f"{model} was not found. Check the model's name, and the address (most end in /v1)."
        if (error.retry_after or 0) > LONGEST_RETRY_AFTER:
            return f"The provider asks for a wait of {error.retry_after:,.0f} s. Resume after that."
        if self._failures_in_a_row >= FAILURES_IN_A_ROW:
            return f"{FAILURES_IN_A_ROW} calls in a row failed. Resume once the cause is mended."
        return None


def _error_of(state: tenacity.RetryCallState) -> CallError | None:
    error = state.outcome.exception() if state.outcome else None
    return error if isinstance(error, CallError) else None


def _worth_retrying(state: tenacity.RetryCallState) -> bool:
    error = _error_of(state)
    if error is None or (error.retry_after or 0) > LONGEST_RETRY_AFTER:
        return False
    return state.attempt_number < ATTEMPTS.get(error.kind, 1)


def _pause(state: tenacity.RetryCallState) -> float:
    error = _error_of(state)
    if error and error.retry_after is not None:
        return error.retry_after + min(_BACKOFF(state), 0.25)
    return (_RATE_LIMIT_BACKOFF if error and error.kind == "rate_limit" else _BACKOFF)(state)
