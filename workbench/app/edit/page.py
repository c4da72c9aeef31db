"""Lays out the Edit page."""

from collections.abc import Callable

import streamlit as st

from workbench.app import display
from workbench.app.edit import fields, history, inputs, messages, preview, problems, rehearsal
from workbench.app.form import Link
from workbench.app.visit import Visit


def draw(visit: Visit) -> None:
    draft = visit.draft
    header = st.container()
    if not draft.has_good_spec:
        _header(visit)
        display.hint("This file is not a spec yet. Repair it here, and the forms come back.")
        _json(visit)
        return
    left, right = st.columns(2, gap="medium")
    with right:  # first, as it is what the typist is waiting for
        _fragment("preview", _preview, visit)
        _fragment("problems", problems.draw, visit)
    with header:
        _fragment("header", _header, visit)
    with left:
        forms = {
            "Messages": messages.draw,
            "Inputs": inputs.draw,
            "Model reply": fields.draw_reply,
            "Outputs": fields.draw_outputs,
        }
        visit.tabs("form tab", (dict.fromkeys(forms, _locked) if draft.text_error else forms) | {"JSON": _json})


def _fragment(key: str, draw: Callable[[Visit], None], visit: Visit) -> None:
    """Redrawn alone while a message is typed. A click inside it may change anything, so that redraws the page."""

    def body() -> None:
        if visit.acted:
            st.rerun()
        draw(visit)

    st.fragment(body, key=key)()


def _preview(visit: Visit) -> None:
    visit.tabs("preview tab", {"Preview": preview.draw, "Schema": preview.schema, "Try a reply": rehearsal.draw})


def _header(visit: Visit) -> None:
    draft = visit.draft
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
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
