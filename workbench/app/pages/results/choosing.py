"""Decides which runs are on offer, and which one is in view."""

from judge_workbench.records.job import Job
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.session import Session
from workbench.app.state import RUN_IN_VIEW, StateKey

_MOST_RUNS = 200


def others_binding(session: Session) -> Binding[bool]:
    return session.state(StateKey("other specs' runs", False, outlasts_reload=True))


def runs_on_offer(session: Session, dataset_id: int | None) -> list[Job]:
    """Return the runs on that dataset or on any, newest first: this spec's, unless the person asked for others too."""
    jobs = session.workspace.jobs
    if others_binding(session).read():
        return jobs.recent_runs(dataset_id, _MOST_RUNS)
    return jobs.of_spec(session.draft.id, dataset_id, ["run"], _MOST_RUNS)


def run_binding(session: Session, runs: list[Job]) -> Binding[int | None]:
    newest = next((run.id for run in runs if run.spec_id == session.draft.id), None)
    return session.state(RUN_IN_VIEW.with_default(newest), [run.id for run in runs])


def run_in_view(session: Session) -> Job | None:
    runs = runs_on_offer(session, session.dataset.id) if session.dataset else []
    chosen = run_binding(session, runs).read() if runs else None
    return next((run for run in runs if run.id == chosen), None)


def run_title(session: Session, run: Job) -> str:
    whose = "" if run.spec_id == session.draft.id else f" of {run.spec_name}"
    dataset = session.workspace.datasets.name_of(run.dataset_id)
    return f"Run {run.number}{whose} on {dataset}: {run.plan.settings.model}, {display.when(run.created)}"
