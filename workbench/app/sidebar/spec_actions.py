"""Draws the dialogs that duplicate, rename and delete the open spec."""

from collections.abc import Callable

import streamlit as st

from judge_workbench.drafts.spec_list import rename_spec
from workbench.app import display
from workbench.app.session import Dialog, Session
from workbench.app.state import StateKey


def _ask_name(session: Session, verb: str, suggested: str, action: Callable[[str], None]) -> None:
    binding = session.state(StateKey((verb, suggested), suggested))

    def confirm() -> None:
        name = binding.read().strip()
        action(name)
        binding.write(suggested)
        session.show(None)
        session.open_spec(name)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        session.form.text("Name", binding, on_enter=confirm, autofocus=True)
        session.button(verb, confirm, type="primary")


def _duplicate(session: Session) -> None:
    suggested = session.workspace.free_spec_name(f"{session.spec_name[:50]}-copy")
    _ask_name(session, "Duplicate", suggested, session.draft.duplicate)


def _rename(session: Session) -> None:
    _ask_name(
        session, "Rename", session.spec_name, lambda name: rename_spec(session.workspace, session.spec_name, name)
    )


def _delete(session: Session) -> None:
    draft = session.draft

    def delete() -> None:
        draft.delete()
        session.show(None)
        session.open_spec(None)

    display.line(f"Delete saved_specs/{session.spec_name}.json, and its setup?")
    display.hint("Its rows, labels and runs stay. A spec made again under this name has its history, but not its runs.")
    session.button("Delete", delete, type="primary")


DIALOGS = {
    "Duplicate": Dialog("Duplicate the spec", _duplicate),
    "Rename": Dialog("Rename the spec", _rename),
    "Delete": Dialog("Delete the spec", _delete),
}
