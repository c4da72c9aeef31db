"""The dialogs that duplicate, rename and delete the open spec."""

from collections.abc import Callable

import streamlit as st

from core.errors import WorkbenchError
from workbench.app import display
from workbench.app.visit import Dialog, Visit


def _ask_name(visit: Visit, verb: str, suggested: str, action: Callable[[str], None]) -> None:
    link = visit.remembered((verb, suggested), suggested)

    def confirm() -> None:
        name = link.read().strip()
        action(name)
        link.write(suggested)
        visit.open_spec(name)
        visit.show(None)

    with st.container(horizontal=True, vertical_alignment="bottom", key="submit"):
        visit.form.text("Name", link)
        visit.button(verb, confirm, type="primary")


def _duplicate(visit: Visit) -> None:
    if visit.draft.text_error:
        raise WorkbenchError("The spec's JSON is unfinished. Mend it first.")
    workspace, old = visit.workspace, visit.spec_name
    suggested = workspace.free_spec_name(f"{old[:50]}-copy")
    _ask_name(visit, "Duplicate", suggested, lambda name: workspace.create_spec(name, visit.draft.spec, like=old))


def _rename(visit: Visit) -> None:
    def rename(name: str) -> None:
        visit.workspace.rename_spec(visit.spec_name, name)
        visit.drafts.pop(visit.spec_name, None)

    _ask_name(visit, "Rename", visit.spec_name, rename)


def _delete(visit: Visit) -> None:
    def delete() -> None:
        visit.workspace.delete_spec(visit.spec_name)
        visit.drafts.pop(visit.spec_name, None)
        visit.open_spec(None)
        visit.show(None)

    display.line(f"Delete saved_specs/{visit.spec_name}.json, and any unsaved changes to it?")
    display.hint("Its rows, labels and runs stay. So does its history, for a spec made again under this name.")
    visit.button("Delete", delete, type="primary")


DIALOGS = {
    "Duplicate": Dialog("Duplicate the spec", _duplicate),
    "Rename": Dialog("Rename the spec", _rename),
    "Delete": Dialog("Delete the spec", _delete),
}
