"""Lays out the Results page: a run, how it went, and what can be done with it."""

import functools
import io
import itertools

import streamlit as st

from core.formats.diff import spec_changes
from core.rows.export import FORMATS
from core.runs import execute, report
from core.store.runs import Run
from workbench.app import charts, display
from workbench.app.form import Look
from workbench.app.results import table
from workbench.app.start_run import run_button, run_progress
from workbench.app.visit import Dialog, Visit

_FORMAT_TITLES = dict(zip(FORMATS, ("JSON Lines", "CSV", "Excel"), strict=True))


def run_title(run: Run) -> str:
    return f"Run {run.id}: {run.spec_name}, {run.plan.settings.model}, {display.when(run.created)}"


def draw(visit: Visit) -> None:
    runs = {run.id: run for run in visit.workspace.runs.recent()}
    newest = next((run.id for run in runs.values() if run.spec_name == visit.spec_name), None)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.title("Results")
        link, titles = visit.remembered("run", newest, runs), {run.id: run_title(run) for run in runs.values()}
        options: Look = {"label_hidden": True, "width": 430, "placeholder": "Runs of other specs"}
        run = runs.get(visit.form.select("Run", link, titles, **options)) if runs else None
        if run:
            _take_away(visit, run)
        run_button(visit, "New run")
    if not run:
        display.notice("This spec has not been run yet. Choose a model in the sidebar, and press New run.")
        return
    _status(visit, run)
    if run.done:
        found = report.distributions(visit.workspace, run)
        for column, distribution in zip(itertools.cycle(st.columns(min(max(len(found), 2), 4))), found, strict=False):
            with column:
                display.line(f"{distribution.name}: {distribution}")
                charts.distribution(distribution)
        table.draw(visit, run, found)


def _status(visit: Visit, run: Run) -> None:
    workspace = visit.workspace
    if execute.is_running(workspace, run.id):
        run_progress(visit, run.id)
        display.hint("The run goes on if you change page or close the tab.")
        return
    run = workspace.runs.get(run.id)  # it may have ended since the list was read
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        stopped = "" if run.finished else f"Stopped. {run.message or ''}".strip() + " "
        display.notice(stopped + report.summary(run), "good" if run.ok == run.total else "warning")
        if not run.finished:
            visit.button("Resume", lambda: _resume(visit, run, retry_failed=False), icon=":material/resume:")
        if run.failed:
            visit.button("Retry failed", lambda: _resume(visit, run, retry_failed=True), icon=":material/refresh:")
        about = Dialog(f"Run {run.id}", functools.partial(_about, run), "medium")
        visit.button("Details", lambda: visit.show(about), icon=":material/info:")


def _resume(visit: Visit, run: Run, *, retry_failed: bool) -> None:
    key = visit.pasted_key() if visit.model().reaches(run.plan.settings) else None
    execute.start(visit.workspace, run, visit.model().limits(), key, retry_failed=retry_failed)


def _take_away(visit: Visit, run: Run) -> None:
    def contents(kind: str) -> bytes:
        file = io.BytesIO()
        report.write_results(visit.workspace, run, file, kind)
        return file.getvalue()

    with st.popover("Download", icon=":material/download:"):
        for kind, title in _FORMAT_TITLES.items():
            name = f"{run.spec_name}-run-{run.id}.{kind}"
            st.download_button(title, functools.partial(contents, kind), name, on_click="ignore", width="stretch")


def _about(run: Run, visit: Visit) -> None:
    def delete() -> None:
        visit.workspace.runs.delete(run.id)
        visit.show(None)

    plan, dataset = run.plan, visit.workspace.datasets.require(run.dataset_id)
    settings = {name: value for name, value in vars(plan.settings).items() if value is not None}
    st.html(
        display.values_html({"dataset": dataset.name, **settings, "repeats": plan.repeats, "columns": plan.sources})
    )
    display.heading("From the run's spec to the editor's")
    display.changes(spec_changes(plan.spec, visit.draft.spec))
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        sure = visit.form.check("Delete this run's results", visit.remembered(("delete run", run.id), False))
        visit.button("Delete", delete, disabled=not sure)
