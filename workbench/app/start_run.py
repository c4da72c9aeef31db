"""Starting a run, with what it will take shown first, and its progress."""

import streamlit as st

from core.errors import WorkbenchError
from core.models.caller import require_usable
from core.runs import execute
from core.runs.estimate import estimate_run
from core.runs.report import progress_text
from core.spec.check import require_runnable
from core.store.datasets import Dataset
from core.store.runs import Plan
from workbench.app import display
from workbench.app.sidebar.model_picker import model_part
from workbench.app.visit import Dialog, Visit

_MOST_REPEATS = 25


def current_plan(visit: Visit) -> tuple[Dataset, Plan]:
    """The open spec on its dataset, with the model in the sidebar. Raises what has to be mended first."""
    dataset, spec = visit.dataset, visit.draft.spec
    if visit.draft.text_error:
        raise WorkbenchError("The spec's JSON is unfinished. Mend it on the Edit page first.")
    require_runnable(spec)
    if not dataset or not dataset.count:
        raise WorkbenchError("There are no rows yet. Add some on the Rows page.")
    mapping = visit.draft.mapping(dataset)
    mapping.require_complete(spec, "Choose one on the Rows page.")
    return dataset, Plan(spec, visit.model().settings(), mapping.sources)


def _planned(visit: Visit) -> tuple[Dataset, Plan]:
    dataset, plan = current_plan(visit)
    repeats, limit = visit.remembered("repeats", 1).read(), visit.remembered("limit").read()
    return dataset, Plan(plan.spec, plan.settings, plan.sources, repeats, limit, visit.remembered("cache", True).read())


def _draw(visit: Visit) -> None:
    dataset, plan = _planned(visit)
    form = visit.form
    display.line(f"{visit.spec_name} on {dataset.name}, with {plan.settings.model}.")
    rows, repeats, cap = st.columns(3)
    with rows:
        form.number("First rows", visit.remembered("limit"), 1, optional=True, placeholder="all")
    with repeats:
        about = "Separate calls for each row, reduced to a majority or median."
        form.number("Repeats", visit.remembered("repeats", 1), 1, _MOST_REPEATS, help=about)
    with cap:
        link = model_part(visit, "judge", "max_cost")
        form.number("Spending cap, $", link, 0.01, optional=True, placeholder="none")
    form.check("Use cached replies", visit.remembered("cache", True))
    with st.spinner("Estimating…"):
        display.notice(f"{estimate_run(visit.workspace, dataset, plan)}.".capitalize())
    visit.button("Start", lambda: _start(visit), type="primary", icon=":material/play_arrow:")


def _start(visit: Visit) -> None:
    visit.form.require_valid()
    dataset, plan = _planned(visit)
    limits, key = visit.model().limits(), visit.pasted_key()
    require_usable(plan.settings, limits, key)  # a missing key must not leave an empty run behind
    run = execute.find_or_create(visit.workspace, visit.spec_name, dataset, plan)
    execute.start(visit.workspace, run, limits, key)
    for choice in ("run", "trusted run", "earlier run"):  # each goes back to its default, the newest
        visit.remembered(choice).write(None)
    visit.go_to("Results")


def run_progress(visit: Visit, run_id: int) -> None:
    workspace = visit.workspace

    def draw() -> None:
        run = workspace.runs.get(run_id)
        st.progress(run.done / run.total)
        with st.container(horizontal=True, vertical_alignment="center"):
            display.hint(f"Run {run_id}: {progress_text(run)}")
            label, asked = "Stopping…" if run.stop_requested else "Stop", bool(run.stop_requested)
            visit.button(label, lambda: workspace.runs.request_stop(run_id), key=f"stop-{run_id}", disabled=asked)

    display.until(lambda: not execute.is_running(workspace, run_id), draw, every=1)


def run_button(visit: Visit, label: str) -> None:
    visit.button(label, lambda: visit.show(RUN), type="primary", icon=":material/play_arrow:")


RUN = Dialog("Run the judge", _draw)
