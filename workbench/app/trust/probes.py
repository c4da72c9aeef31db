"""The Probes tab."""

import streamlit as st

from core.rows.mapping import ColumnMapping
from core.spec.model import variables_of
from core.spec.values import key_text, possible_values
from core.trust import probes
from workbench.app import charts, display, jobs
from workbench.app.start_run import current_plan
from workbench.app.trust.subject import Subject

_DEFAULT_ROWS, _MOST_ROWS = 40, 2_000
_MOST_SHOWN = 20
_NOT_PAIRWISE = ""


def draw(subject: Subject) -> None:
    visit = subject.visit
    display.hint("Each probe changes the rows in a way that should not matter, and counts the verdicts that move.")
    dataset, run_plan = current_plan(visit)
    with st.container(horizontal=True, gap="xsmall"):
        plan = _plan(subject)
        link = visit.remembered("probed rows", _DEFAULT_ROWS)
        count = visit.form.number("First rows", link, 1, _MOST_ROWS, width=130)
    rows = probes.probe_inputs(visit.workspace.datasets.page(dataset.id, 1, count), ColumnMapping(run_plan.sources))
    job = jobs.lasting(visit, "Probing", (subject.field, dataset.id))

    def start() -> None:
        visit.form.require_valid()
        asker = visit.asker()
        jobs.start(job, [asker], lambda: ((plan, rows, run_plan.settings), probes.run_probes(plan, rows, asker)))

    with st.container(horizontal=True, vertical_alignment="center"):
        visit.button("Run the probes", start, type="primary", icon=":material/play_arrow:", disabled=jobs.is_busy(job))
        estimate = probes.estimate_probes(plan, rows, run_plan.settings, visit.workspace.replies)
        display.hint(f"At most {estimate}." if estimate.calls else "Every reply is cached.")
    if "empty" not in plan.names:
        display.hint("Choose a passing value to run the empty and planted probes too.")
    probed, reports = jobs.outcome(visit, job) or (None, None)
    if reports:
        if probed != (plan, rows, run_plan.settings):
            display.notice("The spec or the choices above have changed since these results.", "warning")
        _reports(reports)


def _plan(subject: Subject) -> probes.ProbePlan:
    visit, spec = subject.visit, subject.visit.draft.spec
    names = {name: name for name in variables_of(spec)}
    variable = visit.choose("Judged text", "judged", names, probes.likely_variable(spec), width=170)
    others = {_NOT_PAIRWISE: "(not pairwise)"} | {name: name for name in names if name != variable}
    values = {value: key_text(value) for value in possible_values(subject.output) or []}
    rival = len(values) > 1 and visit.choose(
        "Other candidate", "rival", others, probes.likely_rival(spec, variable), width=170
    )
    if not rival:
        return probes.plan_probes(spec, subject.field, variable, subject.pick_passing())
    first = visit.choose(f"Verdict for {variable}", "first wins", values, width=170)
    rest = {value: title for value, title in values.items() if value != first}
    second = visit.choose(f"Verdict for {rival}", "second wins", rest, width=170)
    return probes.plan_probes(spec, subject.field, variable, None, [variable, rival], [first, second])


def _reports(reports: dict[str, probes.ProbeReport]) -> None:
    weak = [name for name, report in reports.items() if report.tripped]
    if weak:
        display.notice(f"Weak spots: {', '.join(weak)}.", "error")
    elif any(report.n for report in reports.values()):
        display.notice("No probe moved more verdicts than noise would, on these rows.", "good")
    charts.shares({name: report.rate for name, report in reports.items() if report.rate}, stressed=weak)
    for name, report in reports.items():
        display.notice(report.sentence, "error" if report.tripped else "note", f"{name.capitalize()}:")
        if report.moved:
            with st.expander(f"The rows that moved under {name}", type="compact"):
                display.table(["Row", "Before", "After", "Text before", "Text after"], report.moved[:_MOST_SHOWN])
