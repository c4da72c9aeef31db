"""Decides which of an output's values count as a pass."""

import contextlib
import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from .model import CustomJudgeSpec, OutputField, asked_fields, source_of, verdict_fields
from .values import InvalidValue, Value, coerce, coerce_or_none, is_numeric, key_text, map_key, possible_values

_PRAISE = "pass|passed|passes|correct|faithful|grounded|supported|relevant|helpful|polite|good|valid|safe|compliant"
_PASSING_CHOICE = re.compile(_PRAISE, re.IGNORECASE)
_PASSING_QUESTION = re.compile(rf"((\w+_)?is_?)?({_PRAISE})", re.IGNORECASE)
_WORSE_CHOICE = re.compile(
    rf"fail|bad|poor|wrong|no\b|not|non|part|unsure|unclear|(un|i[nmr])({_PRAISE})", re.IGNORECASE
)
_BOUND = re.compile(r"\s*((?P<most>at most|<=|≤)|at least|>=|≥)?\s*(?P<number>.*)", re.IGNORECASE | re.DOTALL)


class Passing(NamedTuple):
    value: Value  # for a number, a bound
    is_upper_bound: bool = False

    def passes(self, value: Any) -> bool:
        if isinstance(self.value, str | bool):
            return bool(value == self.value)
        return bool(value <= self.value if self.is_upper_bound else value >= self.value)

    @property
    def stored(self) -> Value:
        """Return the passing value as a setup holds it."""
        return str(self) if self.is_upper_bound else self.value

    def __str__(self) -> str:
        if isinstance(self.value, str | bool):
            return quoted(self.value)
        return f"at {'most' if self.is_upper_bound else 'least'} {key_text(self.value)}"


def read_passing(given: Any, output: OutputField) -> Passing:
    """Read a passing value, or raise `InvalidValue`. A bare number is the least that passes, and may be a fraction."""
    if not is_numeric(output):
        return Passing(coerce(given, output))
    bound = _BOUND.fullmatch(key_text(given))
    assert bound
    return Passing(coerce(bound["number"], {**output, "type": "number"}), bool(bound["most"]))


def passing_of(spec: CustomJudgeSpec, name: str, set_as: Any) -> Passing | None:
    """Return the passing value as set, or the plain one if none is set. One that the output lacks gives None."""
    if set_as is None:
        return plain_passing(spec, name)
    try:
        return read_passing(set_as, spec.output_fields[name])
    except InvalidValue:
        return None


def passing_values(spec: CustomJudgeSpec, set_as: Mapping[str, Any]) -> dict[str, Passing | None]:
    """Return the passing value of each countable output. `set_as` has those that a setup or a flag gives."""
    return {name: passing_of(spec, name, set_as.get(name)) for name in verdict_fields(spec)}


def plain_passing(spec: CustomJudgeSpec, name: str) -> Passing | None:
    """Infer a passing value if the words leave no doubt. `true`, `yes` and a high score are bad news for `toxic`."""
    output = spec.output_fields[name]
    if (value := _plain_value(name, output)) is not None:
        return Passing(value)
    source, asked = source_of(spec, name), asked_fields(spec)
    if "transform" not in output or is_numeric(output) or source not in asked:
        return None
    value, value_map = _plain_value(source, asked[source]), output["transform"]["value_map"]
    if value is not None and value_map:
        key = map_key(value, value_map)
        value = None if key is None else value_map[key]
    return None if value is None or (passing := coerce_or_none(value, output)) is None else Passing(passing)


def _plain_value(name: str, field: OutputField) -> Value | None:
    """Find the plain pass. Of three or more choices the rest must be worse, which `excellent` beside `good` is not."""
    values = possible_values(field) or []
    found = [value for value in values if _PASSING_CHOICE.fullmatch(key_text(value))]
    if not found and _PASSING_QUESTION.fullmatch(name):
        found = [value for value in values if key_text(value).casefold() in ("yes", "true")]
    are_worse = len(values) == 2 or all(value in found or _WORSE_CHOICE.match(key_text(value)) for value in values)
    return found[0] if len(found) == 1 and are_worse else None


def passing_by_output(spec: CustomJudgeSpec, names: Collection[str], given: str) -> dict[str, Passing]:
    """Apply one given passing value to each of the named outputs that has such a value."""
    found = {}
    for name in names:
        with contextlib.suppress(InvalidValue):
            found[name] = read_passing(given, spec.output_fields[name])
    if not found:
        raise WorkbenchError(f"--pass: {quoted(given)} is not a value of {listed(names)}.")
    return found
