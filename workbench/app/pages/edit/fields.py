"""The Model reply and Outputs tabs: one card for each field."""

import functools
from typing import get_args

import streamlit as st

from judge_workbench.drafts import edits
from judge_workbench.jsontext import listed
from judge_workbench.spec.edits import add_pass_fail, separate_reply
from judge_workbench.spec.model import FieldGroup, FieldType, OutputField, asked_group, fields_of
from judge_workbench.spec.values import is_numeric, possible_values, range_text
from workbench.app import display
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.edit import choices, value_map
from workbench.app.pages.edit.buttons import add_button, edit_button, order_buttons
from workbench.app.session import Session
from workbench.app.state import FIELD_IS_OPEN, StateKey

_TYPES = {kind: kind for kind in get_args(FieldType)}
_MOST_SHOWN_OPEN = 4


def draw_reply(session: Session) -> None:
    if session.draft.spec.llm_response_fields:
        display.hint("What the model is asked for, in this order. The outputs are derived from it.")
        _draw_group(session, "llm_response_fields")
        return
    display.line("The model is asked for the outputs directly.")
    display.hint("To have it answer in its own terms, and map those to your outputs, give the reply its own fields.")
    edit_button(session, "Give the reply its own fields", lambda now: now.edited(separate_reply()), "separate")


def draw_outputs(session: Session) -> None:
    if session.draft.spec.llm_response_fields:
        display.hint("What the judge returns. Each output reads a field of the model's reply.")
    else:
        display.hint("What the judge returns. The model is asked for these, in this order.")
    _draw_group(session, "output_fields")


def _draw_group(session: Session, group: FieldGroup) -> None:
    draft = session.draft
    keys, replied = draft.document.keys_in(group), fields_of(draft.spec, "llm_response_fields")
    for key, (name, field) in zip(keys, fields_of(draft.spec, group).items(), strict=True):
        is_copy = group == "output_fields" and "transform" not in field and name in replied
        # Decided when the card is first drawn, so that adding a fifth field doesn't fold the others away.
        is_open = session.state(FIELD_IS_OPEN.of(key))
        if is_open.read() is None:
            is_open.write(not is_copy and (len(keys) <= _MOST_SHOWN_OPEN or field == {"type": "string"}))
        with st.container(border=True, gap="xsmall", key=f"card-{key}"):
            _heading(session, key, keys)
            if is_open.read():
                if is_copy:
                    display.hint("What the model is asked for is set on the Model reply tab, not here.")
                _details(session, group, key, field)
            else:
                about = "As the model gave it" if is_copy else listed(field.get("choices", []), 5) or range_text(field)
                session.button(
                    display.label(about or "Details"),
                    functools.partial(is_open.write, True),
                    key=f"details-{key}",
                    icon=":material/expand_more:",
                    type="tertiary",
                )
    add_button(session, "Add field", lambda now, key: edits.add_field(now, group, key), "name")


def _heading(session: Session, key: str, siblings: list[str]) -> None:
    with st.container(horizontal=True, gap="xsmall", key=f"heading-{key}"):
        session.form.text("Name", draft_binding(session.draft, key, "name"), label_hidden=True, placeholder="Name")
        session.form.select("Type", draft_binding(session.draft, key, "type"), _TYPES, label_hidden=True, width=110)
        order_buttons(session, key, siblings, "field")


def _details(session: Session, group: FieldGroup, key: str, field: OutputField) -> None:
    form, draft = session.form, session.draft
    is_asked = group == asked_group(draft.spec)
    about = "Description, which the model reads" if is_asked else "Description"
    binding = draft_binding(draft, key, "description")
    form.text("Description", binding, live=True, lines=1, placeholder=about, label_hidden=True)
    values, more = st.container(key=f"values-{key}").columns([6, 5], gap="small")
    with values:
        if field["type"] == "string":
            choices.draw(session, group, key)
        elif is_numeric(field):
            with st.container(horizontal=True, gap="xsmall"):
                form.text("Minimum", draft_binding(draft, key, "minimum"))
                form.text("Maximum", draft_binding(draft, key, "maximum"))
    with more, st.container(horizontal=field["type"] != "string" or not field.get("choices"), gap="xsmall"):
        form.text("Title", draft_binding(draft, key, "title"), live=True)
        value_map.typed_value(session, "Default", draft_binding(draft, key, "default"), field)
    if group == "output_fields":
        value_map.draw(session, key)
    if is_asked and field["type"] == "integer" and len(possible_values(field) or []) > 1:
        _pass_fail(session, key, field)


def _pass_fail(session: Session, key: str, field: OutputField) -> None:
    ratings = [int(value) for value in (possible_values(field) or [])[1:]]
    threshold = session.state(StateKey(("threshold", key), ratings[(len(ratings) - 1) // 2]), ratings)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        session.form.select("Pass at", threshold, {rating: f"{rating} or more" for rating in ratings}, width=130)
        edit_button(
            session,
            "Add a pass/fail output",
            lambda now: now.edited(add_pass_fail(now.name_of(key), threshold.read())),
            f"pass-fail-{key}",
        )
