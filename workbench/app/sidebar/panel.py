"""Lays out the sidebar."""

import functools

import streamlit as st

from core.runs import execute
from core.runs.report import progress_text
from workbench.app import display
from workbench.app.form import Link
from workbench.app.sidebar import model_picker, spec_actions
from workbench.app.sidebar.new_spec import NEW_SPEC
from workbench.app.visit import Visit


def draw(visit: Visit) -> None:
    with st.container(gap="xsmall"):
        _spec_picker(visit)
    if visit.spec_name:
        _dataset_picker(visit)
    with st.container(gap="xsmall"):
        model_picker.draw(visit, "judge")
    if active := {run.id for run in execute.running(visit.workspace)}:
        display.until(
            lambda: not all(execute.is_running(visit.workspace, run_id) for run_id in active),
            lambda: _progress(visit),
            every=1,
        )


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


def _progress(visit: Visit) -> None:
    for run in execute.running(visit.workspace):
        st.progress(run.done / run.total)
        display.hint(f"Run {run.id}: {progress_text(run)}")
        stop = functools.partial(visit.workspace.runs.request_stop, run.id)
        label = "Stopping…" if run.stop_requested else "Stop"
        visit.button(label, stop, key=f"stop-{run.id}", icon=":material/stop:", disabled=bool(run.stop_requested))
