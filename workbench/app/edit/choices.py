"""A field's choices, as a list whose items are added, renamed, moved and removed one by one."""

import streamlit as st

from core.jsontext import quoted
from core.spec.model import FieldGroup
from core.trust.labelling import unclear_labels
from workbench.app import display
from workbench.app.draft_links import draft_link
from workbench.app.edit.buttons import order_buttons
from workbench.app.paging import page_picker
from workbench.app.trust.meanings import MEANINGS
from workbench.app.visit import Visit

_PAGE_CHOICES = 30
_MOST_TOLD = 4


def draw(visit: Visit, group: FieldGroup, field: str) -> None:
    draft, document = visit.draft, visit.draft.document
    name = document.name_of(field)
    keys = document.keys_in(group, name, "choices")
    with st.container(gap="xxsmall", key=f"choices-{field}"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html('<div class="jw-label">Choices</div>')
            before = page_picker(visit, ("choices", field), len(keys), _PAGE_CHOICES)
        for number, key in enumerate(keys[before : before + _PAGE_CHOICES], before + 1):
            with st.container(horizontal=True, gap="xxsmall", wrap=False, key=f"choice-{key}"):
                visit.form.text(f"Choice {number}", draft_link(draft, key, "name"), label_hidden=True)
                order_buttons(visit, key, keys, "choice")
        adding = draft_link(draft, field, "new choices")
        placeholder = "Add a choice, then Enter" if keys else "Any text. Add a choice, then Enter"
        visit.form.adder("Add a choice", adding.slot, adding.write, label_hidden=True, placeholder=placeholder)
        if keys and group == "output_fields" and (dataset := visit.dataset):
            translated = unclear_labels(visit.workspace, draft, dataset, name).translated.items()
            if told := [f"{quoted(word)} counts as {quoted(choice)}" for word, choice in translated]:
                with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                    display.hint(f"In the labels, {', '.join(told[:_MOST_TOLD])}{' …' if told[_MOST_TOLD:] else '.'}")
                    visit.button("Change", lambda: visit.show(MEANINGS), key=f"meanings-{field}")
