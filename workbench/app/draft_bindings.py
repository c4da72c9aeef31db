"""Ties controls to a draft's values. An address names the spec, the part's key and the property."""

import functools
import json
from collections.abc import Callable
from typing import get_args

from judge_workbench.drafts import properties
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.properties import LOSSY_LISTS, PROSE, Property, PropertyName
from judge_workbench.jsontext import as_text
from workbench.app.controls.form import Binding
from workbench.app.controls.inbox import Target

_DRAFT = "draft"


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


def as_tick(text: Binding[str]) -> Binding[bool]:
    return Binding(text.slot, lambda: text.read() == "true", lambda ticked: text.write(as_text(ticked)))


def target_at(draft_with_id: Callable[[str], Draft | None], address: str) -> Target | None:
    """Return what an address names, if it is a draft's. It needs no page to have been drawn."""
    match json.loads(address) if address.startswith("[") else None:
        case [kind, spec_id, key, name, detail] if kind == _DRAFT and name in get_args(PropertyName):
            if draft := draft_with_id(spec_id):
                return Target(*draft_binding(draft, key, name, detail)[1:])
    return None
