"""The Model reply and Outputs tabs: one card for each field."""

from typing import Any, get_args

import streamlit as st

from core.errors import WorkbenchError
from core.jsontext import listed, quoted
from core.spec import edits
from core.spec.model import FieldGroup, FieldType, OutputField, asked_group, fields_of
from core.spec.values import as_number, is_numeric, key_text, possible_values, range_text
from workbench.app import display
from workbench.app.edit import value_map
from workbench.app.edit.links import edit_button, order_buttons, spec_link, text_at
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
    edit_button(visit, "Give the reply its own fields", edits.separate_reply())


def draw_outputs(visit: Visit) -> None:
    if visit.draft.spec.llm_response_fields:
        display.hint("What the judge returns. Each output reads a field of the model's reply.")
    else:
        display.hint("What the judge returns. The model is asked for these, in this order.")
    _draw_group(visit, "output_fields")


def _draw_group(visit: Visit, group: FieldGroup) -> None:
    fields, replied = fields_of(visit.draft.spec, group), fields_of(visit.draft.spec, "llm_response_fields")
    for index, (name, field) in enumerate(fields.items()):
        with st.container(border=True, gap="xsmall", key=f"card-{group}-{index}"):
            _heading(visit, group, index, name)
            copied = group == "output_fields" and "transform" not in field and name in replied
            if len(fields) <= _MOST_SHOWN_OPEN and not copied:
                _details(visit, group, name, field)
                continue
            about = "As the model gave it" if copied else listed(field.get("choices", []), 5) or range_text(field)
            key = f"details-{group}-{name}"
            with st.expander(display.label(about or "Details"), key=key, type="compact", on_change="rerun") as box:
                if box.open:
                    if copied:
                        display.hint("What the model is asked for is set on the Model reply tab, not here.")
                    _details(visit, group, name, field)
    edit_button(visit, "Add field", edits.add_field(group), icon=":material/add:")


def _heading(visit: Visit, group: FieldGroup, index: int, name: str) -> None:
    rename = spec_link(
        visit,
        (group, index),
        lambda spec: list(fields_of(spec, group))[index],
        lambda new: edits.rename_field(group, name, new.strip()),
    )
    kind = spec_link(
        visit,
        (group, name, "type"),
        lambda spec: fields_of(spec, group)[name]["type"],
        lambda kind: edits.set_type(group, name, kind),
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        visit.form.text("Name", rename, label_visibility="collapsed", placeholder="Name")
        visit.form.select("Type", kind, _TYPES, label_visibility="collapsed", width=120, filter_mode=None)
        order_buttons(visit, group, index, len(fields_of(visit.draft.spec, group)), edits.put((group, name), None))


def _details(visit: Visit, group: FieldGroup, name: str, field: OutputField) -> None:
    form, asked = visit.form, group == asked_group(visit.draft.spec)
    about = "Description, which the model reads" if asked else "Description"
    link = text_at(visit, (group, name, "description"))
    form.text("Description", link, live=True, placeholder=about, label_visibility="collapsed")
    values, title, default = st.columns([2, 1, 1], gap="xsmall")
    with values, st.container(horizontal=True, gap="xsmall"):
        if field["type"] == "string":
            _choices(visit, group, name)
        for bound in ("minimum", "maximum") if is_numeric(field) else ():
            _bound(visit, (group, name, bound))
    with title:
        form.text("Title", text_at(visit, (group, name, "title")), live=True)
    with default:
        value_map.typed_value(visit, "Default", (group, name, "default"), field)
    if group == "output_fields":
        value_map.draw(visit, name)
    if asked and field["type"] == "integer" and len(ratings := possible_values(field) or []) > 1:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            steps = {rating: f"{rating} or more" for rating in ratings[1:]}
            threshold = visit.choose("Pass at", ("threshold", name), steps, ratings[len(ratings) // 2], width=130)
            edit_button(visit, "Add a pass/fail output", edits.add_pass_fail(name, threshold), key=f"pass-fail-{name}")


def _choices(visit: Visit, group: FieldGroup, name: str) -> None:
    link = spec_link(
        visit,
        (group, name, "choices"),
        lambda spec: "\n".join(fields_of(spec, group)[name].get("choices", [])),
        lambda text: edits.set_choices(group, name, edits.parse_choices(text)),
    )
    # Not live: a choice that is emptied on the way to a new name would lose its place in the maps.
    visit.form.area("Choices, one a line", link, live=False, height="content", placeholder="None: any text")


def _bound(visit: Visit, path: edits.Path) -> None:
    def number(text: str) -> Any:
        if text.strip() and as_number(text) is None:
            raise WorkbenchError(f"{quoted(text)} is not a number.")
        return as_number(text)

    link = spec_link(
        visit, path, lambda spec: key_text(edits.value_at(spec, path)), lambda text: edits.put(path, number(text))
    )
    visit.form.text(str(path[-1]).capitalize(), link, width=90)
