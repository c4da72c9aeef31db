"""Lays out the sidebar."""

import functools
from typing import Any

import streamlit as st

from workbench.app import jobs, model_picker
from workbench.app.controls.form import Binding
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.edit import history, problems
from workbench.app.pages.report import choices
from workbench.app.pages.rows.importer import TRACES
from workbench.app.session import Session
from workbench.app.sidebar import new_spec, spec_actions

_NO_SPEC = ""


def draw(session: Session, page: str) -> None:
    """Draw the sidebar, with a Save button on every page but Edit, which has its own."""
    is_open = session.open_draft is not None and not session.open_draft.deleted
    with st.container(gap="xsmall"):
        _spec_picker(session, is_open=is_open)
        if page != "Edit" and is_open:
            _draft_state(session)
    with st.container(gap="xsmall"):
        if page == "Report":
            _reported_dataset_picker(session)
        else:
            _dataset_picker(session, changes_spec=is_open and page != "Label")
        session.button("Read your own traces", lambda: session.show(TRACES), icon=":material/upload:", width="stretch")
    with st.container(gap="xsmall"):
        model_picker.draw(session)
    jobs.draw_those_out_of_view(session)


def _spec_picker(session: Session, *, is_open: bool) -> None:
    workspace = session.workspace
    unsaved = workspace.drafts.unsaved_names()
    titles = {
        name: name + (" (unsaved)" if name in unsaved else " (broken)" if workspace.file_error(name) else "")
        for name in workspace.spec_names()
    }
    if is_open:  # a title that changed with a keystroke would close the list as it opens
        titles[session.spec_name] = session.spec_name

    def choose(name: str) -> None:
        if name:
            session.open_spec(name)
        else:
            session.open_dataset(dataset.id if (dataset := session.dataset) else None)

    binding = Binding("spec", lambda: session.spec_name if is_open else _NO_SPEC, choose)
    session.form.select("Spec", binding, titles | {_NO_SPEC: "(none)"})
    with st.container(horizontal=True, gap="xsmall"):
        session.button(
            "New", lambda: new_spec.open_dialog(session), icon=":material/add:", width="stretch", key="to-box-new"
        )
        dialogs = spec_actions.DIALOGS
        chosen = st.menu_button(
            "More",
            list(dialogs),
            key="spec-menu",
            on_click=lambda: session.act(lambda: session.show(dialogs[st.session_state.to_dict()["spec-menu"]])),
            disabled=not is_open,
            width="stretch",
        )
        if chosen:
            session.act_if_missed(lambda: session.show(dialogs[chosen]))


def _draft_state(session: Session) -> None:
    draft = session.draft
    st.html(f'<div class="jw-badges">{history.saved_badge(draft).html()}{problems.count_badge(session).html()}</div>')
    with st.container(horizontal=True, gap="xsmall", wrap=False, horizontal_alignment="distribute"):
        history.undo_buttons(session)
        session.button(
            "Save", lambda: history.save(session), key="save", type="primary" if draft.unsaved else "secondary"
        )


def _dataset_picker(session: Session, *, changes_spec: bool) -> None:
    """Draw the list of datasets. Where the page is about a dataset, choosing another closes the spec instead."""
    workspace, draft = session.workspace, session.open_draft
    chosen = draft.document.dataset_id if draft else session.lone_dataset_id
    titles = {dataset.id: dataset.name for dataset in workspace.datasets.all()}
    if draft and chosen and chosen not in titles and (name := workspace.datasets.name_of(chosen)):
        titles[chosen] = f"{name} (no rows here)"
    binding: Binding[Any] = Binding("dataset", lambda: chosen, session.open_dataset)
    if draft and changes_spec:
        binding = draft_binding(draft, "", "dataset")
    session.form.select("Dataset", binding, titles, placeholder="None yet", lets_go=not changes_spec)


def _reported_dataset_picker(session: Session) -> None:
    titles, chosen = (
        {dataset.id: dataset.name for dataset in session.workspace.datasets.all()},
        choices.dataset(session),
    )
    choose = functools.partial(choices.choose_dataset, session)
    session.form.select(
        "Dataset",
        Binding("reported dataset", lambda: chosen.id if chosen else None, choose),
        titles,
        placeholder="None yet",
    )
