"""Decides which values a field can hold, and finds a value's entry in a value map."""

import math
import re
from collections.abc import Mapping
from typing import Any

from ..jsontext import as_text, listed, quoted
from .model import NUMERIC, OutputField

Value = str | bool | int | float
MAX_LISTED_INTEGERS = 101
_NUMBER = re.compile(r"[+-]?(\d{1,300}(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)


class InvalidValue(ValueError):
    """This error says why a field can't hold a value."""


def coerce(value: Any, field: OutputField) -> Value:
    """Return the value in the field's own type and spelling. Never clamp, round or match part of a word."""
    if field["type"] == "string":
        return _coerce_string(value, field.get("choices"))
    if field["type"] == "boolean":
        word = as_text(value).strip().lower()
        if word not in ("true", "false"):
            raise InvalidValue(f"{quoted(value)} is not true or false")
        return word == "true"
    number = as_number(value)
    if number is None:
        raise InvalidValue(f"{quoted(value)} is not a number")
    if field["type"] == "integer":
        if number != int(number):
            raise InvalidValue(f"{quoted(value)} is not a whole number")
        number = int(number)
    if not field.get("minimum", -math.inf) <= number <= field.get("maximum", math.inf):
        raise InvalidValue(f"{quoted(value)} is out of range ({range_text(field)})")
    return number


def coerce_or_none(value: Any, field: OutputField) -> Value | None:
    try:
        return coerce(value, field)
    except InvalidValue:
        return None


def _coerce_string(value: Any, choices: list[str] | None) -> str:
    if not choices:
        if not isinstance(value, str):
            raise InvalidValue(f"{quoted(value)} is not text")
        return value
    if value in choices:
        return str(value)
    word = key_text(value).strip().casefold()
    matches = {choice for choice in choices if choice.strip().casefold() == word}
    if len(matches) != 1:
        raise InvalidValue(f"{quoted(value)} is not one of {listed(choices)}")
    return matches.pop()


def as_number(value: Any) -> int | float | None:
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip()):
        value = int(text) if text.lstrip("+-").isdigit() else float(text)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) < 1e308 else None  # also false for NaN


def key_text(value: Any) -> str:
    """Write a value as a map key: `true`, or `3` for 3.0."""
    return as_text(int(value) if isinstance(value, float) and value.is_integer() else value)


def range_text(field: OutputField) -> str:
    low, high = (key_text(field.get(bound)) for bound in ("minimum", "maximum"))
    if low and high:
        return f"from {low} to {high}"
    return f"at least {low}" if low else f"at most {high}" if high else ""


def possible_values(field: OutputField) -> list[Value] | None:
    """Return every value that the field can take, or None where there are too many to list."""
    if field["type"] == "boolean":
        return [True, False]
    if field["type"] == "string":
        return list(dict.fromkeys(field.get("choices", []))) or None
    low, high = as_number(field.get("minimum")), as_number(field.get("maximum"))
    if field["type"] == "integer" and low is not None and high is not None and high - low < MAX_LISTED_INTEGERS:
        return list(range(math.ceil(low), math.floor(high) + 1))
    return None


def map_key(value: Value, value_map: Mapping[str, Any]) -> str | None:
    """Return the key under which the map holds this value, or None."""
    if (text := key_text(value)) in value_map:
        return text
    if isinstance(value, str):
        return None
    if isinstance(value, bool):
        return next((key for key in value_map if key.strip().lower() == text), None)
    return next((key for key in value_map if as_number(key) == value), None)


def is_numeric(field: OutputField) -> bool:
    return field["type"] in NUMERIC


_WHOLE_AS_FLOAT = re.compile(r"(-?\d+)\.0+")


def label_text(value: Any) -> str:
    """Return the word that a label was given under. pandas saves a column of 1 and 0 with a gap as 1.0 and 0.0."""
    text = key_text(value).strip()
    return whole[1] if (whole := _WHOLE_AS_FLOAT.fullmatch(text)) else text
