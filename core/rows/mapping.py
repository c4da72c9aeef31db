"""Which column gives each variable its value."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.errors import WorkbenchError
from core.jsontext import listed, quoted
from core.spec.model import CustomJudgeSpec, inputs_of, is_required
from core.spec.problem import nearest

MAX_PATHS = 200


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
        sentences = []
        for name in self.unmapped(spec):
            meant = nearest(name, self.available)
            sentences.append(f"No {noun} for {quoted(name)}" + (f"; did you mean {quoted(meant)}?" if meant else "."))
        return " ".join(sentences) or None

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


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    """The column of that name, or else the only one that differs just in case, spaces or hyphens."""
    if wanted in columns:
        return wanted
    matches = [column for column in columns if _plain(column) == _plain(wanted)]
    if matches:
        return matches[0] if len(matches) == 1 else None
    head, dot, rest = wanted.partition(".")
    # Where nested paths are listed, one that is not among them is a slip, unless the list was cut short.
    listed_paths = sum("." in column for column in columns)
    unlisted = not any(column.startswith(f"{head}.") for column in columns) or listed_paths >= MAX_PATHS
    indexed = any(step.isdigit() for step in rest.split("."))
    return wanted if dot and head in columns and (unlisted or indexed) else None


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


def nested_paths(row: Mapping[str, Any], prefix: str = "", depth: int = 4) -> list[str]:
    """Paths such as `input.question`, for the values inside a row's objects."""
    paths = []
    for key, value in row.items():
        if prefix:
            paths.append(prefix + key)
        if isinstance(value, dict) and depth:
            paths += nested_paths(value, f"{prefix}{key}.", depth - 1)
    return paths
