"""Lays values out as Python source, the way a formatter would."""

import math
import re
from dataclasses import dataclass
from typing import Any

WIDTH = 88
INDENT = "    "


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]


def assignment(name: str, value: Any) -> str:
    return f"{name} = {_source(value, '', len(name) + 3)}"


def _source(value: Any, indent: str, used: int) -> str:
    """`used` is how much of the first line is already taken."""
    if isinstance(value, str):
        return _text(value, indent, used)
    if isinstance(value, Call):
        opening, closing, items = f"{value.name}(", ")", [(f"{k}=", v) for k, v in value.arguments.items()]
    elif isinstance(value, dict):
        opening, closing, items = "{", "}", [(f"{_string(str(k))}: ", v) for k, v in value.items()]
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
    """Long text becomes adjacent literals, broken after its own newlines and between words."""
    if "\n" not in text.rstrip("\n") and used + len(_string(text)) < WIDTH:
        return _string(text)
    inner = indent + INDENT
    room = max(WIDTH - len(inner) - 6, 30)
    pieces = [""]
    for word in re.findall(r"[^ \n]+ *\n*| +\n*|\n+", text):
        if pieces[-1].endswith("\n") or (pieces[-1] and len(pieces[-1] + word) > room):
            pieces.append("")
        pieces[-1] += word
    if len(pieces) == 1:
        return _string(text)
    return "(\n" + "".join(f"{inner}{_string(piece)}\n" for piece in pieces) + indent + ")"


def _string(text: str) -> str:
    literal = repr(text)
    return literal if '"' in text else f'"{literal[1:-1]}"'
