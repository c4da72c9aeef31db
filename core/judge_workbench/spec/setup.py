"""`saved_specs/NAME.toml`: how a spec is used. It may be a stranger's, so it holds no address and names no key."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, get_args

from ..errors import WorkbenchError
from ..files.toml_file import Entries, KeyPath, TomlFile
from ..jsontext import listed, quoted
from .model import CustomJudgeSpec, inputs_of
from .passing import read_passing
from .problem import nearest
from .values import InvalidValue

Side = Literal["all", "development", "test"]  # the rows that a figure is of
MODEL_PARTS = ("name", "temperature", "max_tokens", "reasoning_effort")
GATES = ("min_caught", "min_accuracy", "min_kappa")
GATED_ROWS = "on"
NO_TEMPERATURE = "none"
NO_FILE = TomlFile("", "")
_ANY = "*"
_OF_THIS_MACHINE = ("api_base", "base_url", "address", "url", "credential", "api_key", "key")


class _Rule(NamedTuple):
    holds: Callable[[Any], object]
    wanted: str


def _is_number(value: Any, least: float = -math.inf, most: float = math.inf) -> bool:
    return type(value) in (int, float) and least <= value <= most and abs(value) < 1e308


_TEXT = _Rule(lambda value: isinstance(value, str), "text in quotes")
_NAME = _Rule(lambda value: isinstance(value, str) and value.strip(), "a name in quotes")
_VALUE = _Rule(lambda value: isinstance(value, str | bool) or _is_number(value), "one of the output's values")
_RULES: dict[KeyPath, _Rule] = {
    ("dataset",): _NAME,
    ("model", "name"): _Rule(
        lambda value: _NAME.holds(value) and "://" not in value and not value.endswith("/"),
        'a model\'s name, such as "ollama_chat/qwen3:8b", with no address in it',
    ),
    ("model", "temperature"): _Rule(
        lambda value: value == NO_TEMPERATURE or _is_number(value, 0), '0 or more, or "none"'
    ),
    ("model", "max_tokens"): _Rule(lambda value: type(value) is int and value > 0, "a whole number above 0"),
    ("model", "reasoning_effort"): _NAME,
    ("columns", _ANY): _TEXT,
    ("outputs", _ANY, "labels"): _NAME,
    ("outputs", _ANY, "pass"): _VALUE,
    ("outputs", _ANY, "words", _ANY): _VALUE,
    ("examples", _ANY): _NAME,
    ("gates", GATED_ROWS): _Rule(lambda value: value in get_args(Side), '"all", "development" or "test"'),
    **{
        ("gates", gate): _Rule(lambda value: _is_number(value, -1, 1), "a number of at most 1. For 90%, write 0.9")
        for gate in GATES
    },
}


@dataclass(frozen=True)
class SetupModel:
    name: str | None = None
    temperature: float | None = 0.0
    max_tokens: int | None = None
    reasoning_effort: str | None = None

    def overridden(self, parts: Mapping[str, Any]) -> Self:
        """`parts` are spelled as in the file. One that is None stays as it is."""
        given = {part: value for part, value in parts.items() if value is not None}
        if (temperature := given.get("temperature")) is not None:
            given["temperature"] = None if temperature == NO_TEMPERATURE else float(temperature)
        return replace(self, **given)


@dataclass(frozen=True)
class SetupFile:
    file: TomlFile = NO_FILE
    entries: Entries = field(default_factory=dict)

    @property
    def dataset(self) -> str | None:
        name: str | None = self.entries.get(("dataset",))
        return name

    def table(self, *path: str) -> dict[str, Any]:
        return {at[-1]: value for at, value in self.entries.items() if at[:-1] == path}

    def of_outputs(self, key: str) -> dict[str, Any]:
        return {at[1]: value for at, value in self.entries.items() if at[0] == "outputs" and at[2:] == (key,)}

    @property
    def columns(self) -> dict[str, str | None]:
        """None is for a variable that is to have no column."""
        return {variable: source or None for variable, source in self.table("columns").items()}

    @property
    def model(self) -> SetupModel:
        return SetupModel().overridden(self.table("model"))

    def mismatch(self, spec: CustomJudgeSpec) -> WorkbenchError | None:
        """The first entry that names something which this spec doesn't have."""
        for name in self.table("columns"):
            if name not in inputs_of(spec):
                reason = f"the spec has no variable {quoted(name)}. It has {listed(inputs_of(spec))}."
                return self.file.fault(("columns", name), reason)
        for path, value in self.entries.items():
            if path[0] == "outputs" and path[1] not in spec.output_fields:
                reason = f"the spec has no output {quoted(path[1])}. It has {listed(spec.output_fields)}."
                return self.file.fault(path[:2], reason)
            if path[0] == "outputs" and path[2] == "pass":
                try:
                    read_passing(value, spec.output_fields[path[1]])
                except InvalidValue as invalid:
                    return self.file.fault(path, f"{invalid}.")
        return None

    def without_mismatches(self, spec: CustomJudgeSpec) -> Self:
        entries = {
            at: value for at, value in self.entries.items() if not SetupFile(NO_FILE, {at: value}).mismatch(spec)
        }
        return replace(self, entries=entries)


def read_setup(file: TomlFile) -> SetupFile:
    entries = file.entries()
    for path, value in entries.items():
        rule = next((rule for pattern, rule in _RULES.items() if _fits(path, pattern)), None)
        if rule is None:
            raise _unknown(file, path)
        if not rule.holds(value):
            raise file.fault(path, f"{path[-1]} must be {rule.wanted}.")
    return SetupFile(file, entries)


def _fits(path: KeyPath, pattern: KeyPath) -> bool:
    return len(path) == len(pattern) and all(wanted in (key, _ANY) for key, wanted in zip(path, pattern, strict=True))


def _unknown(file: TomlFile, path: KeyPath) -> WorkbenchError:
    for depth in range(1, len(path) + 1):
        start, key = path[: depth - 1], path[depth - 1]
        known = list(
            dict.fromkeys(at[depth - 1] for at in _RULES if len(at) >= depth and _fits(start, at[: depth - 1]))
        )
        if not known:
            return file.fault(start, f"{start[-1]} must be one value, not a table. Put a name with a dot in quotes.")
        if key.lower() in _OF_THIS_MACHINE and _ANY not in known:
            reason = "a setup holds no address and names no key. Give them on this machine: --api-base, --credential."
            return file.fault(path[:depth], reason)
        if key not in known and _ANY not in known:
            hint = f"Did you mean {quoted(meant)}?" if (meant := nearest(key, known)) else f"There are {listed(known)}."
            return file.fault(path[:depth], f"a setup has no key {quoted(key)} here. {hint}")
    return file.fault(path, f"{path[-1]} must be a table, such as [{'.'.join(path)}].")
