"""Defines the setup, which says how a spec is used. Its model is the schema of `saved_specs/NAME.toml`.

That file may be a stranger's, so it holds no address and names no key.
"""

import functools
import math
from collections.abc import Iterator
from typing import Annotated, Any, Final, Literal, Self

import pydantic

from ..files.checks import FieldFault, first_fault, must_be
from ..files.toml_file import NO_FILE, KeyPath, TomlFile, TomlTable, without_blanks
from ..jsontext import listed, quoted
from .model import CustomJudgeSpec, inputs_of
from .passing import read_passing
from .problem import nearest
from .values import InvalidValue, Value

Side = Literal["all", "development", "test"]  # the rows that a figure is of
Picked = Literal["random", "verdict"]  # how rows came to be labelled, where their labels don't record it
NO_TEMPERATURE: Final = "none"
OF_THE_DATASET = ("columns", "examples", "tuned", "picked")  # the keys that say nothing of other rows
_OF_THIS_MACHINE = ("api_base", "base_url", "address", "url", "credential", "api_key", "key")


def _is_model_name(name: str) -> bool:
    return bool(name.strip()) and "://" not in name and not name.endswith("/")


_Name = Annotated[str, must_be("a name in quotes", str.strip)]
_Value = Annotated[Value, must_be("one of the output's values", lambda one: isinstance(one, str) or abs(one) < 1e308)]
Least = Annotated[float, must_be("a number of at most 1. For 90%, write 0.9", lambda least: -1 <= least <= 1)]
Most = Annotated[float, must_be("a number from 0 to 1. For 5%, write 0.05", lambda most: 0 <= most <= 1)]
ModelName = Annotated[
    str, must_be('a model\'s name, such as "ollama_chat/qwen3:8b", with no address in it', _is_model_name)
]
Temperature = Annotated[
    float | Literal["none"], must_be('0 or more, or "none"', lambda one: one == NO_TEMPERATURE or 0 <= one < math.inf)
]
Count = Annotated[int, must_be("a whole number above 0", lambda count: count > 0)]


class _SetupPart(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", strict=True)

    def to_table(self) -> dict[str, Any]:
        """Return what has been set, as the file spells it."""
        return without_blanks(self.model_dump(by_alias=True))


class ModelSetup(_SetupPart):
    name: ModelName | None = None
    temperature: Temperature | None = None
    max_tokens: Count | None = None
    reasoning_effort: _Name | None = None

    @property
    def options(self) -> dict[str, Any]:
        """Return the settings besides the name as a call takes them, where None is not sent."""
        temperature = None if self.temperature == NO_TEMPERATURE else self.temperature or 0.0
        return {"temperature": temperature, "max_tokens": self.max_tokens, "reasoning_effort": self.reasoning_effort}


class OutputGates(_SetupPart):
    min_caught: Least | None = None
    max_false_alarms: Most | None = None
    min_accuracy: Least | None = None
    min_kappa: Least | None = None

    @property
    def limits(self) -> dict[str, float]:
        return self.model_dump(exclude={"on"}, exclude_none=True)


class Gates(OutputGates):
    on: Annotated[Side, must_be('"all", "development" or "test"')] | None = None


class OutputSetup(_SetupPart):
    labels: _Name | None = None
    passing: _Value | None = pydantic.Field(default=None, alias="pass")
    words: dict[str, _Value] = {}  # the choice that each word in the labels means, where that is not its own name
    gates: OutputGates = OutputGates()


class Setup(_SetupPart):
    dataset: _Name | None = None
    tuned: Annotated[bool, must_be("true or false")] | None = None  # on the dataset's development rows
    model: ModelSetup = ModelSetup()
    columns: dict[str, Annotated[str, must_be("text in quotes")]] = {}  # by variable; "" is for no column
    outputs: dict[str, OutputSetup] = {}
    gates: Gates = Gates()
    examples: dict[str, _Name] = {}  # the key of each worked example's row, by the example's id
    picked: dict[str, Annotated[Picked, must_be('"random" or "verdict"')]] = {}  # by label set

    @classmethod
    def from_table(cls, table: TomlTable, file: TomlFile = NO_FILE) -> Self:
        """Check a table, and name a fault by its line in the file that the table came from."""
        try:
            return cls.model_validate(without_blanks(table))
        except pydantic.ValidationError as error:
            fault = first_fault(error)
            raise file.fault(fault.path, _explained(fault)) from None

    def changed(self, changes: TomlTable) -> Self:
        """Return the setup with these values, where a table changes only the keys that it has, and None removes."""
        return self.from_table(_overlaid(self.to_table(), changes))

    def output(self, name: str) -> OutputSetup:
        return self.outputs.get(name) or OutputSetup()

    def gates_of(self, output: str) -> dict[str, float]:
        """Return an output's gates: its own, and those for every output that it doesn't override."""
        return self.gates.limits | self.output(output).gates.limits

    @property
    def has_gates(self) -> bool:
        return bool(self.gates.limits) or any(output.gates.limits for output in self.outputs.values())

    @property
    def sources(self) -> dict[str, str | None]:
        """Return the column that is chosen for each variable, with None for one that is to have no column."""
        return {variable: source or None for variable, source in self.columns.items()}

    @property
    def passing(self) -> dict[str, Value]:
        return {name: output.passing for name, output in self.outputs.items() if output.passing is not None}

    def mismatches(self, spec: CustomJudgeSpec) -> Iterator[tuple[KeyPath, str]]:
        """Yield each entry that names something which the spec doesn't have, with the reason."""
        for name in self.columns:
            if name not in inputs_of(spec):
                yield ("columns", name), f"the spec has no variable {quoted(name)}. It has {listed(inputs_of(spec))}."
        for name, output in self.outputs.items():
            if name not in spec.output_fields:
                yield ("outputs", name), f"the spec has no output {quoted(name)}. It has {listed(spec.output_fields)}."
            elif output.passing is not None:
                try:
                    read_passing(output.passing, spec.output_fields[name])
                except InvalidValue as invalid:
                    yield ("outputs", name, "pass"), f"{invalid}."

    def without_mismatches(self, spec: CustomJudgeSpec) -> Self:
        table = self.to_table()
        for (*parents, key), _ in self.mismatches(spec):
            del functools.reduce(dict.__getitem__, parents, table)[key]
        return self.from_table(table)


def _overlaid(table: TomlTable, changes: TomlTable) -> dict[str, Any]:
    tables = {key: _overlaid(table.get(key, {}), value) for key, value in changes.items() if isinstance(value, dict)}
    return {**table, **changes, **tables}


def _explained(fault: FieldFault) -> str:
    key = fault.path[-1]
    if fault.wanted and isinstance(fault.value, dict):
        return f"{key} must be one value, not a table. Put a name with a dot in quotes."
    if fault.wanted:
        return f"{key} must be {fault.wanted}."
    if fault.kind != "extra_forbidden":
        return f"{key} must be a table, such as [{'.'.join(fault.path)}]."
    if key.lower() in _OF_THIS_MACHINE:
        return "a setup holds no address and names no key. Give them on this machine: --api-base, --credential."
    tables: dict[str, type[_SetupPart]] = {"model": ModelSetup, "outputs": OutputSetup, "gates": Gates}
    table = OutputGates if len(fault.path) > 3 else tables.get(fault.path[0], Setup)
    known = [part.alias or name for name, part in table.model_fields.items()]
    hint = f"Did you mean {quoted(meant)}?" if (meant := nearest(key, known)) else f"There are {listed(known)}."
    return f"a setup has no key {quoted(key)} here. {hint}"
