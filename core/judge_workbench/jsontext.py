"""Writes values as readable JSON, reads JSON strictly, and quotes values in messages."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)
_STEERS_A_TERMINAL = re.compile(r"[\x7f-\x9f]")  # JSON itself escapes the controls below the space


def bytes_in(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "replace"))


def printable(text: str) -> str:
    """Spell out lone surrogates (half an emoji), which UTF-8 cannot hold, as `\\udXXX`."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def whole_characters(text: str) -> str:
    """Replace each lone surrogate, which no provider accepts, with U+FFFD."""
    return text if text.isascii() else text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def to_json(value: Any, indent: int | None = None) -> str:
    if indent is None:
        return printable(_ENCODER.encode(value))
    return printable(json.dumps(value, ensure_ascii=False, indent=indent, default=str))


def safe_to_print(json_text: str) -> str:
    """Return the same JSON with no character that a terminal would take for a command."""
    if json_text.isascii() and "\x7f" not in json_text:
        return json_text
    return _STEERS_A_TERMINAL.sub(lambda found: f"\\u{ord(found[0]):04x}", json_text)


def as_text(value: Any) -> str:
    """Return a string verbatim, a missing value as nothing, and anything else as JSON."""
    if value is None:
        return ""
    return value if isinstance(value, str) else to_json(value)


def cut(text: str, limit: int) -> str:
    """Return the beginning of a text, with an ellipsis if there was more."""
    return text if len(text) <= limit else f"{text[:limit]}…"


def quoted(value: Any, limit: int = 80) -> str:
    text = to_json(value)
    return cut(text, limit)


def listed(values: Iterable[Any], limit: int = 12) -> str:
    items = list(values)
    more = f" and {len(items) - limit} more" if len(items) > limit else ""
    return ", ".join(quoted(item) for item in items[:limit]) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


class DuplicateKeyError(ValueError):
    pass


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key, as an `object_pairs_hook`. By itself, `json` would silently keep the last."""
    result = dict(pairs)
    if len(result) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise DuplicateKeyError(f"the key {quoted(key)} appears twice in one object")
    return result


def digest(text: str, length: int) -> str:
    return hashlib.sha256(printable(text).encode()).hexdigest()[:length]
