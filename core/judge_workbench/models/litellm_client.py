"""Gives litellm an HTTP client through which we see each answer as it came.

litellm reads a reply of any length, and its exceptions drop a provider's error codes.
"""

import contextvars
import functools
import os
from dataclasses import dataclass, field
from typing import Any

import httpx
import openai
from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler

from .call_error import CallError, body_of, error_in
from .catalog import listed_provider
from .keys import address_of
from .request import ModelSettings
from .wire import broken_connection, connection_error, read_within_limit

# litellm takes its own kind of client on these routes, and OpenAI's on that one. Others keep litellm's default.
_ROUTES = {"anthropic", "gemini", "ollama", "ollama_chat", "openrouter", "groq", "hosted_vllm", "mistral", "deepseek"}
_ROUTES |= {"bedrock", "vertex_ai"}


@dataclass
class HttpAnswer:
    body: dict[str, Any] = field(default_factory=dict)
    error: CallError | None = None


LAST_ANSWER: contextvars.ContextVar[HttpAnswer] = contextvars.ContextVar("answer")


class _Watching(httpx.AsyncBaseTransport):
    def __init__(self) -> None:
        self._handler = AsyncHTTPHandler()  # it has litellm's settings for proxies and certificates

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        answer = LAST_ANSWER.get(HttpAnswer())
        try:
            response = await self._handler.client.send(request, stream=True)
            try:
                content = await read_within_limit(response.aiter_bytes())
            finally:
                await response.aclose()
        except CallError as error:
            answer.error = error
            raise
        except (httpx.TimeoutException, httpx.ConnectError) as error:
            answer.error = connection_error(error)
            raise
        except httpx.TransportError as error:
            answer.error = broken_connection(error)
            raise
        answer.body = body_of(text := content.decode("utf-8", "replace"))
        answer.error = error_in(response.status_code, response.headers, answer.body, text)
        headers = [(name, value) for name, value in response.headers.items() if name != "content-encoding"]
        return httpx.Response(response.status_code, headers=headers, content=content)


@functools.cache
def _client_of(pid: int) -> httpx.AsyncClient:
    """Return the process's one client, which keeps its connections from call to call."""
    return httpx.AsyncClient(transport=_Watching(), trust_env=False)


def client_for(settings: ModelSettings, key: str | None, pid: int) -> Any:
    route = settings.route or listed_provider(settings)
    if route == "openai" and (key := key or os.environ.get("OPENAI_API_KEY")):
        client: Any = _client_of(pid)  # openai 3 names httpx2's client, and takes httpx's too, as litellm gives it
        return openai.AsyncOpenAI(api_key=key, base_url=address_of(settings), max_retries=0, http_client=client)
    return AsyncHTTPHandler(client=_client_of(pid)) if route in _ROUTES else None
