"""Limits what the two HTTP back ends read, and names their failed connections."""

import ssl
from collections.abc import AsyncIterator, Iterator

import aiohttp

from .call_error import CallError, Unanswered

MAX_REPLY_BYTES = 4_000_000


def require_within_limit(size: int) -> None:
    if size > MAX_REPLY_BYTES:
        raise Unanswered("reply_too_long", f"The reply is over the limit of {MAX_REPLY_BYTES // 10**6} MB.")


async def read_within_limit(chunks: AsyncIterator[bytes]) -> bytes:
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        require_within_limit(len(body))
    return bytes(body)


def causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(12):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def broken_connection(error: BaseException) -> CallError:
    return connection_error(error) or Unanswered("provider", f"The connection broke: {error}")


def connection_error(error: BaseException) -> CallError | None:
    """Return why no connection was made, or None. A certificate error is also a connection error, so it is first."""
    found = list(causes(error))
    for cause in found:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return CallError("certificate", str(cause))
    for cause in found:
        if isinstance(cause, aiohttp.ClientProxyConnectionError):
            return CallError("unreachable", f"The proxy at {cause.host}:{cause.port} can't be reached.")
        if isinstance(cause, aiohttp.ClientHttpProxyError):  # whose own text has the proxy's password
            return CallError("unreachable", f"The proxy refused the connection, with HTTP {cause.status}.")
        if isinstance(cause, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
            return CallError("unreachable", str(cause))
    return None
