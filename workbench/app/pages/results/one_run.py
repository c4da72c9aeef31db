"""Draws the Run tab: how a run went, its agreement with the labels, and its rows."""

import functools
import itertools

import streamlit as st

from judge_workbench.formats.diff import spec_changes
from judge_workbench.jobs import engine
from judge_workbench.jobs.progress import summary
from judge_workbench.jobs.results import Distribution, distributions
from judge_workbench.jobs.runner import Runner
from judge_workbench.jsontext import counted
from judge_workbench.records.job import Job
from workbench.app import charts, display, jobs
from workbench.app.pages.results import agreement, choosing, table, verdict
from workbench.app.selected_output import selected_output_if_any
from workbench.app.session import Dialog, Session
from workbench.app.state import StateKey


def draw(session: Session) -> None:
    selected, run = selected_output_if_any(session), choosing.run_in_view(session)
    if not run:
        _no_run(session)
        if selected:
            agreement.draw_people(selected)
        return
    with st.container(gap="xsmall"):
        if not (run := _status(session, run)).done:
            return
        found = distributions(session.workspace, run)
        selected = selected if selected and selected.labelling.field_in(run) else None
        report = verdict.report_of(session, run)
        if report is not None and run.finished:
            verdict.draw(session, report)
        if selected and run.finished and not selected.labelling.states:
            agreement.draw_no_labels(selected)
        output = report.outputs.get(selected.field) if selected and report is not None else None
        has_figures = bool(selected and output and report is not None and agreement.draw_figures(selected, report))
        if not has_figures:
            _distributions(found)
        table.draw(session, run, found, selected, output)
    if selected and output and report is not None:
        agreement.draw_details(selected, report)
    if has_figures:
        _distributions(found)


def _no_run(session: Session) -> None:
    where = f" on {session.dataset.name}" if session.dataset else ""
    elsewhere = len(choosing.runs_on_offer(session, None))
    rest = f" Compare runs has {counted(elsewhere, 'other run')}." if elsewhere else ""
    first = "Press" if session.model().is_complete else "Add a model in the sidebar, and press"
    display.notice(f"This spec has not been run{where} yet. {first} New run.{rest}")


def _distributions(found: list[Distribution]) -> None:
    for column, distribution in zip(itertools.cycle(st.columns(min(max(len(found), 2), 4))), found, strict=False):
        with column, st.container(gap="xxsmall"):
            display.line(f"{distribution.name}: {distribution}")
            charts.distribution(distribution)


def _status(session: Session, run: Job) -> Job:
    """Draw the list of runs and this run's state, and return the run as it is now."""

    def retry() -> None:
        engine.start(session.workspace, run, jobs.access_for(session, run.plan.settings), Runner.retry_failed_rows)

    with (line := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
        runs = choosing.runs_on_offer(session, run.dataset_id)
        titles = {one.id: choosing.run_title(session, one) for one in runs}
        session.form.select("Run", choosing.run_binding(session, runs), titles, label_hidden=True, width=420)
    with st.container(key="run-state", gap="xxsmall"):
        run = jobs.draw_state(session, run)
    with line:
        if run.id in session.jobs_in_view:
            display.hint("The run goes on if you change page or close the tab.")
            return run
        display.hint(summary(run) if run.finished else "")
        if run.failed:
            session.button("Retry errors", lambda: jobs.go_on(session, run, retry), icon=":material/refresh:")
        about = Dialog(f"Run {run.number}", functools.partial(_about, run), "medium")
        session.button("Details", lambda: session.show(about), icon=":material/info:")
    return run


def _about(run: Job, session: Session) -> None:

    plan, dataset = run.plan, session.workspace.datasets.require(run.dataset_id)
    settings = {name: value for name, value in vars(plan.settings).items() if value is not None}
    settings |= {"served by": ", ".join(run.served_by)} if run.served_by else {}
    st.html(
        display.values_html({"dataset": dataset.name, **settings, "repeats": plan.repeats, "columns": plan.sources})
    )
    display.heading("From the run's spec to the editor's")
    display.changes(spec_changes(plan.spec, session.draft.spec))
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        sure = session.form.check("Delete this run's results", session.state(StateKey(("delete run", run.id), False)))
        session.button("Delete", lambda: session.workspace.jobs.delete([run.id]), closes=True, disabled=not sure)
