"""Types a reply's fields, and derives the outputs from them through the value maps."""

from collections.abc import Mapping
from typing import Any

from ...errors import Failed, Failure
from ...jsontext import listed, quoted
from ...spec.model import CustomJudgeSpec, OutputField, source_of
from ...spec.values import InvalidValue, Value, coerce, map_key


def typed_fields(found: Mapping[str, Any], fields: Mapping[str, OutputField]) -> tuple[dict[str, Value], list[str]]:
    values, notes, faults = {}, [], []
    for name, field in fields.items():
        given = found.get(name)
        if given is None:
            if field.get("default") is None:
                faults.append(f"The reply has no {quoted(name)}.")
                continue
            given = field["default"]
            notes.append(f"{name}: missing, so the default {quoted(given)} was used")
        try:
            values[name] = coerce(given, field)
        except InvalidValue as invalid:
            faults.append(f"{name}: {invalid}.")
            continue
        if values[name] != given:
            notes.append(f"{name}: {quoted(given)} was normalised to {quoted(values[name])}")
    if faults:
        raise Failed("invalid_field", " ".join(faults))
    return (values, notes)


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
