"""Where an output's value comes from: its source, and a line for each value that the source can take."""

from typing import Unpack

import streamlit as st

from judge_workbench.drafts.properties import map_lines
from judge_workbench.spec.edits import map_output
from judge_workbench.spec.model import OutputField, is_free_text
from judge_workbench.spec.values import key_text, possible_values
from workbench.app import display
from workbench.app.controls.form import Binding, ControlOptions
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.edit.buttons import edit_button
from workbench.app.session import Session
from workbench.app.state import StateKey


def typed_value(
    session: Session, label: str, binding: Binding[str], field: OutputField, **options: Unpack[ControlOptions]
) -> None:
    """A control for one of the field's values. Empty removes it."""
    if values := possible_values(field):
        texts = ["", *map(key_text, values), binding.read()]
        session.form.select(label, binding, {text: text or "(none)" for text in texts}, **options)
    else:
        session.form.text(label, binding, **options)


def draw(session: Session, key: str) -> None:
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
