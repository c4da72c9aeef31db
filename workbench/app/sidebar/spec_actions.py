"""The dialogs that duplicate, rename and delete the open spec."""

from collections.abc import Callable

import streamlit as st

from workbench.app import display
from workbench.app.visit import Dialog, Visit


def _ask_name(visit: Visit, verb: str, suggested: str, action: Callable[[str], None]) -> None:
    link = visit.remembered((verb, suggested), suggested)

    def confirm() -> None:
        name = link.read().strip()
        action(name)
        link.write(suggested)
        visit.show(None)
        visit.open_spec(name)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        visit.form.text("Name", link, on_enter=confirm, autofocus=True)
        visit.button(verb, confirm, type="primary")


def _duplicate(visit: Visit) -> None:
    suggested = visit.workspace.free_spec_name(f"{visit.spec_name[:50]}-copy")
    _ask_name(visit, "Duplicate", suggested, visit.draft.duplicate)


def _rename(visit: Visit) -> None:
    _ask_name(visit, "Rename", visit.spec_name, lambda name: visit.workspace.rename_spec(visit.spec_name, name))


def _delete(visit: Visit) -> None:
    draft = visit.draft

    def delete() -> None:
        draft.delete()
        visit.show(None)
        visit.open_spec(None)

    display.line(f"Delete saved_specs/{visit.spec_name}.json?")
    display.hint("Its rows, labels and runs stay. A spec made again under this name has its history, unsaved work too.")
    visit.button("Delete", delete, type="primary")


DIALOGS = {
    "Duplicate": Dialog("Duplicate the spec", _duplicate),
    "Rename": Dialog("Rename the spec", _rename),
    "Delete": Dialog("Delete the spec", _delete),
}
