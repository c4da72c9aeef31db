"""Applies the value maps."""

from collections.abc import Mapping

from ...errors import Failed, Failure
from ...jsontext import listed, quoted
from ...spec.model import CustomJudgeSpec, source_of
from ...spec.values import InvalidValue, Value, coerce, map_key


def derive_outputs(spec: CustomJudgeSpec, fields: Mapping[str, Value]) -> tuple[dict[str, Value], dict[str, Failure]]:
    outputs, failures = {}, {}
    for name in spec.output_fields:
        try:
            outputs[name] = _derive(spec, name, fields)
        except Failed as failed:
            failures[name] = failed.failure
    return (outputs, failures)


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
