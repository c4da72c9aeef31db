"""Reads a log that has a message on each line as whole conversations, each in one row."""

import itertools
from collections.abc import Iterable, Iterator, Set

from ..jsontext import as_text, quoted
from .conversation import turns_of
from .paths import plain_name
from .source import Row, Source

CONVERSATION, LINES = "conversation", "lines"  # the two ways to read a log
_LINES_LOOKED_AT = 50
_SESSIONS = ("sessionid", "conversationid", "threadid", "chatid", "traceid", "runid")
_OF_A_MESSAGE = {
    *("role", "content", "parts", "speaker", "text", "from", "value", "type", "name", "id", "timestamp"),
    *("tool_calls", "tool_call_id", "call_id", "arguments", "output", "status", "summary"),
}


def as_conversations(lines: Iterator[Row], source: Source) -> Iterator[Row]:
    """Yield a log's conversations, and any other file's rows as they are."""
    placed = [(source.line, line) for line in itertools.islice(lines, _LINES_LOOKED_AT)]
    first, lines = [line for _, line in placed], itertools.chain(_read_again(placed, source), lines)
    roles = {turn.role for turn in turns_of(first) or ()}
    if not {"user", "assistant"} <= roles:
        yield from lines
        return
    keys = {key: None for line in first for key in line}
    session = _session_key(first, keys)
    others = {key for key in keys if key != session}
    is_likely_whole = _is_only_a_log(first, others) and not source.wants(others)
    chosen = CONVERSATION if source.sheet == CONVERSATION or (is_likely_whole and not source.sheet) else LINES
    source.offer(chosen, [CONVERSATION, LINES, *source.sheets])
    if chosen == LINES:
        source.note(f"Each message is a row. To judge them together, choose {quoted(CONVERSATION)} (--sheet).")
        yield from lines
        return
    how = f"one conversation for each {quoted(session)}" if session else "one conversation"
    source.note(f"The messages are read as {how}. For a row each, choose {quoted(LINES)} (--sheet).")
    conversations: dict[str, list[Row]] = {}
    current = next((as_text(line[session]) for line in first if session in line), "") if session else ""
    for line in lines:
        current = as_text(line.get(session or "")) or current
        conversations.setdefault(current, []).append(line)
    source.line = None
    for name, messages in conversations.items():
        yield {"file": source.name} | ({session: name} if session else {}) | {"messages": messages}


def _session_key(lines: list[Row], keys: Iterable[str]) -> str | None:
    """Find the key that tells conversations apart. A plain `id` may be a message's own, so it has to repeat."""
    named = {plain_name(key).replace("_", ""): key for key in keys}
    ids = [as_text(line["id"]) for line in lines if "id" in line]
    return next((named[name] for name in _SESSIONS if name in named), "id" if len(set(ids)) < len(ids) else None)


def _is_only_a_log(lines: list[Row], keys: Set[str]) -> bool:
    """Tell a log from a table of messages with columns of its own, such as labels, which is judged line by line."""
    is_wrapped = any(isinstance(line.get("message", line.get("payload")), dict) for line in lines)
    return is_wrapped or (keys <= _OF_A_MESSAGE and not keys.isdisjoint(("role", "speaker", "from")))


def _read_again(placed: list[tuple[int | None, Row]], source: Source) -> Iterator[Row]:
    for number, line in placed:
        source.line = number
        yield line
