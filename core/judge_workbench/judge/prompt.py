"""Builds the messages and the reply schema from a spec and a row's inputs, for calls and for the preview."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import Failed
from ..jsontext import as_text, bytes_in, listed, quoted, whole_characters
from ..models.request import BYTES_PER_TOKEN, Prefix
from ..rows.media import media_type, with_media_named
from ..spec.description import describe_reply, has_description, instruction_position
from ..spec.model import CustomJudgeSpec, Message, OutputField, Role, asked_fields, is_required, messages_of
from ..spec.values import is_numeric
from ..template.environment import MAX_PROMPT_BYTES
from ..template.parsed import Piece, parse
from ..template.sandbox import TOO_LARGE, TemplateError

_LONGEST_LEAD_IN = 200  # characters before a variable, on its line


@dataclass(frozen=True)
class RenderedMessage:
    role: Role
    pieces: list[Piece]
    added: str  # the description of the reply, in the one message that carries it

    def message(self) -> Message:
        return Message(
            role=self.role, content=whole_characters("".join(piece.text for piece in self.pieces) + self.added)
        )


class Prompt:
    """A prompt renders a row's messages. What is the same for every row is worked out once."""

    def __init__(self, spec: CustomJudgeSpec) -> None:
        messages = messages_of(spec)
        self._templates = [(message["role"], parse(message["content"])) for message in messages]
        self.is_plain = all(template.plain is not None for _, template in self._templates)
        self._required = [name for name in spec.inputs or {} if is_required(spec, name)]
        self.schema = reply_schema(asked_fields(spec))
        self.guidance = "" if has_description(spec) else "\n\n" + describe_reply(asked_fields(spec))
        self.guidance_position = instruction_position(messages)
        self._first_varying = next((i for i, (_, one) in enumerate(self._templates) if not one.is_fixed), None)

    def shared(self, messages: list[Message], *, is_repeated: bool = False) -> tuple[Prefix, ...]:
        """Return the beginning that a row's messages share with all rows', and then the whole if it is asked again."""
        whole = Prefix(len(messages) - 1, len(messages[-1]["content"]))
        if self._first_varying is None:
            return (whole,)
        opening = whole_characters(self._templates[self._first_varying][1].opening)
        # A provider may read two blocks as two lines, so the cut is made at a line's end where one is near.
        lead_in = len(opening.rpartition("\n")[2])
        fixed = Prefix(self._first_varying, len(opening) - (lead_in if lead_in <= _LONGEST_LEAD_IN else 0))
        return (fixed, whole) if is_repeated else (fixed,)

    def fixed_tokens(self) -> tuple[int, int]:
        """Estimate the tokens of wording before the first variable, and of the wording that comes after it."""
        first = len(self._templates) if self._first_varying is None else self._first_varying
        before = [one.opening for _, one in self._templates[: first + 1]]
        after = [one.opening for _, one in self._templates[first + 1 :]]
        after += [one.later_wording for _, one in self._templates]
        before += [self.guidance] if self.guidance_position < first else []
        return bytes_in("".join(before)) // BYTES_PER_TOKEN, bytes_in("".join(after)) // BYTES_PER_TOKEN

    def missing(self, inputs: Mapping[str, Any]) -> list[str]:
        return [name for name in self._required if inputs.get(name) is None]

    def render(self, inputs: Mapping[str, Any]) -> list[RenderedMessage]:
        rendered, size = [], 0
        for index in range(len(self._templates)):
            rendered.append(self.render_message(index, inputs))
            for piece in rendered[-1].pieces:
                size += bytes_in(piece.text)
                if size > MAX_PROMPT_BYTES:
                    raise Failed("prompt_too_long", f"Message {index + 1}, {TOO_LARGE}")
        return rendered

    def render_message(self, index: int, inputs: Mapping[str, Any]) -> RenderedMessage:
        role, template = self._templates[index]
        try:
            pieces = [_readable(piece, inputs) for piece in template.render(inputs)]
        except TemplateError as error:
            kind: Any = "template_limit" if error.over_limit else "template"
            raise Failed(kind, f"Message {index + 1}, {error}") from None
        return RenderedMessage(role, pieces, self.guidance if index == self.guidance_position else "")

    def messages(self, inputs: Mapping[str, Any]) -> list[Message]:
        if missing := self.missing(inputs):
            raise Failed("missing_input", f"No value for the required input {listed(missing)}.")
        return [rendered.message() for rendered in self.render(inputs)]


def _readable(piece: Piece, inputs: Mapping[str, Any]) -> Piece:
    """Name the pictures inside a value, and refuse a value that is one, since a verdict on its name means nothing."""
    if not piece.substituted:
        return piece
    if kind := media_type(piece.text):
        name = next((quoted(name) for name, value in inputs.items() if as_text(value) == piece.text), "A value")
        raise Failed(
            "not_text", f"{name} is {'an image' if 'image' in kind else 'a file'} ({kind}), and judges here read text."
        )
    return Piece(with_media_named(piece.text), True)


def reply_schema(fields: Mapping[str, OutputField]) -> dict[str, Any]:
    """Build a JSON schema by OpenAI's strict rules: every field is required, and defaults are applied on reading."""
    properties = {name: _field_schema(field) for name, field in fields.items()}
    return {"type": "object", "properties": properties, "required": list(fields), "additionalProperties": False}


def _field_schema(field: OutputField) -> dict[str, Any]:
    keys = ("type", "title", "description", *(("minimum", "maximum") if is_numeric(field) else ()))
    schema = {key: value for key, value in field.items() if key in keys}
    if field["type"] == "string" and field.get("choices"):
        schema["enum"] = list(dict.fromkeys(field["choices"]))
    return schema


def estimate_tokens(messages: list[Message]) -> int:
    """Estimate the tokens by a rule of thumb that needs no tokenizer. Runs record the provider's own counts."""
    return sum(bytes_in(message["content"]) // BYTES_PER_TOKEN + 4 for message in messages)
