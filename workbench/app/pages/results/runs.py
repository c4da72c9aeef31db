"""Draws the Compare runs tab: a table of runs, and under it what changed between two."""

import functools

import streamlit as st

from judge_workbench.evaluation.comparison import CostAndLatency, cost_and_latency
from judge_workbench.evaluation.model_pick import ModelPick, pick_model, rival_runs, runs_to_attend
from judge_workbench.evaluation.run_table import (
    RUN_HEADER,
    leading_side,
    run_line,
    version_names,
)
from judge_workbench.records.job import Job
from judge_workbench.spec.setup import Side
from workbench.app import choice_table, display, jobs
from workbench.app.choice_table import Column, Line
from workbench.app.controls.form import Binding
from workbench.app.pages.results import choosing, comparison, sides
from workbench.app.paging import page_picker
from workbench.app.selected_output import SelectedOutput, selected_output_if_any
from workbench.app.session import Session
from workbench.app.state import RUN_IN_VIEW, CacheKey

_PAGE_RUNS = 12
_COLUMNS = [Column(title, "" if title in ("Version", "Model", "Dataset") else "number") for title in RUN_HEADER]
_COLUMNS.append(Column("", "mark"))


def draw(session: Session) -> None:
    # A run that is going is noted before it is read, so that one which ends meanwhile has the table drawn again.
    busy = [run for run in choosing.runs_on_offer(session, None) if jobs.is_busy(session, run)]
    runs = choosing.runs_on_offer(session, None)
    with st.container(gap="xsmall"):
        with (top := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
            session.form.check("Other specs' runs too", choosing.others_binding(session))
            before = page_picker(session, "runs page", len(runs), _PAGE_RUNS)
        if not runs:
            display.notice(
                "This spec has not been run yet. Each full run gets a line here, to compare with the others."
            )
            return
        in_view = choosing.run_in_view(session) or runs[0]
        binding = session.state(RUN_IN_VIEW.with_default(in_view.id), [run.id for run in runs])
        chosen = next(run for run in runs if run.id == binding.read())
        output_on = functools.cache(
            lambda dataset_id: selected_output_if_any(session, session.workspace.datasets.get(dataset_id))
        )
        with top:
            side = _pick_side(session, output_on(chosen.dataset_id), runs)
        pick = _pick(output_on(chosen.dataset_id), rival_runs(chosen, runs), side)
        versions, shown = version_names(session.workspace, session.draft.id, runs), runs[before : before + _PAGE_RUNS]
        with st.container(key="runs"):
            listed = [_line(session, run, versions.get(run.id), output_on(run.dataset_id), pick, side) for run in shown]
            # The browser keeps one control for an address, and the Run tab's list has this link's.
            choice_table.draw(
                session,
                "Runs",
                Binding(("table", binding.slot), lambda: binding.read() or chosen.id, binding.write),
                _COLUMNS,
                listed,
            )
        if pick:
            display.notice(pick.sentence, "good" if pick.cheapest else "note")
        for run in {run.id: run for run in (*busy, *runs_to_attend(runs))}.values():
            jobs.draw_state(session, run, f"Run {run.number}, {run.plan.settings.model}:")
        comparison.draw(session, chosen, runs, output_on(chosen.dataset_id), side)


def _pick_side(session: Session, selected: SelectedOutput | None, runs: list[Job]) -> Side:
    """Ask which rows to measure. The newest run sets the default, so choosing a line doesn't change the table."""
    if not selected or not selected.labelling.states:
        return "all"
    newest = next(run for run in runs if run.dataset_id == selected.dataset.id)
    return sides.pick(session, leading_side(session.workspace, newest, selected.labelling))


def _cost_and_latency(session: Session, run: Job) -> CostAndLatency:
    given = run.stamp, session.workspace.machine.price(run.plan.settings.model)
    return session.cache.value(CacheKey(f"cost of {run.id}"), given, lambda: cost_and_latency(session.workspace, run))


def _pick(selected: SelectedOutput | None, rivals: list[Job], side: Side) -> ModelPick | None:
    if not selected or len(rivals) < 2:
        return None
    costs = {run.id: _cost_and_latency(selected.session, run).cost for run in rivals}
    session, given = selected.session, ([run.stamp for run in rivals], costs, selected.stamp, side)
    return session.cache.value(
        CacheKey("model pick"), given, lambda: pick_model(session.workspace, rivals, selected.labelling, costs, side)
    )


def _line(
    session: Session, run: Job, version: str | None, selected: SelectedOutput | None, pick: ModelPick | None, side: Side
) -> Line:
    labelling, expense = selected.labelling if selected else None, _cost_and_latency(session, run)
    line = run_line(session.workspace, run, version, expense, labelling, side)
    best, cheapest = (run.id in [one.id for one in runs] for runs in ((pick.best, pick.cheapest) if pick else ((), ())))
    remarks = [*line.remarks, *(["agrees most"] if best else []), *(["★ best value"] if cheapest else [])]
    return Line(run.id, [*line.cells(), ", ".join(remarks)], "good" if cheapest else "")
