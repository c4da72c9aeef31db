"""How a spec is used: the column of each variable, and the labels of each output."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from core.draft.keys import new_key
from core.rows.mapping import find_column
from core.spec.model import CustomJudgeSpec, inputs_of

Sources = Mapping[int, Sequence[str]]  # each dataset's columns and paths, by its id


@dataclass(frozen=True)
class Setup:
    """Entries outlast their parts, since a name is gone for a moment whenever it is retyped."""

    label_prefix: str = ""
    columns: dict[int, dict[str, str | None]] = field(default_factory=dict)  # by dataset; None for "no column"
    label_sets: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{**stored, "columns": {int(dataset): chosen for dataset, chosen in stored["columns"].items()}})

    def label_set(self, output: str) -> str:
        """Each spec has its own, since most call their output `label` and mean different things by it."""
        return self.label_sets.get(output, f"{self.label_prefix}/{output}")

    def in_use(self, spec: CustomJudgeSpec) -> object:
        """All that has a bearing on this spec, to compare two setups by."""
        inputs = inputs_of(spec)
        columns = {(dataset, n, chosen[n]) for dataset, chosen in self.columns.items() for n in inputs if n in chosen}
        return columns, [self.label_set(name) for name in spec.output_fields]

    def with_column(self, dataset_id: int, variable: str, source: str | None) -> Self:
        return replace(self, columns=self.columns | {dataset_id: self.columns.get(dataset_id, {}) | {variable: source}})

    def with_label_set(self, output: str, label_set: str) -> Self:
        return replace(self, label_sets=self.label_sets | {output: label_set})

    def with_no_labels(self, output: str) -> Self:
        return self.with_label_set(output, f"{self.label_prefix}/{output}-{new_key()[:6]}")

    def with_variables_renamed(self, renames: Mapping[str, str], sources: Sources) -> Self:
        """A column that was found by the old name is now chosen outright."""
        columns = dict(self.columns)
        for dataset_id, available in sources.items() if renames else ():
            before = self.columns.get(dataset_id, {})
            chosen = {name: source for name, source in before.items() if name not in (*renames, *renames.values())}
            for old, new in renames.items():
                source = before.get(old, find_column(old, available))
                if (old in before or source is not None) and source != find_column(new, available):
                    chosen[new] = source
            columns[dataset_id] = chosen
        return replace(self, columns={dataset_id: chosen for dataset_id, chosen in columns.items() if chosen})

    def with_outputs_renamed(self, renames: Mapping[str, str]) -> Self:
        """Whichever output takes the old name next starts with no labels."""
        setup = self
        for old in renames:
            setup = setup.with_no_labels(old)
        moved = {new: self.label_set(old) for old, new in renames.items()}
        return replace(setup, label_sets=setup.label_sets | moved)
