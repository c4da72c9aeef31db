"""`server/NAME`: an OpenAI-compatible server, called directly to spare litellm's CPU time a call."""

import contextlib
import json
from typing import Any

import aiohttp

from core.jsontext import to_json
from core.models.call_error import CallError, from_status
from core.models.request import ModelSettings, Reply, Request


class ServerBackend:
    def __init__(self, settings: ModelSettings, key: str | None) -> None:
        self._name = settings.name
        self._url = str(settings.api_base).rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._session = aiohttp.ClientSession(
            headers={"Content-Type": "application/json", **({"Authorization": f"Bearer {key}"} if key else {})},
            # The caller bounds both the calls in flight and the time for each.
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(sock_connect=10),
        )

    async def complete(self, request: Request) -> Reply:
        body = to_json({"model": self._name, "messages": request.without_developer_role(), **request.options()})
        try:
            async with self._session.post(self._url, data=body.encode(), allow_redirects=False) as response:
                text = await response.text("utf-8", "replace")
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            raise CallError("unreachable", str(error)) from None
        except aiohttp.ClientError as error:
            raise CallError("provider", f"The connection broke: {error}") from None
        if response.status >= 400:
            raise from_status(response.status, _complaint(text), response.headers)
        try:
            return _reply(json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise CallError("bad_request", f"HTTP {response.status} is not a chat completion: {text}") from None

    async def close(self) -> None:
        await self._session.close()


def _complaint(text: str) -> str:
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
        error = json.loads(text)["error"]
        return " ".join(str(error[part]) for part in ("message", "code", "param") if error.get(part)) or text
    return text


def _reply(body: dict[str, Any]) -> Reply:
    choice, usage = body["choices"][0], body.get("usage") or {}
    content = choice["message"].get("content")
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content)
    if not isinstance(content, str | None):
        raise TypeError
    return Reply(
        text=content,
        finish_reason=choice.get("finish_reason"),
        refusal=choice["message"].get("refusal"),
        input_tokens=usage.get("prompt_tokens"),
        output_tokens=usage.get("completion_tokens"),
    )
