"""Draws buttons that change the draft. Each is keyed by the part it acts on, so a late click can't hit a neighbour."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any

from judge_workbench.drafts import edits
from judge_workbench.drafts.document import Document, PartGone
from judge_workbench.drafts.properties import Property, PropertyName
from judge_workbench.spec.keys import new_key
from workbench.app.draft_bindings import slot_of
from workbench.app.session import Session


def edit_button(session: Session, label: str, edit: Callable[[Document], Document], key: str, **options: Any) -> None:
    draft = session.draft

    def change() -> None:
        with contextlib.suppress(PartGone):  # a second click, on something that the first removed
            draft.change(edit)

    session.button(label, change, key=f"{key}-{draft.id}", **options)


def add_button(session: Session, label: str, add: Callable[[Document, str], Document], focus: PropertyName) -> None:
    draft = session.draft

    def change() -> None:
        key = new_key()
        draft.change(lambda now: add(now, key))
        session.form.focus(slot_of(draft, Property(key, focus)))

    session.button(label, change, icon=":material/add:", key=f"add-{focus}-{draft.id}")


def order_buttons(session: Session, key: str, siblings: list[str], noun: str) -> None:
    """Draw a part's Move and Remove buttons. The style sheet hides their words, which are left for screen readers."""
    for label, name, icon, edit, disabled in (
        (f"Move {noun} up", "up", "arrow_upward", partial(edits.move, key=key, by=-1), key == siblings[0]),
        (f"Move {noun} down", "down", "arrow_downward", partial(edits.move, key=key, by=1), key == siblings[-1]),
        (f"Remove {noun}", "remove", "close", partial(edits.remove, key=key), False),
    ):
        options: dict[str, Any] = {"icon": f":material/{icon}:", "type": "tertiary", "disabled": disabled}
        edit_button(session, label, edit, f"icon-{name}-{key}", **options)
