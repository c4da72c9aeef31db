"""A field's choices, as a list whose items are added, renamed, moved and removed one by one."""

import contextlib

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.labels.output_labels import OutputLabels, unclear_words
from judge_workbench.spec.model import FieldGroup
from judge_workbench.spec.vocabulary import matching_text
from workbench.app import display
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.edit.buttons import order_buttons
from workbench.app.pages.label.meanings import MEANINGS
from workbench.app.paging import page_binding, page_picker
from workbench.app.session import Session

_PAGE_CHOICES = 30


def draw(session: Session, group: FieldGroup, field: str) -> None:
    draft, document = session.draft, session.draft.document
    name = document.name_of(field)
    keys = document.keys_in(group, name, "choices")
    with st.container(gap="xxsmall", key=f"choices-{field}"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html('<div class="jw-label">Choices</div>')
            before = page_picker(
                session, page_binding(session, ("choices", field), len(keys), _PAGE_CHOICES), len(keys), _PAGE_CHOICES
            )
        for number, key in enumerate(keys[before : before + _PAGE_CHOICES], before + 1):
            with st.container(horizontal=True, gap="xxsmall", wrap=False, key=f"choice-{key}"):
                session.form.text(f"Choice {number}", draft_binding(draft, key, "name"), label_hidden=True)
                order_buttons(session, key, keys, "choice")
        adding = draft_binding(draft, field, "new choices")
        placeholder = "Add a choice, then Enter" if keys else "Any text. Add a choice, then Enter"
        session.form.adder("Add a choice", adding.slot, adding.write, label_hidden=True, placeholder=placeholder)
        if keys and group == "output_fields" and (dataset := session.dataset):
            with contextlib.suppress(WorkbenchError):  # a faulty label file is among the problems
                _label_words(session, OutputLabels(session.workspace, draft, dataset, name), field)


def _label_words(session: Session, labels: OutputLabels, field: str) -> None:
    if told := matching_text(unclear_words(labels.labelling()).translated):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            display.hint(f"In the labels, {told}.")
            session.button("Change", lambda: session.show(MEANINGS), key=f"meanings-{field}")
