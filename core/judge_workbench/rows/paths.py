"""Follows paths into a row, such as `input.question`, `messages.-1.content` and `messages.@transcript`."""

import functools
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..nested import GATHERED, gathered, is_index, opened
from .conversation import messages_in, request_key, turns_of
from .joined import JOINED, exchanges, joined_messages
from .transcripts import EXTRACTS, TRANSCRIPT

MAX_PATHS = 200
_PATH_DEPTH = 8
_MOST_OPENED = 1_000  # cells of text in a column, since each has to be parsed
_ROWS_SEARCHED_FOR_EXCHANGES = 20
_FLATTENED_LIST = re.compile(r"(.+?)\.0\.")


def value_at(row: Mapping[str, Any], source: str) -> Any:
    """Return the row's value at a column or a path, or None where the path leads nowhere."""
    if source in row:
        return row[source]
    if (found := _followed(row, source.split("."), is_row=True)) is not None or JOINED not in source:
        return found
    places, steps = _places_and_extract(source)
    return _followed(joined_messages({place: value_at(row, place) for place in places}), steps)


def plain_name(name: str) -> str:
    """Spell a column's name without its differences in letter case, spaces and hyphens."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def starts_at(source: str, column: str) -> bool:
    return source == column or source.startswith((f"{column}.", f"{column}{JOINED}"))


def has_sources(row: Mapping[str, Any], sources: Iterable[str | None]) -> bool:
    """Tell whether the row has all the sources. A path counts if the cell that it leads into can be opened."""

    def has(source: str) -> bool:
        opens = (isinstance(opened(cell), dict | list) for column, cell in row.items() if starts_at(source, column))
        return source in row or value_at(row, source) is not None or any(opens)

    return all(map(has, filter(None, sources)))


def gives_variables(row: Mapping[str, Any], variables: Collection[str], sources: Iterable[str | None]) -> bool:
    """Tell whether the row holds the variables under their own names, and is not one of a dataset's.

    Any other column marks it as a dataset's. There a column may be missing, and one with a variable's name may be
    something else, such as a reference answer.
    """
    return all(str(column).partition(".")[0] in variables for column in row) and not has_sources(row, sources)


def _places_and_extract(source: str) -> tuple[list[str], list[str]]:
    before, _, last = source.rpartition(".")
    return (before.split(JOINED), [last]) if last in EXTRACTS else (source.split(JOINED), [])


def _followed(value: Any, steps: Sequence[str], *, is_row: bool = False) -> Any:
    """Follow the steps into a value. Columns are gathered only by `.*`, since labels must know which cells are read."""
    if not steps:
        return value
    value, step = opened(value), steps[0]
    if len(steps) == 1 and step in EXTRACTS and (turns := turns_of(value)):
        return EXTRACTS[step].of(turns)
    if isinstance(value, list):
        is_there = is_index(step) and -len(value) <= int(step) < len(value)
        return _followed(value[int(step)], steps[1:]) if is_there else None
    if not isinstance(value, Mapping):
        return None
    for length in range(1, len(steps) + 1):  # a key may itself hold dots
        name = ".".join(steps[:length])
        if name in value and (found := _followed(value[name], steps[length:])) is not None:
            return found
        if name.endswith(GATHERED):
            group = gathered(value, name := name.removesuffix(GATHERED))
            return _followed(value.get(name) if group is None else group, steps[length:])
    return None if is_row else _followed(gathered(value, step), steps[1:])


def flattened_conversations(holder: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each conversation that is stored as `messages.0.role` and so on, with the name that gathers it."""
    starts = (_FLATTENED_LIST.match(name) for name in map(str, holder) if ".0." in name and name.endswith(".role"))
    for prefix in dict.fromkeys(start[1] for start in starts if start):
        if messages_in(messages := gathered(holder, prefix)):
            yield prefix + GATHERED, messages


class PathList:
    """A path list collects the paths that some rows have, where 0 stands for any item of a list."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._found, self._opened, self._rows = dict.fromkeys(known), Counter[str](), 0

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def add(self, row: Mapping[str, Any]) -> None:
        self._rows += 1
        if self._rows <= _ROWS_SEARCHED_FOR_EXCHANGES:
            self._found.update((f"{source}.{name}", None) for source in exchanges_in(row) for name in EXTRACTS)
        self.add_cells(row)

    def add_cells(self, row: Mapping[str, Any]) -> None:
        for name, value in (*flattened_conversations(row), *row.items()):
            if isinstance(value, str):
                if self._opened[name] >= _MOST_OPENED or (value := opened(value)) is row[name]:
                    continue
                self._opened[name] += 1
            self._add_inside(value, name, _PATH_DEPTH)

    def _add_inside(self, value: Any, path: str, depth: int) -> None:
        if not depth or len(self._found) >= MAX_PATHS or not isinstance(value := opened(value), dict | list):
            return
        is_new = f"{path}.{TRANSCRIPT}" not in self._found
        if is_new and (messages_in(value) if isinstance(value, list) else request_key(value)):
            self._found.update(dict.fromkeys(f"{path}.{name}" for name in EXTRACTS))
        if isinstance(value, dict):
            children = [*flattened_conversations(value), *value.items()]
        else:
            children = [("0", item) for index, item in enumerate(value) if not index or isinstance(item, dict | list)]
        for key, item in children:
            if len(self._found) < MAX_PATHS:
                self._found[f"{path}.{key}"] = None
                self._add_inside(item, f"{path}.{key}", depth - 1)


def paths_in(rows: Iterable[Mapping[str, Any]], known: Iterable[str] = ()) -> list[str]:
    paths = PathList(known)
    for row in rows:
        paths.add(row)
    return list(paths)


def exchanges_in(row: Mapping[str, Any]) -> list[str]:
    paths = PathList()
    paths.add_cells(row)
    found = conversations_among(paths)
    at = functools.partial(value_at, row)
    return list(exchanges(row, {path: at(path) for path in found}, at)) if found else []


def with_a_transcript(paths: Iterable[str]) -> list[str]:
    return [path.removesuffix(f".{TRANSCRIPT}") for path in paths if path.endswith(f".{TRANSCRIPT}")]


def conversations_among(paths: Iterable[str]) -> list[str]:
    """Return the source of each conversation. A request, the messages inside it and its response count as one."""
    found = with_a_transcript(paths)
    places = {place for source in found for place in source.split(JOINED)}
    joined = {place for source in found if JOINED in source for place in source.split(JOINED)}
    return [
        source
        for source in found
        if JOINED in source or not (source in joined or any(source.startswith(f"{outer}.") for outer in places))
    ]


def _outline(path: str) -> list[str]:
    return ["0" if is_index(step) else step for step in path.split(".") if step != "*"]


def may_lead_somewhere(path: str, sources: Sequence[str]) -> bool:
    """Tell whether a path fits the columns and paths in `sources`, or may lie beyond where that list was cut short."""
    if len(places := _places_and_extract(path)[0]) > 1 and all(
        place in sources or may_lead_somewhere(place, sources) for place in places
    ):
        return True
    steps, outlines = _outline(path), [_outline(source) for source in sources]
    inside = [source for source in sources if path.startswith(f"{source}.")]
    if not inside and GATHERED not in path:
        return False
    if sum("." in source for source in sources) >= MAX_PATHS and inside:
        return True
    if steps[-1] in EXTRACTS and [*steps[:-1], "role"] in outlines:  # of a single message
        return True
    return any(outline[: len(steps)] == steps or _is_beyond(steps, outline) for outline in outlines)


def _is_beyond(steps: list[str], outline: list[str]) -> bool:
    return len(outline) > _PATH_DEPTH and steps[: len(outline)] == outline


def words_in(name: str) -> set[str]:
    """Return the words of a column's name in lower case, whether it is spelled `created_at` or `createdAt`."""
    return {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)}
