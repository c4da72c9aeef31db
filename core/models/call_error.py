"""One failed attempt at a call, sorted by what to do about it."""

import contextlib
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

from core.errors import FailureKind

_TOO_LONG = re.compile(
    r"context[ _]?(length|window|size)|prompt is too long|input is too long|too many tokens"
    r"|exceeds the maximum number of tokens|request too large",
    re.IGNORECASE,
)
_NO_ACCESS = re.compile(
    r"insufficient_quota|credit balance|api key not valid|API_KEY_INVALID|missing .{0,20}api key|api_key client option",
    re.IGNORECASE,
)
_BY_STATUS: dict[int, FailureKind] = {
    401: "auth",
    402: "auth",
    403: "forbidden",
    404: "bad_model",
    405: "bad_model",
    408: "timeout",
    409: "provider",
    413: "prompt_too_long",
    429: "rate_limit",
}


class CallError(Exception):
    def __init__(self, kind: FailureKind, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after


def from_status(status: int, message: str, headers: Mapping[str, str]) -> CallError:
    kind = _BY_STATUS.get(status, "provider" if status >= 500 else "bad_request")
    if _NO_ACCESS.search(message):
        kind = "auth"
    elif _TOO_LONG.search(message) and (status != 429 or "request too large" in message.lower()):
        kind = "prompt_too_long"
    return CallError(kind, f"HTTP {status}: {message}", _seconds(headers.get("retry-after", "")))


def _seconds(retry_after: str) -> float | None:
    """The header holds either seconds or a date."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(retry_after))
    with contextlib.suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
