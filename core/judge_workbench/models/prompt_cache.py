"""Marks the beginning of a prompt for the provider's cache, and works out what that saves."""

import functools
import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from ..jsontext import bytes_in
from ..spec.model import Message
from . import catalog
from .request import BYTES_PER_TOKEN, ModelSettings, Prefix, Request

_MARKS = {
    "openai": {"prompt_cache_breakpoint": {"mode": "explicit"}},
    "anthropic": {"cache_control": {"type": "ephemeral"}},
}
_INSTRUCTING = ("system", "developer")
USUAL_LEAST_TOKENS = 1_024
_USUAL_WRITE = 1.25


class PromptCache(NamedTuple):
    """A prompt cache has its rules, and its prices as multiples of the price of input."""

    style: Literal["openai", "anthropic"] | None  # None where it takes no marks
    least_tokens: int
    read: float
    write: float

    def saved_tokens(self, read: int, written: int) -> float:
        """Return how many fewer tokens are paid for. It is below 0 for a call that only writes."""
        return read * (1 - self.read) - written * (self.write - 1)

    def keeps(self, tokens: int) -> bool:
        return self.style is not None and tokens >= self.least_tokens


@functools.lru_cache(64)
def prompt_cache_of(settings: ModelSettings) -> PromptCache:
    """Look up a model's cache. Where a price is not listed, it errs on the dear side."""
    listed = catalog.entry(settings)
    price = listed.get("input_cost_per_token")
    read, write = (listed.get(f"cache_{use}_input_token_cost") for use in ("read", "creation"))
    return PromptCache(
        _style(settings, listed),
        int(listed.get("prompt_cache_min_tokens", USUAL_LEAST_TOKENS)),
        read / price if price and read else 1,
        write / price if price and write else 1 if listed else _USUAL_WRITE,
    )


def _style(settings: ModelSettings, listed: dict[str, Any]) -> Literal["openai", "anthropic"] | None:
    """Tell which marks a model takes. Gemini gets none: litellm would rent a cache by the hour for them."""
    if settings.route in ("server", "local") or settings.is_ollama:
        return None
    if re.search(r"claude|amazon\.nova", settings.name):
        return "anthropic" if not listed or listed.get("supports_prompt_caching") else None
    if not listed:  # a deployment's own name hides its model, and an older model's refusal costs nothing
        return "openai" if settings.route == "azure" else None
    takes_marks = listed.get("supports_prompt_cache_breakpoint") or listed.get("cache_creation_input_token_cost")
    return "openai" if "gpt-" in settings.name and takes_marks else None


def tokens_in(messages: Sequence[Message], prefix: Prefix) -> int:
    """Estimate the tokens in the beginning of a prompt."""
    texts = [message["content"] for message in messages[: prefix.message + 1]]
    texts[-1] = texts[-1][: prefix.characters]
    return sum(bytes_in(text) for text in texts) // BYTES_PER_TOKEN


def marked_prefixes(request: Request, cache: PromptCache) -> list[Prefix]:
    """Return where the marks go. Tokens are only estimated, and a mark that comes too early is ignored for free."""
    found = (_markable(request.messages, prefix, cache) for prefix in (cache.style and request.shared) or ())
    return [
        prefix for prefix in dict.fromkeys(found) if prefix and cache.keeps(2 * tokens_in(request.messages, prefix))
    ]


def _markable(messages: Sequence[Message], prefix: Prefix, cache: PromptCache) -> Prefix | None:
    """Return the longest part of a prefix that can end in a mark, or None."""
    earlier = (Prefix(index, len(messages[index]["content"])) for index in reversed(range(prefix.message)))
    for index, characters in (prefix, *earlier):
        role, text = messages[index]["role"], messages[index]["content"]
        if not text[:characters].strip() or text[characters:].isspace():  # a block of white space is refused
            continue
        if cache.style == "openai" and role == "assistant":
            continue
        # Anthropic reads all instructions first, so a later one, which may vary, would come before the mark.
        is_overtaken = role not in _INSTRUCTING and any(one["role"] in _INSTRUCTING for one in messages[index + 1 :])
        if not (cache.style == "anthropic" and is_overtaken):
            return Prefix(index, characters)
    return None


def marked_arguments(request: Request, cache: PromptCache) -> dict[str, Any]:
    """Return litellm's arguments for the messages, with their marks. The words stay as they are."""
    messages: list[dict[str, Any]] = [dict(message) for message in request.messages]  # litellm edits them in place
    prefixes = marked_prefixes(request, cache)
    for index in {prefix.message for prefix in prefixes}:
        text, ends = messages[index]["content"], [prefix.characters for prefix in prefixes if prefix.message == index]
        mark = _MARKS[str(cache.style)]
        blocks = [
            {"type": "text", "text": text[start:end], **mark} for start, end in zip([0, *ends], ends, strict=False)
        ]
        rest = text[ends[-1] :]
        messages[index]["content"] = [*blocks, {"type": "text", "text": rest}] if rest else blocks
    if cache.style == "openai" and request.shared is not None:
        # Without this, each whole prompt is written to the cache at a surcharge, and never read.
        return {"messages": messages, "prompt_cache_options": {"mode": "explicit"}}
    return {"messages": messages}
