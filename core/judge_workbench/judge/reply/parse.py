"""Validates the model's answer, whatever the provider promised about its shape."""

from collections.abc import Mapping
from typing import Any

from ...errors import Failed
from ...jsontext import quoted
from ...spec.model import OutputField
from ...spec.values import InvalidValue, Value, coerce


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
