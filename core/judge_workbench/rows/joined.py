"""Joins a conversation that a row keeps in several places, as a request and its response: `input + output`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ..jsontext import as_text
from ..nested import opened
from .conversation import MESSAGE_KEYS, SYSTEM_KEYS, messages_in, system_content, turns_of

JOINED = " + "
_NAMES_A_REFERENCE = re.compile("expected|reference|gold|ideal|truth", re.IGNORECASE)
_NAMES_A_REPLY = re.compile(r"(.*\.)?(output|response|completion|answer)(\.value)?", re.IGNORECASE)
_SPANS_MESSAGES, _SPANS_SYSTEM = "gen_ai.input.messages", "gen_ai.system_instructions"  # OpenTelemetry's attributes


def joined_messages(values: Mapping[str, Any]) -> list[Any] | None:
    """Join each place's value, in order, into one list of messages. Return None if the user's side is missing."""
    messages = []
    for index, (path, value) in enumerate(values.items(), 1):
        is_system = (path in SYSTEM_KEYS and (path == "system" or index == 1)) or path.endswith(_SPANS_SYSTEM)
        role = "system" if is_system else "assistant" if index == len(values) else "user"
        if value is None and role == "user":
            return None
        if value is not None and is_system:
            messages.append({"role": role, "content": system_content(value)})
        elif value is not None:
            more = _messages_at_a_place(value) or [{"role": role, "content": value}]
            messages = more if _goes_on(more, messages) else messages + more
    return messages


def _goes_on(later: Any, earlier: Any) -> bool:
    """Tell whether a conversation repeats another and then goes on, as the output of a LangGraph run does."""
    whole, start = ([(turn.role, turn.parts) for turn in turns_of(one) or ()] for one in (later, earlier))
    return 0 < len(start) < len(whole) and whole[: len(start)] == start


def _messages_at_a_place(value: Any) -> list[Any]:
    """Return the messages of a request, a response, a list of messages or one message."""
    match inside := opened(value):
        case (
            {"choices": [{"message": messages}, *_]}
            | {"object": "response", "output": messages}
            | {"candidates": [{"content": messages}, *_]}
            | {"output": {"message": messages}}
            | {"generations": [[{"message": messages}, *_], *_]}
        ):
            return messages_in(messages)
        case {"body": response} | {"outputBodyJson": response}:  # in a batch's results, or in Bedrock's log
            return _messages_at_a_place(response)
    return messages_in(inside)


def exchanges(
    row: Mapping[str, Any], conversations: Mapping[str, Any], value_at: Callable[[str], Any]
) -> Iterator[str]:
    """Yield the source of each conversation that the rest of the row completes, with its reply or its system prompt."""
    replies = [path for path, value in {**conversations, **row}.items() if _is_reply(path, value)]
    outermost = [path for path in replies if not any(path.startswith(f"{outer}.") for outer in replies)]
    asked = {path: value for path, value in conversations.items() if path not in replies and path not in SYSTEM_KEYS}
    if not asked and isinstance(row.get("input"), str):  # a Responses request may have one text for its messages
        asked = {"input": {"role": "user", "content": row["input"]}}
    for path, value in asked.items():
        if not (turns := turns_of(value)):
            continue
        system = [place for place in _system_places(path) if value_at(place)] if turns[0].role != "system" else []
        places = [*system[:1], path]
        if longer := [
            other for other in asked if other != path and _names_an_output(other) and _goes_on(asked[other], value)
        ]:
            yield JOINED.join([path, longer[0]])
        elif replies and turns[-1].role != "assistant":
            yield from (JOINED.join([*places, reply]) for reply in _nearest(outermost, path))
        elif len(places) > 1:
            yield JOINED.join(places)


def _names_an_output(path: str) -> bool:
    return "output" in path.lower() and not _NAMES_A_REFERENCE.search(path)


def _system_places(path: str) -> Sequence[str]:
    """Name the places where a row may keep the system prompt of the messages at that path."""
    if path.endswith(_SPANS_MESSAGES):
        return [path.removesuffix(_SPANS_MESSAGES) + _SPANS_SYSTEM]
    return SYSTEM_KEYS if path in MESSAGE_KEYS else ()


def _nearest(replies: list[str], path: str) -> list[str]:
    """Pick the replies with the closest paths: `llm.output_messages` answers `llm.input_messages`. Ties are kept."""
    shared = {reply: len(set(reply.split(".")) & set(path.split("."))) for reply in replies}
    return [reply for reply in replies if shared[reply] == max(shared.values())]


def _is_reply(path: str, value: Any) -> bool:
    if _NAMES_A_REFERENCE.search(path):
        return False
    if turns := turns_of(_messages_at_a_place(value)):
        roles = [turn.role for turn in turns if turn.role != "event"]
        return roles[:1] == ["assistant"] and set(roles) <= {"assistant", "tool"}
    return bool(_NAMES_A_REPLY.fullmatch(path) and as_text(value).strip())
