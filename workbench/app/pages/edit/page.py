"""Lays out the Edit page."""

import functools

import streamlit as st

from judge_workbench.drafts.document import Document
from judge_workbench.drafts.properties import Property
from judge_workbench.records.dataset import Dataset
from judge_workbench.rows.column_kinds import in_reading_order
from judge_workbench.rows.paths import conversations_among
from workbench.app import display
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.edit import (
    fields,
    history,
    inputs,
    messages,
    outline,
    places,
    preview,
    problems,
    rounds,
    row_list,
    try_reply,
)
from workbench.app.selected_output import output_picker
from workbench.app.session import Session
from workbench.app.state import FORM_TAB, PREVIEW_TAB


def draw(session: Session) -> None:
    draft = session.draft
    _header(session)
    session.cache.put(row_list.DRAWN, listing := row_list.row_list(session))
    left, right = st.columns([9, 10], gap="medium")
    with left, st.container(key="forms", gap="xsmall"):
        drawers = messages.draw, inputs.draw, fields.draw_reply, fields.draw_outputs
        forms = dict(zip(places.TABS.values(), drawers, strict=True))
        if not draft.document.has_spec:  # so that the box stays when the text is fixed
            session.state(FORM_TAB).write(places.JSON_TAB)
        with st.container(key="unfinished-json"):  # always there, so that a box which is being typed in stays
            if draft.text_error and draft.document.has_spec and session.state(FORM_TAB).read() != places.JSON_TAB:
                _unfinished_json(session)
        session.tabs(FORM_TAB, forms | {places.JSON_TAB: _json})
    with right, st.container(key="beside", gap="xsmall"):
        if draft.document.has_spec:
            _beside(session, listing)
        else:
            display.hint("This file is not a spec yet. Repair it on the left, and the forms come back.")
        problems.draw(session)
    with st.container(key="suggestions"):
        preview.offer_suggestions(session, listing)


def _beside(session: Session, listing: row_list.RowList | None) -> None:
    with st.container(key="rows-beside", gap="xxsmall"):
        if listing:
            row_list.draw(listing)

    def row(_: Session) -> None:
        with st.container(key="row-card"):
            if listing:
                row_list.draw_card(listing)
        preview.draw(session, listing)

    has_replies = listing and any(job.done for job in listing.recent.jobs)
    replies = {outline.RAW_REPLY: lambda _: preview.raw_reply(listing)} if listing and has_replies else {}
    nested = (
        {_cells_title(listing.dataset): functools.partial(_cells, listing)} if listing and listing.dataset.paths else {}
    )
    session.tabs(
        PREVIEW_TAB, {"Row": row, **nested, **replies, "Schema": preview.schema, "Try a reply": try_reply.draw}
    )
    if listing:
        rounds.draw(listing)
    else:
        session.button("Add rows to preview", lambda: session.go_to("Rows"), icon=":material/add:")


def _cells_title(dataset: Dataset) -> str:
    return outline.CONVERSATION if conversations_among(dataset.paths) else outline.CELLS


def _cells(listing: row_list.RowList, session: Session) -> None:
    """Draw the chosen row's card and cells. Conversations come first, whether the judge reads them or not."""
    with st.container(key="row-card"):
        row_list.draw_card(listing)
    row = listing.chosen()
    session.form.cells("the chosen row", in_reading_order(row.data), listing.passages(row.id))


def _header(session: Session) -> None:
    draft = session.draft
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key="header"):
        display.title(draft.name, badges=[history.saved_badge(draft), problems.count_badge(session)])
        if draft.document.has_spec and session.dataset:
            output_picker(session)
        history.undo_buttons(session)
        session.button("History", lambda: session.show(history.HISTORY), icon=":material/history:")
        session.button("Save", lambda: history.save(session), key="save", type="primary", icon=":material/save:")


def _unfinished_json(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        display.notice(
            "The JSON tab holds text that is not a spec yet. Until it is, only wording can be changed here.", "warning"
        )
        session.button("Discard that text", lambda: session.draft.change(Document.without_unfinished_json))


def _json(session: Session) -> None:
    def underlines() -> dict[str, object]:
        return problems.underlines(session, Property("", "json"))

    session.form.template(
        "Spec as JSON", draft_binding(session.draft, "", "json"), underlines, is_json=True, label_hidden=True
    )
