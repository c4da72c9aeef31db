"""Finds an answer that LM Studio or some vLLM setups have put where the model's thinking belongs."""

from typing import Any


def reasoning_in_place_of_content(body: Any) -> str | None:
    """Return the reasoning of a reply with no content. Pass the raw body: litellm moves <think> drafts there too."""
    match body:
        case {"choices": [{"message": dict(message)}, *_]} if not str(message.get("content") or "").strip():
            reasoning = message.get("reasoning_content") or message.get("reasoning")
            return reasoning if isinstance(reasoning, str) else None
    return None
