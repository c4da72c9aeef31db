"""Draws the Probes tab."""

from dataclasses import replace

import streamlit as st

from judge_workbench.jobs.progress import summary
from judge_workbench.jsontext import counted
from judge_workbench.models.caller import require_usable
from judge_workbench.probes import sentences
from judge_workbench.probes.candidates import favouring_verdicts, likely_rival
from judge_workbench.probes.job import create_probe_job, estimate_probes, probes_of, with_rows_that_can_move
from judge_workbench.probes.plan import ProbePlan, likely_variable, plan_probes
from judge_workbench.probes.reports import ProbeReport, outcomes_of, probe_reports
from judge_workbench.records.dataset import Dataset
from judge_workbench.records.job import Job, Plan
from judge_workbench.records.result import ResultFilter
from judge_workbench.spec.model import variables_of
from judge_workbench.spec.values import key_text, possible_values
from judge_workbench.stats.probes import ProbeOutcome
from workbench.app import charts, display, held_out, jobs
from workbench.app.paging import page_picker
from workbench.app.selected_output import SelectedOutput, pick_passing
from workbench.app.session import Session
from workbench.app.start_run import current_plan
from workbench.app.state import CacheKey, StateKey

_DEFAULT_ROWS, _MOST_ROWS = 40, 2_000
_PAGE_ROWS = 20
_NOT_PAIRWISE = ""
_TONES: dict[ProbeOutcome, display.Tone] = {
    "weak": "error",
    "unclear": "warning",
    "not measured": "warning",
    "clear": "note",
}


def draw(selected: SelectedOutput) -> None:
    session = selected.session
    display.hint("Each probe changes the rows in a way that should not matter, and counts the verdicts that move.")
    dataset, run_plan = current_plan(session)
    with st.container(horizontal=True, gap="xsmall"):
        plan = _plan(selected)
        binding = session.state(StateKey("probed rows", _DEFAULT_ROWS, outlasts_reload=True))
        count = session.form.number("Rows", binding, 1, _MOST_ROWS, width=130)
    workspace, run_plan = session.workspace, _with_rows(session, dataset, replace(run_plan, limit=count), plan)
    job = selected.latest_job("probe")

    def start() -> None:
        session.form.require_valid()
        require_usable(session.access())
        jobs.start(session, create_probe_job(workspace, session.draft.judge, dataset, run_plan, plan))

    with st.container(horizontal=True, vertical_alignment="center"):
        is_busy = jobs.is_busy(session, job)
        session.button("Run the probes", start, type="primary", icon=":material/play_arrow:", disabled=is_busy)
        if not is_busy:
            estimate = estimate_probes(workspace, dataset, run_plan, plan, session.access())
            display.hint(f"At most {estimate}." if estimate.calls else "Every reply is cached.")
    if plan.passing is None:
        display.hint("Choose a passing value to run the empty and planted probes too.")
    if job:
        _results(session, jobs.draw_state(session, job), plan, run_plan)


def _with_rows(session: Session, dataset: Dataset, run_plan: Plan, plan: ProbePlan) -> Plan:
    """Choose the rows to probe. They are cached, as choosing reads every verdict of the last run."""
    workspace = session.workspace
    runs = [run.stamp for run in workspace.jobs.with_prompt("run", dataset.id, run_plan)]
    return session.cache.value(
        CacheKey("rows to probe"),
        (dataset, run_plan, plan, runs),
        lambda: with_rows_that_can_move(workspace, dataset, run_plan, plan),
    )


def _results(session: Session, job: Job, plan: ProbePlan, run_plan: Plan) -> None:
    workspace = session.workspace
    reports = session.cache.value(CacheKey("probes"), (job.stamp, job.finished), lambda: probe_reports(workspace, job))
    if is_busy := jobs.is_busy(session, job):
        reports = {name: report for name, report in reports.items() if report.is_complete}
    if reports:
        if (probes_of(workspace, job), replace(job.plan, row_ids=run_plan.row_ids).texts()) != (plan, run_plan.texts()):
            display.notice("The spec or the choices above have changed since these results.", "warning")
        with_test_rows = held_out.ask(session, workspace.datasets.require(job.dataset_id), "Results")
        readable = set(workspace.results.positions(job.id, ResultFilter(with_test_rows=with_test_rows)))
        _reports(session, reports, readable, is_whole=not is_busy)
    if job.finished:
        display.hint(summary(job))


def _plan(selected: SelectedOutput) -> ProbePlan:
    session, spec = selected.session, selected.session.draft.spec
    names = {name: name for name in variables_of(spec)}
    variable = session.choose("Judged text", "judged", names, likely_variable(spec), width=170)
    others = {_NOT_PAIRWISE: "(not pairwise)"} | {name: name for name in names if name != variable}
    values = {value: key_text(value) for value in possible_values(selected.output) or []}
    rival = len(values) > 1 and session.choose(
        "Other candidate", ("rival", variable), others, likely_rival(spec, variable), width=170
    )
    if not rival:
        return plan_probes(spec, selected.field, variable, pick_passing(selected.session, selected.field))
    own, other = favouring_verdicts(spec, selected.output, [variable, rival]) or (None, None)
    first = session.choose(f"Verdict for {variable}", ("wins", variable), values, own, width=170)
    rest = {value: title for value, title in values.items() if value != first}
    second = session.choose(f"Verdict for {rival}", ("wins", rival), rest, other, width=170)
    return plan_probes(spec, selected.field, variable, None, [variable, rival], [first, second])


def _reports(session: Session, reports: dict[str, ProbeReport], readable: set[int], *, is_whole: bool) -> None:
    outcomes = outcomes_of(reports)
    weak = [name for name, report in reports.items() if report.tripped]
    if weak or is_whole:
        is_clear = set(outcomes.values()) == {"clear"}
        display.notice(sentences.overall(outcomes), "error" if weak else "good" if is_clear else "warning")
    if rates := {name: report.figures.rate for name, report in reports.items() if report.figures.rate}:
        charts.shares(rates, stressed=weak, is_bad=True)
    for name, report in reports.items():
        display.notice(report.sentence, _TONES[report.outcome], f"{name.capitalize()}:")
        if moved := [row for row in report.moved if row.row in readable]:
            with st.expander(f"The rows that moved under {name}", type="compact", key=f"moved-{name}"):
                shown = moved[page_picker(session, ("moved", name), len(moved), _PAGE_ROWS) :][:_PAGE_ROWS]
                display.changes([row.change(name) for row in shown], is_folded=True)
        if hidden := len(report.moved) - len(moved):
            display.hint(f"{counted(hidden, 'test row')} moved under {name}, and can be shown above.")
