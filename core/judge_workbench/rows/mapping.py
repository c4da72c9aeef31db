"""Decides which column gives each variable its value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..nested import GATHERED
from ..spec.judge import Judge
from ..spec.model import CustomJudgeSpec, inputs_of, is_required, paths_used
from ..spec.problem import nearest
from .paths import conversations_among, gives_variables, may_lead_somewhere, paths_in, plain_name, starts_at, value_at
from .transcripts import EXTRACTS, TRANSCRIPT


@dataclass(frozen=True)
class ColumnMapping:
    sources: dict[str, str | None]  # a column, or a path into one such as `input.question`
    available: Sequence[str] = ()
    chosen: Mapping[str, str | None] = field(default_factory=dict, compare=False)  # as the person wrote them

    def inputs(self, row: Mapping[str, Any]) -> dict[str, Any]:
        return {name: None if source is None else value_at(row, source) for name, source in self.sources.items()}

    def before_transcripts(self) -> "ColumnMapping":
        """Return a mapping that gives each conversation itself, where this one gives its transcript."""
        return ColumnMapping({name: s and s.removesuffix(f".{TRANSCRIPT}") for name, s in self.sources.items()})

    def unmapped(self, spec: CustomJudgeSpec) -> list[str]:
        """Return the variables that stop a run: those with no column, unless declared and not required."""
        return [name for name, source in self.sources.items() if source is None and not is_optional_input(spec, name)]

    def problem(self, spec: CustomJudgeSpec, noun: str = "column") -> str | None:
        return " ".join(self.missing(name, noun) for name in self.unmapped(spec)) or None

    def missing(self, name: str, noun: str = "column") -> str:
        typed, start = self.chosen.get(name), f"{name}.".casefold()
        alike = [one for one in self.available if one.casefold().startswith(start) and not one.startswith(name)]
        if alike and not typed:
            return f"No {noun} for {quoted(name)}. There is {quoted(alike[0])}, but case matters in a name with dots."
        meant, lacking = nearest(typed or name, self.available), f"{noun} {quoted(typed)}" if typed else noun
        return f"No {lacking} for {quoted(name)}" + (f"; did you mean {quoted(meant)}?" if meant else ".")

    def require_complete(self, spec: CustomJudgeSpec, advice: str = "") -> None:
        if problem := self.problem(spec):
            raise WorkbenchError(f"{problem} The columns are {listed(self.available)}. {advice}".strip())


def map_columns(spec: CustomJudgeSpec, columns: Sequence[str], chosen: Mapping[str, str | None]) -> ColumnMapping:
    """Map each variable to the column of its name. `chosen` overrides that, with None for "no column"."""
    sources, used = {}, paths_used(spec)
    for name in inputs_of(spec):
        wanted = chosen.get(name, name)
        sources[name] = (
            None if wanted is None else _source_for(name, find_column(wanted, columns), columns, used, wanted)
        )
    return ColumnMapping(sources, columns, chosen)


def mapping_of(judge: Judge, columns: Sequence[str]) -> ColumnMapping:
    return map_columns(judge.spec, columns, judge.setup.sources)


def columns_for_other_rows(columns: Mapping[str, str | None], sources: Sequence[str]) -> dict[str, str | None]:
    """Keep those of the columns chosen for one dataset that another one has too."""
    return {variable: source for variable, source in columns.items() if source and find_column(source, sources)}


def map_rows(
    spec: CustomJudgeSpec,
    rows: Sequence[Mapping[str, Any]],
    columns: Mapping[str, str | None],
    overrides: Mapping[str, str] | None = None,
    *,
    is_table: bool = False,
) -> ColumnMapping:
    """Map rows by a judge's own columns, which apply all together unless the rows give the variables by name.

    A table lists every column that any of its rows has, so there a column that nothing reads says nothing.
    """
    variables, overrides, sources = inputs_of(spec), overrides or {}, [*rows[0], *paths_in(rows)]
    own = {variable: source for variable, source in columns.items() if variable not in overrides}

    def is_read(column: str) -> bool:
        return column in variables or any(
            starts_at(plain_name(source), plain_name(column)) for source in filter(None, own.values())
        )

    shapes = ({column: cell for column, cell in row.items() if not is_table or is_read(column)} for row in rows)
    if all(gives_variables(row, variables, own.values()) for row in shapes):
        own = {variable: None for variable, source in own.items() if source is None}
    # An optional variable's path may lead somewhere only in a later row.
    sources += [
        source
        for name, source in own.items()
        if source and is_optional_input(spec, name) and not find_column(source, sources)
    ]
    return map_columns(spec, sources, own | required_columns(spec, sources, overrides))


def is_optional_input(spec: CustomJudgeSpec, variable: str) -> bool:
    return variable in (spec.inputs or {}) and not is_required(spec, variable)


def _source_for(name: str, found: str | None, columns: Sequence[str], used: Sequence[str], wanted: str) -> str | None:
    """Choose a source so that `{{ input.value }}` reads a column of just that name, even if `input` is mapped to it."""
    spelled_out = [column for column in columns if column.startswith(f"{name}.")]
    if name in used or not (found in spelled_out if found else wanted == name):
        return found
    meant = [found] if found else spelled_out
    is_read = any(f"{path}.".startswith(f"{column}.") for path in used for column in meant)
    is_read |= not found and any(column.startswith(f"{path}.") for path in used for column in meant)
    return name + GATHERED if is_read else found


def required_columns(
    spec: CustomJudgeSpec, columns: Sequence[str], chosen: Mapping[str, str | None]
) -> dict[str, str | None]:
    """Return `chosen` in the rows' own spelling. A variable or a column that doesn't exist is an error."""
    require_variables(spec, chosen)
    return {name: column and require_column(column, columns) for name, column in chosen.items()}


def require_variables(spec: CustomJudgeSpec, names: Iterable[str]) -> None:
    if unknown := [variable for variable in names if variable not in inputs_of(spec)]:
        raise WorkbenchError(f"The spec has no variable {quoted(unknown[0])}. It has {listed(inputs_of(spec))}.")


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    """Find a column or path by its name, or else the only one that differs just in case, spaces or hyphens."""
    if wanted in columns:
        return wanted
    matches = [column for column in columns if plain_name(column) == plain_name(wanted)]
    if matches:
        return matches[0] if len(matches) == 1 else None
    if (step := f"@{wanted}") in EXTRACTS:
        return _of_the_only_conversation(step, columns)
    return wanted if may_lead_somewhere(wanted, columns) else None


def _of_the_only_conversation(step: str, columns: Sequence[str]) -> str | None:
    """Return the path to an extract of the rows' only conversation, so that `{{ transcript }}` needs no mapping."""
    found = conversations_among(columns)
    return f"{found[0]}.{step}" if len(found) == 1 else None


def require_column(wanted: str, columns: Sequence[str]) -> str:
    if found := find_column(wanted, columns):
        return found
    meant = nearest(wanted, columns)
    hint = f"Did you mean {quoted(meant)}?" if meant else f"The columns are {listed(columns)}."
    raise WorkbenchError(f"There is no column {quoted(wanted)}. {hint}")


def is_same_column(first: str | None, second: str | None) -> bool:
    return (first and plain_name(first)) == (second and plain_name(second))
