"""What a run would take, before any call."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from core.errors import Failed
from core.judge.scorer import ReplyCache, RequestKeys
from core.models.litellm_route import token_prices
from core.models.request import ModelSettings
from core.prompt import Prompt, estimate_tokens
from core.rows.mapping import ColumnMapping
from core.spec.model import CustomJudgeSpec, asked_fields, is_free_text
from core.store.datasets import Dataset
from core.store.runs import Plan
from core.workspace.workspace import Workspace

SAMPLE_ROWS = 400
_TOKENS_OF_FREE_TEXT = 120
_TOKENS_OF_A_VERDICT = 10


@dataclass(frozen=True)
class Estimate:
    calls: int
    cached: int
    tokens: int
    cost: float | None
    exact: bool  # false where the calls were counted on a sample of the rows

    def __str__(self) -> str:
        calls = f"{'' if self.exact else 'about '}{self.calls:,} call{'' if self.calls == 1 else 's'}"
        cached = f" (and {self.cached:,} from the cache)" if self.cached else ""
        cost = "cost unknown" if self.cost is None else f"about {money(self.cost)}" if self.cost else "no cost"
        return f"{calls}{cached}, about {self.tokens:,} tokens, {cost}"


def money(dollars: float | None) -> str:
    if dollars is None:
        return "unknown"
    if 0 < dollars < 0.0001:
        return "under $0.0001"
    return f"${dollars:,.4f}" if 0 < dollars < 0.1 else f"${dollars:,.2f}"


def estimate_run(workspace: Workspace, dataset: Dataset, plan: Plan) -> Estimate:
    total = min(dataset.count, plan.limit or dataset.count)
    size = min(total, SAMPLE_ROWS)
    rows = (workspace.datasets.row(dataset.id, 1 + index * total // size) for index in range(size))
    inputs = (ColumnMapping(plan.sources).inputs(row.data) for row in rows if row)
    calls = ((values, repeat) for values in inputs for repeat in range(plan.repeats))
    return estimate_calls(
        plan.spec, plan.settings, calls, workspace.replies if plan.use_cache else None, total / (size or 1)
    )


def estimate_calls(
    spec: CustomJudgeSpec,
    settings: ModelSettings,
    calls: Iterable[tuple[Mapping[str, Any], int]],
    cache: ReplyCache | None,
    scale: float = 1,
) -> Estimate:
    """Each call is a row's inputs and its repeat number. A reasoning model's thinking can't be foreseen."""
    prompt = Prompt(spec)
    keys = RequestKeys(settings, prompt.schema)
    fresh = cached = tokens_in = 0
    for inputs, repeat in calls:
        try:
            messages = prompt.messages(inputs)
        except Failed as failed:  # such a row makes no call
            if failed.failure.kind == "template_limit":
                break
            continue
        if cache and cache.get(keys.key(messages, repeat)):
            cached += 1
        else:
            fresh += 1
            tokens_in += estimate_tokens(messages)
    reply = sum(_TOKENS_OF_FREE_TEXT if is_free_text(f) else _TOKENS_OF_A_VERDICT for f in asked_fields(spec).values())
    tokens_out = fresh * min(reply, settings.max_tokens or reply)
    prices = token_prices(settings)
    cost = None if prices is None else (tokens_in * prices[0] + tokens_out * prices[1]) * scale
    return Estimate(
        round(fresh * scale), round(cached * scale), round((tokens_in + tokens_out) * scale), cost, scale == 1
    )
