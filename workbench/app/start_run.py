"""Starts a run from a dialog that first shows what it will take."""

from dataclasses import replace

import streamlit as st

from judge_workbench.datasets.sampling import empty_in
from judge_workbench.jobs.creating import find_or_create
from judge_workbench.jobs.estimate import estimate_run
from judge_workbench.jobs.planning import PlannedRows, plan_of_draft
from judge_workbench.models.caller import require_usable
from judge_workbench.models.catalog import listed_price
from judge_workbench.models.request import ModelAccess
from judge_workbench.records.dataset import Dataset
from judge_workbench.records.job import Plan
from judge_workbench.saved_models.model_choice import ModelChoice
from judge_workbench.saved_models.model_list import listed_models, titles_of
from workbench.app import display, jobs
from workbench.app.controls.form import Binding
from workbench.app.model_settings import cap_box, price_box
from workbench.app.session import Dialog, Session
from workbench.app.state import RESULTS_TAB, RUN_IN_VIEW, StateKey

_MOST_REPEATS = 25
_REPEATS = StateKey("repeats", 1)
_LIMIT = StateKey[int | None]("limit", None)
_USE_CACHE = StateKey("cache", True)
_ALSO = "also with"


def current_plan(session: Session) -> PlannedRows:
    """Plan a run of the open spec on its dataset, with the model in the sidebar."""
    return plan_of_draft(session.draft, session.dataset, session.model())


def _other_models(session: Session) -> dict[str, tuple[ModelChoice, Binding[bool]]]:
    """Return the other usable models by title, each with the binding of its tick box."""
    choices = listed_models(session.workspace, session.draft)
    return {
        title: (choice, session.state(StateKey((_ALSO, choice.identity), False)))
        for title, choice in zip(titles_of(choices), choices, strict=True)
        if choice.is_complete and choice.identity != session.model().identity
    }


def _planned(session: Session) -> tuple[Dataset, list[Plan]]:
    """Return the dataset and a plan for each model. The sidebar's is the last, so that its run is the newest."""
    dataset, plan = current_plan(session)
    repeats, limit = session.state(_REPEATS).read(), session.state(_LIMIT).read()
    plan = replace(plan, repeats=repeats, limit=limit, use_cache=session.state(_USE_CACHE).read())
    others = [choice.settings() for choice, tick in _other_models(session).values() if tick.read()]
    return (dataset, [*(replace(plan, settings=settings) for settings in others), plan])


def _draw(session: Session) -> None:
    dataset, plans = _planned(session)
    form = session.form
    display.line(f"{session.spec_name} on {dataset.name}, with {plans[-1].settings.model}.")
    with st.container(gap=None):
        for title, (_, tick) in _other_models(session).items():
            form.check(f"Also with {title}", tick)
    rows, repeats, cap = st.columns(3)
    with rows:
        form.number("First rows", session.state(_LIMIT), 1, optional=True, placeholder="all")
    with repeats:
        about = "Separate calls for each row, reduced to a majority or median."
        form.number("Repeats", session.state(_REPEATS), 1, _MOST_REPEATS, help=about)
    with cap:
        cap_box(session)
    if listed_price(plans[-1].settings) is None:
        price_box(session)
    form.check("Use cached replies", session.state(_USE_CACHE))
    with st.spinner("Estimating…"):
        empty = empty_in(session.workspace, dataset, plans[-1].spec, session.draft.mapping(dataset), plans[-1].limit)
        estimates = [estimate_run(session.workspace, dataset, plan, _access(session, plan)) for plan in plans]
    if empty:
        display.notice(" ".join(map(str, empty)), "warning")
    if len(plans) == 1:
        display.notice(f"{estimates[0]}.".capitalize())
    else:
        display.notice("\n".join(f"{plan.settings.model}: {one}." for plan, one in zip(plans, estimates, strict=True)))
    session.button("Start", lambda: _start(session), type="primary", icon=":material/play_arrow:")


def _access(session: Session, plan: Plan) -> ModelAccess:
    return session.access(stored=plan.settings.to_store())


def _start(session: Session) -> None:
    session.form.require_valid()
    dataset, plans = _planned(session)
    for plan in plans:  # a missing key must not leave an empty run behind
        require_usable(_access(session, plan))
    for plan in plans:
        jobs.start(session, run := find_or_create(session.workspace, session.draft.judge, dataset, plan))
    session.state(RUN_IN_VIEW).write(run.id)
    session.state(RESULTS_TAB).write("Run" if len(plans) == 1 else "Compare runs")
    if session.page == "Edit" and len(plans) == 1:
        session.show(None)
    else:
        session.go_to("Results")


def open_dialog(session: Session) -> None:
    """Open the dialog, without what was chosen for the last run."""
    session.state(_REPEATS).write(_REPEATS.default)
    session.state(_LIMIT).write(_LIMIT.default)
    session.state(_USE_CACHE).write(_USE_CACHE.default)
    for _, tick in _other_models(session).values():
        tick.write(False)
    session.show(RUN)


def run_button(session: Session, label: str, *, is_primary: bool = True) -> None:
    kind, icon = ("primary", ":material/play_arrow:") if is_primary else ("secondary", None)
    session.button(label, lambda: open_dialog(session), type=kind, icon=icon)


RUN = Dialog("Run the judge", _draw)
