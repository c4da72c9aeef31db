"""Gives keys to a spec's messages, inputs, fields and choices. They live in the draft, never in the spec's file."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Mapping

from .edits import SpecPath, part_at
from .model import FIELD_GROUPS, CustomJudgeSpec, fields_of, inputs_of, messages_of

Keys = Mapping[str, SpecPath]  # where each part is now
Likeness = tuple[str | int, ...]  # what a part is known by when no edit says where it went
Departed = Mapping[str, Likeness]  # the parts that have left the spec, the latest last
_MOST_DEPARTED = 500


def new_key() -> str:
    return secrets.token_hex(5)


def part_paths(spec: CustomJudgeSpec) -> Iterator[SpecPath]:
    """Yield the path of each message, input, field and choice. A field comes before its choices."""
    yield from (("prompt_template", index) for index in range(len(messages_of(spec))))
    yield from (("inputs", name) for name in inputs_of(spec))
    for group in FIELD_GROUPS:
        for name, field in fields_of(spec, group).items():
            yield group, name
            yield from ((group, name, "choices", index) for index in range(len(field.get("choices", []))))


def is_message(path: SpecPath) -> bool:
    return path[0] == "prompt_template"


def is_choice(path: SpecPath) -> bool:
    return len(path) == 4


def name_at(spec: CustomJudgeSpec, path: SpecPath) -> str:
    """Return the name of the input, field or choice at a path."""
    return str(part_at(spec, path) if is_choice(path) else path[1])


def choices_of(spec: CustomJudgeSpec, keys: Keys, output: str) -> dict[str, str]:
    """Return the name of each of an output's choices, by its key."""
    return {key: name_at(spec, path) for key, path in keys.items() if path[:3] == ("output_fields", output, "choices")}


def matched_keys(
    before: CustomJudgeSpec, keys: Keys, after: CustomJudgeSpec, known: Keys, departed: Departed | None = None
) -> dict[str, SpecPath]:
    """Return the keys after an edit. `known` says where the edit put the parts that it moved or renamed.

    Any other part keeps its key only while it keeps its name, so a rename is never guessed. A part that comes back
    under the name that it left with, as when that is retyped, is the same part. A message has no name: it is known by
    its text, or by its turn where just as many have been rewritten in place.
    """
    old = {path: key for key, path in keys.items()}
    found = {path: key for key, path in known.items()}
    waiting: defaultdict[Likeness, list[str]] = defaultdict(list)
    for path, key in old.items():
        if key not in known:
            waiting[_likeness(before, path, old)].append(key)
    for key, likeness in reversed(list((departed or {}).items())):
        if key not in known:
            waiting[likeness].append(key)
    paths, rewritten = list(part_paths(after)), []
    for path in [path for path in paths if path not in found]:
        if alike := waiting[_likeness(after, path, found)]:
            found[path] = alike.pop(0)
        else:
            found[path] = new_key()
            rewritten += [path] if is_message(path) else []
    kept = set(found.values())
    spare = [key for key, path in keys.items() if is_message(path) and key not in kept]
    if len(spare) == len(rewritten):
        found.update(zip(rewritten, spare, strict=True))
    return {found[path]: path for path in paths}


def departed_after(before: CustomJudgeSpec, keys: Keys, departed: Departed, kept: Keys) -> Departed:
    old = {path: key for key, path in keys.items()}
    leaving = {
        key: _likeness(before, path, old) for key, path in keys.items() if key not in kept and not is_message(path)
    }
    return dict([item for item in {**departed, **leaving}.items() if item[0] not in kept][-_MOST_DEPARTED:])


def _likeness(spec: CustomJudgeSpec, path: SpecPath, keys_by_path: Mapping[SpecPath, str]) -> Likeness:
    if is_message(path):
        message = messages_of(spec)[int(path[1])]
        return "message", message["role"], message["content"]
    return ("choice", keys_by_path[path[:2]], name_at(spec, path)) if is_choice(path) else path
