"""Lays out the sidebar."""

import streamlit as st

from core.runs import execute
from workbench.app import jobs
from workbench.app.edit import history, problems
from workbench.app.form import Link
from workbench.app.sidebar import model_picker, new_spec, spec_actions
from workbench.app.start_run import run_progress
from workbench.app.visit import Visit


def draw(visit: Visit, page: str) -> None:
    """The Edit page has its own Save button, and the Results page its own progress bar."""
    is_open = visit.open_draft is not None and not visit.open_draft.deleted
    with st.container(gap="xsmall"):
        _spec_picker(visit, is_open=is_open)
        if page != "Edit" and is_open:
            _draft_state(visit)
    if is_open:
        _dataset_picker(visit)
    with st.container(gap="xsmall"):
        model_picker.draw(visit, "judge")
    for run in execute.running(visit.workspace) if page != "Results" else []:
        run_progress(visit, run.id)
    jobs.draw_those_out_of_view(visit)


def _spec_picker(visit: Visit, *, is_open: bool) -> None:
    workspace = visit.workspace
    unsaved = workspace.drafts.unsaved_names()
    titles = {
        name: name + (" (unsaved)" if name in unsaved else " (broken)" if workspace.file_error(name) else "")
        for name in workspace.spec_names()
    }
    if is_open:  # a title that changed with a keystroke would close the list as it opens
        titles[visit.spec_name] = visit.spec_name
    link = Link("spec", lambda: visit.spec_name if is_open else None, visit.open_spec)
    visit.form.select("Spec", link, titles, placeholder="Choose one")
    with st.container(horizontal=True, gap="xsmall"):
        visit.button(
            "New", lambda: new_spec.open_dialog(visit), icon=":material/add:", width="stretch", key="to-box-new"
        )
        dialogs = spec_actions.DIALOGS
        chosen = st.menu_button(
            "More",
            list(dialogs),
            key="spec-menu",
            on_click=lambda: visit.act(lambda: visit.show(dialogs[st.session_state.to_dict()["spec-menu"]])),
            disabled=not is_open,
            width="stretch",
        )
        if chosen:
            visit.act_if_missed(lambda: visit.show(dialogs[chosen]))


def _draft_state(visit: Visit) -> None:
    draft = visit.draft
    st.html(f'<div class="jw-badges">{history.saved_badge(draft).html()}{problems.count_badge(visit).html()}</div>')
    with st.container(horizontal=True, gap="xsmall", wrap=False, horizontal_alignment="distribute"):
        history.undo_buttons(visit)
        visit.button("Save", lambda: history.save(visit), key="save", type="primary" if draft.unsaved else "secondary")


def _dataset_picker(visit: Visit) -> None:
    workspace, draft = visit.workspace, visit.draft
    link = Link(
        (draft.id, "dataset"),
        lambda: workspace.records.preference(draft.name, "dataset"),
        lambda dataset_id: workspace.use_dataset(draft.name, dataset_id),
    )
    titles = {dataset.id: dataset.name for dataset in workspace.datasets.all()}
    visit.form.select("Dataset", link, titles, placeholder="None yet")
