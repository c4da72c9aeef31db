"""The one path that every row takes, whoever asks: render, call or recall, read."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from core.errors import Failed
from core.judge.result import Reading, Result, combine, read_reply
from core.models import keys
from core.models.caller import Caller, Halted
from core.models.request import ModelSettings, Reply, Request
from core.prompt import Prompt
from core.spec.model import CustomJudgeSpec, Message

T = TypeVar("T")
_SLOW_ROWS_IN_A_ROW = 3


class ReplyCache(Protocol):
    def get(self, key: str) -> Reply | None: ...

    def put(self, key: str, reply: Reply) -> None: ...


class RequestKeys:
    """Names a call by all that could change its reply. Value maps are not part of that."""

    def __init__(self, settings: ModelSettings, schema: dict[str, Any]) -> None:
        self._fixed = json.dumps([settings.model, keys.address_of(settings), settings.parameters, schema])

    def key(self, messages: list[Message], repeat: int) -> str:
        return hashlib.sha256((self._fixed + json.dumps([messages, repeat])).encode()).hexdigest()[:32]


class Scorer:
    def __init__(self, spec: CustomJudgeSpec, caller: Caller, cache: ReplyCache | None = None) -> None:
        self.spec, self._caller, self._cache = spec, caller, cache
        self._prompt = Prompt(spec)
        self._keys = RequestKeys(caller.settings, self._prompt.schema)
        self._over_limit_in_a_row = 0

    async def score(self, inputs: Mapping[str, Any], repeats: Iterable[int] = (0,), scope: str = "") -> Result:
        """A row's failure is its result; only `Halted` is raised. With a `scope`, only its own replies are reused."""
        try:
            messages = self._prompt.messages(inputs)
        except Failed as failed:
            # Each such row costs seconds, so a template that is always over the limit ends the run.
            self._over_limit_in_a_row += failed.failure.kind == "template_limit"
            if self._over_limit_in_a_row > _SLOW_ROWS_IN_A_ROW:
                self._caller.halt = failed.failure
                raise Halted(failed.failure.kind, failed.failure.message) from None
            return failed_result(self.spec, inputs, failed)
        self._over_limit_in_a_row = 0
        readings = [await self._read(messages, self._keys.key(messages, repeat), scope) for repeat in repeats]
        return combine(self.spec, dict(inputs), messages, readings)

    async def score_all(self, rows: Sequence[Mapping[str, Any]], repeat: int = 0) -> list[Result]:
        """Results in the rows' order. Raises `Halted`."""
        results: dict[int, Result] = {}

        async def score_one(index: int) -> None:
            results[index] = await self.score(rows[index], [repeat])

        await for_each(range(len(rows)), score_one, self._caller)
        if self._caller.halt:
            raise Halted(self._caller.halt.kind, self._caller.halt.message)
        return [results[index] for index in range(len(rows))]

    async def _read(self, messages: list[Message], key: str, scope: str) -> Reading:
        cached = self._cache.get(scope + key) if self._cache else None
        try:
            request = Request(messages, self._prompt.schema, self._caller.settings.parameters)
            reply = cached or await self._caller.call(request)
        except Halted:
            raise
        except Failed as failed:
            return Reading.failed(self.spec, failed.failure)
        reading = read_reply(self.spec, reply)
        reading.cached = cached is not None
        # A reply that could not be read is not kept, so that a retry really asks again.
        if self._cache and not cached and reading.fields:
            for name in {key, scope + key}:
                self._cache.put(name, reply)
        return reading


def failed_result(spec: CustomJudgeSpec, inputs: Mapping[str, Any], failed: Failed) -> Result:
    return Result(dict(inputs), [], [], {}, dict.fromkeys(spec.output_fields, failed.failure))


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]], caller: Caller) -> None:
    """Works through the items, as many at once as the caller allows, until they end or it halts."""
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            try:
                await work(item)
            except Halted:
                return
            if caller.halt:
                return
            await asyncio.sleep(0)  # cached rows never wait, and would keep other work off the loop

    workers = [asyncio.create_task(worker()) for _ in range(caller.concurrency)]
    try:
        await asyncio.gather(*workers)
    finally:
        for task in workers:
            task.cancel()
        await asyncio.wait(workers)
