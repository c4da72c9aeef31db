"""Options that a provider may refuse, and the request without them."""

import re
from collections.abc import Collection

from core.models.request import Request

_BOUNDS = ("minimum", "maximum")
# Each option, and how a refusal names it. Bounds come before the whole schema: give up the least.
_MENTIONS = {
    "temperature": r"temperature",
    "reasoning_effort": r"reasoning[_. ]effort|does not support thinking",
    "max_tokens": r"max_completion_tokens.{0,3} instead",
    "bounds": r"minimum|maximum",
    "response_format": r"response_?format|json_?schema|response_?schema|output_format|structured output",
}


def refused_option(message: str, sent: Request) -> str | None:
    """The option in the request that a 400's message complains of."""
    present = set(sent.options())
    if sent.schema and any(bound in field for field in sent.schema["properties"].values() for bound in _BOUNDS):
        present.add("bounds")
    named = (name for name, words in _MENTIONS.items() if name in present and re.search(words, message, re.IGNORECASE))
    return next(named, None)


def without(request: Request, refused: Collection[str]) -> Request:
    """Nothing is lost by dropping the schema or its bounds: the prompt states both, and replies are checked."""
    if not refused:
        return request
    parameters = {name: value for name, value in request.parameters.items() if name not in refused}
    if "max_tokens" in refused and "max_tokens" in request.parameters:
        parameters["max_completion_tokens"] = request.parameters["max_tokens"]
    schema = None if "response_format" in refused else request.schema
    if schema and "bounds" in refused:
        fields = schema["properties"].items()
        unbounded = {name: {k: v for k, v in field.items() if k not in _BOUNDS} for name, field in fields}
        schema = {**schema, "properties": unbounded}
    return Request(request.messages, schema, parameters)
