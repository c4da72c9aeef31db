"""Lays out the Edit page."""

import streamlit as st

from core.draft.properties import Property
from workbench.app import display
from workbench.app.draft_links import draft_link
from workbench.app.edit import fields, history, inputs, messages, places, preview, problems, rehearsal
from workbench.app.visit import Visit


def draw(visit: Visit) -> None:
    draft = visit.draft
    _header(visit)
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="forms", gap="xsmall"):
        drawers = messages.draw, inputs.draw, fields.draw_reply, fields.draw_outputs
        forms = dict(zip(places.TABS.values(), drawers, strict=True))
        if not draft.document.has_spec:  # so that the box stays when the text is mended
            visit.remembered(places.FORM_TAB).write(places.JSON_TAB)
        usable = dict.fromkeys(forms, _locked) if draft.text_error else forms
        visit.tabs(places.FORM_TAB, usable | {places.JSON_TAB: _json})
    with right, st.container(key="beside", gap="xsmall"):
        if draft.document.has_spec:
            tabs = {"Preview": preview.draw, "Schema": preview.schema, "Try a reply": rehearsal.draw}
            visit.tabs("preview tab", tabs)
        else:
            display.hint("This file is not a spec yet. Repair it on the left, and the forms come back.")
        problems.draw(visit)
    with st.container(key="suggestions"):
        preview.offer_suggestions(visit)


def _header(visit: Visit) -> None:
    draft = visit.draft
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key="header"):
        display.title(draft.name, badges=[history.saved_badge(draft), problems.count_badge(visit)])
        history.undo_buttons(visit)
        visit.button("History", lambda: visit.show(history.HISTORY), icon=":material/history:")
        visit.button("Save", lambda: history.save(visit), key="save", type="primary", icon=":material/save:")


def _locked(visit: Visit) -> None:
    display.notice("The JSON tab holds text that is not a spec yet. Mend it there, or press Undo.", "warning")


def _json(visit: Visit) -> None:
    def underlines() -> dict[str, object]:
        return problems.underlines(visit, Property("", "json"))

    visit.form.template(
        "Spec as JSON", draft_link(visit.draft, "", "json"), underlines, is_json=True, label_hidden=True
    )
