"""Work of many calls that is not a stored run: probes and mending. Its replies are kept in the cache."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from core.errors import Failed, Failure, WorkbenchError
from core.judge.result import Result
from core.judge.scorer import Scorer
from core.models import loop
from core.models.caller import Caller
from core.spec.model import CustomJudgeSpec
from core.store.results import Replies

T = TypeVar("T")


@dataclass
class Asker:
    """Blocking calls to one model, for code that is not asynchronous."""

    caller: Caller
    cache: Replies | None

    def score(self, spec: CustomJudgeSpec, rows: Sequence[Mapping[str, Any]], repeat: int = 0) -> list[Result]:
        async def work() -> list[Result]:
            async with self.caller:
                return await Scorer(spec, self.caller, self.cache).score_all(rows, repeat)

        try:
            return loop.wait_for(work())
        except Failed as halted:
            raise Interrupted(str(halted)) from None


class Interrupted(WorkbenchError):
    """The provider, a cap or the person stopped the work before it had an answer."""


@dataclass
class Job(Generic[T]):
    """Goes on in the background while the person does something else."""

    askers: Sequence[Asker]
    future: Future[T] = field(default_factory=Future)
    stop_requested: bool = False

    def start(self, work: Callable[[], T]) -> "Job[T]":
        def run() -> None:
            try:
                self.future.set_result(work())
            except Exception as error:
                self.future.set_exception(error)
            self.askers = ()  # the job outlives the visit whose pasted key they hold

        threading.Thread(target=run, daemon=True).start()
        return self

    @property
    def calls(self) -> int:
        return sum(asker.caller.calls for asker in self.askers)

    def stop(self) -> None:
        self.stop_requested = True
        for asker in self.askers:
            asker.caller.halt = Failure("limit_reached", "Stopped. The replies so far are cached.")
