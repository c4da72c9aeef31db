"""LM Studio and some vLLM setups put a whole answer where the model's thinking belongs."""

from typing import Any


def reasoning_in_place_of_content(body: Any) -> str | None:
    """From the body as it came: litellm also moves a <think> block there, and what is in one is only a draft."""
    match body:
        case {"choices": [{"message": dict(message)}, *_]} if not str(message.get("content") or "").strip():
            reasoning = message.get("reasoning_content") or message.get("reasoning")
            return reasoning if isinstance(reasoning, str) else None
    return None
