"""Applies the value maps."""

from collections.abc import Mapping

from core.errors import Failed, Failure
from core.jsontext import listed, quoted
from core.spec.model import CustomJudgeSpec, source_of
from core.spec.values import Misfit, Value, fit, map_key


def derive_outputs(spec: CustomJudgeSpec, fields: Mapping[str, Value]) -> tuple[dict[str, Value], dict[str, Failure]]:
    """The outputs that could be derived, and why each of the others could not."""
    outputs, failures = {}, {}
    for name in spec.output_fields:
        try:
            outputs[name] = _derive(spec, name, fields)
        except Failed as failed:
            failures[name] = failed.failure
    return outputs, failures


def _derive(spec: CustomJudgeSpec, name: str, fields: Mapping[str, Value]) -> Value:
    output = spec.output_fields[name]
    value = fields.get(source_of(spec, name), output.get("default"))
    if "transform" in output and (value_map := output["transform"]["value_map"]):
        key = None if value is None else map_key(value, value_map)
        if key is None:
            raise Failed("unmapped_value", f"{name}: {quoted(value)} has no entry in the map ({listed(value_map)}).")
        value = value_map[key]
    try:
        return fit(value, output)
    except Misfit as misfit:
        raise Failed("invalid_field", f"{name}: {misfit}.") from None
