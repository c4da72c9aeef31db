"""Ties widgets and buttons to parts of the open spec."""

import contextlib
from collections.abc import Callable, Hashable
from typing import Any

from core.spec import edits
from core.spec.edits import Edit, Path
from core.spec.model import CustomJudgeSpec
from workbench.app.form import Link
from workbench.app.visit import Visit

FOLLOW_TYPING = ("preview", "header", "problems")  # the page's fragments, in the order that they are redrawn


def spec_link(
    visit: Visit, slot: Hashable, read: Callable[[CustomJudgeSpec], Any], edit: Callable[[Any], Edit]
) -> Link:
    draft = visit.draft
    return Link((draft.name, slot), lambda: read(draft.spec), lambda value: draft.apply(edit(value), typing_in=slot))


def text_at(visit: Visit, path: Path, *, optional: bool = True) -> Link:
    """An optional text that is emptied is removed."""
    return spec_link(
        visit,
        path,
        lambda spec: edits.value_at(spec, path) or "",
        lambda text: edits.put(path, (text or None) if optional else text),
    )


def edit_button(visit: Visit, label: str, edit: Edit, **options: Any) -> None:
    draft = visit.draft

    def apply() -> None:
        with contextlib.suppress(LookupError):  # a second click, on something that the first removed
            draft.apply(edit)

    visit.button(label, apply, **options)


def order_buttons(visit: Visit, part: str, index: int, count: int, remove: Edit) -> None:
    """Their words are hidden by the style sheet, and left for screen readers."""
    for word, icon, edit, disabled in (
        ("Move up", "arrow_upward", edits.move(part, index, index - 1), index == 0),
        ("Move down", "arrow_downward", edits.move(part, index, index + 1), index == count - 1),
        ("Remove", "close", remove, False),
    ):
        key = f"icon-{part}-{index}-{icon}"
        edit_button(visit, word, edit, icon=f":material/{icon}:", key=key, type="tertiary", disabled=disabled)
