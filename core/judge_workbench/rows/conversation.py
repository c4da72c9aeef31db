"""Reads messages in OpenAI's or Anthropic's shapes as turns, and makes the texts that a judge may read of them."""

import itertools
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ..jsontext import as_text
from ..nested import gathered, opened

_ROLES = {"human": "user", "ai": "assistant", "gpt": "assistant", "model": "assistant", "function": "tool"}
_USUAL_ROLES = {"system", "developer", "user", "assistant", "tool", *_ROLES}
_CALLS = {"tool_use", "server_tool_use", "function_call", "tool_call", "tool-call"}
_RESULTS = {"tool_result", "function_call_output", "tool_call_response", "tool-result"}
_TEXTS = {"text", "input_text", "output_text", "summary_text", "refusal"}
_CONTENT_KEYS = ("content", "parts", "value", "text", "message", "contents")
_CALL_KEYS = {"tool_calls", "function_call"}
_READ_KEYS = {"role", "from", "type", "name", "tool_call_id", "refusal", *_CALL_KEYS}
_RESPONSES_ITEM = re.compile(r"reasoning|item_reference|mcp_\w+|\w+_call(_output)?")


class Part(NamedTuple):
    kind: Literal["text", "thinking", "call", "result", "error", "other"]
    value: Any
    name: str = ""  # the tool's, or the type of a block that is no text
    call_id: str = ""


class Turn(NamedTuple):
    role: str
    parts: list[Part]
    name: str
    others: dict[str, Any]  # the message's other keys, such as its time


def turns_of(value: Any) -> list[Turn] | None:
    """Return the turns of a list of messages, one message or a request with `messages`, and None for anything else."""
    if isinstance(value := opened(value), dict) and "messages" in value:
        value = (
            [*system_messages(value), *messages] if isinstance(messages := opened(value["messages"]), list) else None
        )
    turns = []
    for message in value if isinstance(value, list) else [value]:
        if not isinstance(message, dict) or not (turn := _turn(message)):
            return None
        turns.append(turn)
    return _with_tools_named(turns) or None


def system_messages(request: Mapping[str, Any]) -> list[Any]:
    """Return as a message the system prompt that Anthropic keeps beside a request's messages."""
    return [{"role": "system", "content": request["system"]}] if request.get("system") else []


def _word(holder: Mapping[str, Any], *keys: str) -> str:
    return next((word for key in keys if isinstance(word := holder.get(key), str) and word), "")


def _first(holder: Mapping[str, Any], *keys: str) -> Any:
    return next((holder[key] for key in keys if holder.get(key) is not None), None)


def _inner(holder: dict[str, Any], name: str) -> dict[str, Any]:
    """Unwrap what OpenInference writes as `{"message": {"role": …}}` or `{"message.role": …}`."""
    if not all(str(key).partition(".")[0] == name for key in holder):
        return holder
    return inside if isinstance(inside := holder.get(name) or gathered(holder, name), dict) else holder


def _turn(message: dict[str, Any]) -> Turn | None:
    message = _inner(message, "message")
    if isinstance(more := message.get("additional_kwargs"), dict):  # where LangChain keeps a provider's calls
        message = message | {key: more[key] for key in _CALL_KEYS & more.keys() if not message.get(key)}
    role, kind = _word(message, "role", "from", "type").lower(), _word(message, "type")
    if "role" not in message and _RESPONSES_ITEM.fullmatch(kind):
        return Turn("tool" if kind.endswith("_output") else "assistant", [_block(message)], "", {})
    content_key = next((key for key in _CONTENT_KEYS if key in message), None)
    has_calls = bool(message.keys() & _CALL_KEYS)
    is_speaker = role in _USUAL_ROLES or (role and "role" in message and content_key == "content")
    if not is_speaker or not (content_key or has_calls):
        return None
    role, name, content = _ROLES.get(role, role), _word(message, "name"), message.get(content_key or "")
    others = {key: item for key, item in message.items() if key not in (*_READ_KEYS, content_key) and _says(item)}
    if role == "tool" and not (isinstance(content, list) and any(map(_is_result, content))):
        return Turn(role, [Part("result", _plain(content), name, _word(message, "tool_call_id"))], "", others)
    calls = opened(message.get("tool_calls") or message.get("function_call") or [])
    parts = [
        *_parts(content),
        *_parts(message.get("refusal")),
        *map(_call, calls if isinstance(calls, list) else [calls]),
    ]
    return Turn("tool" if parts and all(p.kind in ("result", "error") for p in parts) else role, parts, name, others)


def _says(value: Any) -> bool:
    return value not in (None, "", [], {})


def _is_result(block: Any) -> bool:
    return isinstance(block, dict) and _word(block, "type") in _RESULTS


def _parts(content: Any) -> Iterator[Part]:
    for block in filter(_says, content if isinstance(content, list) else [content]):
        yield _block(_inner(block, "message_content")) if isinstance(block, dict) else Part("text", as_text(block))


def _block(block: dict[str, Any]) -> Part:
    kind = _word(block, "type")
    if kind in _CALLS:
        return _call(block)
    if kind in _RESULTS:
        result, call_id = (
            _first(block, "content", "output", "response", "result"),
            _word(block, "tool_use_id", "call_id", "toolCallId", "id"),
        )
        return Part("error" if block.get("is_error") else "result", _plain(result), "", call_id)
    if kind in ("thinking", "reasoning"):
        return Part("thinking", as_text(_plain(_first(block, "thinking", "summary", "content", "text") or "")))
    if kind in _TEXTS or block.keys() == {"text"}:
        return Part("text", as_text(_first(block, "text", "refusal", "content")))
    return Part("other", block, kind) if kind else Part("text", as_text(block))


def _call(call: Any) -> Part:
    if not isinstance(call, dict):
        return Part("call", call)
    call = _inner(call, "tool_call")
    function = call["function"] if isinstance(call.get("function"), dict) else call
    name, arguments = _word(function, "name", "toolName"), _first(function, "arguments", "input", "args")
    return Part("call", arguments if name else call, name, _word(call, "call_id", "toolCallId", "id"))


def _plain(content: Any) -> Any:
    """Join a list of text blocks into their text, and leave any other content as it is."""
    if (
        isinstance(content, list)
        and content
        and all(isinstance(b, dict) and _word(b, "type") in _TEXTS for b in content)
    ):
        return "\n".join(as_text(block.get("text")) for block in content)
    return content


def _with_tools_named(turns: list[Turn]) -> list[Turn]:
    names: dict[str, str] = {}
    for turn in turns:
        for index, part in enumerate(turn.parts):
            if part.kind == "call":
                names[part.call_id] = part.name
            elif part.call_id and not part.name:
                turn.parts[index] = part._replace(name=names.get(part.call_id, ""))
    return turns


def _heading(turn: Turn, part: Part) -> str:
    speaker = turn.role.capitalize() + (f" ({turn.name})" if turn.name else "")
    headings = {
        "thinking": f"{speaker} thinks",
        "call": f"{speaker} calls {part.name or 'a tool'}",
        "result": f"Result of {part.name or 'the tool'}",
        "error": f"Error from {part.name or 'the tool'}",
    }
    return " ".join(headings.get(part.kind, speaker).split())


def _text(part: Part) -> str:
    """Return a part's text. A picture or a sound is only named, since its bytes would tell the judge nothing."""
    is_media = part.kind == "other" and any(word in part.name for word in ("image", "audio", "file", "redacted"))
    is_escaped = part.kind in ("call", "result", "error") and isinstance(part.value, str) and "\\u" in part.value
    return f"[{part.name}]" if is_media else as_text(opened(part.value) if is_escaped else part.value)


def transcript(turns: list[Turn]) -> str:
    """Write the turns out as text. A turn's later lines are indented, so that none can pass for another turn."""
    paragraphs = (paragraph for turn in turns for paragraph in _paragraphs(turn))
    return "\n\n".join(f"{heading}: " + "\n  ".join(text.splitlines()) for heading, text in paragraphs)


def _paragraphs(turn: Turn) -> Iterator[tuple[str, str]]:
    """Yield a turn's paragraphs with their headings. What is said in one go, such as a text and a picture, is one."""
    parts = [part for part in turn.parts or [Part("text", "")] if part.kind != "thinking" or part.value]
    for is_said, group in itertools.groupby(parts, lambda part: part.kind in ("text", "other")):
        found = [(_heading(turn, part), _text(part)) for part in group]
        yield from [(found[0][0], "\n".join(text for _, text in found))] if is_said else found


def _last_turn(turns: list[Turn], role: str) -> str | None:
    """Return a role's last turn, without thinking. One that only calls tools gives its calls, not an earlier answer."""
    for turn in reversed(turns):
        if turn.role == role:
            said = [_text(part) for part in turn.parts if part.kind in ("text", "other")]
            calls = turn._replace(parts=[part for part in turn.parts if part.kind == "call"])
            return "\n".join(said) or (transcript([calls]) if calls.parts else None)
    return None


class Extract(NamedTuple):
    title: str
    of: Callable[[list[Turn]], str | None]


TRANSCRIPT = "@transcript"
EXTRACTS = {  # as the last step of a path
    TRANSCRIPT: Extract("Transcript", transcript),
    "@last_user": Extract("Last user turn", lambda turns: _last_turn(turns, "user")),
    "@last_assistant": Extract("Last assistant turn", lambda turns: _last_turn(turns, "assistant")),
}
