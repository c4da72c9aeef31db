"""Lays out the sidebar."""

import functools

import streamlit as st

from core.runs import execute
from workbench.app import jobs
from workbench.app.edit import history
from workbench.app.form import Link
from workbench.app.sidebar import model_picker, spec_actions
from workbench.app.sidebar.new_spec import NEW_SPEC
from workbench.app.start_run import run_progress
from workbench.app.visit import Visit


def draw(visit: Visit, page: str) -> None:
    """The Edit page has its own Save button, and the Results page its own progress bar."""
    with st.container(gap="xsmall"):
        _spec_picker(visit)
        if page != "Edit" and visit.spec_name and visit.draft.unsaved:
            visit.button(
                "Save changes", lambda: history.save(visit), key="save", icon=":material/save:", width="stretch"
            )
    if visit.spec_name:
        _dataset_picker(visit)
    with st.container(gap="xsmall"):
        model_picker.draw(visit, "judge")
    for run in execute.running(visit.workspace) if page != "Results" else []:
        run_progress(visit, run.id)
    jobs.draw_those_out_of_view(visit)


def _spec_picker(visit: Visit) -> None:
    workspace = visit.workspace
    unsaved = workspace.records.draft_names()
    titles = {
        name: name + (" (unsaved)" if name in unsaved else " (broken)" if workspace.file_error(name) else "")
        for name in workspace.spec_names()
    }
    if visit.spec_name in titles:  # a title that changed with a keystroke would close the list as it opens
        titles[visit.spec_name] = visit.spec_name
    visit.form.select("Spec", Link("spec", lambda: visit.spec_name, visit.open_spec), titles)
    with st.container(horizontal=True, gap="xsmall"):
        visit.button("New", lambda: visit.show(NEW_SPEC), icon=":material/add:", width="stretch")
        dialogs = spec_actions.DIALOGS
        st.menu_button(
            "More",
            list(dialogs),
            key="spec-menu",
            on_click=lambda: visit.act(lambda: visit.show(dialogs[st.session_state.to_dict()["spec-menu"]])),
            disabled=not visit.spec_name,
            width="stretch",
        )


def _dataset_picker(visit: Visit) -> None:
    workspace, name = visit.workspace, visit.spec_name
    link = Link(
        (name, "dataset"),
        lambda: workspace.records.preference(name, "dataset"),
        functools.partial(workspace.use_dataset, name),
    )
    titles = {dataset.id: dataset.name for dataset in workspace.datasets.all()}
    visit.form.select("Dataset", link, titles, placeholder="None yet")
