"""Defines `CustomJudge`, which has the SDK's interface but judges here and not on Fiddler's server."""

import asyncio
import functools
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from ..errors import Failed, WorkbenchError
from ..flag_names import IN_PYTHON, naming
from ..models import loop
from ..models.caller import Caller
from ..models.memory import ModelMemory
from ..models.request import Limits, ModelAccess, ModelSettings
from ..models.throttle import Throttle
from ..nested import with_gathered
from ..rows.mapping import ColumnMapping, map_rows, require_variables
from ..spec.check import require_runnable
from ..spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField, inputs_of, paths_used
from . import frames
from .folder_cache import FolderCache
from .reply.score import Score, ScoreStatus
from .result import Result
from .scorer import Scorer, failed_result, for_each

Frame = TypeVar("Frame")


class CustomJudge:
    """A custom judge runs a spec against a model. It holds no key, so it can be pickled and sent to workers."""

    name = "custom_judge"

    def __init__(
        self,
        prompt_template: str | list[Message] | None = None,
        output_fields: dict[str, OutputField] | None = None,
        *,
        prompt_spec: CustomJudgeSpec | None = None,
        inputs: dict[str, InputFieldSpec] | None = None,
        llm_response_fields: dict[str, OutputField] | None = None,
        model: str,
        credential: str | None = None,
        score_name_prefix: str | None = None,
        api_base: str | None = None,
        temperature: float | None = 0.0,
        max_tokens: int | None = None,
        reasoning_effort: str | None = None,
        timeout: float = Limits.timeout,
        requests_per_minute: float | None = None,
        columns: Mapping[str, str | None] | None = None,
        cache: str | os.PathLike[str] | None = None,
    ) -> None:
        """Make a judge. With `columns`, it finds its variables in a row as the app does. `cache` is a reply folder."""
        if prompt_spec is not None and (prompt_template is not None or output_fields is not None):
            raise WorkbenchError("Give either prompt_spec, or prompt_template and output_fields, not both.")
        parts = {
            "prompt_template": prompt_template,
            "output_fields": output_fields,
            "inputs": inputs,
            "llm_response_fields": llm_response_fields,
        }
        whole = {"prompt_template": "", "output_fields": {}} if prompt_spec is None else prompt_spec.model_dump()
        given = {name: part for name, part in parts.items() if part is not None}
        self.prompt_spec = CustomJudgeSpec.model_validate(whole | given)
        require_runnable(self.prompt_spec)
        self.score_name_prefix = score_name_prefix.removesuffix("_") + "_" if score_name_prefix else ""
        try:
            self._settings = ModelSettings(model, api_base, credential, temperature, max_tokens, reasoning_effort)
        except WorkbenchError as error:
            raise WorkbenchError(naming(str(error), IN_PYTHON)) from None
        self._limits = Limits(requests_per_minute=requests_per_minute, timeout=timeout)
        require_variables(self.prompt_spec, columns or {})
        self._columns = None if columns is None else {name: source or None for name, source in columns.items()}
        self._cache = None if cache is None else FolderCache(Path(cache))
        self._memory = ModelMemory()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_memory": replace(self._memory, throttle=Throttle())}

    # The SDK's attributes are read-only, since setting one would change nothing.
    @property
    def model(self) -> str:
        return self._settings.model

    @property
    def credential(self) -> str | None:
        return self._settings.credential

    @property
    def prompt_template(self) -> str | list[Message]:
        return self.prompt_spec.prompt_template

    @property
    def output_fields(self) -> dict[str, OutputField]:
        return self.prompt_spec.output_fields

    @property
    def inputs_spec(self) -> dict[str, InputFieldSpec] | None:
        return self.prompt_spec.inputs

    @property
    def llm_response_fields(self) -> dict[str, OutputField] | None:
        return self.prompt_spec.llm_response_fields

    def score(self, inputs: Mapping[str, Any]) -> list[Score]:
        """Return one score for each output field, in order. A failure is a score with the status FAILED."""
        return loop.wait_for(self._score(inputs))

    async def ascore(self, inputs: Mapping[str, Any]) -> list[Score]:
        """Score the inputs as `score` does, without blocking the caller's event loop."""
        return await asyncio.wrap_future(loop.submit(self._score(inputs)))

    def score_frame(
        self,
        frame: Frame,
        *,
        columns: Mapping[str, str] | None = None,
        concurrency: int | None = None,
        requests_per_minute: float | None = None,
    ) -> Frame:
        """Return a copy of a pandas or Dask DataFrame with a column for each output, and `error`.

        `columns` maps variables to columns whose names differ. A Dask frame is scored when it is computed.
        """
        rate = self._limits.requests_per_minute if requests_per_minute is None else requests_per_minute
        limits = replace(self._limits, concurrency=concurrency, requests_per_minute=rate)
        results = functools.partial(self._results, is_partition=hasattr(frame, "map_partitions"))
        names = {name: self.score_name_prefix + name for name in self.prompt_spec.output_fields}
        scored: Frame = frames.score_frame(
            frame, self.prompt_spec, names, columns or {}, self._columns, limits, results
        )
        return scored

    async def _score(self, inputs: Mapping[str, Any]) -> list[Score]:
        if not hasattr(inputs, "items"):
            raise WorkbenchError(f"The inputs must be a dict of each variable's value, not a {type(inputs).__name__}.")
        if not (inputs := dict(inputs.items())):  # a row of a DataFrame is no Mapping, but has items
            raise WorkbenchError("The inputs are empty. Give a value for each variable in the prompt.")
        spec, row = self.prompt_spec, frames.plain_values(inputs)
        if self._columns is None:
            row = with_gathered(row, paths_used(spec))
            mapping = ColumnMapping({name: name if name in row else None for name in inputs_of(spec)}, list(row))
        else:
            mapping = map_rows(spec, [row], self._columns)
        if unmapped := mapping.problem(spec, "value"):
            result = failed_result(spec, row, Failed("missing_input", unmapped))
        else:
            (result,) = await self._results([row if self._columns is None else mapping.inputs(row)], self._limits)
        return [self._to_score(name, result) for name in spec.output_fields]

    async def _results(
        self, rows: Sequence[Mapping[str, Any]], limits: Limits, *, is_partition: bool = False
    ) -> list[Result]:
        """Score the rows, and keep their order. A Dask partition has its own share of the rate, wherever it runs."""
        results: dict[int, Result] = {}
        memory = replace(self._memory, throttle=Throttle()) if is_partition else self._memory
        async with Caller(ModelAccess(self._settings, limits), memory=memory) as caller:
            scorer = Scorer(self.prompt_spec, caller, self._cache)

            async def score_one(index: int) -> None:
                result = await scorer.score(rows[index])
                is_alone = len(rows) == 1  # of a frame, only the outputs are kept
                results[index] = result if is_alone else replace(result, messages=[], readings=[])
                await asyncio.sleep(0)  # a row that fails before any call never waits, and would hold up the loop

            await for_each(range(len(rows)), score_one, caller, len(rows))
        if caller.halt:
            untried = failed_result(self.prompt_spec, {}, Failed(caller.halt.kind, caller.halt.message))
            results = dict.fromkeys(range(len(rows)), untried) | results
        return [results[index] for index in range(len(rows))]

    def _to_score(self, name: str, result: Result) -> Score:
        reasoning = result.reasoning(self.prompt_spec) or None
        score = Score(name=self.score_name_prefix + name, evaluator_name=self.name, reasoning=reasoning)
        if failure := result.failures.get(name):
            score.status, score.error_reason = ScoreStatus.FAILED, failure.kind
            score.error_message = naming(failure.message, IN_PYTHON)
        elif isinstance(value := result.outputs[name], str):
            score.label = value
        else:
            score.value = float(value)
        return score
