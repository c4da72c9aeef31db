"""Finds where a worked example's reply no longer fits the fields that the model is asked for."""

import itertools
import json
import re
from collections.abc import Iterator

from ..jsontext import listed, quoted, to_json
from ..template.parsed import TAG_START
from ..template.tags import Span
from . import edits
from .example_json import Entry, entries_in
from .model import MAX_FIELDS, CustomJudgeSpec, asked_fields, example_positions, is_free_text, messages_of
from .problem import Fix, Problem
from .values import InvalidValue, coerce

_BARE_VALUE = re.compile(r"\s*:\s*(true|false|[\d.eE+-]+)")


def example_problems(spec: CustomJudgeSpec) -> Iterator[Problem]:
    asked = asked_fields(spec)
    for position in example_positions(spec):
        path, reply = edits.content_path(spec, position + 1), messages_of(spec)[position + 1]["content"]
        entries = {entry.field: entry for entry in itertools.islice(entries_in(reply), MAX_FIELDS)}
        for name, entry in entries.items():
            if name not in asked:
                reason = f"This example gives {quoted(name)}, which the model is not asked for."
                yield Problem("warning", path, reason, _removing(name, reply, path), (entry.field_span,))
            elif not is_free_text(asked[name]) and (found := _value_of(entry, reply)):
                try:
                    coerce(found[0], asked[name])
                except InvalidValue as invalid:
                    yield Problem("warning", path, f"In this example's {name}, {invalid}.", spans=(found[1],))
        if entries and (
            lacking := [n for n, field in asked.items() if n not in entries and field.get("default") is None]
        ):
            yield Problem("warning", path, f"This example lacks {listed(lacking)}, which the model is asked for.")


def _value_of(entry: Entry, reply: str) -> tuple[str, Span] | None:
    """Return an entry's value with its place, unless a tag works it out."""
    if entry.value is not None and entry.value_span:
        return None if TAG_START.search(entry.value) else (entry.value, entry.value_span)
    bare = _BARE_VALUE.match(reply, entry.field_span.end)
    return bare and (bare[1], Span(*bare.span(1)))


def _removing(name: str, reply: str, path: edits.SpecPath) -> Fix | None:
    try:
        rest = {key: value for key, value in dict(json.loads(reply)).items() if key != name}
    except (ValueError, TypeError, RecursionError):  # among other text, it is for the person to cut
        return None
    return Fix("Remove it", edits.put(path, to_json(rest, indent=2 if "\n" in reply.strip() else None)))
