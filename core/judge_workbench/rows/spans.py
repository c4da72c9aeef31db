"""Reads OpenTelemetry's JSON export (OTLP) as a row for each span, with its attributes by key."""

from collections.abc import Iterator
from typing import Any

from ..spec.values import as_number
from .source import Row

SPANS = "resourceSpans"


def spans_in(export: Row) -> Iterator[Row]:
    for resource in _objects(export.get(SPANS)):
        for scope in _objects(resource.get("scopeSpans")):
            around = {"resource": resource.get("resource"), "scope": scope.get("scope")}
            for span in _objects(scope.get("spans")):
                yield _with_attributes(span | {name: part for name, part in around.items() if part})


def _objects(items: Any) -> list[Row]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _with_attributes(holder: Any) -> Any:
    """Turn each list of attributes into an object: a span's own, and those of its events, links and resource."""
    if isinstance(holder, list):
        return list(map(_with_attributes, holder))
    if not isinstance(holder, dict):
        return holder
    return {key: _by_key(item) if key == "attributes" else _with_attributes(item) for key, item in holder.items()}


def _by_key(pairs: Any) -> Any:
    if not isinstance(pairs, list):
        return pairs
    return {str(pair.get("key")): _value(pair.get("value")) for pair in _objects(pairs)}


def _value(typed: Any) -> Any:
    match typed:
        case {"arrayValue": dict(array)}:
            return list(map(_value, _objects(array.get("values"))))
        case {"kvlistValue": dict(pairs)}:
            return _by_key(pairs.get("values", []))
        case {"intValue": str(digits)} if (number := as_number(digits)) is not None:  # 64 bits are written as text
            return number
        case dict() if len(typed) <= 1:
            return next(iter(typed.values()), None)
    return typed
