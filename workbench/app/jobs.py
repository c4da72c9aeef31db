"""Starts a job of any kind, and draws its progress bar, Stop and Resume."""

import contextlib
import time
from collections.abc import Sequence
from typing import Literal

import streamlit as st

from judge_workbench import starting
from judge_workbench.errors import WorkbenchError
from judge_workbench.improve.search import writer_of
from judge_workbench.jobs import progress
from judge_workbench.models.caller import require_usable
from judge_workbench.models.own_addresses import require_own_destination
from judge_workbench.models.request import ModelAccess, ModelSettings
from judge_workbench.records.job import Job
from judge_workbench.saved_models.model_list import listed_as
from workbench.app import display
from workbench.app.model_settings import cap_box, price_box
from workbench.app.session import Action, Dialog, Session
from workbench.app.state import RUN_IN_VIEW

_REDRAW_SECONDS = 0.9  # the least between two drawings of the whole page, as results arrive


def start(session: Session, job: Job) -> None:
    """Start or resume a job, unless it is running: another tab may have started it since this one was drawn."""
    writer = access_for(session, writer_of(session.workspace, job), "writer") if job.kind == "improve" else None
    if not session.workspace.is_running(job.id):
        starting.start(session.workspace, job, access_for(session, job.plan.settings), writer)


def access_for(session: Session, stored: ModelSettings, role: str = "judge") -> ModelAccess:
    access = session.access(role, stored)
    require_own_destination(session.workspace.folder, access.settings)
    return access


def go_on(session: Session, job: Job, as_it_was: Action) -> None:
    """Go on with a job. If the model's settings have been corrected since, first ask the person which to use."""
    changes = []
    is_listed = job.kind != "improve" and listed_as(session.workspace, session.open_draft, job.plan.settings)
    is_ours = job.kind in ("grouping", "first judge") or (session.open_draft and job.spec_id == session.open_draft.id)
    if not is_listed and (is_ours or job.plan.settings.model == session.model().full_name):
        with contextlib.suppress(WorkbenchError):  # no model is chosen
            changes = starting.changed_settings(session.workspace, job, *_chosen_settings(session, job))
    if changes:
        session.show(Dialog("The settings have changed", lambda _: _offer(session, job, changes, as_it_was), "medium"))
    else:
        _go_on_under_cap(session, job, as_it_was)


def _go_on_under_cap(session: Session, job: Job, as_it_was: Action) -> None:
    if job.cap and not session.model().max_cost:
        session.show(Dialog("It had a spending cap", lambda _: _ask_for_cap(session, job, as_it_was)))
    else:
        as_it_was()


def _ask_for_cap(session: Session, job: Job, as_it_was: Action) -> None:
    def confirm() -> None:
        session.form.require_valid()
        as_it_was()
        session.show(None)

    display.hint(f"Its cap was ${job.cap:g}. A new one counts what has been spent so far.")
    price_box(session)
    cap_box(session)
    session.button("Go on" if session.model().max_cost else "Go on with no cap", confirm, type="primary", key="go-on")


def _chosen_settings(session: Session, job: Job) -> tuple[ModelSettings, ModelSettings | None]:
    return (session.model().settings(), session.model("writer").settings() if job.kind == "improve" else None)


def _offer(session: Session, job: Job, changes: list[starting.ChangedSetting], as_it_was: Action) -> None:
    def anew() -> None:
        require_usable(session.access())
        start(session, starting.with_settings(session.workspace, job, *_chosen_settings(session, job)))
        session.state(RUN_IN_VIEW).write(None)
        session.show(None)

    def keep() -> None:
        session.show(None)
        _go_on_under_cap(session, job, as_it_was)

    lines = [[title, *("not set" if value is None else value for value in values)] for title, *values in changes]
    display.table(["Setting", "It began with", "Now"], lines)
    display.hint("All its results must come from one judge, so the new settings start from the first row.")
    with st.container(horizontal=True):
        session.button("Start anew with the new settings", anew, type="primary")
        session.button("Go on with the old ones", keep)


def is_busy(session: Session, job: Job | None) -> bool:
    """Tell whether the page is to show the job as running.

    A yes holds until the page is drawn again. If the job ends meanwhile, its progress bar asks for that.
    """
    if job and session.workspace.is_running(job.id):
        session.jobs_in_view.add(job.id)
    return job is not None and job.id in session.jobs_in_view


def draw_state(session: Session, job: Job, title: str = "") -> Job:
    """Draw a job's progress, or why it stopped, and return the job as it is now."""
    if is_busy(session, job):
        _progress(session, job, "page")
        return job
    job = session.workspace.jobs.get(job.id)  # it may have ended since it was read
    if job.finished and job.message:
        display.notice(job.message, "error", title)
    elif not job.finished:
        _stopped(session, job, title, lambda: go_on(session, job, lambda: start(session, job)))
    return job


def draw_batch(session: Session, batch: Sequence[Job], start_again: Action) -> Literal["running", "stopped", "ended"]:
    """Draw one bar for some jobs, or why they stopped."""
    if running := next((job for job in batch if is_busy(session, job)), None):
        _progress(session, running, "page")
        return "running"
    if stopped := next((job for job in batch if not session.workspace.jobs.get(job.id).finished), None):
        whole = progress.as_one(session.workspace.jobs.with_its_batch(stopped.id))
        _stopped(session, whole, "", lambda: _go_on_under_cap(session, whole, start_again))
        return "stopped"
    return "ended"


def _stopped(session: Session, job: Job, title: str, resume: Action) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text = " ".join(filter(None, ("Stopped.", job.message, progress.summary(job))))
        display.notice(text, "error" if job.message and not job.done else "warning", title)
        session.button("Resume", resume, icon=":material/resume:", key=f"resume-{job.id}")


def draw_those_out_of_view(session: Session) -> None:
    for job in session.workspace.running_jobs():
        if job.id not in session.jobs_in_view:
            _progress(session, job, "sidebar")


def _progress(session: Session, shown: Job, place: Literal["page", "sidebar"]) -> None:
    """Draw a running job's progress and Stop button. A dialog is drawn after the sidebar, so its job is in both."""
    workspace, drawn_at = session.workspace, time.monotonic()
    if shown.batch:  # which has one bar
        session.jobs_in_view.update(job.id for job in workspace.jobs.with_its_batch(shown.id))
    shows_results = place == "page" and shown.kind in ("run", "round", "probe") and not shown.batch

    pause = _REDRAW_SECONDS * (1 if shown.kind == "round" else 2)

    def is_outdated() -> bool:
        if not workspace.is_running(shown.id):
            return True
        is_time = shows_results and not session.dialog and time.monotonic() - drawn_at > pause
        return is_time and workspace.jobs.get(shown.id).settled != shown.settled

    def draw() -> None:
        job = progress.as_one(workspace.jobs.with_its_batch(shown.id))
        if job.expected > 1:
            st.progress(job.settled / job.expected)
        with st.container(horizontal=True, vertical_alignment="center"):
            state = progress.progress_text(job) if job.expected > 1 else "asking the model…"
            display.hint(f"{progress.title(job)}: {state}")
            if job.stop_requested:
                session.button("Stop now", lambda: workspace.jobs.request_stop(job.id), key=f"drop-{place}-{shown.id}")
            else:
                session.button(
                    "Stop", lambda: workspace.jobs.request_first_stop(job.id), key=f"stop-{place}-{shown.id}"
                )
        if activity := progress.activity_text(job):
            display.notice(activity, "warning")

    display.until(is_outdated, draw, every=0.3 if shown.kind in ("round", "try", "draft", "first judge") else 1)
