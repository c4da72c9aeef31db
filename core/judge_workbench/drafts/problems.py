"""Finds a draft's problems: the spec's own, and those that only its keys and its setup can show."""

import functools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..jsontext import quoted
from ..rows.empty_sources import EmptySource
from ..rows.mapping import ColumnMapping, find_column
from ..rows.transcripts import TRANSCRIPT
from ..spec.check import find_problems
from ..spec.edits import SpecPath
from ..spec.model import CustomJudgeSpec, messages_of
from ..spec.problem import Problem, Severity, title_of
from ..template.rewrite import names_in
from ..template.tags import Span
from . import old_words
from .document import Document, OldWord
from .properties import Property, write


class DraftFix(NamedTuple):
    label: str
    edit: Callable[[Document], Document]


class Underline(NamedTuple):
    at: Property
    span: Span


@dataclass(frozen=True)
class DraftProblem:
    severity: Severity
    title: str  # the part that it is in
    reason: str
    fixes: tuple[DraftFix, ...] = ()
    underlines: tuple[Underline, ...] = ()
    at: Property | None = None  # where it is fixed


def draft_problems(document: Document) -> list[DraftProblem]:
    return [
        *(_of_spec(document, problem) for problem in find_problems(document.spec)),
        *(_of_old_word(document, old) for old in document.old_words),
    ]


def column_problems(
    document: Document, mapping: ColumnMapping, dataset_id: int, empty: Sequence[EmptySource]
) -> Iterator[DraftProblem]:
    def problem(name: str, reason: str, *fixes: DraftFix, severity: Severity = "warning") -> DraftProblem:
        at = Property(str(document.key_at("inputs", name)), "column", str(dataset_id))
        return DraftProblem(severity, title_of(("inputs", name)), reason, fixes, _uses(document, name), at)

    def reading(label: str, name: str, source: str) -> DraftFix:
        return DraftFix(label, functools.partial(write, at=Property(name, "new column", str(dataset_id)), text=source))

    for name in mapping.unmapped(document.spec):
        yield problem(name, f"{mapping.missing(name)} Choose one on the Inputs tab.")
    # As when a text with earlier names is pasted over a spec whose variables were renamed.
    for name, source in mapping.sources.items():
        own = find_column(name, mapping.available)
        other = next((other for other, read in mapping.sources.items() if read == source and other != name), None)
        if source and other and own and own not in mapping.sources.values():
            reason = f"It reads the column {quoted(source)}, as {quoted(other)} does, and nothing reads {quoted(own)}."
            yield problem(name, reason, reading(f"Read {quoted(own)}", name, own))
    yield from (problem(one.variable, str(one)) for one in empty if not one.is_optional)
    for name, source in printed_conversations(document.spec, mapping).items():
        fixes = reading("Send a transcript", name, f"{source}.{TRANSCRIPT}"), reading("Keep it", name, source)
        yield problem(name, "This conversation goes to the judge as JSON.", *fixes, severity="note")


def printed_conversations(spec: CustomJudgeSpec, mapping: ColumnMapping) -> dict[str, str]:
    """Return the variables that found a conversation by their name alone, and that a message prints whole."""
    return {
        name: source
        for name, source in mapping.sources.items()
        if source and name not in mapping.chosen and f"{source}.{TRANSCRIPT}" in mapping.available
        if any(re.search(rf"{{{{\s*{re.escape(name)}\s*}}}}", message["content"]) for message in messages_of(spec))
    }


def json_problem(text: str, reason: str) -> DraftProblem:
    underlines: tuple[Underline, ...] = ()
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        start = min(error.pos, len(text.rstrip()) - 1)
        if text[start : start + 1] in ("\r", "\n"):  # a line break shows no underline, so take the line that it ends
            start -= len(text[text.rfind("\n", 0, start) + 1 : start].lstrip())
        line = text[start:].partition("\n")[0]
        underlines = (Underline(Property("", "json"), Span(start, start + max(len(line), 1))),) if start >= 0 else ()
    except (ValueError, RecursionError):
        pass  # it has no one place
    return DraftProblem("error", "JSON", reason, (), underlines, Property("", "json"))


def _of_spec(document: Document, problem: Problem) -> DraftProblem:
    fixes = (DraftFix(fix.label, lambda now: now.edited(fix.edit)),) if (fix := problem.fix) else ()
    underlines = tuple(_underline(document, problem.path, span) for span in problem.spans)
    if len(problem.path) == 2 and problem.path[0] == "inputs":
        underlines = _uses(document, str(problem.path[1]))
    at = underlines[0].at if underlines else _first_box(document, problem.path)
    return DraftProblem(problem.severity, problem.title, problem.reason, fixes, underlines, at)


def _first_box(document: Document, path: SpecPath) -> Property | None:
    if path[:1] == ("prompt_template",):
        keys = document.keys_in("prompt_template")
        return Property(keys[int(path[1]) if len(path) > 1 else -1], "content") if keys else None
    return Property(key, "name") if (key := document.key_at(*path[:2])) else None


def _of_old_word(document: Document, old: OldWord) -> DraftProblem:
    name, path, found = document.name_of(old.part), document.keys[old.part], old_words.mentions(document, old)
    times = f" {len(found):,} times" if len(found) > 1 else ""
    reason = f"{quoted(old.word)} is now called {quoted(name)}, but the old word still stands here{times}."
    fixes = (
        DraftFix("Replace all" if times else "Replace it", functools.partial(old_words.replaced, old=old)),
        DraftFix("Keep it", lambda now: old_words.kept(now, old)),
    )
    underlines = tuple(_underline(document, mention.path, mention.span) for mention in found)
    severity: Severity = "note" if path[0] == "inputs" else "warning"
    return DraftProblem(severity, title_of(document.keys[old.place]), reason, fixes, underlines, underlines[0].at)


def _underline(document: Document, path: SpecPath, span: Span) -> Underline:
    if path[0] != "prompt_template":
        field = str(document.key_at(*path[:2]))
        return Underline(Property(field, "title" if path[-1] == "title" else "description"), span)
    index = int(path[1]) if len(path) > 1 else 0
    return Underline(Property(document.keys_in("prompt_template")[index], "content"), span)


def _uses(document: Document, variable: str) -> tuple[Underline, ...]:
    messages = zip(document.keys_in("prompt_template"), messages_of(document.spec), strict=True)
    return tuple(
        Underline(Property(key, "content"), span)
        for key, message in messages
        if variable in message["content"]
        for name, span in names_in(message["content"])
        if name == variable
    )
