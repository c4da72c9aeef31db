"""How a spec is used: its dataset, model, columns, label sets, passing values, gates and examples' rows."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

from ..rows.mapping import find_column
from ..spec.examples import ExampleRows, rows_in_use
from ..spec.keys import new_key
from ..spec.model import CustomJudgeSpec, inputs_of
from ..spec.values import Value

Sources = Mapping[int, Sequence[str]]  # each dataset's columns and paths, by its id
NO_DATASET = 0  # what columns are kept under while the setup names no dataset


@dataclass(frozen=True)
class Setup:
    """Entries outlast their parts, since a name is gone for a moment whenever it is retyped."""

    label_prefix: str = ""
    columns: dict[int, dict[str, str | None]] = field(default_factory=dict)  # by dataset; None for "no column"
    label_sets: dict[str, str] = field(default_factory=dict)
    dataset: int | None = None
    model: dict[str, Any] = field(default_factory=dict)  # as its table in the file
    passing: dict[str, Value] = field(default_factory=dict)  # by output
    gates: dict[str, Any] = field(default_factory=dict)  # as its table in the file
    examples: dict[int, dict[str, str]] = field(default_factory=dict)  # by dataset

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        by_dataset = {
            name: {int(dataset): chosen for dataset, chosen in stored.get(name, {}).items()}
            for name in ("columns", "examples")
        }
        return cls(**{**stored, **by_dataset})

    def label_set(self, output: str) -> str:
        """Each spec has its own, since most call their output `label` and mean different things by it."""
        return self.label_sets.get(output, f"{self.label_prefix}/{output}")

    def in_use(self, spec: CustomJudgeSpec) -> object:
        """All that has a bearing on this spec, to compare two setups by."""
        inputs = inputs_of(spec)
        columns = {(dataset, n, chosen[n]) for dataset, chosen in self.columns.items() for n in inputs if n in chosen}
        outputs = [(self.label_set(name), self.passing.get(name)) for name in spec.output_fields]
        return columns, outputs, self.dataset, self.model, self.gates, self.example_rows(self.dataset, spec)

    def example_rows(self, dataset_id: int | None, spec: CustomJudgeSpec) -> dict[str, str]:
        return rows_in_use(self.examples.get(dataset_id or NO_DATASET, {}), spec)

    def with_examples(self, dataset_id: int, rows: ExampleRows) -> Self:
        return replace(self, examples=self.examples | {dataset_id: {**self.examples.get(dataset_id, {}), **rows}})

    def with_examples_edited(self, new_ids: Mapping[str, str]) -> Self:
        examples = {
            dataset_id: {new_ids.get(name, name): key for name, key in rows.items()}
            for dataset_id, rows in self.examples.items()
        }
        return replace(self, examples=examples)

    def with_dataset(self, dataset_id: int | None) -> Self:
        """The first dataset takes the columns that were written without one."""
        columns = dict(self.columns)
        if dataset_id and NO_DATASET in columns:
            columns.setdefault(dataset_id, columns.pop(NO_DATASET))
        return replace(self, dataset=dataset_id, columns=columns)

    def with_passing(self, output: str, value: Value | None) -> Self:
        return replace(self, passing=_with(self.passing, output, value))

    def with_gate(self, gate: str, value: float | str | None) -> Self:
        return replace(self, gates=_with(self.gates, gate, value))

    def with_column(self, dataset_id: int, variable: str, source: str | None) -> Self:
        return replace(self, columns=self.columns | {dataset_id: self.columns.get(dataset_id, {}) | {variable: source}})

    def with_label_set(self, output: str, label_set: str) -> Self:
        return replace(self, label_sets=self.label_sets | {output: label_set})

    def with_no_labels(self, output: str) -> Self:
        return self.with_label_set(output, f"{self.label_prefix}/{output}-{new_key()[:6]}")

    def with_variables_renamed(self, renames: Mapping[str, str], sources: Sources) -> Self:
        """A column that was found by the old name is now chosen outright."""
        columns = dict(self.columns)
        for dataset_id in {*sources, *columns} if renames else ():
            before, available = self.columns.get(dataset_id, {}), sources.get(dataset_id, ())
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
        passing = {name: value for name, value in self.passing.items() if name not in (*renames, *renames.values())}
        passing |= {new: self.passing[old] for old, new in renames.items() if old in self.passing}
        return replace(setup, label_sets=setup.label_sets | moved, passing=passing)


def _with(values: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    return {key: given for key, given in {**values, name: value}.items() if given is not None}


_UNSET: Any = ...


class MergedSetup(NamedTuple):
    setup: Setup
    has_clash: bool  # both sides changed one value, each in its own way


def merged_setup(base: Setup, winner: Setup, other: Setup) -> MergedSetup:
    """Each side's changes to `base`, value by value."""
    clashes = []

    def merge(was: Any, won: Any, lost: Any) -> Any:
        if any(isinstance(value, dict) for value in (was, won, lost)):
            was, won, lost = (value if isinstance(value, dict) else {} for value in (was, won, lost))
            values = {key: merge(*(table.get(key, _UNSET) for table in (was, won, lost))) for key in lost | won}
            return {key: value for key, value in values.items() if value is not _UNSET}
        clashes.append(was != won != lost != was)
        return lost if won == was else won

    setup = Setup(**merge(*map(asdict, (base, winner, other))))
    return MergedSetup(replace(setup, columns={k: v for k, v in setup.columns.items() if v}), any(clashes))
