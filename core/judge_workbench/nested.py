"""Restores lists and objects that tracing tools and pandas write out as text, or flatten under dotted names."""

import ast
import functools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .jsontext import unique_keys

MAX_DEPTH = 100
GATHERED = ".*"  # `input.*` is one object, made of `input.value`, `input.mime_type` and so on

# pandas writes a missing value as NaN, which JSON doesn't have.
ROW_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys, parse_constant=lambda _: None, strict=False)
_OPENING = re.compile(r'\s*"?[\[{]')
_PYTHON_TOKEN = re.compile(
    r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|(?:array|np\.\w+)\(|dtype=[^)]*|[\w.+-]+|[^\s,]"""
)
_STRAY_BACKSLASH = re.compile(r"""\\[\\'"abfnrtvxuU]|(\\)""")
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null", "nan": "null"}
_INDEX = re.compile(r"-?[0-9]{1,9}")


def opened(value: Any) -> Any:
    """Return the list or object that a text spells, in JSON or as Python prints it. Leave other values as they are."""
    is_spelled_out = isinstance(value, str) and _OPENING.match(value)
    return found if is_spelled_out and (found := _spelled_in(value)) is not None else value


@functools.lru_cache(8)  # several paths often lead into one cell
def _spelled_in(text: str) -> dict[str, Any] | list[Any] | None:
    for read in (_from_json, _from_python):
        try:
            found = read(text)
        except (ValueError, SyntaxError, IndexError, RecursionError):
            continue
        return found if isinstance(found, dict | list) and not is_too_deep(found) else None
    return None


def _from_json(text: str) -> Any:
    """Decode JSON, twice if it gives a string, since some exports encode a cell twice."""
    found = ROW_DECODER.decode(text)
    return ROW_DECODER.decode(found) if isinstance(found, str) else found


def _from_python(text: str) -> Any:
    """Read a value as Python prints it. `literal_eval` would take numpy's `['a' 'b']` for one item."""
    parts: list[str] = []
    closers: list[str] = []  # a call such as array(…) stands for its argument, and closes with nothing
    for token in _python_tokens(text):
        if token in ")]}":
            parts.append(closers.pop())
            continue
        if token != ":" and parts and parts[-1] not in ("[", "{", ":", " "):
            parts.append(",")
        if token[-1] in "([{":
            opener = {"(": "[", "[": "[", "{": "{"}.get(token, " ")
            closers.append({"[": "]", "{": "}"}.get(opener, ""))
            parts.append(opener)
        else:
            parts.append(_json_token(token))
    return ROW_DECODER.decode("".join(parts))


def _python_tokens(text: str) -> Iterator[str]:
    return (token[0] for token in _PYTHON_TOKEN.finditer(text) if not token[0].startswith("dtype="))


def _json_token(token: str) -> str:
    if token[0] not in "'\"":
        if token != ":" and token not in _PYTHON_WORDS:
            float(token)  # prose in brackets ends here, at its first word
        return _PYTHON_WORDS.get(token) or token.removesuffix(".")
    if len(token) < 2 or any(escape[1] for escape in _STRAY_BACKSLASH.finditer(token)):
        raise ValueError("Python prints no such string")
    return json.dumps(ast.literal_eval(token) if "\\" in token else token[1:-1])


def is_too_deep(value: Any, most: int = MAX_DEPTH) -> bool:
    level = [value]
    for _ in range(most):
        children = (child for item in level for child in (item.values() if isinstance(item, dict) else item))
        if not (level := [child for child in children if isinstance(child, dict | list)]):
            return False
    return True


def is_index(step: str) -> bool:
    return bool(_INDEX.fullmatch(step))


def gathered(flat: Mapping[Any, Any], prefix: str) -> Any:
    """Return what is stored under `prefix.…` as one value, or None. Names that count from 0 make a list."""
    start = f"{prefix}."
    inside = {name[len(start) :]: item for name, item in flat.items() if str(name).startswith(start)}
    return _unflattened(inside, MAX_DEPTH) if inside else None


def with_gathered(row: Mapping[str, Any], paths: Iterable[str]) -> dict[str, Any]:
    """Add each variable that the row has only under dotted names, so that `{{ input.value }}` finds such a key."""
    missing = {path.partition(".")[0] for path in paths if "." in path} - row.keys()
    return {**row, **{name: found for name in missing if (found := gathered(row, name)) is not None}}


def _unflattened(flat: dict[str, Any], depth: int) -> Any:
    groups: dict[str, dict[str, Any]] = {}
    found: dict[str, Any] = {}
    for name, item in flat.items():
        head, _, rest = name.partition(".")
        if item is None:  # a table has every column in every row, also for a turn that this row lacks
            continue
        if rest and head not in flat and depth:
            groups.setdefault(head, {})[rest] = item
            found[head] = None  # keeps its place
        else:
            found[name] = item
    found |= {head: _unflattened(group, depth - 1) for head, group in groups.items()}
    places = [str(index) for index in range(len(found))]
    return [found[place] for place in places] if found and found.keys() == set(places) else found or None
