"""Reads and writes each value in a draft that a person can set, as text and by its part's key."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple, get_args

from ..errors import WorkbenchError
from ..jsontext import quoted, to_json
from ..rows.split import SIDES
from ..spec import edits, ratings
from ..spec.edits import Edit, SpecPath
from ..spec.model import FieldType, OutputField, fields_of, is_required, messages_of
from ..spec.passing import read_passing
from ..spec.setup import Setup
from ..spec.values import InvalidValue, as_number, coerce, key_text, map_key, possible_values
from . import edits as draft_edits
from .document import NO_DATASET, Document
from .edits import field_at
from .merge import merged

PropertyName = Literal[
    "json",
    "content",
    "role",
    "name",
    "title",
    "description",
    "required",
    "column",
    "new column",
    "type",
    "minimum",
    "maximum",
    "default",
    "new choices",
    "reads",
    "maps to",
    "threshold",
    "label set",
    "passing",
    "dataset",
    "gate",
    "picked",
]
PROSE: tuple[PropertyName, ...] = ("json", "content", "title", "description")
LOSSY_LISTS: tuple[PropertyName, ...] = ("type", "reads")  # an option may drop choices, bounds or a map


class Property(NamedTuple):
    key: str  # of the part; empty for the JSON of the whole, and a variable's name for the column of one just typed
    name: PropertyName
    detail: str = (
        ""  # a column's dataset; a gate; a map entry's source, as the key of a choice or else as the map writes it
    )


def read(document: Document, at: Property) -> str:
    if at.name == "json":
        return document.spec_json if document.typed_json is None else document.typed_json
    if at.name in ("new choices", "new column"):
        return ""
    if at.name == "dataset":
        return key_text(document.dataset_id)
    if at.name == "gate":
        setup = document.common_setup
        return key_text((setup.output(document.name_of(at.key)) if at.key else setup).gates.to_table().get(at.detail))
    if at.name == "picked":
        return document.setup.picked.get(document.label_set(document.name_of(at.key)), "")
    path, spec = document.path_of(at.key), document.spec
    match at.name:
        case "content" | "role":
            return messages_of(spec)[int(path[1])][at.name]
        case "name":
            return document.name_of(at.key)
        case "required":
            return key_text(is_required(spec, str(path[1])))
        case "column":
            return document.dataset_setups.get(int(at.detail), Setup()).columns.get(str(path[1]), "")
        case "label set":
            return document.label_set(str(path[1]))
        case "threshold":
            return key_text((threshold := ratings.threshold_of(spec, str(path[1]))) and threshold.least)
        case "passing":
            return key_text(document.setup.output(str(path[1])).passing)
    return key_text(edits.part_at(spec, _path_in_spec(document, at)))


def write(document: Document, at: Property, text: str) -> Document:
    """Return the document with a property set from text. An optional value that is emptied is removed."""
    if at.name == "json":
        return document.with_json(text)
    if at.name in PROSE and document.unfinished and document.has_spec:
        return _written_beside_json(document, at, text)
    if at.name == "new column":
        return document.with_setup_on(int(at.detail), {"columns": {at.key: text}})
    if at.name == "dataset":
        return document.with_dataset(int(text) if text else None)
    if at.name == "gate" and at.detail == "on":
        return document.with_setup({"gates": {"on": text if text in SIDES else None}})
    if at.name == "gate":
        if text.strip() and ((limit := as_number(text)) is None or not -1 <= limit <= 1):
            raise WorkbenchError("A gate is a number of at most 1. For 90%, write 0.9.")
        gates = {"gates": {at.detail: as_number(text)}}
        return document.with_setup({"outputs": {document.name_of(at.key): gates}} if at.key else gates)
    if at.name == "picked":
        picked = {document.label_set(document.name_of(at.key)): text or None}
        return document.with_setup_on(document.dataset_id or NO_DATASET, {"picked": picked})
    path = document.path_of(at.key)
    match at.name:
        case "content":
            content = edits.content_path(document.spec, int(path[1]))
            return draft_edits.edit_messages(document, edits.put(content, text))
        case "role":
            listed = edits.use_plain_string(False)
            return draft_edits.edit_messages(document, edits.chain(listed, edits.put((*path, "role"), text)))
        case "name":
            return draft_edits.rename(document, at.key, text.strip())
        case "new choices":
            return draft_edits.add_choices(document, at.key, text)
        case "column":
            return document.with_setup_on(int(at.detail), {"columns": {str(path[1]): text.strip()}})
        case "label set":
            if not text.strip():
                raise WorkbenchError("A label set needs a name.")
            return document.with_setup({"outputs": {str(path[1]): {"labels": text.strip()}}})
        case "passing":
            try:
                value = read_passing(text, document.spec.output_fields[str(path[1])]).stored if text.strip() else None
            except InvalidValue as invalid:
                raise WorkbenchError(f"{invalid}.") from None
            return document.with_setup({"outputs": {str(path[1]): {"pass": value}}})
    return document.edited(_spec_edit(document, at, text))


def _written_beside_json(document: Document, at: Property, text: str) -> Document:
    """Put the words into the last whole spec and into the unfinished JSON, so that they stay whichever is kept."""
    written, unfinished = write(document.without_unfinished_json(), at, text), document.text
    before, after = to_json(read(document, at)), to_json(text)
    if read(document, at) and text and unfinished.count(before) == 1:  # it may be laid out in the person's own way
        unfinished = unfinished.replace(before, after)
    else:
        unfinished = merged(document.spec_json, written.spec_json, unfinished)
    return replace(written, typed_json=unfinished, unfinished=True)


def _spec_edit(document: Document, at: Property, text: str) -> Edit:
    path, (group, name) = _path_in_spec(document, at), field_at(document.path_of(at.key))
    value: Any = text or None
    match at.name:
        case "type":
            return edits.set_type(group, name, next(kind for kind in get_args(FieldType) if kind == text))
        case "reads":
            if text and text not in fields_of(document.spec, "llm_response_fields"):
                raise WorkbenchError(f"The reply has no field {quoted(text)} any more.")
            return edits.set_source(name, text) if text else edits.put(path[:-1], None)
        case "required":
            value = text == "true"
        case "minimum" | "maximum":
            if (value := as_number(text)) is None and text.strip():
                raise WorkbenchError(f"{quoted(text)} is not a number.")
            return ratings.set_bound(group, name, at.name, value)
        case "threshold":
            if not (threshold := ratings.threshold_of(document.spec, name)) or (least := as_number(text)) is None:
                raise WorkbenchError("This output's map is no threshold any more.")
            return ratings.set_threshold(name, threshold._replace(least=int(least)))
        case "maps to" if "transform" not in document.spec.output_fields[name]:
            raise WorkbenchError("This output has no map any more.")
        case "default" | "maps to" if text:
            value = typed(text, fields_of(document.spec, group)[name])
    return edits.put(path, value)


def _path_in_spec(document: Document, at: Property) -> SpecPath:
    path = document.path_of(at.key)
    if at.name == "maps to":
        source = document.name_of(at.detail) if at.detail in document.keys else at.detail
        return *path, "transform", "value_map", source
    return (*path, "transform", "source_field") if at.name == "reads" else (*path, at.name)


def map_lines(document: Document, output: str) -> dict[str, str]:
    """Return each word that an output's map has or needs an entry for, with the `detail` that addresses the entry."""
    transform = document.spec.output_fields[document.name_of(output)]["transform"]
    source, value_map = transform["source_field"], transform["value_map"]
    values = possible_values(fields_of(document.spec, "llm_response_fields")[source]) or []
    words = [*(map_key(value, value_map) or key_text(value) for value in values), *value_map]
    keys = {document.name_of(key): key for key in document.keys_in("llm_response_fields", source, "choices")}
    return {word: keys.get(word, word) for word in words}


def typed(text: str, field: OutputField) -> str | bool | int | float:
    try:
        return coerce(text, field)
    except InvalidValue as invalid:
        raise WorkbenchError(f"{invalid}.") from None
