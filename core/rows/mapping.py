"""Which column gives each variable its value."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.errors import WorkbenchError
from core.jsontext import listed, quoted
from core.spec.model import CustomJudgeSpec, inputs_of, is_required
from core.spec.problem import nearest

MAX_PATHS = 200
_PATH_DEPTH = 5
_ITEMS_LOOKED_AT = 5


@dataclass(frozen=True)
class ColumnMapping:
    sources: dict[str, str | None]  # a column, or a path into one such as `input.question`
    available: Sequence[str] = ()

    def inputs(self, row: Mapping[str, Any]) -> dict[str, Any]:
        return {name: None if source is None else value_at(row, source) for name, source in self.sources.items()}

    def unmapped(self, spec: CustomJudgeSpec) -> list[str]:
        """The variables that stop a run: those with no column, unless declared and not required."""
        optional = {name for name in spec.inputs or {} if not is_required(spec, name)}
        return [name for name, source in self.sources.items() if source is None and name not in optional]

    def problem(self, spec: CustomJudgeSpec, noun: str = "column") -> str | None:
        return " ".join(self.missing(name, noun) for name in self.unmapped(spec)) or None

    def missing(self, name: str, noun: str = "column") -> str:
        meant = nearest(name, self.available)
        return f"No {noun} for {quoted(name)}" + (f"; did you mean {quoted(meant)}?" if meant else ".")

    def require_complete(self, spec: CustomJudgeSpec, advice: str = "") -> None:
        if problem := self.problem(spec):
            raise WorkbenchError(f"{problem} The columns are {listed(self.available)}. {advice}".strip())


def map_columns(spec: CustomJudgeSpec, columns: Sequence[str], chosen: Mapping[str, str | None]) -> ColumnMapping:
    """Matching names map themselves; `chosen` overrides them, with None for "no column"."""
    sources = {}
    for name in inputs_of(spec):
        wanted = chosen.get(name, name)
        sources[name] = None if wanted is None else find_column(wanted, columns)
    return ColumnMapping(sources, columns)


def require_mapping(
    spec: CustomJudgeSpec, columns: Sequence[str], chosen: Mapping[str, str], advice: str
) -> ColumnMapping:
    """As `map_columns`, where a slip in `chosen`, or a variable left with no column, is an error."""
    if unknown := [variable for variable in chosen if variable not in inputs_of(spec)]:
        raise WorkbenchError(f"The spec has no variable {quoted(unknown[0])}. It has {listed(inputs_of(spec))}.")
    mapping = map_columns(spec, columns, {name: require_column(column, columns) for name, column in chosen.items()})
    mapping.require_complete(spec, advice)
    return mapping


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    """The column of that name, or else the only one that differs just in case, spaces or hyphens."""
    if wanted in columns:
        return wanted
    matches = [column for column in columns if _plain(column) == _plain(wanted)]
    if matches:
        return matches[0] if len(matches) == 1 else None
    # A path that no row has is a slip, unless the list of paths was cut short.
    head, *steps = wanted.split(".")
    as_listed = ".".join([head, *("0" if step.isdecimal() else step for step in steps[:_PATH_DEPTH])])
    cut_short = sum("." in column for column in columns) >= MAX_PATHS
    return wanted if steps and head in columns and (as_listed in columns or cut_short) else None


def require_column(wanted: str, columns: Sequence[str]) -> str:
    if found := find_column(wanted, columns):
        return found
    meant = nearest(wanted, columns)
    hint = f"Did you mean {quoted(meant)}?" if meant else f"The columns are {listed(columns)}."
    raise WorkbenchError(f"There is no column {quoted(wanted)}. {hint}")


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def value_at(row: Mapping[str, Any], source: str) -> Any:
    if source in row:
        return row[source]
    value: Any = row
    for step in source.split("."):
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, Mapping):
            value = value.get(step)
        else:
            return None
    return value


def nested_paths(row: Mapping[str, Any]) -> list[str]:
    """Paths such as `input.question` and `turns.0.text`, where 0 stands for any item of a list."""
    return list(dict.fromkeys(path for name, value in row.items() for path in _paths(value, name, _PATH_DEPTH)))


def _paths(value: Any, prefix: str, depth: int) -> Iterator[str]:
    if depth and isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else ((0, v) for v in value[:_ITEMS_LOOKED_AT]):
            yield f"{prefix}.{key}"
            yield from _paths(item, f"{prefix}.{key}", depth - 1)
