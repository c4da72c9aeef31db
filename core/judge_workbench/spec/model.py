"""Defines Fiddler's `CustomJudgeSpec` format, and reads simple facts off a spec."""

from typing import Any, Literal, NotRequired

import pydantic
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..template.parsed import parse

Role = Literal["system", "user", "assistant", "developer"]
FieldType = Literal["string", "boolean", "integer", "number"]
FieldGroup = Literal["llm_response_fields", "output_fields"]
FIELD_GROUPS: tuple[FieldGroup, ...] = ("llm_response_fields", "output_fields")
NUMERIC = ("integer", "number")
MAX_FIELDS = 200


class Message(TypedDict):
    """A chat message has a role, and its content is a template."""

    role: Role
    content: str


class InputFieldSpec(TypedDict):
    """An input describes a template variable, which is optional unless `required` is true."""

    title: NotRequired[str]
    description: NotRequired[str]
    required: NotRequired[bool]


class OutputFieldTransform(TypedDict):
    """A transform derives an output from a response field. An empty map only renames."""

    source_field: str
    value_map: dict[str, Any]


class OutputField(TypedDict):
    """A field describes one value of the model's reply, or of the final outputs."""

    type: FieldType
    choices: NotRequired[list[str]]
    description: NotRequired[str]
    title: NotRequired[str]
    transform: NotRequired[OutputFieldTransform]
    default: NotRequired[Any]
    minimum: NotRequired[int | float]
    maximum: NotRequired[int | float]


class CustomJudgeSpec(pydantic.BaseModel):
    """A spec holds a judge's messages, its inputs, the reply's fields, and the outputs derived from them."""

    # Unknown keys are kept, so that they can be pointed out and a save loses nothing.
    model_config = pydantic.ConfigDict(frozen=True, extra="allow")

    prompt_template: str | list[Message]
    output_fields: dict[str, OutputField]
    inputs: dict[str, InputFieldSpec] | None = None
    llm_response_fields: dict[str, OutputField] | None = None


SpecData = dict[str, Any]


def to_document(spec: CustomJudgeSpec) -> SpecData:
    """Return a deep copy of the spec as plain data, without the parts that are absent."""
    absent = {part for part in ("inputs", "llm_response_fields") if getattr(spec, part) is None}
    return spec.model_dump(exclude=absent)


def messages_of(spec: CustomJudgeSpec) -> list[Message]:
    template = spec.prompt_template
    return [Message(role="user", content=template)] if isinstance(template, str) else template


def variables_of(spec: CustomJudgeSpec) -> list[str]:
    """Return the templates' variables in order of first use."""
    return list(dict.fromkeys(name for m in messages_of(spec) for name in parse(m["content"]).variables))


def paths_used(spec: CustomJudgeSpec) -> list[str]:
    """Return each variable that is used whole, and each place in one that is reached, such as `input.value`."""
    return list(dict.fromkeys(path for m in messages_of(spec) for path in parse(m["content"]).paths))


def inputs_of(spec: CustomJudgeSpec) -> list[str]:
    """Return every name that a row can supply: the templates' variables, then inputs that are only declared."""
    return list(dict.fromkeys([*variables_of(spec), *(spec.inputs or {})]))


def undeclared_inputs(spec: CustomJudgeSpec) -> list[str]:
    return [name for name in inputs_of(spec) if name not in (spec.inputs or {})]


def is_required(spec: CustomJudgeSpec, name: str) -> bool:
    return (spec.inputs or {}).get(name, {}).get("required", False)


def fields_of(spec: CustomJudgeSpec, group: FieldGroup) -> dict[str, OutputField]:
    return getattr(spec, group) or {}


def asked_group(spec: CustomJudgeSpec) -> FieldGroup:
    return "llm_response_fields" if spec.llm_response_fields else "output_fields"


def asked_fields(spec: CustomJudgeSpec) -> dict[str, OutputField]:
    return fields_of(spec, asked_group(spec))


def source_of(spec: CustomJudgeSpec, output: str) -> str:
    """Name the reply field that an output reads."""
    transform = spec.output_fields[output].get("transform")
    return transform["source_field"] if transform else output


def is_free_text(field: OutputField) -> bool:
    return field["type"] == "string" and not field.get("choices")


def verdict_fields(spec: CustomJudgeSpec) -> list[str]:
    """Name the outputs that can be counted: choices, booleans and numbers."""
    return [name for name, field in spec.output_fields.items() if not is_free_text(field)]


def example_positions(spec: CustomJudgeSpec) -> list[int]:
    """Find where each worked example starts: at a user message with no variable, which the assistant answers."""
    messages = messages_of(spec)
    return [
        index
        for index, message in enumerate(messages[:-1])
        if (message["role"], messages[index + 1]["role"]) == ("user", "assistant")
        and not parse(message["content"]).variables
    ]


def require_verdict_field(spec: CustomJudgeSpec, name: str) -> OutputField:
    if name not in verdict_fields(spec):
        countable = listed(verdict_fields(spec)) or "none"
        raise WorkbenchError(
            f"{quoted(name)} is not an output with choices, a boolean or a number. Those are: {countable}."
        )
    return spec.output_fields[name]
