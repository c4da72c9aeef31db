"""Edits a field's choices. Each edit says what it is, so a rename is never inferred."""

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from .edits import Field, asked_as, edit, rename_in, sharing_values, value_map_of
from .model import FieldGroup, SpecData
from .renames import rewrite_examples
from .values import coerce_or_none


def parse_choices(text: str) -> list[str]:
    """Read choices as people paste them: one a line or, on a single line, between commas, tabs or semicolons."""
    items = text.splitlines()
    if "\n" not in text:
        separator = next((mark for mark in "\t;," if mark in text), "\n")
        items = text.strip().removeprefix("[").removesuffix("]").split(separator)
        items = [item.strip().strip("\"'") for item in items]
    cleaned = (item.strip().removeprefix("- ").removeprefix("* ").removeprefix("• ") for item in items)
    return list(dict.fromkeys(item for item in cleaned if item))


def _set_choices(document: SpecData, group: FieldGroup, name: str, choices: list[str]) -> None:
    """Set a field's choices, so that an output that is a plain copy of a reply field goes on being one."""
    before = document[group][name].get("choices")
    for field in sharing_values(document, group, name)[0]:
        if field["type"] == document[group][name]["type"] and field.get("choices") == before:
            field["choices"] = list(choices)
            if not choices:
                del field["choices"]


@edit
def add_choices(document: SpecData, group: FieldGroup, name: str, words: list[str]) -> None:
    choices = document[group][name].get("choices", [])
    if not (new := [word for word in words if word not in choices]):
        raise WorkbenchError(f"There is already a choice {listed(words)}.")
    _set_choices(document, group, name, [*choices, *new])


@edit
def move_choice(document: SpecData, group: FieldGroup, name: str, position: int, target: int) -> None:
    choices = list(document[group][name]["choices"])
    choices.insert(max(target, 0), choices.pop(position))
    _set_choices(document, group, name, choices)


@edit
def remove_choice(document: SpecData, group: FieldGroup, name: str, position: int) -> None:
    choices = list(document[group][name]["choices"])
    word = choices.pop(position)
    _set_choices(document, group, name, choices)
    fields, value_maps = sharing_values(document, group, name)
    if word not in fields[0].get("choices", []):
        for value_map in value_maps:
            value_map.pop(word, None)


@edit
def rename_choice(document: SpecData, group: FieldGroup, name: str, position: int, new: str) -> None:
    choices = document[group][name]["choices"]
    old = choices[position]
    if new == old:
        return
    if not new:
        raise WorkbenchError("A choice needs a name.")
    fields, value_maps = sharing_values(document, group, name)
    if any(new in field.get("choices", []) and coerce_or_none(old, field) not in (None, new) for field in fields):
        raise WorkbenchError(f"There is already a choice {quoted(new)}.")
    if choices.count(old) > 1:  # its twin keeps the word, and all that uses it
        choices[position] = new
        return
    asked, said = asked_as(document, group, name), coerce_or_none(old, fields[0])
    if asked is not None and said is not None:
        for value_map in value_maps:
            rename_in(value_map, str(said), new)
        rewrite_examples(
            document,
            lambda e: e.value_span if e.field == asked and coerce_or_none(e.value, fields[0]) == said else None,
            new,
        )
    for field in fields:
        _respell(field, old, new)


def _respell(field: Field, old: str, new: str) -> None:
    """Replace a word in a field's choices, default and map targets, which may each spell it in another case."""
    if not field.get("choices") or (own := coerce_or_none(old, field)) is None:
        return
    value_map = value_map_of(field)
    value_map.update({key: new for key, value in value_map.items() if coerce_or_none(value, field) == own})
    if coerce_or_none(field.get("default"), field) == own:
        field["default"] = new
    field["choices"] = [new if choice == own else choice for choice in field["choices"]]
