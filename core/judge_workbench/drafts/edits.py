"""Adds, moves, renames and removes a draft's parts, each by its key."""

from ..spec import choices, edits, renames
from ..spec.edits import Edit, SpecPath
from ..spec.keys import is_choice, is_message, part_paths
from ..spec.model import FieldGroup, Message, fields_of, undeclared_inputs
from . import old_words
from .document import Document


def field_at(path: SpecPath) -> tuple[FieldGroup, str]:
    """Return the group and name of a field, or of a choice's field."""
    return ("output_fields" if path[0] == "output_fields" else "llm_response_fields", str(path[1]))


def edit_messages(document: Document, edit: Edit, order: list[str] | None = None) -> Document:
    """Apply an edit to the messages. `order` has their keys afterwards, where that is not as before."""
    keys = document.keys_in("prompt_template") if order is None else order
    return document.edited(edit, {key: ("prompt_template", index) for index, key in enumerate(keys)})


def add_message(document: Document, key: str) -> Document:
    order = document.keys_in("prompt_template")
    added = edits.insert_messages(len(order), [Message(role="user", content="")])
    return edit_messages(document, added, [*order, key])


def add_field(document: Document, group: FieldGroup, key: str) -> Document:
    name = edits.free_name("field", fields_of(document.spec, group))
    added = document.edited(edits.add_field(group, name), {key: (group, name)})
    if group != "output_fields":
        return added
    return added.with_setup({"outputs": {name: {"labels": added.unused_label_set(name), "words": None}}})


def add_choices(document: Document, field: str, text: str) -> Document:
    words = choices.parse_choices(text)
    return document.edited(choices.add_choices(*field_at(document.path_of(field)), words)) if words else document


def require_undeclared(document: Document) -> Document:
    return document.edited(edits.chain(*map(edits.declare_input, undeclared_inputs(document.spec))))


def move(document: Document, key: str, by: int) -> Document:
    path = document.path_of(key)
    order = list(document.keys_in(*map(str, path[:-1])))
    position = order.index(key)
    target = min(max(position + by, 0), len(order) - 1)
    if target == position:
        return document
    if is_choice(path):
        return document.edited(choices.move_choice(*field_at(path), position, target))
    order.insert(target, order.pop(position))
    moved = edits.move(str(path[0]), position, target)
    return edit_messages(document, moved, order) if is_message(path) else document.edited(moved)


def remove(document: Document, key: str) -> Document:
    path = document.path_of(key)
    if is_choice(path):
        return document.edited(choices.remove_choice(*field_at(path), int(path[-1])))
    if is_message(path):
        removed = edits.chain(edits.use_plain_string(False), edits.put(path, None))
        return edit_messages(document, removed, [other for other in document.keys_in(str(path[0])) if other != key])
    return document.edited(edits.put(path, None))


def rename(document: Document, key: str, name: str) -> Document:
    path, old = document.path_of(key), document.name_of(key)
    if name == old:
        return document
    if is_choice(path):
        edit = choices.rename_choice(*field_at(path), int(path[-1]), name)
    elif path[0] == "inputs":
        edit = renames.rename_variable(old, name)
    else:
        edit = renames.rename_field(*field_at(path), name)
    spec = document.edited(edit).spec
    # A rename changes no order, so a field or choice that was renamed along with this part is known by its place.
    ordered = [[place for place in part_paths(either) if place[0] != "inputs"] for either in (document.spec, spec)]
    known = {str(document.key_at(*before)): after for before, after in zip(*ordered, strict=True)}
    if path[0] == "inputs":
        known[key] = ("inputs", name)
    return old_words.noted(document, document.with_spec(spec, known))
