"""Sorts a failed attempt at a call by what to do about it. Status, type and code decide before words do."""

import contextlib
import json
import re
import time
from collections.abc import Iterator, Mapping
from email.utils import parsedate_to_datetime
from typing import Any, Self

from ..errors import FailureKind
from .usage import Usage, usage_in

_BY_CODE: dict[str, FailureKind] = {
    # OpenAI
    "insufficient_quota": "quota",
    "billing_hard_limit_reached": "quota",
    "credit_balance_exhausted": "quota",
    "organization_usage_limit_exceeded": "quota",
    "organization_spend_limit_exceeded": "quota",
    "project_spend_limit_exceeded": "quota",
    "api_key_spend_limit_exceeded": "quota",
    "invalid_api_key": "auth",
    "model_not_found": "bad_model",
    "context_length_exceeded": "prompt_too_long",
    # Anthropic
    "billing_error": "quota",
    "enforced_spend_limit_reached": "quota",
    # Gemini
    "api_key_invalid": "auth",
    # Azure
    "content_filter": "refusal",
    "content_policy_violation": "refusal",
    "operationnotsupported": "bad_model",
    "authenticationtypedisabled": "auth",
    # Vertex
    "service_disabled": "auth",
    "billing_disabled": "auth",
    "consumer_invalid": "auth",
    "iam_permission_denied": "auth",
    # OpenRouter
    "openrouter_in_flight_budget": "rate_limit",
    "in_flight_budget_exhausted": "rate_limit",
    "openrouter_guardrail_budget": "quota",
    "openrouter_workspace_budget": "quota",
    "openrouter_key_limit": "quota",
    # litellm's proxy, and llama.cpp
    "budget_exceeded": "quota",
    "exceed_context_size_error": "prompt_too_long",
}
_BY_STATUS: dict[int, FailureKind] = {
    401: "auth",
    402: "quota",
    403: "forbidden",
    404: "bad_model",
    405: "bad_model",
    407: "unreachable",
    408: "timeout",
    409: "provider",
    413: "prompt_too_long",
    429: "rate_limit",
}
# For an error inside a 200, which may have a code or a type, and no status.
_STATUS_OF_NAME = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
}


# Where a provider has no code for it. Most must open the message, since the rest of it may quote a row.
_BY_WORDS: list[tuple[set[int], FailureKind, str]] = [
    ({400, 429}, "quota", r"^(You have reached your specified|Your credit balance is too low)"),
    ({429}, "quota", r"insufficient_quota|quota_?id\W+\w+PerDay|^Too many tokens per day"),
    ({400}, "bad_model", r"^(The provided model identifier is invalid|Invocation of model ID .+ on-demand throughput)"),
    ({400}, "bad_model", r"^(API version not supported|Publisher Model .+ is not servable in region)"),
    ({403}, "auth", r"^(The security token included|Authentication failed|Invalid API Key format|Bearer Token has)"),
    ({403}, "auth", r"^(You don't have access to the model|User: \S+ is not authorized to perform)"),
    ({400}, "auth", r"^API key (not valid|expired)"),
    ({429}, "prompt_too_long", r"^Request too large"),
    (
        {400, 422, 500},
        "prompt_too_long",
        r"(exceed|maximum|longer than).{0,40}context[ _]?(length|window|size)|context[ _]?(length|window).{0,30}exceed"
        r"|context length of only|(prompt|input) is too long|too many tokens|maximum number of tokens",
    ),
]


class CallError(Exception):
    def __init__(
        self, kind: FailureKind, message: str, retry_after: float | None = None, parameter: str | None = None
    ) -> None:
        super().__init__(message)
        self.kind, self.retry_after = kind, retry_after
        self.parameter = parameter  # of the request, where the provider names the one at fault
        self.bill: Usage | None = None

    def with_bill_in(self, body: dict[str, Any]) -> Self:
        """Record the tokens that the answer reports. A model that ran and then failed is paid for."""
        self.bill = usage if (usage := usage_in(body)).input_tokens or usage.output_tokens or usage.cost else None
        return self


class Unanswered(CallError):
    """This error means that the request was sent and no answer was read, so the provider may bill it."""


class Unsent(CallError):
    """This error means that litellm refused the request, so the provider never saw it."""


def body_of(text: str) -> dict[str, Any]:
    """Return the JSON object in a text, or an empty one. Gemini may put the object in a list."""
    with contextlib.suppress(ValueError, RecursionError):
        return _object(body[0] if isinstance(body := json.loads(text), list) and body else body)
    return {}


def error_in(status: int, headers: Mapping[str, str], body: dict[str, Any], text: str) -> CallError | None:
    """Return the error in an HTTP answer, or None. A gateway may send an error inside a 200."""
    choice = next(_objects(body.get("choices")), {})
    given = body.get("error") or choice.get("error")
    if status < 400 and not given and choice.get("finish_reason") != "error":
        return None
    error = {"message": given} if isinstance(given, str) else _object(given) or body
    message = said if isinstance(said := error.get("message") or error.get("Message"), str) else text
    opening, wait = f"HTTP {status}", _wait(headers, error)
    if status < 400:
        opening, code = f"An error inside HTTP {status}", str(error.get("code"))
        by_name = _STATUS_OF_NAME.get(code) or _STATUS_OF_NAME.get(str(error.get("type")), 502)
        status = int(code) if re.fullmatch(r"[45]\d\d", code) else by_name
    # OpenRouter's own message is only "Provider returned error".
    if isinstance(raw := _object(error.get("metadata")).get("raw"), str):
        message = f"{message}: {raw}"
    parameter = error["param"] if isinstance(error.get("param"), str) else None
    return CallError(_kind(status, error, message, wait), f"{opening}: {message}", wait, parameter).with_bill_in(body)


def _kind(status: int, error: dict[str, Any], message: str, wait: float | None) -> FailureKind:
    details = list(_objects(error.get("details")))
    parts = (*_objects(error.get("metadata")), *details, error)
    codes = (part.get(name) for part in parts for name in ("limit_source", "error_code", "reason", "code", "type"))
    if kind := next(filter(None, (_BY_CODE.get(code.lower()) for code in codes if isinstance(code, str))), None):
        return kind
    violations = (violation for detail in details for violation in _objects(detail.get("violations")))
    if any("PerDay" in str(violation.get("quotaId")) for violation in violations):
        return "quota"
    if status == 402 and wait is not None:
        return "rate_limit"
    is_about_an_option = error.get("param") in ("temperature", "reasoning_effort", "response_format")
    for statuses, kind, words in [] if is_about_an_option else _BY_WORDS:
        if status in statuses and re.search(words, message, re.IGNORECASE):
            return kind
    return _BY_STATUS.get(status, "provider" if status >= 500 else "bad_request")


def _wait(headers: Mapping[str, str], error: dict[str, Any]) -> float | None:
    """Return the seconds that the provider asks us to wait. Retry-After may be a date, and Gemini uses the body."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(headers.get("retry-after-ms", "")) / 1000)
    delays = (str(detail.get("retryDelay")).removesuffix("s") for detail in _objects(error.get("details")))
    for seconds in (headers.get("retry-after", ""), *delays):
        with contextlib.suppress(ValueError):
            return max(0.0, float(seconds))
    with contextlib.suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time())
    return None


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    return (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict))
