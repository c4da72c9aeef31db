"""Lays out a row's values for a person to read: a conversation as its turns, and other nested values as a tree.

A view is a text, `{"literal": …}` for a number or the like, or an object with `items`, `turns` or both.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..jsontext import as_text, counted, printable, to_json
from ..nested import GATHERED, opened
from .column_kinds import in_reading_order
from .conversation import SYSTEM_KEYS, Turn, request_key, turns_of
from .joined import JOINED
from .mapping import ColumnMapping
from .media import without_bytes
from .paths import exchanges_in, flattened_conversations, value_at
from .transcripts import EXTRACTS, transcript

View = str | dict[str, Any]
_LONGEST_OPENED = 2_000_000  # characters; a longer cell is shown as its text
_DEEPEST = 40
_GLIMPSE = 200
_PROSE = ("text", "thinking", "media")


def readable_inputs(mapping: ColumnMapping, row: Mapping[str, Any]) -> dict[str, Any]:
    """Return what the judge reads, with a conversation in place of its transcript, or else the whole row."""
    inputs = mapping.before_transcripts().inputs(row)
    return {name: value for name, value in inputs.items() if value is not None} or dict(row)


def cells_to_label(mappings: Sequence[ColumnMapping], row: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what these judges read of a row, each place once, and then its other cells. With no judge, all is read."""
    read: dict[str, Any] = {}
    shown: set[str] = set()
    for mapping in map(ColumnMapping.before_transcripts, mappings):
        for name, source in mapping.sources.items():
            if source and source not in shown and (value := value_at(row, source)) is not None:
                read[source if name in read else name] = value
                shown.add(source)
    if not read:
        read = {source: value_at(row, source) for source in exchanges_in(row)}
        shown = row.keys() - {place for source in read for place in source.split(JOINED)}
        read |= in_reading_order({name: cell for name, cell in row.items() if name in shown})
    return read, in_reading_order({name: cell for name, cell in row.items() if name not in shown})


def is_nested(value: Any) -> bool:
    return isinstance(opened(value), dict | list)


def cell_views(cells: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return each cell's name and view, and its text too, since a view leaves out how the value is spelled."""
    views = []
    for name, value in _with_conversations_gathered(cells).items():
        text = without_bytes(as_text(value))
        view = _view(value, _DEEPEST) if len(text) <= _LONGEST_OPENED and is_nested(value) else None
        views.append({"name": printable(name), "text": printable(text), "view": view})
    return views


def _with_conversations_gathered(holder: Mapping[str, Any]) -> Mapping[str, Any]:
    gathered = dict(flattened_conversations(holder))
    starts = tuple(name.removesuffix(GATHERED) + "." for name in gathered)
    return gathered | {name: value for name, value in holder.items() if not str(name).startswith(starts)}


def _view(value: Any, depth: int) -> View:
    if not depth or not isinstance(inside := opened(value), dict | list):
        return printable(without_bytes(value)) if isinstance(value, str) else {"literal": to_json(value)}
    if turns := turns_of(inside):
        read = request_key(inside) if isinstance(inside, dict) else None
        beside = [(key, item) for key, item in dict(inside).items() if key not in (*SYSTEM_KEYS, read)] if read else []
        return {"turns": [_turn_view(turn, depth) for turn in turns], "items": _items(beside, depth)}
    if isinstance(inside, list):
        return {"items": _items(enumerate(inside), depth), "is_list": True}
    return {"items": _items(_with_conversations_gathered(inside).items(), depth)}


def _items(pairs: Iterable[tuple[Any, Any]], depth: int) -> list[tuple[str, View]]:
    return [(printable(str(key)), _view(item, depth - 1)) for key, item in pairs]


def _turn_view(turn: Turn, depth: int) -> dict[str, Any]:
    parts = [
        {
            "kind": part.kind,
            "name": printable(part.name),
            "view": printable(part.value) if part.kind in _PROSE else _view(part.value, depth - 1),
        }
        for part in turn.parts
    ]
    others = _items(turn.others.items(), depth)
    return {"role": printable(turn.role), "name": printable(turn.name), "parts": parts, "items": others}


def gist(value: Any) -> str:
    """Sum up a value for a list of rows. A conversation shows the user's first turn, as its opening often repeats."""
    if not (turns := turns_of(value)):
        return str(without_bytes(as_text(value)))
    if len(turns) == 1:
        return transcript(turns)
    first = next((turn for turn in turns if turn.role == "user"), turns[0])
    said = " ".join(as_text(part.value) if part.kind == "text" else part.name for part in first.parts)
    return f"{counted(len(turns), 'turn')}: {said}"


def judged_text(mapping: ColumnMapping, row: Mapping[str, Any]) -> str:
    """Return the gist of the last input, which is usually what is judged. With no input, use the longest cell."""
    inputs = reversed(mapping.before_transcripts().inputs(row).values())
    return next(filter(None, map(gist, inputs)), "") or max(map(gist, row.values()), key=len, default="")


def source_tree(row: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return a tree of the row's places that a variable can read. A node's path is its `step` after its parents'."""
    joined = {source: turns_of(value_at(row, source)) or [] for source in exchanges_in(row)}
    nodes = [
        {"step": printable(source), "glimpse": counted(len(turns), "turn"), "children": _extracts(turns)}
        for source, turns in joined.items()
    ]
    return [*nodes, *_nodes(row, _DEEPEST, is_row=True)]


def _nodes(holder: Mapping[str, Any] | list[Any], depth: int, *, is_row: bool = False) -> list[dict[str, Any]]:
    pairs = enumerate(holder) if isinstance(holder, list) else [*flattened_conversations(holder), *holder.items()]
    nodes = [_node(str(key), item, depth) for key, item in pairs]
    if is_row or not (turns := turns_of(holder)) or (len(turns) == 1 and not isinstance(holder, list)):
        return nodes
    return [*_extracts(turns), *nodes]


def _extracts(turns: list[Turn]) -> list[dict[str, Any]]:
    return [
        {"step": step, "title": extract.title, "glimpse": _glimpse(extract.of(turns) or "")}
        for step, extract in EXTRACTS.items()
    ]


def _node(step: str, value: Any, depth: int) -> dict[str, Any]:
    node = {"step": printable(step), "glimpse": _glimpse(gist(value))}
    if not depth or not isinstance(inside := opened(value), dict | list) or len(as_text(value)) > _LONGEST_OPENED:
        return node
    return node | {"children": _nodes(inside, depth - 1), "is_list": isinstance(inside, list)}


def _glimpse(text: str) -> str:
    return printable(" ".join(text[:_GLIMPSE].split()))
