"""Every model name that is not `local/` or `server/` goes through litellm."""

import functools
import os
import re
from collections.abc import Iterator
from typing import Any

from core.models.call_error import CallError, from_status
from core.models.request import ModelSettings, Reply, Request

_NOTHING_LISTENS = re.compile(r"cannot connect to host|connect call failed|connection refused", re.IGNORECASE)


@functools.cache
def load_litellm() -> Any:
    """Importing takes seconds. The variables stop its downloads and its search for a `.env` file."""
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm

    litellm.suppress_debug_info = True  # or it prints to standard output, among the results
    return litellm


def token_prices(settings: ModelSettings) -> tuple[float, float] | None:
    """US dollars for one token in and one out, where they are known."""
    if settings.route in ("local", "ollama", "ollama_chat"):
        return 0.0, 0.0
    if settings.route == "server":
        return None
    table = load_litellm().model_cost
    entry = table.get(settings.model) or table.get(settings.name) or {}
    if "input_cost_per_token" not in entry:
        return None
    return entry["input_cost_per_token"], entry.get("output_cost_per_token", 0.0)


class LitellmBackend:
    def __init__(self, settings: ModelSettings, key: str | None, timeout: float) -> None:
        self._litellm = load_litellm()
        self._prices = token_prices(settings)
        self._fixed: dict[str, Any] = {
            "model": settings.model,
            "api_base": settings.api_base,
            "api_key": key,
            "timeout": timeout,
            "max_retries": 0,  # the caller holds the one retry policy
        }
        if settings.route in ("ollama", "ollama_chat"):
            # Otherwise Ollama cuts a long prompt short and answers as if it had read it all.
            self._fixed["extra_body"] = {"truncate": False, "shift": False}

    async def complete(self, request: Request) -> Reply:
        messages = [dict(message) for message in request.messages]  # litellm edits them in place
        try:
            response = await self._litellm.acompletion(messages=messages, **request.options(), **self._fixed)
        except Exception as error:
            raise _call_error(error) from None
        if not response.choices:
            return Reply(None, "content_filter")
        choice, usage = response.choices[0], response.usage
        extras = getattr(choice.message, "provider_specific_fields", None) or {}
        cost = response._hidden_params.get("response_cost")
        if not cost:  # litellm reports an unknown price as 0 on some routes
            prices = self._prices
            cost = prices and prices[0] * usage.prompt_tokens + prices[1] * usage.completion_tokens
        return Reply(
            text=choice.message.content,
            finish_reason=choice.finish_reason,
            refusal=getattr(choice.message, "refusal", None) or extras.get("refusal"),
            input_tokens=usage.prompt_tokens,
            output_tokens=usage.completion_tokens,
            cost=cost,
        )

    async def close(self) -> None:
        """litellm keeps its clients for the whole process."""


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(12):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _call_error(error: Exception) -> CallError:
    message = str(error).split("\nTraceback")[0].removeprefix("litellm.")
    # litellm reports a refused connection as a 500, so look at what caused it.
    if refused := next((cause for cause in _causes(error) if _NOTHING_LISTENS.search(str(cause))), None):
        return CallError("unreachable", str(refused).split("\nTraceback")[0])
    if "LLM Provider NOT provided" in message:
        return CallError("bad_model", "litellm knows no such provider. Write the name as PROVIDER/MODEL.")
    headers = getattr(error, "litellm_response_headers", None) or getattr(
        getattr(error, "response", None), "headers", {}
    )
    return from_status(getattr(error, "status_code", 400), message, headers or {})
