"""Draws the Inputs tab, with one card for each variable that the messages use or the spec declares."""

import streamlit as st

from judge_workbench.drafts import edits
from judge_workbench.spec.model import undeclared_inputs
from workbench.app import display
from workbench.app.draft_bindings import as_tick, draft_binding
from workbench.app.pages.edit.buttons import edit_button
from workbench.app.pages.rows.columns import column_picker
from workbench.app.session import Session


def draw(session: Session) -> None:
    spec, keys = session.draft.spec, session.draft.document.keys_in("inputs")
    if not keys:
        display.hint("No inputs yet. Write {{ name }} in a message, and it appears here.")
    for key in keys:
        with st.container(border=True, gap="xsmall", key=f"card-{key}"):
            _card(session, key)
    if undeclared := undeclared_inputs(spec):
        about = "A row with no value for a required input fails, and no call is made for it."
        edit_button(
            session, display.label(f"Require {', '.join(undeclared)}"), edits.require_undeclared, "require", help=about
        )


def _card(session: Session, key: str) -> None:
    form, draft = session.form, session.draft
    with st.container(horizontal=True, gap="xsmall"):
        form.text("Variable", draft_binding(draft, key, "name"))
        if dataset := session.dataset:
            column_picker(session, dataset, key, "Column")
        with st.container(key=f"required-{key}", width=90):
            form.check("Required", as_tick(draft_binding(draft, key, "required")))
    title, description = st.columns([1, 2], gap="xsmall")
    with title:
        form.text("Title", draft_binding(draft, key, "title"), live=True, placeholder="Title", label_hidden=True)
    with description:
        binding = draft_binding(draft, key, "description")
        form.text("Description", binding, live=True, lines=1, placeholder="Description", label_hidden=True)
