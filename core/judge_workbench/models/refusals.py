"""Recognises the options that a provider refuses, and makes the request without them."""

import re
from collections.abc import Collection

from ..jsontext import listed
from .call_error import CallError
from .request import Request

_BOUNDS = ("minimum", "maximum")
# Each option, and how a refusal names it. Bounds come before the whole schema: give up the least.
_MENTIONS = {
    "temperature": r"temperature",
    "reasoning_effort": r"reasoning[_. ]effort|does not support thinking",
    "max_tokens": r"max_completion_tokens.{0,3} instead",
    "prompt_cache": r"prompt_cache|cache_control|cache_?point",
    "bounds": r"minimum|maximum",
    "response_format": r"response_?format|json_?schema|response_?schema|output_format|structured output",
}
_PARAMETERS = ("temperature", "reasoning", "max_tokens", "format", "schema", "cache")
_COMPLAINT = re.compile(
    r"support|deprecated|not (permitted|allowed|enabled|available)|unavailable|invalid|unknown|unrecognized|unexpected"
    r"|only|must|can(no|')t",
    re.IGNORECASE,
)
_LONGEST_READ = 2_000
RESPELLED = "max_tokens"  # which is not dropped, but sent under OpenAI's newer name
UNSEEN = (RESPELLED, "prompt_cache")  # the reply is the same without these
_BY_LITELLM = "litellm:"


def options_in(request: Request) -> set[str]:
    fields = request.schema["properties"].values() if request.schema else ()
    bounds = {"bounds" for field in fields if field.keys() & _BOUNDS}
    return set(request.options()) | bounds | (set() if request.shared is None else {"prompt_cache"})


def refused_option(error: CallError, sent: Request, accepted: Collection[str]) -> str | None:
    """Return the option that a 400 may be complaining of, but never one that another call has got through with."""
    message = str(error)[:_LONGEST_READ]
    if error.kind != "bad_request":
        return None
    if error.parameter and not any(re.search(words, error.parameter) for words in _PARAMETERS):
        return None
    present = options_in(sent) - set(accepted)
    for name, words in _MENTIONS.items():
        mentions = re.finditer(words, message, re.IGNORECASE) if name in present else ()
        is_named = any(not _is_quotation(mention, sent) for mention in mentions)
        if is_named and (error.parameter or _COMPLAINT.search(message)):
            return name
    return None


def by_litellm(option: str) -> str:
    """Name an option as one that litellm won't send. The other refused options are the provider's refusals."""
    return _BY_LITELLM + option


def options_among(refused: Collection[str]) -> list[str]:
    return [name.removeprefix(_BY_LITELLM) for name in refused]


def who_refused(refused: Collection[str]) -> str:
    """Say in part of a sentence who refused which options. That is empty where none was dropped."""
    unsent = options_among([name for name in refused if name.startswith(_BY_LITELLM)])
    others = [name for name in refused if not name.startswith(_BY_LITELLM) and name != RESPELLED]
    clauses = [f"The provider refused {listed(others)}"] if others else []
    return " and ".join([*clauses, f"litellm sends this model no {listed(unsent)}"] if unsent else clauses)


def has_no_room(error: CallError) -> bool:
    """Tell whether the token limit may be more than the model can write, or than its context has room for."""
    words = r"max_(completion_)?tokens.{0,40}(too large|at most|less than|maximum)"
    return error.kind == "prompt_too_long" or (error.kind == "bad_request" and bool(re.search(words, str(error))))


def _is_quotation(mention: re.Match[str], sent: Request) -> bool:
    """Tell whether the prompt has the mentioned word with the same text before or after it."""
    start, end, text = *mention.span(), mention.string
    around = [part for part in (text[max(0, start - 10) : end], text[start : end + 10]) if len(part) > end - start + 5]
    return any(part in message["content"] for part in around for message in sent.messages)


def without(request: Request, refused: Collection[str]) -> Request:
    """Drop the refused options. The schema and its bounds can go: the prompt states both, and replies are checked."""
    if not refused:
        return request
    refused = options_among(refused)
    parameters = {name: value for name, value in request.parameters.items() if name not in refused}
    if "max_tokens" in refused and "max_tokens" in request.parameters:
        parameters["max_completion_tokens"] = request.parameters["max_tokens"]
    schema = None if "response_format" in refused else request.schema
    if schema and "bounds" in refused:
        fields = schema["properties"].items()
        unbounded = {name: {k: v for k, v in field.items() if k not in _BOUNDS} for name, field in fields}
        schema = {**schema, "properties": unbounded}
    return Request(request.messages, schema, parameters, None if "prompt_cache" in refused else request.shared)
