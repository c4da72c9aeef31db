"""Where an output's value comes from: its source, and a line for each value that the source can take."""

from typing import Any

import streamlit as st

from core.errors import WorkbenchError
from core.spec import edits
from core.spec.model import OutputField, is_free_text
from core.spec.values import Misfit, fit, key_text, map_key, possible_values
from workbench.app import display
from workbench.app.edit.links import edit_button, spec_link
from workbench.app.form import Link
from workbench.app.visit import Visit

_NONE = "(none)"


def typed_value(visit: Visit, label: str, path: edits.Path, field: OutputField, **options: Any) -> None:
    """A widget for one of the field's values. Empty removes it."""

    def put(text: str) -> edits.Edit:
        try:
            return edits.put(path, fit(text, field) if text else None)
        except Misfit as misfit:
            raise WorkbenchError(f"{misfit}.") from None

    link = spec_link(visit, path, lambda spec: key_text(edits.value_at(spec, path)), put)
    if values := possible_values(field):
        texts = ["", *map(key_text, values), link.read()]
        visit.form.select(label, link, {text: text or _NONE for text in texts}, **options)
    else:
        visit.form.text(label, link, **options)


def draw(visit: Visit, name: str) -> None:
    spec = visit.draft.spec
    output, sources = spec.output_fields[name], spec.llm_response_fields or {}
    transform = output.get("transform")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if sources:
            _source(visit, name)
        if not transform and not is_free_text(output):
            about = "The model answers in its own terms, and a table maps them to this output."
            edit_button(visit, "Map its values", edits.map_output(name), key=f"map-{name}", help=about)
    if transform and (source := sources.get(transform["source_field"])):
        _table(visit, name, source, transform["value_map"])


def _source(visit: Visit, name: str) -> None:
    path, sources = ("output_fields", name, "transform"), visit.draft.spec.llm_response_fields or {}
    link = spec_link(
        visit,
        path,
        lambda spec: edits.value_at(spec, (*path, "source_field")) or "",
        lambda source: edits.set_source(name, source) if source else edits.put(path, None),
    )
    plain = "(the reply field of the same name)" if name in sources else "(nothing: it takes its default)"
    visit.form.select("Reads", link, {"": plain} | {source: source for source in sources if source})


def _table(visit: Visit, name: str, source: OutputField, value_map: dict[str, Any]) -> None:
    path, output = ("output_fields", name, "transform", "value_map"), visit.draft.spec.output_fields[name]
    values = possible_values(source)
    wanted = visit.remembered(("map keys", name), [])
    keys = [map_key(value, value_map) or key_text(value) for value in values] if values else wanted.read()
    for key in dict.fromkeys([*keys, *value_map]):
        given, target = st.columns(2, vertical_alignment="center", gap="xsmall")
        given.html(f'<div class="jw-text jw-maps">{display.escaped(key)}</div>')
        with target:
            typed_value(visit, f"{display.label(key)} maps to", (*path, key), output, label_visibility="collapsed")
    if not values:
        # A new slot makes a new, empty box after each addition.
        slot = (wanted.slot, len(wanted.read()))
        adder = Link(slot, str, lambda key: wanted.write([*wanted.read(), key]))
        visit.form.text("Add a value to map", adder, placeholder="Add a value to map", label_visibility="collapsed")
    if not value_map:
        display.hint("With no entry at all, the value passes through as it is.")
