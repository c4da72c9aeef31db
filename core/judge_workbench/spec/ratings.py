"""Edits a rating: its range, and the threshold at which an output passes it."""

import itertools
from typing import Any, Literal, NamedTuple

from .edits import edit, free_name, response_fields, sharing_values
from .model import CustomJudgeSpec, FieldGroup, OutputField, OutputFieldTransform, SpecData, fields_of, source_of
from .values import Value, key_text, map_key, possible_values


class Threshold(NamedTuple):
    least: int  # the lowest rating that leads to `above`
    below: Value
    above: Value

    def value_map(self, rating: OutputField) -> dict[str, Value]:
        return {key_text(value): self.above if value >= self.least else self.below for value in ratings_of(rating)}


def ratings_of(field: OutputField) -> list[int]:
    return list(map(int, possible_values(field) or [])) if field["type"] == "integer" else []


def _threshold_in(value_map: dict[str, Any], rating: OutputField) -> Threshold | None:
    keys = {value: map_key(value, value_map) for value in ratings_of(rating)}
    targets = {value: value_map[key] for value, key in keys.items() if key is not None}
    steps = [
        Threshold(high, targets[low], targets[high])
        for low, high in itertools.pairwise(targets)
        if targets[low] != targets[high]
    ]
    return steps[0] if len(steps) == 1 and len(targets) == len(keys) else None


def threshold_of(spec: CustomJudgeSpec, output: str) -> Threshold | None:
    """Return an output's threshold, if its map does nothing but cut a rating in two."""
    rating = fields_of(spec, "llm_response_fields").get(source_of(spec, output))
    transform = spec.output_fields[output].get("transform")
    return _threshold_in(transform["value_map"], rating) if rating and transform else None


@edit
def set_threshold(document: SpecData, output: str, threshold: Threshold) -> None:
    transform = document["output_fields"][output]["transform"]
    transform["value_map"] = threshold.value_map(document["llm_response_fields"][transform["source_field"]])


@edit
def add_pass_fail(document: SpecData, rating: str) -> None:
    """Add an output that is `pass` in the upper half of a rating that the model gives."""
    field = response_fields(document)[rating]
    value_map = Threshold(ratings_of(field)[len(ratings_of(field)) // 2], "fail", "pass").value_map(field)
    document["output_fields"][free_name("verdict", document["output_fields"])] = OutputField(
        type="string",
        choices=["pass", "fail"],
        transform=OutputFieldTransform(source_field=rating, value_map=value_map),
    )


@edit
def set_bound(
    document: SpecData, group: FieldGroup, name: str, bound: Literal["minimum", "maximum"], value: float | None
) -> None:
    """Set or remove a bound. A plain copy follows, and so does a map whose threshold is still in the range."""
    own, (fields, value_maps) = document[group][name], sharing_values(document, group, name)
    thresholds = [_threshold_in(value_map, fields[0]) for value_map in value_maps]
    for field in [field for field in fields if (field["type"], field.get(bound)) == (own["type"], own.get(bound))]:
        if value is None:
            field.pop(bound, None)
        else:
            field[bound] = value
    for value_map, threshold in zip(value_maps, thresholds, strict=True):
        if threshold and threshold.least in ratings_of(fields[0])[1:]:
            value_map.clear()
            value_map.update(threshold.value_map(fields[0]))
