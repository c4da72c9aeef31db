"""A spec as its files have it, with its setup, and how that setup meets the flags and rows of a command."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..rows.mapping import (
    ColumnMapping,
    columns_for_other_rows,
    find_column,
    map_columns,
    require_column,
    required_columns,
)
from .model import CustomJudgeSpec
from .setup import SetupFile


class MappedRows(NamedTuple):
    mapping: ColumnMapping
    notes: list[str]  # on what the person might not expect


class SavedJudge(NamedTuple):
    name: str
    spec: CustomJudgeSpec
    setup: SetupFile
    is_saved: bool  # one of the workspace's specs

    def map_rows(self, sources: Sequence[str], given: Mapping[str, str], *, is_its_dataset: bool) -> MappedRows:
        """The setup's columns are for its own dataset. Other rows take those of them that they have."""
        chosen: dict[str, str | None] = {}
        notes = []
        own = self.setup.columns if is_its_dataset else columns_for_other_rows(self.setup.columns, sources)
        for name, source in own.items():
            if name in given:
                continue
            chosen[name] = source and self._require_column(name, source, sources)
            if not is_its_dataset and find_column(name, sources) not in (None, chosen[name]):
                notes.append(
                    f"{name} reads the column {quoted(source)}, as {self.setup.file.name} says. --map overrides that."
                )
        mapping = map_columns(self.spec, sources, chosen | required_columns(self.spec, sources, given))
        mapping.require_complete(self.spec, "Use --map VARIABLE=COLUMN.")
        if optional := [name for name, source in mapping.sources.items() if source is None]:
            notes.append(f"No column for the optional {listed(optional)}, which will be empty.")
        return MappedRows(mapping, notes)

    def _require_column(self, variable: str, source: str, sources: Sequence[str]) -> str:
        try:
            return require_column(source, sources)
        except WorkbenchError as error:
            raise self.setup.file.fault(("columns", variable), str(error)) from None
