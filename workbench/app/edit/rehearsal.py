"""The Try a reply tab: parse, map and output with no model."""

import streamlit as st

from core.jsontext import to_json
from core.judge.result import read_reply
from core.models.request import Reply
from core.spec.model import OutputField, asked_fields, asked_group
from core.spec.values import Value, as_number, is_numeric, key_text, possible_values
from workbench.app import display, reading_view
from workbench.app.visit import Visit


def draw(visit: Visit) -> None:
    spec = visit.draft.spec
    display.hint("See what a reply would turn into. No model is called.")
    link = visit.remembered("pasted reply", "")
    text = visit.form.text("Paste a reply", link, live=True, lines=2, placeholder="Or pick its values below")
    if not text.strip():
        columns, picked = st.columns(2), {}
        for index, (name, field) in enumerate(asked_fields(spec).items()):
            with columns[index % 2]:
                picked[name] = _pick(visit, name, field)
        text = to_json(picked)
    reading_view.draw_reading(read_reply(spec, Reply(text)))


def _pick(visit: Visit, name: str, field: OutputField) -> Value:
    label, slot = name, ("rehearsed", visit.draft.document.key_at(asked_group(visit.draft.spec), name), field["type"])
    if values := possible_values(field):
        chosen: Value = visit.choose(label, slot, {value: key_text(value) for value in values})
        return chosen
    start = key_text(field.get("minimum", 0)) if is_numeric(field) else "…"
    text = visit.form.text(label, visit.remembered(slot, start), live=True)
    number = as_number(text) if is_numeric(field) else None
    return text if number is None else number
