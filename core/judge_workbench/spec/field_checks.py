"""Finds problems in the fields and in the value maps between them."""

import re
from collections.abc import Iterator
from typing import Any

from ..jsontext import listed, quoted
from . import edits
from .edits import SpecPath
from .model import (
    FIELD_GROUPS,
    CustomJudgeSpec,
    OutputField,
    asked_fields,
    asked_group,
    fields_of,
    is_free_text,
    source_of,
)
from .problem import Fix, Problem, nearest
from .values import InvalidValue, as_number, coerce, coerce_or_none, is_numeric, key_text, map_key, possible_values

_REASONING = re.compile(r"reason|rationale|explanation|analysis|justif|thought|thinking|critique", re.IGNORECASE)


def field_problems(spec: CustomJudgeSpec) -> Iterator[Problem]:
    if not spec.output_fields:
        yield Problem("error", ("output_fields",), "There is no output. Add at least one field.")
    for group in FIELD_GROUPS:
        for name, field in fields_of(spec, group).items():
            if not name.strip():
                yield Problem("error", (group, name), "A field needs a name.")
            yield from _choice_problems((group, name, "choices"), field)
            yield from _bound_problems((group, name), field)
            if field.get("default") is not None:
                yield from _misfit((group, name, "default"), field["default"], field, "The default")
            if group == "llm_response_fields" and "transform" in field:
                path = (group, name, "transform")
                yield Problem("warning", path, "Only an output's transform is used.", _remove(path))
    for name in spec.output_fields:
        yield from _source_problems(spec, name)
    yield from _order_problems(spec)


def _remove(path: SpecPath) -> Fix:
    return Fix("Remove it", edits.put(path, None))


def _misfit(path: SpecPath, value: Any, field: OutputField, what: str) -> Iterator[Problem]:
    try:
        typed = coerce(value, field)
    except InvalidValue as invalid:
        yield Problem("error", path, f"{what} doesn't fit: {invalid}.", _remove(path))
        return
    if typed != value:
        fix = Fix(f"Write {quoted(typed, 20)}", edits.put(path, typed))
        yield Problem("warning", path, f"{what} {quoted(value)} is read here as {quoted(typed)}.", fix)


def _choice_problems(path: SpecPath, field: OutputField) -> Iterator[Problem]:
    if "choices" not in field:
        return
    choices = field["choices"]
    if field["type"] != "string":
        yield Problem("error", path, f"Choices are for strings, and this field is {field['type']}.", _remove(path))
        return
    if not choices:
        yield Problem("warning", path, "The list of choices is empty, so any text is accepted.", _remove(path))
    firsts: dict[str, str] = {}
    twins = []
    for choice in choices:
        if (word := choice.strip().casefold()) in firsts:
            twins += [firsts[word], choice]
        firsts.setdefault(word, choice)
    if twins:
        reason = f"{listed(twins)} are the same but for case or spaces, so a model will confuse them."
        yield Problem("warning", path, reason, Fix("Keep the first", edits.put(path, list(firsts.values()))))


def _bound_problems(path: SpecPath, field: OutputField) -> Iterator[Problem]:
    bounds = {key: value for key, value in field.items() if key in ("minimum", "maximum")}
    for key, bound in bounds.items():
        at, number = (*path, key), as_number(bound)
        if not is_numeric(field):
            yield Problem("warning", at, f"A {field['type']} has no {key}; it is ignored.", _remove(at))
        elif number is None:
            yield Problem("error", at, f"The {key} must be a finite number.", _remove(at))
        elif field["type"] == "integer" and number != int(number):
            yield Problem("warning", at, f"The {key} of an integer should be a whole number, not {number}.")
    if not is_numeric(field) or len(bounds) < 2:
        return
    low, high = field["minimum"], field["maximum"]
    if low > high:
        swap = edits.chain(edits.put((*path, "minimum"), high), edits.put((*path, "maximum"), low))
        reason = f"The minimum, {key_text(low)}, is above the maximum, {key_text(high)}."
        yield Problem("error", (*path, "minimum"), reason, Fix("Swap them", swap))
    elif possible_values(field) == []:
        yield Problem("error", (*path, "minimum"), f"No whole number lies between {low} and {high}.")


def _source_problems(spec: CustomJudgeSpec, name: str) -> Iterator[Problem]:
    output, path = spec.output_fields[name], ("output_fields", name)
    transform, sources = output.get("transform"), spec.llm_response_fields
    if not sources:
        if transform:
            reason = "A transform needs llm_response_fields: the fields the model gives, for it to read."
            yield Problem("error", (*path, "transform"), reason, _remove((*path, "transform")))
        return
    source_name = source_of(spec, name)
    if source_name in sources:
        if transform and transform["value_map"]:
            map_path = (*path, "transform", "value_map")
            yield from _map_problems(map_path, transform["value_map"], sources[source_name], output)
        else:
            yield from _copy_problems(path, source_name, sources[source_name], output)
    elif transform:
        at, meant = (*path, "transform", "source_field"), nearest(source_name, sources)
        reason = f"The model isn't asked for {quoted(source_name)}; it gives {listed(sources)}."
        yield Problem("error", at, reason, Fix(f"Read {meant}", edits.put(at, meant)) if meant else None)
        for key, target in transform["value_map"].items():
            yield from _misfit((*path, "transform", "value_map", key), target, output, "The mapped value")
    elif output.get("default") is None:
        reason = "Nothing gives this output a value: it has no source, no response field of its name, no default."
        yield Problem(
            "error", path, reason, Fix("Ask the model for it", edits.put(("llm_response_fields", name), output))
        )


def _copy_problems(path: SpecPath, name: str, source: OutputField, output: OutputField) -> Iterator[Problem]:
    """Yield the problems of an output that takes a response field's value as it is."""
    values = possible_values(source)
    if values is None:
        if source["type"] != output["type"] and not (is_numeric(source) and output["type"] == "number"):
            reason = f"This {output['type']} takes its value from the {source['type']} {quoted(name)}."
            yield Problem("warning", path, reason)
    elif misfits := [value for value in values if coerce_or_none(value, output) is None]:
        reason = f"{quoted(name)} can be {listed(misfits)}, which this output can't hold. Map the values."
        yield Problem("error" if len(misfits) == len(values) else "warning", path, reason)
    else:
        yield from _unreachable(path, values, output)


def _map_problems(
    path: SpecPath, value_map: dict[str, Any], source: OutputField, output: OutputField
) -> Iterator[Problem]:
    values = possible_values(source)
    unmapped = [value for value in values or [] if map_key(value, value_map) is None]
    live = {map_key(value, value_map) for value in values or []}
    if values is None:
        live = {key for key in value_map if coerce_or_none(key, source) is not None}
        yield Problem("warning", path, "The source has no fixed set of values; one with no entry fails the row.")
    for key, target in value_map.items():
        yield from _misfit((*path, key), target, output, "The mapped value")
        if key not in live:
            fix = _remove((*path, key))
            if meant := nearest(key, map(key_text, unmapped[:200])):
                unmapped = [value for value in unmapped if key_text(value) != meant]
                fix = Fix(f"Change to {meant}", edits.rename_key((*path, key), meant))
            yield Problem("warning", (*path, key), f"The source never gives {quoted(key)}.", fix)
    for value in unmapped:
        # Only a value that maps to itself is obvious; any other target is the author's decision.
        same = coerce_or_none(value, output)
        add = None if same is None else Fix("Add it", edits.put((*path, key_text(value)), same))
        yield Problem("warning", path, f"{quoted(value)} has no entry in the map, so such a reply fails.", add)
    if not unmapped:
        yield from _unreachable(path[:2], [value_map[key] for key in value_map if key in live], output)


def _unreachable(path: SpecPath, values: list[Any], output: OutputField) -> Iterator[Problem]:
    reached = {coerce_or_none(value, output) for value in values}
    choices = output.get("choices", []) if output["type"] == "string" else []
    if never := [choice for choice in choices if choice not in reached]:
        kept = [choice for choice in choices if choice in reached]
        fix = Fix("Remove from the choices", edits.put((*path, "choices"), kept)) if kept else None
        yield Problem("warning", (*path, "choices"), f"No reply leads to {listed(never)}.", fix)


def _order_problems(spec: CustomJudgeSpec) -> Iterator[Problem]:
    fields, group = asked_fields(spec), asked_group(spec)
    names = list(fields)
    reasoning = next((name for name in names if is_free_text(fields[name]) and _REASONING.search(name)), None)
    verdict = next((name for name in names if not is_free_text(fields[name])), None)
    if reasoning and verdict and names.index(verdict) < names.index(reasoning):
        fix = Fix("Reason first", edits.move(group, names.index(reasoning), names.index(verdict)))
        reason = f"{quoted(verdict)} is asked for before {quoted(reasoning)}, so the model decides, then explains."
        yield Problem("note", (group, verdict), reason, fix)
