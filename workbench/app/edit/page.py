"""Lays out the Edit page."""

import streamlit as st

from core.spec.check import find_problems
from workbench.app import display
from workbench.app.edit import fields, history, inputs, messages, preview, problems, rehearsal
from workbench.app.form import Link
from workbench.app.visit import Visit


def draw(visit: Visit) -> None:
    draft = visit.draft
    header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    if not draft.has_good_spec:
        with header:
            _header(visit)
        display.hint("This file is not a spec yet. Repair it here, and the forms come back.")
        _json(visit)
        return
    left, right = st.columns(2, gap="medium")
    with right:  # first, as it is what the typist is waiting for
        visit.tabs("preview tab", {"Preview": preview.draw, "Schema": preview.schema, "Try a reply": rehearsal.draw})
    with header:
        _header(visit)
    with left:
        forms = {
            "Messages": messages.draw,
            "Inputs": inputs.draw,
            "Model reply": fields.draw_reply,
            "Outputs": fields.draw_outputs,
        }
        visit.tabs("form tab", (dict.fromkeys(forms, _locked) if draft.text_error else forms) | {"JSON": _json})
        problems.draw(visit, find_problems(draft.spec))


def _header(visit: Visit) -> None:
    draft = visit.draft
    display.title(draft.name, badge="unsaved changes" * draft.unsaved)
    visit.button("Undo", draft.undo, icon=":material/undo:", type="tertiary", disabled=not draft.can_undo)
    visit.button("Redo", draft.redo, icon=":material/redo:", type="tertiary", disabled=not draft.can_redo)
    visit.button("History", lambda: visit.show(history.HISTORY), icon=":material/history:")
    # Never disabled: the click may carry the first change with it.
    visit.button("Save", lambda: history.save(visit), key="save", type="primary", icon=":material/save:")


def _locked(visit: Visit) -> None:
    display.notice("The JSON tab holds text that is not a spec yet. Mend it there, or press Undo.", "warning")


def _json(visit: Visit) -> None:
    draft = visit.draft
    link = Link((draft.name, "json"), lambda: draft.text, lambda text: draft.set_text(text, "json"))
    visit.form.area("Spec as JSON", link, height=470, label_visibility="collapsed")
    if error := draft.text_error:
        display.notice(error, "error")
