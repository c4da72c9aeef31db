"""Ties controls to a draft's values. An address names the spec, the part's key and the property."""

import functools
import json
from typing import get_args

from core.draft import properties
from core.draft.properties import LOSSY_LISTS, PROSE, Property, PropertyName
from core.jsontext import as_text
from core.workspace.draft import Draft
from workbench.app.form import Link

_DRAFT = "draft"


def slot_of(draft: Draft, at: Property) -> tuple[str, ...]:
    return _DRAFT, draft.id, *at


def draft_link(draft: Draft, key: str, name: PropertyName, detail: str = "") -> Link:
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

    return Link(slot_of(draft, at), read, write)


def property_at(address: str) -> tuple[str, Property] | None:
    """The spec's id and the property, if the address is one of these. It needs no page to have been drawn."""
    match json.loads(address) if address.startswith("[") else None:
        case [kind, spec_id, key, name, detail] if kind == _DRAFT and name in get_args(PropertyName):
            return spec_id, Property(key, name, detail)
    return None
