"""Joins a conversation that a row keeps in several places, as a request and its response: `input + output`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..jsontext import as_text
from ..nested import opened
from .conversation import system_messages, turns_of

JOINED = " + "
_NAMES_A_REFERENCE = re.compile("expected|reference|gold|ideal|truth", re.IGNORECASE)
_NAMES_A_REPLY = re.compile(r"(.*\.)?(output|response|completion|answer)(\.value)?", re.IGNORECASE)


def joined_messages(values: Mapping[str, Any]) -> list[Any] | None:
    """Join each place's value, in order, into one list of messages. Return None if the user's side is missing."""
    messages = []
    for index, (path, value) in enumerate(values.items(), 1):
        role = "system" if path == "system" else "assistant" if index == len(values) else "user"
        if value is None and role == "user":
            return None
        if value is not None:
            messages += _messages_in(value) or [{"role": role, "content": value}]
    return messages


def _messages_in(value: Any) -> list[Any]:
    """Return the messages of a request, a response, a list of messages or one message."""
    match inside := opened(value):
        case {"messages": messages}:
            return system_messages(inside) + _messages_in(messages)
        case {"choices": [{"message": messages}, *_]} | {"object": "response", "output": messages}:
            return _messages_in(messages)
    if not turns_of(inside):
        return []
    return inside if isinstance(inside, list) else [inside]


def exchanges(row: Mapping[str, Any], conversations: Mapping[str, Any]) -> Iterator[str]:
    """Yield the source of each conversation that the rest of the row completes, with its reply or its system prompt."""
    replies = [path for path, value in {**conversations, **row}.items() if _is_reply(path, value)]
    outermost = [path for path in replies if not any(path.startswith(f"{outer}.") for outer in replies)]
    for path, value in conversations.items():
        if path in replies or not (turns := turns_of(value)):
            continue
        is_whole_request = path == "messages" and row.get("system") and turns[0].role != "system"
        places = ["system", path] if is_whole_request else [path]
        if replies and turns[-1].role != "assistant":
            yield from (JOINED.join([*places, reply]) for reply in _nearest(outermost, path))
        elif len(places) > 1:
            yield JOINED.join(places)


def _nearest(replies: list[str], path: str) -> list[str]:
    """Pick the replies with the closest paths: `llm.output_messages` answers `llm.input_messages`. Ties are kept."""
    shared = {reply: len(set(reply.split(".")) & set(path.split("."))) for reply in replies}
    return [reply for reply in replies if shared[reply] == max(shared.values())]


def _is_reply(path: str, value: Any) -> bool:
    if _NAMES_A_REFERENCE.search(path):
        return False
    if turns := turns_of(_messages_in(value)):
        return turns[0].role == "assistant" and all(turn.role in ("assistant", "tool") for turn in turns)
    return bool(_NAMES_A_REPLY.fullmatch(path) and as_text(value).strip())
