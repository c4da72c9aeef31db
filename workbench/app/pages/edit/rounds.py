"""Runs the judge from the Edit page: on the wrong rows with one key, on one row, or on all of them."""

from dataclasses import replace

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.evaluation.rounds import Round, needs_consent, next_round
from judge_workbench.evaluation.run_table import run_figures
from judge_workbench.jobs.creating import create_round, create_try
from judge_workbench.jobs.estimate import estimate_run, money
from judge_workbench.jsontext import counted
from judge_workbench.models.caller import require_usable
from judge_workbench.models.catalog import listed_price
from judge_workbench.records.job import Job, Plan
from judge_workbench.records.result import ResultFilter
from workbench.app import display, jobs
from workbench.app.model_settings import ask_above_box, price_box
from workbench.app.pages.edit.row_list import ALL, RowList, row_list, whose
from workbench.app.session import Dialog, Session
from workbench.app.start_run import current_plan, run_button
from workbench.app.state import StateKey

_ACCEPTED_WARNING = StateKey("accepted warning", "")


def _next_round(listing: RowList) -> Round:
    in_view = listing.rows if listing.which.read() == ALL else listing.all_rows(0)
    return next_round(listing.recent, listing.marked, [row.id for row in in_view])


def _planned(session: Session) -> tuple[RowList, Round, Plan]:
    _, plan = current_plan(session)
    listing = row_list(session)
    assert listing
    if not (rows := _next_round(listing)).row_ids:
        raise WorkbenchError("This prompt has judged every row in view. Edit it, or press Run all.")
    require_usable(session.access())
    return (listing, rows, replace(plan, row_ids=rows.row_ids))


def run_round(session: Session) -> None:
    listing, rows, plan = _planned(session)
    estimate = estimate_run(session.workspace, listing.dataset, plan, session.access())
    if needs_consent(estimate, session.model().ask_above) or _new_warning(session):
        session.show(CONSENT)
    else:
        _start(listing, rows, plan)


def _new_warning(session: Session) -> str:
    """Return the warning about empty sources, unless the person has already gone ahead in spite of it."""
    warning = " ".join(str(one) for one in session.empty_sources() if not one.is_optional)
    return "" if warning == session.state(_ACCEPTED_WARNING).read() else warning


def _start(listing: RowList, rows: Round, plan: Plan) -> None:
    session = listing.session
    jobs.start(session, create_round(session.workspace, session.draft.judge, listing.dataset, plan))
    if rows.wrong:  # what is in view stays there while its verdicts change
        chosen = listing.chosen()
        listing.which.write(listing.which.read())
        session.chosen_row(listing.dataset.id).write(chosen.id)
    session.show(None)


def _ask(session: Session) -> None:
    def start() -> None:
        session.form.require_valid()
        _start(*_planned(session))
        if warning:
            session.state(_ACCEPTED_WARNING).write(warning)

    listing, rows, plan = _planned(session)
    if warning := _new_warning(session):
        display.notice(warning, "warning")
    display.notice(f"Running {rows} takes {estimate_run(session.workspace, listing.dataset, plan, session.access())}.")
    if listed_price(plan.settings) is None:
        price_box(session)
    ask_above_box(session)
    session.button("Start", start, type="primary", icon=":material/play_arrow:")


def _try(session: Session) -> None:
    dataset, plan = current_plan(session)
    if listing := row_list(session):
        require_usable(session.access().uncapped())
        session.chosen_row(dataset.id).write(row_id := listing.chosen().id)
        jobs.start(session, create_try(session.workspace, session.draft.judge, dataset, plan, row_id))


def draw(listing: RowList) -> None:
    session, has_model = listing.session, listing.session.model().is_complete
    with st.container(key="round-state", gap="xxsmall"):
        _state(listing)
    with st.container(horizontal=True, gap="xsmall", key="run-buttons"):
        if has_model and (rows := _next_round(listing)).row_ids:
            session.button(f"Run {rows}", lambda: run_round(session), type="primary", key="round")
        session.button("Try this row", lambda: _try(session))
        run_button(session, f"Run all {listing.dataset.count:,}", is_primary=not has_model)


def _state(listing: RowList) -> None:
    session, recent = listing.session, listing.recent
    if not recent.jobs:
        return
    newest = max(recent.jobs, key=lambda job: job.id)
    watched = [job for job in recent.jobs if job is newest or not job.finished]
    if busy := next((job for job in watched if jobs.is_busy(session, job)), None):
        jobs.draw_state(session, busy)
        return
    if any(session.workspace.jobs.get(job.id).stamp != job.stamp for job in watched):
        st.rerun()  # it ended while the page was being drawn
    if unfinished := recent.unfinished:
        jobs.draw_state(session, unfinished)
    if newest.id in recent.current and newest is not unfinished and (problem := _problem(session, newest)):
        display.notice(problem, "error")
    if sentences := [*_last_round(listing), *_last_full_run(listing)]:
        display.hint(" ".join(sentences))


def _problem(session: Session, job: Job) -> str | None:
    if message := session.workspace.jobs.get(job.id).message:
        return message
    failed = (
        session.workspace.results.positions(job.id, ResultFilter("failed", with_test_rows=False))
        if job.kind != "run"
        else []
    )
    errors = [stored.result.error for stored in session.workspace.results.at(job.id, failed[:1])]
    return next((f"{counted(job.failed, 'row')} got an error. {error.message}" for error in errors if error), None)


def _last_round(listing: RowList) -> list[str]:
    job = listing.recent.last_run_or_round
    if not job or job.is_full_run or job is listing.recent.unfinished:
        return []
    cost = (f", with {counted(job.failed, 'error')}" if job.failed else "") + (
        f", for {money(job.paid)}" if job.paid else ""
    )
    title = "The last round" if job.kind == "round" else f"Run {job.number}"
    left = f" and left {listing.marked.left_wrong:,} wrong" if listing.lists and job.ok else ""
    return [f"{title} judged {counted(job.ok, 'row')}{left}{cost}. For a figure, run all."]


def _last_full_run(listing: RowList) -> list[str]:
    selected, run = listing.selected, listing.recent.full_run
    if not selected or not run:
        return []
    if not selected.labelling.states:
        return ["Label some rows, and the wrong ones are listed here."]
    figures = run_figures(listing.session.workspace, run, selected.labelling, "development")
    when = "" if run.id in listing.recent.current else f", {whose(listing.session, run)},"
    return (
        [f"Run {run.number}{when} {figures}, on {counted(figures.agreement.n, 'development row')}."] if figures else []
    )


CONSENT = Dialog("Run these rows?", _ask)
