"""Keeps other web sites from reaching the app through the person's browser."""

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


def guards(allowed_hosts: list[str]) -> list[Middleware]:
    """Return middleware that refuses foreign hosts and origins. Streamlit's host list covers only its web socket."""
    return [Middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts, www_redirect=False), Middleware(_SameOrigin)]


class _SameOrigin:
    """This refuses foreign origins. Streamlit accepts any local one, and looks up the public address for others."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "websocket" else Headers()
        is_foreign = "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")
        await (WebSocketClose(1008) if is_foreign else self._app)(scope, receive, send)
