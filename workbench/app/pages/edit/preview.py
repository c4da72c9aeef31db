"""Draws the rendered prompt for one row, and what the model replied to it."""

from typing import Any

import streamlit as st

from judge_workbench.drafts.completions import suggestions
from judge_workbench.drafts.properties import Property
from judge_workbench.errors import Failed
from judge_workbench.jobs.reordering import reordering_advice
from judge_workbench.jsontext import listed, to_json
from judge_workbench.judge.prompt import Prompt, RenderedMessage, estimate_tokens
from judge_workbench.records.dataset import StoredRow
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.spec.model import inputs_of, messages_of
from judge_workbench.template.parsed import Piece, is_variable_name, parse
from workbench.app import display, reading_view
from workbench.app.controls.inbox import Target, address_of
from workbench.app.draft_bindings import slot_of
from workbench.app.pages.edit.row_list import RowList, whose
from workbench.app.session import Session
from workbench.app.state import CacheKey

_SUGGESTIONS = CacheKey[list[dict[str, Any]]]("suggestions")
_MOST_PIECES = 2_000
_MOST_READY_CHARACTERS = 200_000


def schema(session: Session) -> None:
    display.hint("The JSON schema that is sent with each request. Every reply is also checked against it here.")
    st.code(to_json(Prompt(session.draft.spec).schema, indent=2), "json", wrap_lines=True)


def draw(session: Session, listing: RowList | None) -> None:
    draft, newest = session.draft, next((job.id for job in listing.recent.jobs), None) if listing else None
    addresses = (
        address_of(slot_of(draft, Property(key, "content"))) for key in draft.document.keys_in("prompt_template")
    )
    with st.container(key="prompt"):
        session.form.preview(
            lambda: _rendering(session, listing.chosen() if listing else None),
            job=newest,
            table=address_of(session.chosen_row(listing.dataset.id).slot) if listing else None,
            ready=_ready_values(session, listing.rows if listing else []),
            passages={row.id: listing.passages(row.id) for row in listing.in_view} if listing else {},
            templates={at: message["content"] for at, message in zip(addresses, messages_of(draft.spec), strict=True)},
        )


def _ready_values(session: Session, rows: list[StoredRow]) -> dict[int, dict[str, str]]:
    """Return the variables' values for as many of the listed rows as are short enough to send ahead."""
    ready, size = {}, 0
    for row in rows:
        values = _values(_inputs(session, row))
        if (size := size + sum(map(len, values.values()))) > _MOST_READY_CHARACTERS:
            break
        ready[row.id] = values
    return ready


def _values(inputs: dict[str, Any]) -> dict[str, str]:
    return {name: display.shortened(value) for name, value in inputs.items() if is_variable_name(name)}


def raw_reply(listing: RowList) -> None:
    if judged := listing.replies.get(listing.chosen().id):
        if (job := judged.verdict.job).id not in listing.recent.current:
            display.hint(f"This reply was given {whose(listing.session, job)}.")
        reading_view.draw_result(judged.result)
    else:
        display.hint("The judge has not seen this row yet. Press Try this row.")


def offer_suggestions(session: Session, listing: RowList | None) -> None:
    """Send the list that template boxes open after `{{`, with values from the chosen row."""

    def details() -> dict[str, Any]:
        row = listing.chosen() if listing else None
        return {"suggestions": session.cache.value(_SUGGESTIONS, row, lambda: _suggestions(session, row))}

    session.cache.forget(_SUGGESTIONS)
    session.form.draw("suggestions", "suggestions", Target(is_quiet=True), details)


def _suggestions(session: Session, row: StoredRow | None) -> list[dict[str, Any]]:
    draft, dataset = session.draft, session.dataset
    mapping = draft.mapping(dataset) if dataset else ColumnMapping(dict.fromkeys(inputs_of(draft.spec)))
    chosen = draft.document.setup.columns if dataset else {}
    offered = [suggestion._asdict() for suggestion in suggestions(mapping, row.data if row else {}, chosen)]
    for one in offered:
        if dataset and one["column"]:
            one["column_address"] = address_of(slot_of(draft, Property(one["name"], "new column", str(dataset.id))))
    return offered


def _inputs(session: Session, row: StoredRow | None) -> dict[str, Any]:
    """Return a row's inputs. One with no column shows as its name, so the prompt can be read before there are rows."""
    spec, dataset = session.draft.spec, session.dataset
    if not dataset or row is None:
        return {name: f"‹{name}›" for name in inputs_of(spec)}
    mapping = session.draft.mapping(dataset)
    return mapping.inputs(row.data) | {name: f"‹{name}›" for name in mapping.unmapped(spec)}


def _rendering(session: Session, row: StoredRow | None) -> dict[str, Any]:
    draft, inputs = session.draft, _inputs(session, row)
    prompt, keys = Prompt(draft.spec), draft.document.keys_in("prompt_template")
    rendered = [_render(session, prompt, index, inputs) for index in range(len(keys))]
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
    if not notice:
        choice = session.model()
        notice, tone = (
            reordering_advice(prompt, choice.access(session.workspace, None) if choice.is_complete else None),
            "note",
        )
    whole = [result.message() for result in rendered if isinstance(result, RenderedMessage)]
    return {
        "row": row and row.id,
        "messages": messages,
        "values": _values(inputs),
        "tokens": estimate_tokens(whole) if len(whole) == len(rendered) else None,
        "notice": notice,
        "tone": tone,
    }


def _render(session: Session, prompt: Prompt, index: int, inputs: dict[str, Any]) -> RenderedMessage | Failed:
    """Render one message, or return its failure. A failure is cached, since a refusal may take seconds."""
    attempt = index, messages_of(session.draft.spec)[index]["content"], inputs
    key = CacheKey[Failed](("failed rendering", index))
    if last := session.cache.get(key, attempt):
        return last
    try:
        return prompt.render_message(index, inputs)
    except Failed as failure:
        session.cache.put(key, failure, attempt)
        return failure


def _pieces(message: RenderedMessage) -> list[Piece]:
    pieces = [
        Piece(display.shortened(text) if is_value else text, is_value)
        for text, is_value in message.pieces[:_MOST_PIECES]
    ]
    return [*pieces, Piece(" … and more", False)] if len(message.pieces) > _MOST_PIECES else pieces
