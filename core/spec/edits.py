"""Edits as pure functions from spec to spec. A rename carries through to everything that uses the name."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec

from core.errors import WorkbenchError
from core.jsontext import quoted
from core.spec.model import (
    FIELD_GROUPS,
    CustomJudgeSpec,
    Document,
    FieldGroup,
    FieldType,
    InputFieldSpec,
    Message,
    OutputField,
    OutputFieldTransform,
    inputs_of,
    to_document,
)
from core.spec.values import fitted, key_text, map_key, possible_values
from core.template import rewrite
from core.template.parsed import parse

Path = tuple[str | int, ...]
Edit = Callable[[CustomJudgeSpec], CustomJudgeSpec]
Arguments = ParamSpec("Arguments")


def edit(change: Callable[Concatenate[Document, Arguments], None]) -> Callable[Arguments, Edit]:
    """Turns a change to a document into a maker of edits: `put(path, value)(spec)` is a new spec."""

    def make(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Edit:
        def apply(spec: CustomJudgeSpec) -> CustomJudgeSpec:
            document = to_document(spec)
            change(document, *args, **kwargs)
            return CustomJudgeSpec.model_validate(document)

        return apply

    return make


def chain(*steps: Edit) -> Edit:
    def apply(spec: CustomJudgeSpec) -> CustomJudgeSpec:
        for step in steps:
            spec = step(spec)
        return spec

    return apply


def _parent(document: Document, path: Path) -> Any:
    node: Any = document
    for step in path[:-1]:
        node = node.setdefault(step, {}) if isinstance(node, dict) else node[step]
    return node


def _rename_key(mapping: dict[str, Any], old: str, new: str) -> None:
    renamed = {new if key == old else key: value for key, value in mapping.items()}
    mapping.clear()
    mapping.update(renamed)


def value_at(spec: CustomJudgeSpec, path: Path) -> Any:
    """None where there is none."""
    node: Any = getattr(spec, str(path[0]))
    for step in path[1:]:
        node = node[step] if isinstance(step, int) else (node or {}).get(step)
    return node


@edit
def put(document: Document, path: Path, value: Any) -> None:
    """Sets the value at a path; None removes it."""
    parent = _parent(document, path)
    if value is not None:
        parent[path[-1]] = value
    else:
        with contextlib.suppress(KeyError):
            del parent[path[-1]]
        if not parent and path[0] in ("inputs", "llm_response_fields") and len(path) == 2:
            del document[str(path[0])]


@edit
def rename_key(document: Document, path: Path, new: str) -> None:
    _rename_key(_parent(document, path), str(path[-1]), new)


@edit
def move(document: Document, part: str, position: int, target: int) -> None:
    """Moves a message or a field to another position."""
    items = document[part]
    ordered = list(items.items() if isinstance(items, dict) else items)
    ordered.insert(max(target, 0), ordered.pop(position))
    document[part] = type(items)(ordered)


def content_path(spec: CustomJudgeSpec, index: int) -> Path:
    return ("prompt_template",) if isinstance(spec.prompt_template, str) else ("prompt_template", index, "content")


def _messages(document: Document) -> list[Message]:
    template = document["prompt_template"]
    return [Message(role="user", content=template)] if isinstance(template, str) else list(template)


@edit
def insert_messages(document: Document, position: int, messages: Sequence[Message]) -> None:
    document["prompt_template"] = _messages(document)
    document["prompt_template"][position:position] = messages


@edit
def use_plain_string(document: Document, plain: bool) -> None:
    messages = _messages(document)
    document["prompt_template"] = "\n\n".join(m["content"] for m in messages) if plain else messages


@dataclass(frozen=True)
class RenameVariable:
    """A class, so that whoever applies it can carry the new name on to the column mapping."""

    old: str
    new: str
    merge: bool = field(default=False, kw_only=True)  # a typo is being mended: the name may exist

    def __call__(self, spec: CustomJudgeSpec) -> CustomJudgeSpec:
        if not self.new.isidentifier() or parse(f"{{{{ {self.new} }}}}").variables != (self.new,):
            raise WorkbenchError(f"{quoted(self.new)} can't be a variable. Use letters, digits and _.")
        if self.new != self.old and self.new in inputs_of(spec) and not self.merge:
            raise WorkbenchError(f"There is already an input called {quoted(self.new)}.")
        document = to_document(spec)
        messages = _messages(document)
        for message in messages:
            message["content"] = rewrite.rename_variable(message["content"], self.old, self.new)
        if isinstance(spec.prompt_template, str):
            document["prompt_template"] = messages[0]["content"]
        _rename_key(document.get("inputs", {}), self.old, self.new)
        return CustomJudgeSpec.model_validate(document)


def declare_input(name: str) -> Edit:
    return put(("inputs", name), InputFieldSpec(required=True))


def _free_name(wanted: str, taken: Any) -> str:
    candidates = (wanted if number == 1 else f"{wanted}_{number}" for number in range(1, len(taken) + 2))
    return next(name for name in candidates if name not in taken)


@edit
def add_field(document: Document, group: FieldGroup) -> None:
    fields = document.setdefault(group, {})
    fields[_free_name("field", fields)] = OutputField(type="string")


def _readers(document: Document, source: str) -> Iterator[tuple[str, OutputField]]:
    """The outputs that take their value from this response field."""
    for name, output in list(document["output_fields"].items()):
        if output.get("transform", {"source_field": name})["source_field"] == source:
            yield name, output


@edit
def rename_field(document: Document, group: FieldGroup, old: str, new: str) -> None:
    if not new:
        raise WorkbenchError("A field needs a name.")
    if new == old:
        return
    if new in document[group]:
        raise WorkbenchError(f"There is already a field called {quoted(new)}.")
    if group == "llm_response_fields":
        for name, output in _readers(document, old):
            if "transform" not in output and new not in document["output_fields"]:
                _rename_key(document["output_fields"], name, new)
            else:
                output.setdefault("transform", {"source_field": new, "value_map": {}})["source_field"] = new
    elif old in document.get("llm_response_fields", {}):
        document[group][old].setdefault("transform", {"source_field": old, "value_map": {}})
    _rename_key(document[group], old, new)


@edit
def set_type(document: Document, group: FieldGroup, name: str, kind: FieldType) -> None:
    """Drops the properties that the new type has no use for, and retypes the values that can be."""
    target = document[group][name]
    target["type"] = kind
    unused = {"string": ("minimum", "maximum"), "boolean": ("choices", "minimum", "maximum")}
    for key in unused.get(kind, ("choices",)):
        target.pop(key, None)
    value_map = target.get("transform", {}).get("value_map", {})
    for holder, key in [(target, "default"), *((value_map, key) for key in value_map)]:
        if key in holder and (retyped := fitted(key_text(holder[key]), target)) is not None:
            holder[key] = retyped


def _respell(target: Any, old: str, new: str) -> None:
    """In a field's choices, default and map targets."""
    if "choices" in target:
        target["choices"] = [new if choice == old else choice for choice in target["choices"]]
    if target.get("default") == old:
        target["default"] = new
    value_map = target.get("transform", {}).get("value_map", {})
    value_map.update({key: new for key, value in value_map.items() if value == old})


def renamed(before: Sequence[str], after: Sequence[str]) -> list[tuple[str, str]]:
    """A name that is replaced in its position counts as renamed."""
    pairs = zip(before, after, strict=True) if len(before) == len(after) else ()
    return [(old, new) for old, new in pairs if old not in after and new not in before]


@edit
def set_choices(document: Document, group: FieldGroup, name: str, choices: list[str]) -> None:
    """A renamed choice carries through."""
    target = document[group][name]
    for old, new in renamed(target.get("choices", []), choices):
        _respell(target, old, new)
        for _, output in _readers(document, name) if group == "llm_response_fields" else ():
            if value_map := output.get("transform", {}).get("value_map"):
                _rename_key(value_map, old, new)
            else:
                _respell(output, old, new)
        if group == "output_fields":
            _respell_unmapped_source(document, name, old, new)
    target["choices"] = choices
    if not choices:
        del target["choices"]


def _respell_unmapped_source(document: Document, name: str, old: str, new: str) -> None:
    transform = document["output_fields"][name].get("transform", {"source_field": name, "value_map": {}})
    source = document.get("llm_response_fields", {}).get(transform["source_field"])
    if source and not transform["value_map"]:
        _respell(source, old, new)


def parse_choices(text: str) -> list[str]:
    """Choices as people paste them: one a line or, on a single line, between commas, tabs or semicolons."""
    items = text.splitlines()
    if "\n" not in text:
        separator = next((mark for mark in "\t;," if mark in text), "\n")
        items = text.strip().removeprefix("[").removesuffix("]").split(separator)
        items = [item.strip().strip("\"'") for item in items]
    cleaned = (item.strip().removeprefix("- ").removeprefix("* ").removeprefix("• ") for item in items)
    return list(dict.fromkeys(item for item in cleaned if item))


def _separate_reply(document: Document) -> dict[str, Any]:
    """The response fields, first made from the outputs if the model has been asked for those."""
    if not document.get("llm_response_fields"):
        document["llm_response_fields"] = {
            name: {key: value for key, value in output.items() if key != "transform"}
            for name, output in document["output_fields"].items()
        }
    fields: dict[str, Any] = document["llm_response_fields"]
    return fields


@edit
def separate_reply(document: Document) -> None:
    _separate_reply(document)


@edit
def map_output(document: Document, name: str) -> None:
    """A plain output becomes a response field and an output that maps each value to itself."""
    output = document["output_fields"][name]
    source = _separate_reply(document).setdefault(name, dict(output))
    value_map = {key_text(value): value for value in possible_values(source) or []}
    output["transform"] = OutputFieldTransform(source_field=name, value_map=value_map)


@edit
def add_pass_fail(document: Document, rating: str, threshold: int) -> None:
    """Adds an output that is `pass` where a rating that the model gives is at least the threshold."""
    values = possible_values(_separate_reply(document)[rating]) or []
    value_map = {key_text(value): "pass" if float(value) >= threshold else "fail" for value in values}
    document["output_fields"][_free_name("verdict", document["output_fields"])] = OutputField(
        type="string",
        choices=["pass", "fail"],
        transform=OutputFieldTransform(source_field=rating, value_map=value_map),
    )


@edit
def set_source(document: Document, name: str, source: str) -> None:
    """Points an output at a response field, keeping the map entries that still apply."""
    output = document["output_fields"][name]
    before = output.get("transform", {}).get("value_map", {})
    values = possible_values(document["llm_response_fields"][source]) or []
    kept = {key: before[key] for value in values if (key := map_key(value, before)) is not None}
    output["transform"] = OutputFieldTransform(source_field=source, value_map=kept)


def key_holders(document: Document) -> Iterator[tuple[Path, dict[str, Any], Sequence[str]]]:
    """Every object in a spec that has a fixed set of keys: its path, itself and those keys."""
    yield (), document, list(CustomJudgeSpec.model_fields)
    if not isinstance(document["prompt_template"], str):
        for index, message in enumerate(document["prompt_template"]):
            yield ("prompt_template", index), message, list(Message.__annotations__)
    for name, declared in document.get("inputs", {}).items():
        yield ("inputs", name), declared, list(InputFieldSpec.__annotations__)
    for group in FIELD_GROUPS:
        for name, output in document.get(group, {}).items():
            yield (group, name), output, list(OutputField.__annotations__)
            if "transform" in output:
                yield (group, name, "transform"), output["transform"], list(OutputFieldTransform.__annotations__)


@edit
def drop_unknown_keys(document: Document) -> None:
    for _, holder, known in key_holders(document):
        for key in set(holder) - set(known):
            del holder[key]
