"""`CustomJudge`: the SDK's interface, with the judging done here and not on Fiddler's server."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from core.errors import Failed, WorkbenchError
from core.judge import frames
from core.judge.result import Result
from core.judge.scorer import Scorer, failed_result, for_each
from core.models import loop
from core.models.caller import Caller
from core.models.request import Limits, ModelSettings
from core.reply.score import Score, ScoreStatus
from core.rows.mapping import ColumnMapping
from core.spec.check import require_runnable
from core.spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField, inputs_of

Frame = TypeVar("Frame")


class CustomJudge:
    """Runs a spec against a model. It holds no key, so it can be pickled and sent to workers."""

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
    ) -> None:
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
        self._settings = ModelSettings(model, api_base, credential, temperature, max_tokens, reasoning_effort)
        self._limits = Limits(timeout=timeout)

    # The SDK's attributes, read-only, since setting one would change nothing.
    model = property(lambda self: self._settings.model)
    credential = property(lambda self: self._settings.credential)
    prompt_template = property(lambda self: self.prompt_spec.prompt_template)
    output_fields = property(lambda self: self.prompt_spec.output_fields)
    inputs_spec = property(lambda self: self.prompt_spec.inputs)
    llm_response_fields = property(lambda self: self.prompt_spec.llm_response_fields)

    def score(self, inputs: Mapping[str, Any]) -> list[Score]:
        """One score for each output field, in order. A failure is a score with the status FAILED."""
        return loop.wait_for(self._score(inputs))

    async def ascore(self, inputs: Mapping[str, Any]) -> list[Score]:
        """`score`, without blocking the caller's event loop."""
        return await asyncio.wrap_future(loop.submit(self._score(inputs)))

    def score_frame(
        self,
        frame: Frame,
        *,
        columns: Mapping[str, str] | None = None,
        concurrency: int = Limits.concurrency,
        requests_per_minute: float | None = None,
    ) -> Frame:
        """A copy of a pandas or Dask DataFrame with a column for each output, and `error`.

        `columns` maps variables to columns whose names differ. A Dask frame is scored when it is computed.
        """
        limits = replace(self._limits, concurrency=concurrency, requests_per_minute=requests_per_minute)
        names = {name: self.score_name_prefix + name for name in self.prompt_spec.output_fields}
        scored: Frame = frames.score_frame(frame, self.prompt_spec, names, columns or {}, limits, self._results)
        return scored

    async def _score(self, inputs: Mapping[str, Any]) -> list[Score]:
        if not inputs:
            raise WorkbenchError("The inputs are empty. Give a value for each variable in the prompt.")
        spec = self.prompt_spec
        exact = ColumnMapping({name: name if name in inputs else None for name in inputs_of(spec)}, list(inputs))
        if unmapped := exact.problem(spec, "value"):
            result = failed_result(spec, inputs, Failed("missing_input", unmapped))
        else:
            (result,) = await self._results([frames.plain_values(inputs)], self._limits)
        return [self._to_score(name, result) for name in spec.output_fields]

    async def _results(self, rows: Sequence[Mapping[str, Any]], limits: Limits) -> list[Result]:
        results: dict[int, Result] = {}
        async with Caller(
            self._settings, replace(limits, concurrency=min(limits.concurrency, len(rows) or 1))
        ) as caller:
            scorer = Scorer(self.prompt_spec, caller)

            async def score_one(index: int) -> None:
                result = await scorer.score(rows[index])
                results[index] = replace(result, messages=[], readings=[])  # a frame keeps only outputs

            await for_each(range(len(rows)), score_one, caller)
        if caller.halt:
            untried = failed_result(self.prompt_spec, {}, Failed(caller.halt.kind, caller.halt.message))
            results = dict.fromkeys(range(len(rows)), untried) | results
        return [results[index] for index in range(len(rows))]

    def _to_score(self, name: str, result: Result) -> Score:
        score = Score(name=self.score_name_prefix + name, evaluator_name=self.name)
        if failure := result.failures.get(name):
            score.status, score.error_reason, score.error_message = ScoreStatus.FAILED, failure.kind, failure.message
        elif isinstance(value := result.outputs[name], str):
            score.label = value
        else:
            score.value = float(value)
        return score
