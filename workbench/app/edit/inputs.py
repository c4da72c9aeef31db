"""The Inputs tab: one card for each variable that the messages use or the spec declares."""

import streamlit as st

from core.spec import edits
from core.spec.model import inputs_of, is_required
from workbench.app import display
from workbench.app.edit.links import edit_button, spec_link, text_at
from workbench.app.rows.columns import column_picker
from workbench.app.visit import Visit


def draw(visit: Visit) -> None:
    spec = visit.draft.spec
    names = inputs_of(spec)
    if not names:
        display.hint("No inputs yet. Write {{ name }} in a message, and it appears here.")
    for index, name in enumerate(names):
        with st.container(border=True, gap="xsmall"):
            _card(visit, index, name)
    if undeclared := [name for name in names if name not in (spec.inputs or {})]:
        about = "A row with no value for a required input fails, and no call is made for it."
        edit_button(visit, "Require the new ones", edits.chain(*map(edits.declare_input, undeclared)), help=about)


def _card(visit: Visit, index: int, name: str) -> None:
    form, path = visit.form, ("inputs", name)
    rename = spec_link(
        visit,
        ("input", index),
        lambda spec: inputs_of(spec)[index],
        lambda new: edits.RenameVariable(name, new.strip()),
    )
    required = spec_link(
        visit, (*path, "required"), lambda spec: is_required(spec, name), lambda on: edits.put((*path, "required"), on)
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form.text("Variable", rename)
        if dataset := visit.dataset:
            column_picker(visit, dataset, name, "Column")
        form.check("Required", required)
    title, description = st.columns([1, 2], gap="xsmall")
    with title:
        form.text(
            "Title", text_at(visit, (*path, "title")), live=True, placeholder="Title", label_visibility="collapsed"
        )
    with description:
        link = text_at(visit, (*path, "description"))
        form.text("Description", link, live=True, placeholder="Description", label_visibility="collapsed")
