"""The rendered prompt for one row, and a try of that row on the model."""

from concurrent.futures import Future
from typing import Any

import streamlit as st

from core.errors import Failed, WorkbenchError
from core.jsontext import listed, to_json
from core.judge.result import Result
from core.prompt import Prompt, RenderedMessage, estimate_tokens
from core.runs.execute import try_row
from core.spec.model import inputs_of
from core.store.datasets import Dataset
from workbench.app import display, reading_view
from workbench.app.start_run import current_plan, run_button
from workbench.app.visit import Visit

_MOST_PIECES = 2_000


def schema(visit: Visit) -> None:
    display.hint("The JSON schema that is sent with each request. Every reply is also checked against it here.")
    st.code(to_json(Prompt(visit.draft.spec).schema, indent=2), "json", wrap_lines=True, height=480)


def _inputs(visit: Visit, dataset: Dataset | None) -> dict[str, Any]:
    """A variable with no column shows as its name, so that the prompt can be read before there are rows."""
    spec = visit.draft.spec
    row = dataset and visit.workspace.datasets.row(dataset.id, visit.position(dataset).read())
    if not dataset or not row:
        return {name: f"‹{name}›" for name in inputs_of(spec)}
    mapping = visit.mapping(dataset)
    return mapping.inputs(row.data) | {name: f"‹{name}›" for name in mapping.unmapped(spec)}


def _render(visit: Visit, prompt: Prompt, inputs: dict[str, Any]) -> tuple[list[RenderedMessage], str | None]:
    """The last good messages, and what is wrong now. Kept, since a refusal may take seconds."""
    last, wanted = visit.remembered("rendered", (None, [], None)), (visit.draft.text, inputs)
    if last.read()[0] != wanted:
        try:
            last.write((wanted, prompt.render(inputs), None))
        except Failed as failed:
            last.write((wanted, last.read()[1], str(failed)))
    _, messages, error = last.read()
    return messages, error


def shown_error(visit: Visit) -> str | None:
    is_open = visit.remembered("preview tab", "Preview").read() == "Preview"
    return visit.remembered("rendered", (None, [], None)).read()[2] if is_open else None


def draw(visit: Visit) -> None:
    dataset, spec = visit.dataset, visit.draft.spec
    prompt, inputs = Prompt(spec), _inputs(visit, dataset)
    messages, error = _render(visit, prompt, inputs)
    stepper, notices = st.container(horizontal=True, vertical_alignment="center", gap="xsmall"), st.empty()
    blocks = "".join(display.block(message.role.upper(), _marked(message)) for message in messages)
    st.html(f'<div class="jw-preview{" jw-stale" * bool(error)}" tabindex="0">{blocks}</div>')
    with notices:
        if error:
            display.notice(error + "\nBelow is the last preview that worked." * bool(messages), "error")
        elif dataset and (unmapped := visit.mapping(dataset).problem(spec)):
            display.notice(f"{unmapped} Choose one on the Inputs tab.", "warning")
        elif missing := prompt.missing(inputs):
            display.notice(f"This row has no value for the required {listed(missing)}, so it would fail.", "warning")
    with stepper:
        _stepper(visit, dataset)
        tokens = estimate_tokens([message.message() for message in messages])
        st.html(f'<div class="jw-dim" style="text-align: right">about {tokens:,} tokens</div>')
    if dataset and dataset.count:
        with st.container(horizontal=True):
            visit.button("Try this row", lambda: _try(visit), icon=":material/bolt:")
            run_button(visit, f"Run all {dataset.count:,}")
        _tried(visit, inputs)


def _marked(message: RenderedMessage) -> str:
    parts = [
        f"<mark>{display.escaped(text)}</mark>" if substituted else display.escaped(text)
        for text, substituted in message.pieces[:_MOST_PIECES]
    ]
    cut = '<i class="jw-dim"> … and more</i>' * (len(message.pieces) > _MOST_PIECES)
    added = f'<span class="jw-added" title="Added from the reply fields">{display.escaped(message.added)}</span>'
    return "".join(parts) + cut + added


def _stepper(visit: Visit, dataset: Dataset | None) -> None:
    if not dataset or not dataset.count:
        visit.button("Add rows to preview", lambda: visit.go_to("Rows"), icon=":material/add:")
        return
    link = visit.position(dataset)

    def step(label: str, icon: str, by: int) -> None:
        def move() -> None:
            link.write((link.read() - 1 + by) % dataset.count + 1)

        visit.button(label, move, icon=f":material/{icon}:", key=f"icon-{icon}", type="tertiary")

    step("Previous row", "chevron_left", -1)
    visit.form.number("Row", link, min_value=1, max_value=dataset.count, label_visibility="collapsed", width=80)
    step("Next row", "chevron_right", 1)
    st.html(f'<span class="jw-dim">of {dataset.count:,} rows</span>', width="content")


def _try(visit: Visit) -> None:
    dataset, plan = current_plan(visit)
    inputs, limits = _inputs(visit, dataset), visit.model().limits()
    future = try_row(visit.workspace, plan.spec, inputs, plan.settings, limits, visit.pasted_key())
    visit.remembered("tried").write((future, visit.draft.text, inputs))


def _tried(visit: Visit, inputs: dict[str, Any]) -> None:
    future: Future[Result] | None
    future, spec_text, tried_inputs = visit.remembered("tried", (None, None, None)).read()
    if future is None or tried_inputs != inputs:
        return
    if not future.done():
        display.until(future.done, lambda: display.notice("Asking the model…"), every=0.3)
    elif isinstance(error := future.exception(), Failed | WorkbenchError):
        display.notice(str(error), "error")
    else:
        if spec_text != visit.draft.text:
            display.hint("The spec has changed since this try.")
        reading_view.draw_result(future.result())
