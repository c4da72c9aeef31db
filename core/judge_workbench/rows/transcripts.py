"""Makes the texts that a judge may read of a conversation: its transcript, and either side's last turn."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..jsontext import as_text
from ..nested import opened
from .blocks import Part, text_of
from .conversation import Turn

_SAID = ("text", "media", "other")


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
    is_escaped = part.kind in ("call", "result", "error") and isinstance(part.value, str) and "\\u" in part.value
    return as_text(opened(part.value)) if is_escaped else text_of(part)


def transcript(turns: list[Turn]) -> str:
    """Write the turns out as text. A turn's later lines are indented, so that none can pass for another turn."""
    paragraphs = (paragraph for turn in turns for paragraph in _paragraphs(turn))
    return "\n\n".join(f"{heading}: " + "\n  ".join(text.splitlines()) for heading, text in paragraphs)


def _paragraphs(turn: Turn) -> Iterator[tuple[str, str]]:
    """Yield a turn's paragraphs with their headings. What is said in one go, such as a text and a picture, is one."""
    parts = [part for part in turn.parts or [Part("text", "")] if part.kind != "thinking" or part.value]
    for is_said, group in itertools.groupby(parts, lambda part: part.kind in _SAID):
        found = [(_heading(turn, part), _text(part)) for part in group]
        yield from [(found[0][0], "\n".join(text for _, text in found))] if is_said else found


def _last_turn(turns: list[Turn], role: str) -> str | None:
    """Return a role's last turn, without thinking. One that only calls tools gives its calls, not an earlier answer."""
    for turn in reversed(turns):
        if turn.role == role:
            said = [_text(part) for part in turn.parts if part.kind in _SAID]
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
