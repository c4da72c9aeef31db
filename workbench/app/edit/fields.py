"""The Model reply and Outputs tabs: one card for each field."""

import functools
from typing import get_args

import streamlit as st

from core.draft import edits
from core.jsontext import listed
from core.spec.edits import add_pass_fail, separate_reply
from core.spec.model import FieldGroup, FieldType, OutputField, asked_group, fields_of
from core.spec.values import is_numeric, possible_values, range_text
from workbench.app import display
from workbench.app.draft_links import draft_link
from workbench.app.edit import choices, value_map
from workbench.app.edit.buttons import add_button, edit_button, order_buttons
from workbench.app.visit import Visit

_TYPES = {kind: kind for kind in get_args(FieldType)}
_MOST_SHOWN_OPEN = 4


def draw_reply(visit: Visit) -> None:
    if visit.draft.spec.llm_response_fields:
        display.hint("What the model is asked for, in this order. The outputs are derived from it.")
        _draw_group(visit, "llm_response_fields")
        return
    display.line("The model is asked for the outputs directly.")
    display.hint("To have it answer in its own terms, and map those to your outputs, give the reply its own fields.")
    edit_button(visit, "Give the reply its own fields", lambda now: now.edited(separate_reply()), "separate")


def draw_outputs(visit: Visit) -> None:
    if visit.draft.spec.llm_response_fields:
        display.hint("What the judge returns. Each output reads a field of the model's reply.")
    else:
        display.hint("What the judge returns. The model is asked for these, in this order.")
    _draw_group(visit, "output_fields")


def _draw_group(visit: Visit, group: FieldGroup) -> None:
    draft = visit.draft
    keys, replied = draft.document.keys_in(group), fields_of(draft.spec, "llm_response_fields")
    for key, (name, field) in zip(keys, fields_of(draft.spec, group).items(), strict=True):
        is_copy = group == "output_fields" and "transform" not in field and name in replied
        # Decided when the card is first drawn, so that adding a fifth field doesn't fold the others away.
        is_open = visit.remembered(("open", key))
        if is_open.read() is None:
            is_open.write(not is_copy and (len(keys) <= _MOST_SHOWN_OPEN or field == {"type": "string"}))
        with st.container(border=True, gap="xsmall", key=f"card-{key}"):
            _heading(visit, key, keys)
            if is_open.read():
                if is_copy:
                    display.hint("What the model is asked for is set on the Model reply tab, not here.")
                _details(visit, group, key, field)
            else:
                about = "As the model gave it" if is_copy else listed(field.get("choices", []), 5) or range_text(field)
                visit.button(
                    display.label(about or "Details"),
                    functools.partial(is_open.write, True),
                    key=f"details-{key}",
                    icon=":material/expand_more:",
                    type="tertiary",
                )
    add_button(visit, "Add field", lambda now, key: edits.add_field(now, group, key), "name")


def _heading(visit: Visit, key: str, siblings: list[str]) -> None:
    with st.container(horizontal=True, gap="xsmall", key=f"heading-{key}"):
        visit.form.text("Name", draft_link(visit.draft, key, "name"), label_hidden=True, placeholder="Name")
        visit.form.select("Type", draft_link(visit.draft, key, "type"), _TYPES, label_hidden=True, width=110)
        order_buttons(visit, key, siblings, "field")


def _details(visit: Visit, group: FieldGroup, key: str, field: OutputField) -> None:
    form, draft = visit.form, visit.draft
    is_asked = group == asked_group(draft.spec)
    about = "Description, which the model reads" if is_asked else "Description"
    link = draft_link(draft, key, "description")
    form.text("Description", link, live=True, lines=1, placeholder=about, label_hidden=True)
    values, more = st.container(key=f"values-{key}").columns([6, 5], gap="small")
    with values:
        if field["type"] == "string":
            choices.draw(visit, group, key)
        elif is_numeric(field):
            with st.container(horizontal=True, gap="xsmall"):
                form.text("Minimum", draft_link(draft, key, "minimum"))
                form.text("Maximum", draft_link(draft, key, "maximum"))
    with more, st.container(horizontal=field["type"] != "string" or not field.get("choices"), gap="xsmall"):
        form.text("Title", draft_link(draft, key, "title"), live=True)
        value_map.typed_value(visit, "Default", draft_link(draft, key, "default"), field)
    if group == "output_fields":
        value_map.draw(visit, key)
    if is_asked and field["type"] == "integer" and len(possible_values(field) or []) > 1:
        _pass_fail(visit, key, field)


def _pass_fail(visit: Visit, key: str, field: OutputField) -> None:
    ratings = (possible_values(field) or [])[1:]
    threshold = visit.remembered(("threshold", key), ratings[(len(ratings) - 1) // 2], ratings)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        visit.form.select("Pass at", threshold, {rating: f"{rating} or more" for rating in ratings}, width=130)
        edit_button(
            visit,
            "Add a pass/fail output",
            lambda now: now.edited(add_pass_fail(now.name_of(key), threshold.read())),
            f"pass-fail-{key}",
        )
