"""Applies the value maps."""

from collections.abc import Mapping
from typing import NamedTuple

from ...errors import Failed, Failure
from ...jsontext import listed, quoted
from ...spec.model import CustomJudgeSpec, source_of
from ...spec.values import InvalidValue, Value, coerce, map_key


class DerivedOutputs(NamedTuple):
    values: dict[str, Value]
    failures: dict[str, Failure]  # why each of the other outputs could not be derived


def derive_outputs(spec: CustomJudgeSpec, fields: Mapping[str, Value]) -> DerivedOutputs:
    outputs, failures = {}, {}
    for name in spec.output_fields:
        try:
            outputs[name] = _derive(spec, name, fields)
        except Failed as failed:
            failures[name] = failed.failure
    return DerivedOutputs(outputs, failures)


def _derive(spec: CustomJudgeSpec, name: str, fields: Mapping[str, Value]) -> Value:
    output = spec.output_fields[name]
    value = fields.get(source_of(spec, name), output.get("default"))
    if "transform" in output and (value_map := output["transform"]["value_map"]):
        key = None if value is None else map_key(value, value_map)
        if key is None:
            raise Failed("unmapped_value", f"{name}: {quoted(value)} has no entry in the map ({listed(value_map)}).")
        value = value_map[key]
    try:
        return coerce(value, output)
    except InvalidValue as invalid:
        raise Failed("invalid_field", f"{name}: {invalid}.") from None
