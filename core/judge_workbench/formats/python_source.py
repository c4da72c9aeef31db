"""Lays values out as Python source, the way a formatter would."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

WIDTH = 88
INDENT = "    "


@dataclass(frozen=True)
class CallCode:
    name: str
    arguments: dict[str, Any]
    positional: Sequence[Any] = ()


@dataclass(frozen=True)
class Code:
    """This text is an expression of ours, which is written as it is."""

    text: str


def assignment(name: str, value: Any) -> str:
    return f"{name} = {_source(value, '', len(name) + 3)}"


def expression(value: Any, indent: str) -> str:
    return _source(value, indent, len(indent) + 12)


def _source(value: Any, indent: str, used: int) -> str:
    """Write a value as source. `used` is how much of the first line is already taken."""
    if isinstance(value, str):
        return _text(value, indent, used)
    if isinstance(value, Code):
        return value.text
    if isinstance(value, CallCode):
        opening, closing = f"{value.name}(", ")"
        items = [*(("", item) for item in value.positional), *((f"{k}=", v) for k, v in value.arguments.items())]
    elif isinstance(value, dict):
        opening, closing, items = (
            "{",
            "}",
            [(f"{literal(k) if isinstance(k, str) else k}: ", v) for k, v in value.items()],
        )
    elif isinstance(value, list | tuple):
        opening, closing, items = "[", "]", [("", item) for item in value]
    else:
        return f'float("{value}")' if isinstance(value, float) and not math.isfinite(value) else repr(value)
    inner = indent + INDENT
    parts = [prefix + _source(item, inner, len(inner + prefix)) for prefix, item in items]
    one_line = opening + ", ".join(parts) + closing
    if not parts or ("\n" not in one_line and used + len(one_line) < WIDTH):
        return one_line
    return opening + "\n" + "".join(f"{inner}{part},\n" for part in parts) + indent + closing


def _text(text: str, indent: str, used: int) -> str:
    """Write a string. A long one becomes adjacent literals, broken after its own newlines and between words."""
    if "\n" not in text.rstrip("\n") and used + len(literal(text)) < WIDTH:
        return literal(text)
    inner = indent + INDENT
    room = max(WIDTH - len(inner) - 6, 30)
    pieces = [""]
    for word in re.findall(r"[^ \n]+ *\n*| +\n*|\n+", text):
        if pieces[-1].endswith("\n") or (pieces[-1] and len(pieces[-1] + word) > room):
            pieces.append("")
        pieces[-1] += word
    if len(pieces) == 1:
        return literal(text)
    return "(\n" + "".join(f"{inner}{literal(piece)}\n" for piece in pieces) + indent + ")"


def literal(text: str) -> str:
    """Write a string literal on one line, so that it is also safe in a comment."""
    written = repr(text)
    return written if '"' in text else f'"{written[1:-1]}"'
