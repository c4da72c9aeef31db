"""Reads messages, in the shapes that providers and tracing tools give them, as the turns of a conversation."""

import itertools
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..jsontext import as_text
from ..nested import opened
from .blocks import Part, call_of, parts_of, result_of, says, unwrapped, word_in
from .media import without_bytes

MESSAGE_KEYS = ("messages", "contents", "conversations", "input")  # of a request
SYSTEM_KEYS = ("system", "instructions", "systemInstruction", "system_instruction")
SPEAKERS = ("system", "developer", "user", "assistant", "agent", "tool")
_CALLER = "function_call"  # ShareGPT's role for the assistant when it calls a tool
_ROLES = {
    **dict.fromkeys(("human", "customer"), "user"),
    **dict.fromkeys(("ai", "gpt", "model", "bot", "chatbot"), "assistant"),
    **dict.fromkeys(("function", "observation", "tool_response"), "tool"),
    "tool_call": _CALLER,
}
_ROLE_KEYS = ("role", "speaker", "from", "sender", "type")
_CONTENT_KEYS = ("content", "parts", "value", "text", "message", "contents", "utterance")
_CALL_KEYS = ("tool_calls", "function_call", "invalid_tool_calls")
_THINKING_KEYS = ("reasoning_content", "thinking")
_READ_KEYS = {*_ROLE_KEYS, *_CALL_KEYS, *_THINKING_KEYS, "name", "tool_call_id", "refusal", "images"}
_RESPONSES_ITEM = re.compile(r"reasoning|mcp_list_tools|tool_search_output|\w+_call(_output)?")
_LANGCHAIN_CLASS = re.compile(r"([A-Za-z]+)Message(Chunk)?")
_MESSAGES_LOOKED_AT = 50  # to tell a conversation from another list


class Turn(NamedTuple):
    role: str
    parts: list[Part]
    name: str
    others: dict[str, Any]  # the message's other keys, such as its time


def turns_of(value: Any) -> list[Turn] | None:
    """Return the turns of a list of messages, one message or a request, and None for anything else."""
    if not (messages := messages_in(value)):
        return None
    turns = [_turn(message) or _unread(message, number) for number, message in enumerate(messages, 1)]
    if all(turn.role != "assistant" for turn in turns):  # beside an assistant, an agent is a person who took over
        turns = [turn._replace(role="assistant") if turn.role == "agent" else turn for turn in turns]
    return _with_results_paired(turns)


def messages_in(value: Any) -> list[Any]:
    """Return the messages of a conversation, with a request's system prompt as the first. Anything else has none."""
    if isinstance(value := opened(value), dict):
        if key := request_key(value):
            asked = messages_in(value[key]) or [{"role": "user", "content": value[key]}]
            return [*({"role": "system", "content": system_content(value[k])} for k in _system_keys(value)), *asked]
        return [value] if _turn(value) else []
    if not isinstance(value, list):
        return []
    if value and all(map(_is_a_pair, value)):
        return [{"role": role, "content": content} for role, content in value]
    if len(value) == 1 and isinstance(value[0], list):  # LangChain traces a batch of one
        return messages_in(value[0])
    return value if _is_a_conversation(value[:_MESSAGES_LOOKED_AT]) else []


def _is_a_pair(item: Any) -> bool:
    """Tell whether an item is LangChain's short form of a message, such as `["user", "Hi"]`."""
    return isinstance(item, list) and len(item) == 2 and item[0] in ("system", "user", "human", "assistant", "ai")


def _is_a_conversation(items: list[Any]) -> bool:
    """Tell messages from other objects, some of which have a `type` such as "system" too."""
    objects = [_bare(item) for item in items if isinstance(item, dict)]
    if any(word_in(one, "role", "speaker") and _turn(one) for one in objects):
        return True
    return {"user", "assistant"} <= set(map(_role, objects)) or all(map(_turn, items))


def request_key(holder: Mapping[str, Any]) -> str | None:
    """Return the key under which a request has its messages, or None if the object is no request."""
    if _role(holder) in SPEAKERS and "messages" not in holder:
        return None
    for key in MESSAGE_KEYS:
        if key in holder and not (key == "input" and "output" in holder):
            is_one_prompt = key == "input" and "instructions" in holder and isinstance(holder[key], str)
            if is_one_prompt or (isinstance(opened(holder[key]), list) and messages_in(holder[key])):
                return key
    return None


def _system_keys(request: Mapping[str, Any]) -> list[str]:
    return [key for key in SYSTEM_KEYS if request.get(key)]


def system_content(prompt: Any) -> Any:
    """Return a system prompt's text or blocks. Gemini wraps them as it does a message's."""
    return inside.get("parts", inside) if isinstance(inside := opened(prompt), dict) else inside


def _role(message: Mapping[str, Any]) -> str:
    role = word_in(message, *_ROLE_KEYS).strip().lower()
    return _ROLES.get(role, role)


def _bare(message: dict[str, Any]) -> dict[str, Any]:
    """Take a message out of what LangChain, OpenInference or an agent's log puts around it."""
    message = unwrapped(message, "message")
    match message:
        case {"lc": _, "id": [*_, str(name)], "kwargs": dict(inside)} if kind := _LANGCHAIN_CLASS.fullmatch(name):
            message = {"content": ""} | inside | {"type": kind[1]}
        case {"type": str(name), "data": {"content": _} as inside}:
            message = inside | {"type": name}
        case {"message": {"role": str()} as inside} | {"type": "response_item", "payload": {"type": _} as inside}:
            message = {key: item for key, item in message.items() if item is not inside and key != "type"} | inside
        case {"type": str(name)} if kind := _LANGCHAIN_CLASS.fullmatch(name):
            message = message | {"type": kind[1]}
    if isinstance(more := message.get("additional_kwargs"), dict):  # where LangChain keeps a provider's own keys
        message = message | {key: more[key] for key in _READ_KEYS & more.keys() if not message.get(key)}
    return message


def _turn(given: Any) -> Turn | None:
    if not isinstance(given, dict):
        return None
    message = _bare(given)
    role, keys = _role(message), [key for key in _CONTENT_KEYS if key in message]
    if not message.get("role") and _RESPONSES_ITEM.fullmatch(word_in(message, "type")):
        return _spoken("assistant", list(parts_of(message)), "", {})
    is_named = role and word_in(message, "role", "speaker") and {"content", "text"}.intersection(keys)
    role = role or ("user" if message.keys() == {"parts"} else "")  # Gemini's default
    if not (is_named or role in (*SPEAKERS, _CALLER)) or not (keys or message.keys() & _CALL_KEYS):
        return None
    key = next((key for key in keys if says(message[key])), next(iter(keys), ""))
    others = {name: item for name, item in message.items() if name not in (*_READ_KEYS, key) and says(item)}
    parts = _parts(role, message.get(key), message)
    if not parts and others and message.get(key) is None:  # its words are under a key that we don't know
        parts, others = [Part("other", without_bytes(others))], {}
    name = "" if role == "tool" else word_in(message, "name")
    if message.get("isSidechain") is True:  # in an agent's log, where the user of such a turn is the agent itself
        role, name = "subagent", "its task" if role == "user" else name
    return _spoken("assistant" if role == _CALLER else role, parts, name, others)


def _parts(role: str, content: Any, message: Mapping[str, Any]) -> list[Part]:
    if role == _CALLER:
        return _calls(content)
    parts = [*parts_of(content), *parts_of(message.get("refusal")), *parts_of(message.get("images"))]
    if isinstance(audio := message.get("audio"), dict) and audio.get("transcript"):
        parts.append(Part("media", as_text(audio["transcript"]), "audio"))
    if role == "tool" and not any(part.is_from_tool for part in parts):
        return [result_of(content, {key: item for key, item in message.items() if key != "id"})]
    thinking = [Part("thinking", text)] if (text := word_in(message, *_THINKING_KEYS)) else []
    in_content = {part.call_id for part in parts if part.kind == "call" and part.call_id}  # LangChain has both
    calls = _calls(message.get("tool_calls") or message.get("function_call") or [])
    valid = {call.call_id for call in calls if call.call_id}
    calls += [call for call in _calls(message.get("invalid_tool_calls") or []) if call.call_id not in valid]
    return [*thinking, *parts, *(call for call in calls if call.call_id not in in_content)]


def _calls(given: Any) -> list[Part]:
    return list(map(call_of, calls if isinstance(calls := opened(given), list) else [calls]))


def _spoken(role: str, parts: list[Part], name: str, others: dict[str, Any]) -> Turn:
    """Make a turn. Results are the tool's, although most providers send them as the user's message."""
    said = [part for part in parts if part.kind != "media"]
    is_the_tools = said and all(part.is_from_tool for part in said)
    return Turn("tool" if is_the_tools else role, parts, name, others)


def _unread(message: Any, number: int) -> Turn:
    """Make a turn of a message in an unknown shape. It is nobody's words, unless it says who speaks."""
    if isinstance(message, dict) and (word_in(message, "type") or word_in(message, *_ROLE_KEYS)):
        rest = without_bytes({key: item for key, item in message.items() if key not in _ROLE_KEYS and says(item)})
        if (role := _role(message)) in SPEAKERS:
            return Turn(role, [Part("other", rest)], "", {})
        return Turn("event", [Part("other", rest)], word_in(message, *_ROLE_KEYS), {})
    return Turn(f"message {number}", [Part("other", without_bytes(message))], "can't be read", {})


def _with_results_paired(turns: list[Turn]) -> list[Turn]:
    """Name each result after its call, and put the results of parallel calls in the calls' order."""
    calls: dict[str, tuple[int, str]] = {}  # each one's place and name, by its id
    last_names: set[str] = set()
    paired = []
    for is_the_tools, group in itertools.groupby(turns, lambda turn: turn.role == "tool"):
        run, places = list(group), {}
        if not is_the_tools:
            _number_parallel_calls(run)
            last_names = {part.name for turn in run for part in turn.parts if part.kind == "call"}
        for turn in run:
            for index, part in enumerate(turn.parts):
                if part.kind == "call" and part.call_id:
                    calls[part.call_id] = len(calls), part.name
                elif part.is_from_tool and part.call_id in calls:
                    places[part.call_id], name = calls[part.call_id]
                    turn.parts[index] = part._replace(name=name or part.name)
                elif part.is_from_tool and not part.name and not part.call_id and len(last_names) == 1:
                    turn.parts[index] = part._replace(name=min(last_names))
        paired += _in_order(run, places) if is_the_tools else run
    return paired


def _number_parallel_calls(turns: list[Turn]) -> None:
    """Add a number to calls of one tool that are made at once, since its name can't tell their results apart."""
    places = [(turn, index) for turn in turns for index in range(len(turn.parts))]
    for _, batch in itertools.groupby(places, lambda place: place[0].parts[place[1]].is_from_tool):
        calls = [(turn, at) for turn, at in batch if turn.parts[at].kind == "call" and turn.parts[at].call_id]
        if len({turn.parts[at].call_id for turn, at in calls}) < len(calls):  # so only their order pairs them
            continue
        counts, seen = Counter(turn.parts[at].name for turn, at in calls), Counter[str]()
        for turn, at in calls:
            if counts[name := turn.parts[at].name] > 1:
                seen[name] += 1
                turn.parts[at] = turn.parts[at]._replace(name=f"{name} #{seen[name]}")


def _in_order(results: list[Turn], places: Mapping[str, int]) -> list[Turn]:
    if not all(part.call_id in places for turn in results for part in turn.parts):
        return results
    turns = [turn._replace(parts=sorted(turn.parts, key=lambda part: places[part.call_id])) for turn in results]
    return sorted(turns, key=lambda turn: [places[part.call_id] for part in turn.parts])
