"""Calls a model through litellm, for every name that is not `local/` or `server/`."""

import contextlib
import functools
import os
import re
from typing import Any

from . import catalog
from .call_error import CallError, Unsent, body_of, error_in
from .clouds import litellm_arguments
from .memory import ModelMemory
from .prompt_cache import marked_arguments, prompt_cache_of
from .request import ModelSettings, Reply, Request
from .usage import Usage, usage_in
from .wire import causes, connection_error, require_within_limit

_NO_KEY = re.compile(
    r"missing .{0,20}(api key|credentials)|api_key client option|(locate|no aws|default) credentials", re.IGNORECASE
)
# These are Google's and AWS's, whose libraries are slow to import.
_NOT_SIGNED_IN = {"DefaultCredentialsError", "RefreshError", "NoCredentialsError", "TokenRetrievalError"}
_LEAST_CONTEXT = 8_192
_ROOM_FOR_A_REPLY = 2_048


@functools.cache
def load_litellm() -> Any:
    """Import litellm, which takes seconds. The variables stop its downloads and its search for a `.env` file."""
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm

    litellm.suppress_debug_info = True  # or it prints to standard output, among the results
    return litellm


class LitellmBackend:
    def __init__(self, settings: ModelSettings, key: str | None, timeout: float, memory: ModelMemory) -> None:
        self._litellm, self._settings, self._memory = load_litellm(), settings, memory
        from .litellm_client import client_for

        self._fixed: dict[str, Any] = {
            "model": settings.model,
            **litellm_arguments(settings.route, settings.name, settings.address),
            "api_key": key,
            "timeout": timeout,
            "max_retries": 0,  # the caller holds the one retry policy
        }
        if settings.route in ("azure", "openai") and not catalog.entry(settings):
            self._fixed["allowed_openai_params"] = ["reasoning_effort"]  # only the server knows what such a name takes
        if client := client_for(settings, key, os.getpid()):
            self._fixed["client"] = client

    async def complete(self, request: Request) -> Reply:
        if not self._settings.is_ollama:
            return await self._complete(request)
        most = request.most_input_tokens()
        try:
            return await self._complete_in_context(request, most // 3)
        except CallError as error:
            if error.kind != "prompt_too_long":
                raise
        return await self._complete_in_context(request, most)

    async def _complete_in_context(self, request: Request, prompt_tokens: int) -> Reply:
        """Call Ollama with a context that fits. Each new size reloads the model, so the size only ever doubles."""
        needed = prompt_tokens + request.parameters.get("max_tokens", _ROOM_FOR_A_REPLY)
        size = max(self._memory.context_tokens, _LEAST_CONTEXT, 1 << (needed - 1).bit_length())
        # Otherwise Ollama cuts a long prompt short and answers as if it had read it all.
        reply = await self._complete(request, num_ctx=size, extra_body={"truncate": False, "shift": False})
        self._memory.context_tokens = max(self._memory.context_tokens, size)
        return reply

    async def _complete(self, request: Request, **more: Any) -> Reply:
        from .litellm_client import LAST_ANSWER, HttpAnswer

        LAST_ANSWER.set(answer := HttpAnswer())
        arguments = marked_arguments(request, prompt_cache_of(self._settings)) | request.options()
        try:
            response = await self._litellm.acompletion(**arguments, **self._fixed, **more)
        except Exception as error:
            raise answer.error or _call_error(error).with_bill_in(answer.body) from None
        if answer.error:
            raise answer.error
        usage = _usage_of(response, answer.body)
        if not response.choices:
            return Reply.with_usage(usage, None, "content_filter")
        choice = response.choices[0]
        require_within_limit(len(choice.message.content or ""))  # where litellm's own client has read it
        extras = getattr(choice.message, "provider_specific_fields", None) or {}
        return Reply.as_given(
            text=choice.message.content,
            finish_reason=choice.finish_reason,
            refusal=getattr(choice.message, "refusal", None) or extras.get("refusal"),
            usage=usage,
            model=answer.body.get("modelVersion") or answer.body.get("model") or response.model,
            body=answer.body,
        )

    async def close(self) -> None:
        """Do nothing, since the client is kept for the whole process."""


def _usage_of(response: Any, body: dict[str, Any]) -> Usage:
    """Return litellm's counts and cost, unless the provider's total shows tokens that litellm has not priced."""
    counts = response.usage.model_dump() if getattr(response, "usage", None) else {}
    # An unknown price is 0 on some routes.
    listed = usage_in({"usage": counts | {"cost": response._hidden_params.get("response_cost") or None}})
    billed = max(usage_in(body), listed._replace(cost=None), key=lambda usage: usage.output_tokens or 0)
    return billed if (billed.output_tokens or 0) > (counts.get("completion_tokens") or 0) else listed


def _call_error(error: Exception) -> CallError:
    """Classify an error that litellm raised before sending, or while it used a client of its own."""
    message = str(error).split("\nTraceback")[0].removeprefix("litellm.")
    if any(type(cause).__name__ in _NOT_SIGNED_IN for cause in causes(error)):
        return CallError("auth", message)
    if failure := connection_error(error):  # litellm reports these as a 500
        return failure
    if missing := next((cause for cause in causes(error) if isinstance(cause, ImportError)), None):
        return CallError("missing_package", str(missing))
    if "LLM Provider NOT provided" in message:
        return CallError("bad_model", "litellm knows no such provider. Write the name as PROVIDER/MODEL.")
    for cause in reversed(list(causes(error))):
        with contextlib.suppress(AttributeError, RuntimeError):  # it has no response, or that was never read
            response = getattr(cause, "response")  # noqa: B009
            status, body = response.status_code, body_of(response.text)
            if body and (failure := error_in(status, response.headers, body, response.text)):
                return failure
    if _NO_KEY.search(message):
        return CallError("auth", message)
    if "drop_params" in message:  # litellm's own refusals all name this setting of its own
        return Unsent("bad_request", message)
    status, headers = getattr(error, "status_code", 400), getattr(error, "litellm_response_headers", None)
    return error_in(status, headers or {}, {}, message) or CallError("provider", message)
