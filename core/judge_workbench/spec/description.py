"""Describes the reply's fields in words. That is added to each prompt, unless it has been written into the spec."""

import re
from collections.abc import Iterator, Mapping

from ..jsontext import to_json
from ..template.rewrite import as_template_text
from . import edits
from .model import CustomJudgeSpec, Message, OutputField, asked_fields, messages_of
from .problem import Fix, Problem
from .values import is_numeric, range_text

_HEADING = "Reply with one JSON object and nothing else. Its fields, in this order:"
_KEPT_GAP = "{{ '\\n\\n' }}"
_ANY_DESCRIPTION = re.compile(re.escape(_HEADING) + r'(?:\r?\n\S.*)*\r?\n- ".*')
_TYPE_WORDS = {"string": "text", "boolean": "true or false", "integer": "a whole number", "number": "a number"}


def instruction_position(messages: list[Message]) -> int:
    """Find the message that instructs the judge: the first system or developer one, else the last user one."""
    instructing = [index for index, m in enumerate(messages) if m["role"] in ("system", "developer")]
    asking = [index for index, m in enumerate(messages) if m["role"] == "user"]
    return instructing[0] if instructing else asking[-1] if asking else len(messages) - 1


def describe_reply(fields: Mapping[str, OutputField]) -> str:
    """Describe the reply's fields in words. Some servers use the schema only as a grammar, unseen by the model."""
    lines = [_HEADING]
    for name, field in fields.items():
        kind = _TYPE_WORDS[field["type"]]
        if field["type"] == "string" and field.get("choices"):
            kind = "one of " + ", ".join(map(to_json, field["choices"]))
        elif is_numeric(field):
            kind = f"{kind} {range_text(field)}".strip()
        about = ". ".join(filter(None, [field.get("title"), field.get("description")]))
        lines.append(f"- {to_json(name)} ({kind})" + (f": {about}" if about else ""))
    return "\n".join(lines)


def _as_written(spec: CustomJudgeSpec) -> str:
    return as_template_text(describe_reply(asked_fields(spec)))


def has_description(spec: CustomJudgeSpec) -> bool:
    messages = [message["content"] for message in messages_of(spec) if _HEADING in message["content"]]
    return any(_stands_in(content, _as_written(spec)) for content in messages)


def _stands_in(content: str, description: str) -> bool:
    """Tell whether a text has this description, and not a longer one that begins alike."""
    return bool(re.search(re.escape(description) + r'(?!:|\n- ")', content))


def _ending(spec: CustomJudgeSpec, content: str) -> str:
    """Return what a message gains. A tag that ends with a minus would swallow the blank line."""
    return (_KEPT_GAP if content.rstrip().endswith(("-}}", "-%}", "-#}")) else "\n\n") + _as_written(spec)


def with_description(spec: CustomJudgeSpec) -> CustomJudgeSpec:
    """Write the description where it would be added, so that a model is sent the very same text."""
    if has_description(spec) or not (messages := messages_of(spec)):
        return spec
    content = messages[position := instruction_position(messages)]["content"]
    return edits.put(edits.content_path(spec, position), content + _ending(spec, content))(spec)


def without_description(spec: CustomJudgeSpec) -> CustomJudgeSpec:
    """Undo `with_description`, to tell whether two specs send the same text."""
    if not has_description(spec):
        return spec
    content = (messages := messages_of(spec))[position := instruction_position(messages)]["content"]
    before = content.removesuffix(_as_written(spec)).removesuffix(_KEPT_GAP).removesuffix("\n\n")
    is_as_written = before + _ending(spec, before) == content
    return edits.put(edits.content_path(spec, position), before)(spec) if is_as_written else spec


def following_fields(before: CustomJudgeSpec, after: CustomJudgeSpec) -> CustomJudgeSpec:
    """Bring a description that was written into the prompt up to date with an edit of the fields."""
    if not has_description(before) or (old := _as_written(before)) == (new := _as_written(after)):
        return after
    for index, message in enumerate(messages_of(after)):
        if old in message["content"]:
            after = edits.put(edits.content_path(after, index), message["content"].replace(old, new))(after)
    return after


def description_problems(spec: CustomJudgeSpec) -> Iterator[Problem]:
    if has_description(spec):
        return
    reason = "This is not the description of the reply that the fields give, so the model is sent both."
    for index, message in enumerate(messages_of(spec)):
        content, path = message["content"], edits.content_path(spec, index)
        if found := _ANY_DESCRIPTION.search(content):
            yield Problem(
                "warning", path, reason, Fix("Update it", edits.put(path, content.replace(found[0], _as_written(spec))))
            )
        elif '\n- "' in content and asked_fields(spec) and _as_written(spec).removeprefix(_HEADING) in content:
            yield Problem("warning", path, reason)
