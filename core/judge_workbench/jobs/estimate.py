"""Estimates what a job would take, before any call."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import Failed
from ..jsontext import counted
from ..judge.prompt import Prompt, estimate_tokens
from ..judge.scorer import RequestKeys, read_cached
from ..models.prompt_cache import PromptCache, marked_prefixes, prompt_cache_of, tokens_in
from ..models.request import ModelAccess, Request
from ..models.spending import price_of
from ..records.dataset import Dataset
from ..records.job import Plan
from ..rows.mapping import ColumnMapping
from ..spec.model import Message, asked_fields, is_free_text
from ..workspace import Workspace

SAMPLE_ROWS = 400
_LONGEST_SECONDS = 3  # for a slow template, after which the calls so far stand for all
_LEAST_SHOWN = 0.0001  # dollars
_TOKENS_OF_FREE_TEXT = 120
_TOKENS_OF_A_VERDICT = 10


@dataclass(frozen=True)
class Estimate:
    calls: int
    cached: int
    tokens: int
    cost: float | None
    exact: bool  # false where the calls were counted on a sample of the rows

    def __add__(self, other: "Estimate") -> "Estimate":
        cost = None if self.cost is None or other.cost is None else self.cost + other.cost
        counts = self.calls + other.calls, self.cached + other.cached, self.tokens + other.tokens
        return Estimate(*counts, cost, self.exact and other.exact)

    def __str__(self) -> str:
        calls = f"{'' if self.exact else 'about '}{counted(self.calls, 'call')}"
        cached = f" (and {self.cached:,} from the cache)" if self.cached else ""
        if self.exact and not self.calls:
            return f"{calls}{cached}"
        cost = "cost unknown" if self.cost is None else about_money(self.cost) if self.cost else "no cost"
        return f"{calls}{cached}, about {self.tokens:,} tokens, {cost}"


NOTHING = Estimate(0, 0, 0, 0, exact=True)


def money(dollars: float | None) -> str:
    if dollars is None:
        return "unknown"
    if 0 < dollars < _LEAST_SHOWN:
        return f"under ${_LEAST_SHOWN}"
    return f"${dollars:,.4f}" if 0 < dollars < 0.1 else f"${dollars:,.2f}"


def about_money(dollars: float) -> str:
    return money(dollars) if dollars < _LEAST_SHOWN else f"about {money(dollars)}"


def row_count(dataset: Dataset, plan: Plan) -> int:
    count = dataset.count if plan.row_ids is None else len(plan.row_ids)
    return min(count, plan.limit or count)


def estimate_run(workspace: Workspace, dataset: Dataset, plan: Plan, access: ModelAccess) -> Estimate:
    size = min(total := row_count(dataset, plan), SAMPLE_ROWS)
    places = (index * total // size for index in range(size))
    ids, mapping = plan.row_ids, ColumnMapping(plan.sources)
    rows = (workspace.rows.get(ids[place]) if ids else workspace.rows.at(dataset.id, 1 + place) for place in places)
    calls = ((mapping.inputs(row.data), repeat) for row in rows if row for repeat in range(plan.repeats))
    return estimate_calls(workspace, plan, access, calls, total * plan.repeats)


def estimate_calls(
    workspace: Workspace, plan: Plan, access: ModelAccess, sample: Iterable[tuple[Mapping[str, Any], int]], count: int
) -> Estimate:
    """Estimate `count` calls from a sample of rows' inputs and repeat numbers. Thinking can't be foreseen."""
    prompt, deadline = Prompt(plan.spec), time.monotonic() + _LONGEST_SECONDS
    keys = RequestKeys(access.settings, prompt.schema)
    cache = prompt_cache_of(access.settings)
    seen, cached, fixed, prompts = 0, 0, 0, list[tuple[int, float]]()
    for inputs, repeat in sample:
        if seen and not prompt.is_plain and time.monotonic() > deadline:
            break
        seen += 1
        try:
            messages = prompt.messages(inputs)
        except Failed:  # such a row makes no call
            continue
        if plan.use_cache and read_cached(plan.spec, workspace.replies.get(keys.key(messages, repeat)), inputs):
            cached += 1
        else:
            fixed, saved = _cache_use(prompt, messages, cache, repeat if plan.repeats > 1 else None)
            prompts.append((estimate_tokens(messages), saved))
    fields = asked_fields(plan.spec).values()
    reply = sum(_TOKENS_OF_FREE_TEXT if is_free_text(field) else _TOKENS_OF_A_VERDICT for field in fields)
    reply, scale = min(reply, access.settings.max_tokens or reply), count / (seen or 1)
    costs = (price.of(tokens - saved, reply) for tokens, saved in prompts if (price := price_of(access, tokens)))
    first_write, usual = fixed * (cache.write - cache.read), price_of(access)
    cost = None if usual is None else sum(costs) * scale + usual.of(first_write, 0)
    all_tokens = sum(tokens + reply for tokens, _ in prompts)
    return Estimate(round(len(prompts) * scale), round(cached * scale), round(all_tokens * scale), cost, seen == count)


def _cache_use(prompt: Prompt, messages: list[Message], cache: PromptCache, repeat: int | None) -> tuple[int, float]:
    """Return the tokens that all rows read from the provider's cache, and those that this call is spared in all."""

    def kept(*, is_repeated: bool) -> int:
        request = Request(messages, None, {}, prompt.shared(messages, is_repeated=is_repeated))
        lengths = (tokens_in(messages, prefix) for prefix in marked_prefixes(request, cache))
        return max(filter(cache.keeps, lengths), default=0)

    fixed = kept(is_repeated=False)
    own = 0 if repeat is None else kept(is_repeated=True) - fixed
    return fixed, cache.saved_tokens(fixed + own, 0) if repeat else cache.saved_tokens(fixed, own)
