"""Reads and validates the model's reply, whatever the provider promised about its shape."""

import json
import re
from collections.abc import Mapping
from typing import Any

from core.errors import Failed
from core.jsontext import DuplicateKeyError, quoted, unique_keys
from core.spec.model import OutputField, is_free_text
from core.spec.values import Misfit, Value, fit

_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys, strict=False)
_LANDMARK = re.compile(r'<(think|thinking|reasoning)>|</think(?:ing)?>|\{\s*["}]')
_ONLY_EMPTY = re.compile(r"(```\w*\s*)?\{\s*\}(\s*```)?")
_BRACE = re.compile(r"[{}]")
_MAX_BROKEN_OBJECTS = 50


def parse_reply(text: str, fields: Mapping[str, OutputField]) -> tuple[dict[str, Value], list[str]]:
    """The typed fields, and a note for each value that was normalised or filled from its default."""
    found = _answer(text, fields)
    values, notes, faults = {}, [], []
    for name, field in fields.items():
        given = found.get(name)
        if given is None:
            if field.get("default") is None:
                faults.append(f"The reply has no {quoted(name)}.")
                continue
            given = field["default"]
            notes.append(f"{name}: missing, so the default {quoted(given)} was used")
        try:
            values[name] = fit(given, field)
        except Misfit as misfit:
            faults.append(f"{name}: {misfit}.")
            continue
        if values[name] != given:
            notes.append(f"{name}: {quoted(given)} was normalised to {quoted(values[name])}")
    if faults:
        raise Failed("invalid_field", " ".join(faults))
    return values, notes


def _answer(text: str, fields: Mapping[str, OutputField]) -> dict[str, Any]:
    objects = _objects(text)
    if not objects:
        shown = f"It was: {quoted(text, 200)}" if text.strip() else "It was empty."
        raise Failed("unreadable_reply", f"The reply holds no valid JSON object. {shown}")
    answers = [found for found in objects if found.keys() & fields.keys()]
    if not answers and not _ONLY_EMPTY.fullmatch(text.strip()):
        # Otherwise defaults would stand in for a refusal, or for a verdict given under another name.
        raise Failed("invalid_field", f"The reply has none of {quoted(list(fields))}. It was: {quoted(text, 200)}")
    verdicts = [name for name, field in fields.items() if not is_free_text(field)] or list(fields)
    for name in verdicts:
        if len({quoted(answer[name]) for answer in answers if name in answer}) > 1:
            raise Failed("unreadable_reply", f"The reply holds several answers that differ in {quoted(name)}.")
    return max(answers, key=len, default={})


def _objects(text: str) -> list[dict[str, Any]]:
    """The outermost JSON objects that stand outside the model's thinking."""
    objects: list[dict[str, Any]] = []
    position = broken = 0
    while broken < _MAX_BROKEN_OBJECTS and (landmark := _LANDMARK.search(text, position)):
        position = landmark.end()
        if tag := landmark[1]:
            end = text.find(f"</{tag}>", position)
            if end < 0:
                break
            position = end + len(tag) + 3
        elif landmark[0].startswith("</"):  # the chat template opened the thinking, so all so far was that
            objects.clear()
        else:
            try:
                found, position = _DECODER.raw_decode(text, landmark.start())
                objects.append(found)
            except DuplicateKeyError as error:
                raise Failed("unreadable_reply", f"In the reply, {error}.") from None
            except (ValueError, RecursionError):
                position = _past_closing_brace(text, landmark.start())
                broken += 1
    return objects


def _past_closing_brace(text: str, start: int) -> int:
    """An object inside a broken one may be a quotation from the judged text, so it is never the answer."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    return len(text)
