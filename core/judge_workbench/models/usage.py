"""Reads the tokens that a provider bills for a call, as its answer reports them."""

from typing import Any, NamedTuple


class CacheUse(NamedTuple):
    """These tokens of a prompt were read from the provider's prompt cache, and written to it."""

    read: int = 0
    written: int = 0


class Usage(NamedTuple):
    """A call's usage holds its tokens and its cost. Each is None where the provider gave none."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None  # in US dollars, where the provider names it
    cache: CacheUse = CacheUse()


def usage_in(body: dict[str, Any]) -> Usage:
    """Read OpenAI's or Gemini's counts. Some providers put the reasoning tokens in the total and nowhere else."""
    given = body.get("usage") or body.get("usageMetadata")
    counts = given if isinstance(given, dict) else {}
    if isinstance(details := counts.get("prompt_tokens_details"), dict):
        counts = details | counts

    def count(*names: str) -> int | None:
        return next((int(counts[name]) for name in names if _is_amount(counts.get(name))), None)

    tokens_in = count("prompt_tokens", "promptTokenCount")
    tokens_out = count("completion_tokens", "candidatesTokenCount")
    if total := count("total_tokens", "totalTokenCount"):
        tokens_out = max(tokens_out or 0, total - (tokens_in or 0))
    read = min(count("cached_tokens", "cachedContentTokenCount") or 0, tokens_in or 0)
    written = min(count("cache_write_tokens", "cache_creation_tokens") or 0, (tokens_in or 0) - read)
    cost = float(counts["cost"]) if _is_amount(counts.get("cost")) else None
    return Usage(tokens_in, tokens_out, cost, CacheUse(read, written))


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 10**12
