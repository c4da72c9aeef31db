"""Draws the dialogs that set the gates, and that say how the labelled rows were picked."""

import streamlit as st

from judge_workbench.evaluation.gates import GATES
from judge_workbench.spec.model import verdict_fields
from workbench.app import display
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.results import sides
from workbench.app.selected_output import selected_output
from workbench.app.session import Dialog, Session

_PICKED = {"": "I don't know", "random": "At random, or without a judge", "verdict": "By this judge's verdicts"}


def _draw_gates(session: Session) -> None:
    draft, fields = session.draft, verdict_fields(session.draft.spec)
    display.hint(
        "Write shares such as 0.8. Once they are saved, the evaluate command fails on a miss, as in CI. With no gate, "
        "the verdict goes by 0.8 caught and a kappa of 0.6, and the command doesn't fail on them."
    )
    own = [field for field in fields if len(fields) > 1 or draft.document.setup.output(field).gates.limits]
    for field in ["", *own]:
        if own:
            display.heading(f"For {field} alone" if field else "For every output that has labels")
        key = str(draft.document.key_at("output_fields", field)) if field else ""
        with st.container(horizontal=True, gap="xsmall"):
            for name, gate in GATES.items():
                binding = draft_binding(draft, key, "gate", name)
                session.form.text(gate.title, binding, placeholder="as above" if field else "none", width=150)
    rows = {"": "All, or the test rows once it is tuned"} | {str(side): title for side, title in sides.TITLES.items()}
    session.form.select("Gated rows", draft_binding(draft, "", "gate", "on"), rows, width=310)
    session.button("Done", session.form.require_valid, closes=True, type="primary")


def _draw_picked(session: Session) -> None:
    key = str(session.draft.document.key_at("output_fields", selected_output(session).field))
    display.line(
        "Some labels don't record how their rows were picked. If someone picked the rows that the judge had flagged, "
        "the labels must be weighed, or the judge seems to catch more than it does."
    )
    session.form.select("Rows were picked", draft_binding(session.draft, key, "picked"), _PICKED)
    session.button("Done", lambda: None, closes=True, type="primary")


GATES_DIALOG = Dialog("Gates", _draw_gates, "medium")
HOW_PICKED = Dialog("How were the rows picked?", _draw_picked)
