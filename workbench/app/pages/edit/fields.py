"""Draws the Model reply and Outputs tabs, with one card for each field."""

import contextlib
import functools
from typing import Unpack, get_args

import streamlit as st

from judge_workbench.drafts import edits
from judge_workbench.drafts.properties import map_lines
from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import listed
from judge_workbench.labels.output_labels import OutputLabels, unclear_words
from judge_workbench.spec.edits import map_output, separate_reply
from judge_workbench.spec.model import (
    FieldGroup,
    FieldType,
    OutputField,
    asked_group,
    fields_of,
    is_free_text,
    source_of,
)
from judge_workbench.spec.ratings import add_pass_fail, ratings_of, threshold_of
from judge_workbench.spec.values import is_numeric, key_text, possible_values, range_text
from judge_workbench.spec.vocabulary import matching_text
from workbench.app import display
from workbench.app.controls.form import Binding, ControlOptions
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.edit import places
from workbench.app.pages.edit.buttons import add_button, edit_button, order_buttons
from workbench.app.pages.label.meanings import MEANINGS
from workbench.app.paging import page_picker
from workbench.app.session import Session
from workbench.app.state import FIELD_IS_OPEN, FORM_TAB, StateKey

_PAGE_CHOICES = 30


def _choices(session: Session, group: FieldGroup, field: str) -> None:
    draft, document = session.draft, session.draft.document
    name = document.name_of(field)
    keys = document.keys_in(group, name, "choices")
    with st.container(gap="xxsmall", key=f"choices-{field}"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html('<div class="jw-label">Choices</div>')
            before = page_picker(session, ("choices", field), len(keys), _PAGE_CHOICES)
        for number, key in enumerate(keys[before : before + _PAGE_CHOICES], before + 1):
            with st.container(horizontal=True, gap="xxsmall", wrap=False, key=f"choice-{key}"):
                session.form.text(f"Choice {number}", draft_binding(draft, key, "name"), label_hidden=True)
                order_buttons(session, key, keys, "choice")
        adding = draft_binding(draft, field, "new choices")
        placeholder = "Add a choice, then Enter" if keys else "Any text. Add a choice, then Enter"
        session.form.adder("Add a choice", adding.slot, adding.write, label_hidden=True, placeholder=placeholder)
        if keys and group == "output_fields" and (dataset := session.dataset):
            with contextlib.suppress(WorkbenchError):  # a faulty label file is among the problems
                _label_words(session, OutputLabels(session.workspace, draft, dataset, name), field)


def _label_words(session: Session, labels: OutputLabels, field: str) -> None:
    if told := matching_text(unclear_words(labels.labelling()).translated):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            display.hint(f"In the labels, {told}.")
            session.button("Change", lambda: session.show(MEANINGS), key=f"meanings-{field}")


def typed_value(
    session: Session, label: str, binding: Binding[str], field: OutputField, **options: Unpack[ControlOptions]
) -> None:
    """Draw a control for one of the field's values. Emptying it removes the value."""
    if values := possible_values(field):
        texts = ["", *map(key_text, values), binding.read()]
        session.form.select(label, binding, {text: text or "(none)" for text in texts}, **options)
    else:
        session.form.text(label, binding, **options)


def _source(session: Session, key: str) -> None:
    draft, name = session.draft, session.draft.document.name_of(key)
    output, sources = draft.spec.output_fields[name], draft.spec.llm_response_fields or {}
    transform = output.get("transform")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if sources:
            plain = "(the reply field of the same name)" if name in sources else "(nothing: it takes its default)"
            titles = {"": plain} | {source: source for source in sources if source}
            session.form.select("Reads", draft_binding(draft, key, "reads"), titles)
        if not transform and not is_free_text(output):
            about = "The model answers in its own terms, and a table maps them to this output."
            edit_button(
                session,
                "Map its values",
                lambda now: now.edited(map_output(now.name_of(key))),
                f"map-{key}",
                help=about,
            )
    if transform and (source := sources.get(transform["source_field"])):
        _table(session, key, output, is_open_ended=not possible_values(source))
        if not transform["value_map"]:
            display.hint("With no entry at all, the value passes through as it is.")


def _table(session: Session, key: str, output: OutputField, *, is_open_ended: bool) -> None:
    added = session.state(StateKey[list[str]](("map keys", key), []))
    lines = map_lines(session.draft.document, key)
    for word, detail in (lines | {word: word for word in added.read() if word not in lines}).items():
        given, target = st.columns(2, vertical_alignment="center", gap="xsmall", wrap=False)
        given.html(f'<div class="jw-text jw-maps">{display.escaped(word)}</div>')
        with target:
            binding = draft_binding(session.draft, key, "maps to", detail)
            typed_value(session, f"{word} maps to", binding, output, label_hidden=True)
    if is_open_ended:
        label = "Add a value to map"
        session.form.adder(
            label, added.slot, lambda word: added.write([*added.read(), word]), placeholder=label, label_hidden=True
        )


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
            _choices(session, group, key)
        elif is_numeric(field):
            with st.container(horizontal=True, gap="xsmall"):
                form.text("Minimum", draft_binding(draft, key, "minimum"))
                form.text("Maximum", draft_binding(draft, key, "maximum"))
    with more, st.container(horizontal=field["type"] != "string" or not field.get("choices"), gap="xsmall"):
        form.text("Title", draft_binding(draft, key, "title"), live=True)
        typed_value(session, "Default", draft_binding(draft, key, "default"), field)
    if group == "output_fields":
        _source(session, key)
    if is_asked and len(ratings_of(field)) > 1:
        _pass_fail(session, key, field)


def _pass_fail(session: Session, key: str, field: OutputField) -> None:
    """Draw the threshold of each output that cuts this rating in two, or else offer to add one."""

    def add() -> None:
        name = session.draft.document.name_of(key)
        session.draft.change(lambda now: now.edited(add_pass_fail(name)))
        rating = session.draft.document.key_at("llm_response_fields", name)
        session.state(FIELD_IS_OPEN.of(rating)).write(True)
        session.state(FORM_TAB).write(places.TABS["llm_response_fields"])  # where the threshold is

    document, spec = session.draft.document, session.draft.spec
    readers = [name for name in spec.output_fields if source_of(spec, name) == document.name_of(key)]
    thresholds = {name: threshold for name in readers if (threshold := threshold_of(spec, name))}
    titles = {str(rating): f"{rating} or more" for rating in ratings_of(field)[1:]}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, threshold in thresholds.items():
            label = f"{key_text(threshold.above).capitalize()} at" + (f" ({name})" if len(thresholds) > 1 else "")
            binding = draft_binding(session.draft, str(document.key_at("output_fields", name)), "threshold")
            session.form.select(label, binding, titles, width=160)
        if not thresholds:
            session.button("Add a pass/fail output", add, key=f"pass-fail-{key}")
