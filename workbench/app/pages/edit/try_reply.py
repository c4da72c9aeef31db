"""Draws the Try a reply tab, which turns a reply into outputs with no model."""

import streamlit as st

from judge_workbench.jsontext import to_json
from judge_workbench.judge.result import read_reply
from judge_workbench.models.request import Reply
from judge_workbench.spec.model import OutputField, asked_fields, asked_group
from judge_workbench.spec.values import Value, as_number, is_numeric, key_text, possible_values
from workbench.app import display, reading_view
from workbench.app.session import Session
from workbench.app.state import StateKey


def draw(session: Session) -> None:
    spec = session.draft.spec
    display.hint("See what a reply would turn into. No model is called.")
    binding = session.state(StateKey("pasted reply", ""))
    text = session.form.text("Paste a reply", binding, live=True, lines=2, placeholder="Or pick its values below")
    if not text.strip():
        columns, picked = st.columns(2), {}
        for index, (name, field) in enumerate(asked_fields(spec).items()):
            with columns[index % 2]:
                picked[name] = _pick(session, name, field)
        text = to_json(picked)
    reading_view.draw_reading(read_reply(spec, Reply(text)))


def _pick(session: Session, name: str, field: OutputField) -> Value:
    label, slot = name, ("tried", session.draft.document.key_at(asked_group(session.draft.spec), name), field["type"])
    if values := possible_values(field):
        chosen: Value = session.choose(label, slot, {value: key_text(value) for value in values})
        return chosen
    start = key_text(field.get("minimum", 0)) if is_numeric(field) else "…"
    text = session.form.text(label, session.state(StateKey(slot, start)), live=True)
    number = as_number(text) if is_numeric(field) else None
    return text if number is None else number
