"""Takes every row along one path, whoever asks: render, call or recall, read."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from ..errors import Failed
from ..models import keys
from ..models.caller import Caller, Halted
from ..models.prompt_cache import marked_prefixes, prompt_cache_of
from ..models.request import ModelSettings, Reply, Request
from ..spec.model import CustomJudgeSpec, Message
from .prompt import Prompt
from .result import ParsedReply, Result, combine, read_reply

T = TypeVar("T")
_SLOW_ROWS_IN_A_ROW = 3


class ReplyCache(Protocol):
    """A reply cache keeps replies by key. With a `scope`, it finds only those that were put under that scope."""

    def get(self, key: str, scope: str | None) -> Reply | None: ...

    def put(self, key: str | None, scope: str | None, reply: Reply) -> None: ...

    async def stored(self) -> None:
        """Wait until all that has been put is safe from a kill."""


class RequestKeys:
    """A request's key names a call by all that could change its reply. Value maps are not part of that."""

    def __init__(self, settings: ModelSettings, schema: dict[str, Any]) -> None:
        self._fixed = json.dumps([settings.model, keys.address_of(settings), settings.parameters, schema])

    def key(self, messages: list[Message], repeat: int) -> str:
        return hashlib.sha256((self._fixed + json.dumps([messages, repeat])).encode()).hexdigest()[:32]


class Scorer:
    def __init__(self, spec: CustomJudgeSpec, caller: Caller, cache: ReplyCache | None = None) -> None:
        self.spec, self._caller, self._cache = spec, caller, cache
        self._prompt, self._parameters = Prompt(spec), caller.settings.parameters
        self._keys = RequestKeys(caller.settings, self._prompt.schema)
        self._rendering = asyncio.Lock()
        self._over_limit_in_a_row = 0
        self._first_call, self._has_called = asyncio.Lock(), False

    async def score(self, inputs: Mapping[str, Any], repeats: Sequence[int] = (0,), scope: str | None = None) -> Result:
        """Judge one row. A failure is returned as its result, and only `Halted` is raised."""
        try:
            messages = self._prompt.messages(inputs) if self._prompt.is_plain else await self._render_apart(inputs)
        except Halted:
            raise
        except Failed as failed:
            return failed_result(self.spec, inputs, failed)
        shared = self._prompt.shared(messages, is_repeated=len(repeats) > 1)
        request, readings = Request(messages, self._prompt.schema, self._parameters, shared), list[ParsedReply]()
        for repeat in repeats:
            if readings and self._cache:
                await self._cache.stored()
            readings.append(await self._read(inputs, request, self._keys.key(messages, repeat), scope))
        return combine(self.spec, dict(inputs), messages, readings)

    async def _render_apart(self, inputs: Mapping[str, Any]) -> list[Message]:
        """Render the messages off the event loop, one row at a time, so a slow template holds up only its own rows."""
        async with self._rendering:
            if halt := self._caller.halt:
                raise Halted(halt.kind, halt.message)
            try:
                messages = await asyncio.to_thread(self._prompt.messages, inputs)
            except Failed as failed:
                # Each such row costs seconds, so a template that is always over the limit ends the job.
                self._over_limit_in_a_row += failed.failure.kind == "template_limit"
                if self._over_limit_in_a_row >= _SLOW_ROWS_IN_A_ROW:
                    self._caller.stop(failed.failure)
                raise
            self._over_limit_in_a_row = 0
            return messages

    async def _call(self, request: Request) -> Reply:
        """Make a call. The first goes alone if it writes the provider's cache, or each would pay to write it too."""
        if not self._has_called:
            async with self._first_call:
                if not self._has_called and self._writes_for_others(request):
                    try:
                        return await self._caller.call(request)
                    finally:
                        self._has_called = True
                self._has_called = True
        return await self._caller.call(request)

    def _writes_for_others(self, request: Request) -> bool:
        for_all_rows = replace(request, shared=self._prompt.shared(request.messages))
        return bool(marked_prefixes(for_all_rows, prompt_cache_of(self._caller.settings)))

    async def _read(self, inputs: Mapping[str, Any], request: Request, key: str, scope: str | None) -> ParsedReply:
        if self._cache and (recalled := read_cached(self.spec, self._cache.get(key, scope), inputs)):
            self._caller.record_success()
            return recalled.at_price(self._caller.access.price)
        try:
            reply = await self._call(request)
        except Halted:
            raise
        except Failed as failed:
            return ParsedReply.failed(self.spec, failed.failure)
        reading = read_reply(self.spec, reply, inputs)
        if self._cache:  # a reply that could not be read is kept with no key, so that a retry really asks again
            self._cache.put(key if reading.fields else None, scope, reply)
        return reading


def read_cached(spec: CustomJudgeSpec, reply: Reply | None, inputs: Mapping[str, Any]) -> ParsedReply | None:
    """Read a cached reply. Return None if there is none or it can't be read, so that the model is asked again."""
    reading = reply and read_reply(spec, reply, inputs)
    return replace(reading, cached=True) if reading and reading.fields else None


def failed_result(spec: CustomJudgeSpec, inputs: Mapping[str, Any], failed: Failed) -> Result:
    return Result(dict(inputs), [], [], {}, dict.fromkeys(spec.output_fields, failed.failure))


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]], caller: Caller, count: int) -> None:
    """Work through the items, as many at once as the caller allows, until they end or it halts."""
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            if caller.halt:
                return
            try:
                await work(item)
            except Halted:
                return

    workers = [asyncio.create_task(worker()) for _ in range(max(1, min(count, caller.concurrency)))]
    try:
        await asyncio.gather(*workers)
    finally:
        for task in workers:
            task.cancel()
        await asyncio.wait(workers)
