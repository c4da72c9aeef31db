"""Ties controls to a draft's values. An address names the spec, the part's key and the property."""

import functools
import json
from typing import NamedTuple, get_args

from judge_workbench.drafts import properties
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.properties import LOSSY_LISTS, PROSE, Property, PropertyName
from judge_workbench.jsontext import as_text
from workbench.app.controls.form import Binding

_DRAFT = "draft"


class DraftProperty(NamedTuple):
    spec_id: str
    at: Property


def slot_of(draft: Draft, at: Property) -> tuple[str, ...]:
    return _DRAFT, draft.id, *at


def draft_binding(draft: Draft, key: str, name: PropertyName, detail: str = "") -> Binding[str]:
    at = Property(key, name, detail)

    def read() -> str:
        draft.refresh()
        return properties.read(draft.document, at)

    def write(value: object) -> None:
        edit = functools.partial(properties.write, at=at, text=as_text(value))
        if name in LOSSY_LISTS:
            draft.choose(edit, at)
        else:
            draft.change(edit, typing_in=at if name in PROSE else None)

    return Binding(slot_of(draft, at), read, write)


def property_at(address: str) -> DraftProperty | None:
    """None if the address is not one of these. It needs no page to have been drawn."""
    match json.loads(address) if address.startswith("[") else None:
        case [kind, spec_id, key, name, detail] if kind == _DRAFT and name in get_args(PropertyName):
            return DraftProperty(spec_id, Property(key, name, detail))
    return None


def as_tick(text: Binding[str]) -> Binding[bool]:
    """For a property that is true or false."""
    return Binding(text.slot, lambda: text.read() == "true", lambda ticked: text.write(as_text(ticked)))
