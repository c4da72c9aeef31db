"""The rendered prompt for one row, and a try of that row on the model."""

from concurrent.futures import Future
from typing import Any, NamedTuple

import streamlit as st

from core.draft.properties import Property
from core.draft.suggestions import suggestions
from core.errors import Failed, WorkbenchError
from core.jsontext import counted, listed, to_json
from core.judge.result import Result
from core.prompt import Prompt, RenderedMessage, estimate_tokens
from core.rows.mapping import ColumnMapping
from core.rows.source import Row
from core.runs.execute import try_row
from core.spec.model import inputs_of, messages_of
from core.template.parsed import is_variable_name, parse
from workbench.app import component, display, reading_view
from workbench.app.draft_links import slot_of
from workbench.app.inbox import address_of
from workbench.app.start_run import current_plan, run_button
from workbench.app.visit import Visit

_MOST_PIECES = 2_000


class _Try(NamedTuple):
    future: Future[Result]
    spec_text: str
    inputs: dict[str, Any]


def schema(visit: Visit) -> None:
    display.hint("The JSON schema that is sent with each request. Every reply is also checked against it here.")
    st.code(to_json(Prompt(visit.draft.spec).schema, indent=2), "json", wrap_lines=True)


def draw(visit: Visit) -> None:
    dataset = visit.dataset
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _stepper(visit)
    with st.container(key="prompt"):
        visit.form.preview(lambda: _rendering(visit))
    if dataset and dataset.count:
        with st.container(horizontal=True):
            visit.button("Try this row", lambda: _try(visit), icon=":material/bolt:")
            run_button(visit, f"Run all {dataset.count:,}")
        with st.container(key="tried"):
            _tried(visit)


def offer_suggestions(visit: Visit) -> None:
    """For the template boxes' list after `{{`, with values from the row in the preview."""
    draft, dataset = visit.draft, visit.dataset
    mapping = draft.mapping(dataset) if dataset else ColumnMapping(dict.fromkeys(inputs_of(draft.spec)))
    chosen = draft.document.setup.columns.get(dataset.id, {}) if dataset else {}
    offered = [suggestion._asdict() for suggestion in suggestions(mapping, _row(visit) or {}, chosen)]
    for one in offered:
        if dataset and one["column"]:
            one["column_address"] = address_of(slot_of(draft, Property(one["name"], "new column", str(dataset.id))))
    component.mount("suggestions", "", {"suggestions": offered})


def _row(visit: Visit) -> Row | None:
    dataset = visit.dataset
    row = visit.workspace.datasets.row(dataset.id, visit.position(dataset).read()) if dataset else None
    return row.data if row else None


def _inputs(visit: Visit) -> dict[str, Any]:
    """A variable with no column shows as its name, so that the prompt can be read before there are rows."""
    spec, dataset, row = visit.draft.spec, visit.dataset, _row(visit)
    if not dataset or row is None:
        return {name: f"‹{name}›" for name in inputs_of(spec)}
    mapping = visit.draft.mapping(dataset)
    return mapping.inputs(row) | {name: f"‹{name}›" for name in mapping.unmapped(spec)}


def _rendering(visit: Visit) -> dict[str, Any]:
    draft, inputs = visit.draft, _inputs(visit)
    prompt, keys = Prompt(draft.spec), draft.document.keys_in("prompt_template")
    rendered = [_render(visit, prompt, index, inputs) for index in range(len(keys))]
    messages = [
        {
            "address": address_of(slot_of(draft, Property(key, "content"))),
            "role": message["role"],
            "pieces": _pieces(result) if isinstance(result, RenderedMessage) else None,
            "added": prompt.guidance if index == prompt.guidance_position else "",
        }
        for index, (key, message, result) in enumerate(zip(keys, messages_of(draft.spec), rendered, strict=True))
    ]
    # A template that fails with every row is among the problems already.
    failures = (
        str(result)
        for message, result in zip(messages_of(draft.spec), rendered, strict=True)
        if isinstance(result, Failed) and not parse(message["content"]).error
    )
    notice, tone = next(failures, None), "error"
    if not notice and (missing := prompt.missing(inputs)):
        notice, tone = f"This row has no value for the required {listed(missing)}, so it would fail.", "warning"
    whole = [result.message() for result in rendered if isinstance(result, RenderedMessage)]
    return {
        "messages": messages,
        "values": {name: display.shortened(value) for name, value in inputs.items() if is_variable_name(name)},
        "tokens": estimate_tokens(whole) if len(whole) == len(rendered) else None,
        "notice": notice,
        "tone": tone,
    }


def _render(visit: Visit, prompt: Prompt, index: int, inputs: dict[str, Any]) -> RenderedMessage | Failed:
    """A failure is kept, since a refusal may take seconds."""
    attempt = index, messages_of(visit.draft.spec)[index]["content"], inputs
    last: tuple[object, Failed] | None = visit.memory.get(("failed rendering", index))
    if last and last[0] == attempt:
        return last[1]
    try:
        return prompt.render_message(index, inputs)
    except Failed as failure:
        visit.memory["failed rendering", index] = attempt, failure
        return failure


def _pieces(message: RenderedMessage) -> list[tuple[str, bool]]:
    pieces = [
        (display.shortened(text) if is_value else text, is_value) for text, is_value in message.pieces[:_MOST_PIECES]
    ]
    return [*pieces, (" … and more", False)] if len(message.pieces) > _MOST_PIECES else pieces


def _stepper(visit: Visit) -> None:
    dataset = visit.dataset
    if not dataset or not dataset.count:
        visit.button("Add rows to preview", lambda: visit.go_to("Rows"), icon=":material/add:")
        return
    link = visit.position(dataset)

    def step(label: str, icon: str, by: int) -> None:
        def move() -> None:
            link.write((link.read() - 1 + by) % dataset.count + 1)

        visit.button(label, move, icon=f":material/{icon}:", key=f"icon-{icon}", type="tertiary")

    step("Previous row", "chevron_left", -1)
    visit.form.number("Row", link, 1, dataset.count, label_hidden=True, width=80)
    step("Next row", "chevron_right", 1)
    st.html(f'<span class="jw-dim">of {counted(dataset.count, "row")}</span>', width="content")


def _try(visit: Visit) -> None:
    _, plan = current_plan(visit)
    inputs, limits = _inputs(visit), visit.model().limits()
    future = try_row(visit.workspace, plan.spec, inputs, plan.settings, limits, visit.pasted_key())
    visit.remembered("tried").write(_Try(future, visit.draft.text, inputs))


def try_is_outdated(visit: Visit) -> bool:
    tried: _Try | None = visit.remembered("tried").read()
    return tried is not None and tried.spec_text != visit.draft.text


def _tried(visit: Visit) -> None:
    tried: _Try | None = visit.remembered("tried").read()
    if tried is None or tried.inputs != _inputs(visit):
        return
    if not tried.future.done():
        display.until(tried.future.done, lambda: display.notice("Asking the model…"), every=0.3)
    elif isinstance(error := tried.future.exception(), Failed | WorkbenchError):
        display.notice(str(error), "error")
    else:
        if try_is_outdated(visit):
            display.hint("The spec has changed since this try.")
        reading_view.draw_result(tried.future.result())
