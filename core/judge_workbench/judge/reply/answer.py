"""Finds the judge's own answer in its reply. Where a verdict may be one that it only quotes, there is no answer."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...errors import Failed
from ...jsontext import DuplicateKeyError, as_text, quoted, to_json
from .lenient_json import read_object
from .thinking import CLOSES_THINKING, OPENS_THINKING, end_of_thinking, is_draft

Properties = Mapping[str, Mapping[str, Any]]  # each field's JSON schema

_OPENS_OBJECT = r"""\{\s*(?:\\?["'\u201c\u201d\u201e\u2018}]|\w+\s*:)"""
_LANDMARK = re.compile(f"(?P<opens>{OPENS_THINKING})|(?P<closes>{CLOSES_THINKING})|{_OPENS_OBJECT}", re.IGNORECASE)
_ONLY_A_FENCE = re.compile(r"\s*+(```\w*\s*```)?\s*")
_BRACE = re.compile(r"[{}]")
_NOT_A_LETTER = re.compile(r"\\+[nrt]|[\W_]")
_UNICODE_ESCAPE = re.compile(r"\\+u([0-9a-fA-F]{4})")
_VERDICT_WORDS = ("verdict", "judgement", "judgment")
_MAX_BROKEN_OBJECTS = 50


@dataclass
class _Object:
    start: int
    end: int
    values: dict[str, Any] | None  # None where it is broken
    notes: list[str] = field(default_factory=list)
    is_wrapped: bool = False


def find_answer(
    text: str, properties: Properties, inputs: Mapping[str, Any], *, is_reasoning: bool = False
) -> tuple[dict[str, Any], list[str]]:
    """Return the answer's values and notes. `is_reasoning` says that the only text came as the model's thinking."""
    begins, objects, has_thinking_without_its_tag = _objects(text)
    objects = [_unwrapped(found, properties) for found in objects]
    answers = [found for found in objects if found.values and found.values.keys() & properties.keys()]
    if len(objects) == 1 and objects[0].values == {} and _ONLY_A_FENCE.fullmatch(_without(text, begins, objects)):
        answers = objects
    rest = _without(text, begins, answers)
    if is_reasoning and not (len(answers) == 1 and _ONLY_A_FENCE.fullmatch(text[:begins] + rest)):
        raise Failed("unreadable_reply", "The reply holds only the model's thinking, and a draft there is no answer.")
    if not answers:
        raise _no_answer(text, properties, has_object=any(found.values is not None for found in objects))
    values, notes = _settled(answers, properties)
    is_all_there_is = len(answers) == 1 and not answers[0].is_wrapped and _ONLY_A_FENCE.fullmatch(rest)
    if not is_all_there_is or has_thinking_without_its_tag:
        is_doubted = bool(_letters(text[answers[-1].end :])) or _names_another_choice(rest, values, properties)
        if _may_come_from_row(values, properties, inputs, is_doubted=is_doubted):
            raise Failed(
                "unreadable_reply", "The verdict in the reply's JSON is also in the row, so it may be a quotation."
            )
    is_broken_later = any(found.values is None and found.start > answers[0].start for found in objects)
    if is_broken_later or _has_another_answer(rest, values, properties):
        raise Failed(
            "unreadable_reply",
            "Beside its JSON, the reply holds another answer that can't be read, so the JSON may be a quotation. "
            f"The rest was: {quoted(rest.strip(), 200)}",
        )
    if is_draft(
        text[max([begins, *(found.end for found in answers[:-1])]) : answers[-1].start], text[answers[-1].end :]
    ):
        raise Failed(
            "unreadable_reply",
            "The reply doesn't settle on its JSON, and a draft is no answer. "
            f"The rest was: {quoted(rest.strip(), 200)}",
        )
    return (values, [*(["The answer came in the reply's reasoning, with no content"] if is_reasoning else []), *notes])


def _no_answer(text: str, properties: Properties, *, has_object: bool) -> Failed:
    shown = f"It was: {quoted(text, 200)}" if text.strip() else "It was empty."
    if has_object:  # or defaults would stand in for a refusal, or for a verdict given under another name
        return Failed("invalid_field", f"The reply has none of {quoted(list(properties))}. {shown}")
    outside = " outside its thinking" if re.search(f"{OPENS_THINKING}|{CLOSES_THINKING}", text, re.IGNORECASE) else ""
    return Failed("unreadable_reply", f"The reply holds no valid JSON object{outside}. {shown}")


def _objects(text: str) -> tuple[int, list[_Object], bool]:
    objects: list[_Object] = []
    begins = position = broken = 0
    lacks_opening = False
    while landmark := _LANDMARK.search(text, position):
        start, position = landmark.span()
        if landmark["opens"] and (end := end_of_thinking(landmark)):
            position = end
            begins = begins if text[begins:start].strip() else position
        elif landmark["opens"] or broken >= _MAX_BROKEN_OBJECTS:
            return (begins, [*objects, _Object(start, len(text), None)], lacks_opening)
        elif landmark["closes"]:  # the chat template opened the thinking, so all so far was that
            begins, objects, lacks_opening = position, [], lacks_opening or bool(text[begins:start].strip())
        else:
            try:
                values, position, notes = read_object(text, start)
                objects.append(_Object(start, position, values, notes))
            except DuplicateKeyError as error:
                raise Failed("unreadable_reply", f"In the reply, {error}.") from None
            except (ValueError, RecursionError):
                objects.append(_Object(start, position := _past_closing_brace(text, start), None))
                broken += 1
    return (begins, objects, lacks_opening)


def _past_closing_brace(text: str, start: int) -> int:
    """Find where a broken object ends. An object inside it may quote the judged text, so is never the answer."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    return len(text)


def _without(text: str, begins: int, objects: list[_Object]) -> str:
    starts, ends = [begins, *(found.end for found in objects)], [*(found.start for found in objects), len(text)]
    return " ".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _unwrapped(found: _Object, properties: Properties) -> _Object:
    """Take the answer out of a wrapper that holds nothing else. Anything else may be the judge's own verdict."""
    values, wrappers = found.values, []
    while isinstance(values, dict) and len(values) == 1 and not values.keys() & properties.keys():
        ((name, values),) = values.items()
        wrappers.append(name)
    if not wrappers or not isinstance(values, dict) or not values.keys() & properties.keys():
        return found
    note = f"The answer was wrapped in {quoted('.'.join(wrappers))}"
    return _Object(found.start, found.end, values, [*found.notes, note], is_wrapped=True)


def _is_free_text(rules: Mapping[str, Any]) -> bool:
    return rules["type"] == "string" and "enum" not in rules


def _verdict_names(properties: Properties) -> list[str]:
    return [name for name, rules in properties.items() if not _is_free_text(rules)] or list(properties)


def _settled(answers: list[_Object], properties: Properties) -> tuple[dict[str, Any], list[str]]:
    """Return one answer's values, tidied, with notes. Several answers count as one if they agree on every verdict."""
    for name in _verdict_names(properties):
        if len({to_json((answer.values or {}).get(name)) for answer in answers}) > 1:
            raise Failed("unreadable_reply", f"The reply holds several answers that differ in {quoted(name)}.")
    fullest = max(reversed(answers), key=lambda answer: len(answer.values or {}))
    values, notes = dict(fullest.values or {}), list(fullest.notes)
    for name, rules in properties.items():
        given = values.get(name)
        if _is_free_text(rules):
            if isinstance(given, list) and given and all(isinstance(item, str) for item in given):
                values[name] = " ".join(given)
                notes.append(f"{name}: a list of sentences was joined into one text")
        elif isinstance(given, str) and given not in rules.get("enum", ()) and (visible := _visible(given)) != given:
            alike = [choice for choice in rules.get("enum", ()) if _visible(choice) == visible]
            values[name] = alike[0] if len(alike) == 1 else visible
            notes.append(f"{name}: an invisible character was passed over")
    return (values, notes)


def _visible(text: str) -> str:
    """Remove zero-width characters, marks of direction and variation selectors."""
    return "".join(one for one in text if unicodedata.category(one) != "Cf" and not "\ufe00" <= one <= "\ufe0f")


def _letters(text: str) -> str:
    """Reduce a text to what stays the same when JSON is laid out, quoted or escaped in another way."""
    unescaped = _UNICODE_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return _NOT_A_LETTER.sub("", unescaped).casefold()


def _may_come_from_row(
    values: Mapping[str, Any], properties: Properties, inputs: Mapping[str, Any], *, is_doubted: bool
) -> bool:
    """Tell whether the answer may quote the row. If it `is_doubted`, its verdicts suffice: quotes can be reworded."""
    row = to_json(list(inputs.values()))
    letters, verdicts = _letters(row), [name for name in _verdict_names(properties) if name in values]
    in_row = {name for name, value in values.items() if _letters(to_json([name, value])) in letters}
    if is_doubted and verdicts and in_row.issuperset(verdicts):
        return True
    return bool(values) and in_row == values.keys() and (len(values) > 1 or _has_key(row.casefold(), properties))


def _choices(rules: Mapping[str, Any]) -> list[str]:
    choices = rules.get("enum", ["true", "false"] if rules["type"] == "boolean" else [])
    return [as_text(choice).strip().casefold() for choice in choices]


def _names_another_choice(rest: str, values: Mapping[str, Any], properties: Properties) -> bool:
    """Tell whether a word of the text starts with a choice that the answer didn't give, as "fails" does with `fail`."""
    return any(
        re.search(rf"(?<!\w){re.escape(choice)}", rest.casefold())
        for name in _verdict_names(properties)
        for choice in _choices(properties[name])
        if choice != as_text(values.get(name)).strip().casefold()
    )


def _has_key(text: str, properties: Properties) -> bool:
    names = "|".join(re.escape(name.casefold()) for name in properties)
    return bool(re.search(rf"""["'”’]({names})\\*["'”’]\s*:|\{{\s*({names})\s*:""", text))


def _has_another_answer(rest: str, values: Mapping[str, Any], properties: Properties) -> bool:
    """Tell whether the text around the answer has a field's name as a key, or gives a different verdict."""
    rest = rest.casefold()
    for name in properties.keys() & values.keys():  # a sentence may announce what the object then says
        rest = rest.replace(f"{to_json(name)}: {to_json(values[name])}".casefold(), "")
    return _has_key(rest, properties) or any(
        _gives_another_value(rest, name, properties[name], values.get(name)) for name in _verdict_names(properties)
    )


def _gives_another_value(rest: str, name: str, rules: Mapping[str, Any], given: Any) -> bool:
    """Spot another verdict: `label: fail`, `<label>fail`, `verdict is fail`, `"grade": "fail"` or a line `**FAIL**`."""
    key, word = "|".join(map(re.escape, (name.casefold(), *_VERDICT_WORDS))), as_text(given).strip().casefold()
    lead = rf"""(?:\b(?:{key})(?:\W{{0,4}}[:=>]|\s+is\b)\W{{0,6}}?|["']\s*:\s*["']?)"""
    if rules["type"] in ("integer", "number"):
        numbers = re.findall(rf"{lead}(-?\d+(?:\.\d+)?)", rest)
        return bool(re.fullmatch(r"-?\d+(\.\d+)?", word)) and any(float(number) != float(word) for number in numbers)
    if not (choices := "|".join(map(re.escape, sorted(_choices(rules), key=len, reverse=True)))):
        return False
    stated = re.findall(rf"{lead}({choices})(?!\w|(?: or |/)(?:{choices})\b)", rest)
    alone = [line.strip(" *_#`.!") for line in rest.splitlines()]
    return any(choice != word for choice in stated + [line for line in alone if line in _choices(rules)])
