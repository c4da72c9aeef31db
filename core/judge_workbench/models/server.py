"""Calls `server/NAME`, an OpenAI-compatible server, directly, to spare the CPU time that litellm takes a call."""

import json
import urllib.request
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from .call_error import CallError, body_of, error_in
from .request import ModelSettings, Reply, Request
from .usage import usage_in
from .wire import broken_connection, read_within_limit


class ServerBackend:
    def __init__(self, settings: ModelSettings, key: str | None) -> None:
        self._name = settings.name
        self._url = str(settings.address).rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._session = aiohttp.ClientSession(
            headers={"Content-Type": "application/json", **({"Authorization": f"Bearer {key}"} if key else {})},
            # The caller bounds both the calls in flight and the time for each.
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(sock_connect=10),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=_proxy_for(self._url),
        )

    async def complete(self, request: Request) -> Reply:
        sent = json.dumps({"model": self._name, "messages": request.without_developer_role(), **request.options()})
        try:
            async with self._session.post(self._url, data=sent.encode(), allow_redirects=False) as response:
                text = (await read_within_limit(response.content.iter_any())).decode("utf-8", "replace")
        except aiohttp.ClientError as error:
            raise broken_connection(error) from None
        if failure := error_in(response.status, response.headers, body := body_of(text), text):
            raise failure
        try:
            return _reply(body)
        except (LookupError, TypeError, AttributeError):
            failure = CallError("bad_request", f"HTTP {response.status} is not a chat completion: {text}")
            raise failure.with_bill_in(body) from None

    async def close(self) -> None:
        await self._session.close()


def _proxy_for(url: str) -> str | None:
    """Look up the proxy once. aiohttp's `trust_env` would do so on every call, and also send `.netrc` passwords."""
    parts, proxies = urlsplit(url), urllib.request.getproxies()
    if not (proxy := proxies.get(parts.scheme) or proxies.get("all")) or urllib.request.proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _reply(body: dict[str, Any]) -> Reply:
    choice = body["choices"][0]
    content = choice["message"].get("content")
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content)
    if not isinstance(content, str | None):
        raise TypeError
    return Reply.as_given(
        text=content,
        finish_reason=choice.get("finish_reason"),
        refusal=choice["message"].get("refusal"),
        usage=usage_in(body),
        model=body.get("model"),
        body=body,
    )
