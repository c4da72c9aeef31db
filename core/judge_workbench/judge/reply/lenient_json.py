"""Reads one JSON object, allowing only slips whose repair can't move where a string or an object ends."""

import json
import re
from typing import Any

from ...jsontext import unique_keys

_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys, strict=False)
_STRING = r'"(?:[^"\\]|\\.)*+"'
# With a quotation mark of any kind inside it, where such a string ends would be a guess.
_CURLY_STRING = r'[“”„](?:[^“”„"\\]|\\[^“”„"])*+[“”]'
_STRUCTURE = re.compile(rf'{_STRING}|{_CURLY_STRING}|[{{}}"“”„]', re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"{_STRING}|{_CURLY_STRING}|,(?=\s*[}}\]])", re.DOTALL)
_ESCAPE = re.compile(r'\\(["\\/bfnrt]|u[0-9a-fA-F]{4})|\\')
# In a string that holds LaTeX, \frac and \times are LaTeX too, though JSON has the escapes \f and \t.
_LATEX_COMMAND = re.compile(r"\\(?:[bfrt][a-z]|n(?:eq|abla|otin|e|u)\b)")


def read_object(text: str, start: int) -> tuple[dict[str, Any], int, list[str]]:
    """Return the object that opens at `start`, where it ends, and notes on any repairs. Or raise `ValueError`."""
    try:
        values, end = _DECODER.raw_decode(text, start)
        return (values, end, [])
    except json.JSONDecodeError:
        end, notes = _end_of_object(text, start), dict[str, None]()

    def repaired(token: re.Match[str]) -> str:
        if token[0] == ",":
            notes["A trailing comma in the reply was passed over"] = None
            return ""
        if (string := f'"{token[0][1:-1]}"') != token[0]:
            notes["Curly quotation marks in the reply's JSON were read as straight ones"] = None
        if all(escape[1] for escape in _ESCAPE.finditer(string)):
            return string
        notes["A backslash that JSON doesn't allow was read as text"] = None
        return _with_backslashes_as_text(string)

    return (_DECODER.decode(_STRING_OR_LAST_COMMA.sub(repaired, text[start:end])), end, list(notes))


def _end_of_object(text: str, start: int) -> int:
    depth = 0
    for token in _STRUCTURE.finditer(text, start):
        if token[0] in '"“”„':
            break
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    raise ValueError("the object is not closed")


def _with_backslashes_as_text(string: str) -> str:
    has_latex = any(not escape[1] and string[escape.end()] != "'" for escape in _ESCAPE.finditer(string))

    def respelled(escape: re.Match[str]) -> str:
        if not escape[1]:
            return "" if string[escape.end()] == "'" else "\\\\"
        return "\\" + escape[0] if has_latex and _LATEX_COMMAND.match(string, escape.start()) else escape[0]

    return _ESCAPE.sub(respelled, string)
