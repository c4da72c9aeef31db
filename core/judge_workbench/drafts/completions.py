"""Lists what the editor offers after `{{`: the spec's inputs, then the dataset's other columns."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ..jsontext import as_text
from ..rows.mapping import ColumnMapping, find_column
from ..rows.paths import value_at
from ..spec.edits import free_name
from ..template.parsed import is_variable_name
from ..template.rewrite import variable_name

_SAMPLE_CHARACTERS = 80


class Completion(NamedTuple):
    name: str
    sample: str
    is_input: bool
    column: str | None = None  # to be chosen for it, where the name alone would not find that


def suggestions(mapping: ColumnMapping, row: Mapping[str, Any], chosen: Collection[str] = ()) -> list[Completion]:
    """List the completions. `chosen` has the names that a column was chosen for, even of variables now gone."""
    inputs = mapping.inputs(row)
    found = {name: Completion(name, _sample(inputs[name]), True) for name in inputs if is_variable_name(name)}
    mapped, columns = set(mapping.sources.values()), set(mapping.available)
    # A path that leads nowhere in this row is more likely noise than a help.
    for source in [s for s in mapping.available if s not in mapped and ("." not in s or value_at(row, s) is not None)]:
        name = source if source.isidentifier() else re.sub("_+", "_", variable_name(source)).strip("_").lower()
        name = free_name(name if is_variable_name(name) else variable_name(f"column {name}"), found)
        finds_it = name == source or (name not in columns and find_column(name, mapping.available) == source)
        found[name] = Completion(
            name, _sample(value_at(row, source)), False, None if finds_it and name not in chosen else source
        )
    return [suggestion for suggestion in found.values() if suggestion.name.isidentifier()]


def _sample(value: Any) -> str:
    return " ".join(as_text(value)[: 4 * _SAMPLE_CHARACTERS].split())[:_SAMPLE_CHARACTERS]
