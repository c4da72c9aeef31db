"""Defines edits as pure functions from spec to spec."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Concatenate, ParamSpec

from .model import (
    FIELD_GROUPS,
    CustomJudgeSpec,
    FieldGroup,
    FieldType,
    InputFieldSpec,
    Message,
    OutputField,
    OutputFieldTransform,
    SpecData,
    to_document,
)
from .values import coerce_or_none, key_text, map_key, possible_values

SpecPath = tuple[str | int, ...]
Edit = Callable[[CustomJudgeSpec], CustomJudgeSpec]
Field = Any  # a field of a document, which may hold unknown keys
Arguments = ParamSpec("Arguments")


def edit(change: Callable[Concatenate[SpecData, Arguments], None]) -> Callable[Arguments, Edit]:
    """Turn a change to a document into a maker of edits: `put(path, value)(spec)` is a new spec."""

    def make(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Edit:
        def apply(spec: CustomJudgeSpec) -> CustomJudgeSpec:
            document = to_document(spec)
            change(document, *args, **kwargs)
            return CustomJudgeSpec.model_validate(document)

        return apply

    return make


def chain(*steps: Edit) -> Edit:
    return lambda spec: functools.reduce(lambda now, step: step(now), steps, spec)


def _parent(document: SpecData, path: SpecPath) -> Any:
    node: Any = document
    for step in path[:-1]:
        node = node.setdefault(step, {}) if isinstance(node, dict) else node[step]
    return node


def rename_in(mapping: dict[str, Any], old: str, new: str) -> None:
    """Rename a key in place. The entry keeps its position, and replaces any that had the new name."""
    if old == new or old not in mapping:
        return
    renamed = {new if key == old else key: value for key, value in mapping.items() if key != new}
    mapping.clear()
    mapping.update(renamed)


def part_at(spec: CustomJudgeSpec, path: SpecPath) -> Any:
    """Return the part of the spec at a path, or None if a key on the way is missing."""
    node: Any = getattr(spec, str(path[0]))
    for step in path[1:]:
        node = node[step] if isinstance(step, int) else (node or {}).get(step)
    return node


@edit
def put(document: SpecData, path: SpecPath, value: Any) -> None:
    """Set the value at a path, or remove it if the value is None."""
    parent = _parent(document, path)
    if value is not None:
        parent[path[-1]] = value
    else:
        with contextlib.suppress(KeyError):
            del parent[path[-1]]
        if not parent and path[0] in ("inputs", "llm_response_fields") and len(path) == 2:
            del document[str(path[0])]


@edit
def rename_key(document: SpecData, path: SpecPath, new: str) -> None:
    rename_in(_parent(document, path), str(path[-1]), new)


@edit
def move(document: SpecData, part: str, position: int, target: int) -> None:
    """Move a message or a field to another position."""
    items = document[part]
    ordered = list(items.items() if isinstance(items, dict) else items)
    ordered.insert(max(target, 0), ordered.pop(position))
    document[part] = type(items)(ordered)


def content_path(spec: CustomJudgeSpec, index: int) -> SpecPath:
    return ("prompt_template",) if isinstance(spec.prompt_template, str) else ("prompt_template", index, "content")


def messages_in(document: SpecData) -> list[Message]:
    template = document["prompt_template"]
    return [Message(role="user", content=template)] if isinstance(template, str) else list(template)


@edit
def insert_messages(document: SpecData, position: int, messages: Sequence[Message]) -> None:
    document["prompt_template"] = messages_in(document)
    document["prompt_template"][position:position] = messages


@edit
def use_plain_string(document: SpecData, plain: bool) -> None:
    messages = messages_in(document)
    document["prompt_template"] = "\n\n".join(m["content"] for m in messages) if plain else messages


def declare_input(name: str) -> Edit:
    return put(("inputs", name), InputFieldSpec(required=True))


def free_name(wanted: str, taken: Any) -> str:
    candidates = (wanted if number == 1 else f"{wanted}_{number}" for number in range(1, len(taken) + 2))
    return next(name for name in candidates if name not in taken)


@edit
def add_field(document: SpecData, group: FieldGroup, name: str) -> None:
    document.setdefault(group, {})[name] = OutputField(type="string")


def readers(document: SpecData, source: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the outputs that take their value from this response field."""
    for name, output in list(document["output_fields"].items()):
        if output.get("transform", {"source_field": name})["source_field"] == source:
            yield name, output


def value_map_of(field: Field) -> dict[str, Any]:
    value_map: dict[str, Any] = field.get("transform", {}).get("value_map", {})
    return value_map


def asked_as(document: SpecData, group: FieldGroup, name: str) -> str | None:
    """Name the reply field whose values this field holds, or return None if a map stands between them."""
    field, replied = document[group][name], document.get("llm_response_fields")
    if group == "llm_response_fields" or not replied:
        return name
    source: str = field.get("transform", {"source_field": name})["source_field"]
    return source if source in replied and not value_map_of(field) else None


def sharing_values(document: SpecData, group: FieldGroup, name: str) -> tuple[list[Field], list[dict[str, Any]]]:
    """Return the fields that hold the same values as this one, itself included, and the maps keyed by those values."""
    source, replied = asked_as(document, group, name), document.get("llm_response_fields")
    if source is None or not replied:
        return ([document[group][name]], [])
    outputs = [output for _, output in readers(document, source)]
    copies = [output for output in outputs if not value_map_of(output)]
    return ([replied[source], *copies], [value_map for output in outputs if (value_map := value_map_of(output))])


@edit
def set_type(document: SpecData, group: FieldGroup, name: str, kind: FieldType) -> None:
    """Set a field's type. A reply field's plain copies follow it."""
    own = document[group][name]
    fields = sharing_values(document, group, name)[0] if group == "llm_response_fields" else [own]
    for field in [field for field in fields if field["type"] == own["type"]]:
        _retype(field, kind)


def _retype(target: Field, kind: FieldType) -> None:
    """Drop the properties that the type has no use for, and retype the values that can be."""
    target["type"] = kind
    unused = {"string": ("minimum", "maximum"), "boolean": ("choices", "minimum", "maximum")}
    for key in unused.get(kind, ("choices",)):
        target.pop(key, None)
    value_map = value_map_of(target)
    for holder, key in [(target, "default"), *((value_map, key) for key in value_map)]:
        if key in holder and (retyped := coerce_or_none(key_text(holder[key]), target)) is not None:
            holder[key] = retyped


def response_fields(document: SpecData) -> dict[str, Any]:
    """Return the response fields, first making them from the outputs if the model was asked for those."""
    if not document.get("llm_response_fields"):
        document["llm_response_fields"] = {
            name: {key: value for key, value in output.items() if key != "transform"}
            for name, output in document["output_fields"].items()
        }
    fields: dict[str, Any] = document["llm_response_fields"]
    return fields


@edit
def separate_reply(document: SpecData) -> None:
    response_fields(document)


@edit
def map_output(document: SpecData, name: str) -> None:
    """Split a plain output into a response field and an output that maps each value to itself."""
    output = document["output_fields"][name]
    source = response_fields(document).setdefault(name, dict(output))
    value_map = {key_text(value): value for value in possible_values(source) or []}
    output["transform"] = OutputFieldTransform(source_field=name, value_map=value_map)


@edit
def set_source(document: SpecData, name: str, source: str) -> None:
    """Point an output at a response field, keeping the map entries that still apply."""
    output = document["output_fields"][name]
    before = value_map_of(output)
    values = possible_values(document["llm_response_fields"][source]) or []
    kept = {key: before[key] for value in values if (key := map_key(value, before)) is not None}
    output["transform"] = OutputFieldTransform(source_field=source, value_map=kept)


def key_holders(document: SpecData) -> Iterator[tuple[SpecPath, dict[str, Any], Sequence[str]]]:
    """Yield every object in a spec that has a fixed set of keys, with its path and those keys."""
    yield ((), document, list(CustomJudgeSpec.model_fields))
    if not isinstance(document["prompt_template"], str):
        for index, message in enumerate(document["prompt_template"]):
            yield (("prompt_template", index), message, list(Message.__annotations__))
    for name, declared in document.get("inputs", {}).items():
        yield (("inputs", name), declared, list(InputFieldSpec.__annotations__))
    for group in FIELD_GROUPS:
        for name, output in document.get(group, {}).items():
            yield ((group, name), output, list(OutputField.__annotations__))
            if "transform" in output:
                yield ((group, name, "transform"), output["transform"], list(OutputFieldTransform.__annotations__))


@edit
def drop_unknown_keys(document: SpecData) -> None:
    for _, holder, known in key_holders(document):
        for key in set(holder) - set(known):
            del holder[key]
