"""Draws the Pass rates tab: the judges' jobs, the verdict, the charts and the downloads."""

import functools
import io
import itertools
from collections.abc import Sequence
from typing import get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from judge_workbench.drafts.draft import Draft
from judge_workbench.jsontext import listed
from judge_workbench.records.dataset import Dataset
from judge_workbench.reports import finding_sentences as sentences
from judge_workbench.reports.files import write_findings
from judge_workbench.reports.findings import Findings, findings_of
from judge_workbench.reports.of_drafts import reported_draft, waits_for_a_pass
from judge_workbench.reports.request import ReportRequest
from judge_workbench.reports.slicing import Period, Slicing, worth_slicing_by
from workbench.app import chrome, display, jobs
from workbench.app.model_settings import cap_box
from workbench.app.pages.report import choices, failing, judges, rate_charts, upload
from workbench.app.session import Dialog, Session
from workbench.app.state import CacheKey, StateKey

_BY = StateKey("report by", "", outlasts_reload=True, is_of_the_spec=False)
_PERIOD = StateKey[Period | None]("report period", None, outlasts_reload=True, is_of_the_spec=False)
_DOWNLOADS = {"html": "A page to share", "csv": "Every row's verdicts, as CSV"}


def draw(session: Session, header: DeltaGenerator) -> None:
    dataset = choices.dataset(session)
    with (choosers := st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False)):
        drafts = judges.pick(session, dataset)
    with header:
        upload.button(session, "Rows to report on", drafts, functools.partial(choices.choose_dataset, session))
    if dataset and dataset.count and drafts and _draw_report(session, dataset, drafts, header, choosers):
        return
    display.hint(
        "How good is your app, and where does it fail? Choose its rows in the sidebar, or upload them, and choose the "
        "judges above. The rows need no labels."
    )


def _draw_report(
    session: Session, dataset: Dataset, drafts: Sequence[Draft], header: DeltaGenerator, choosers: DeltaGenerator
) -> bool:
    """Draw as much of the report as there is, and tell whether any row has been judged or is being."""
    judges.ask_for_columns(session, drafts, [dataset])
    with st.container(key="report-passing", gap="xxsmall"):
        judges.ask_what_passes(session, drafts)
    planned = []
    with st.container(key="report-faults", gap="xxsmall"):
        for draft in itertools.filterfalse(waits_for_a_pass, drafts):  # those have just been asked about
            with chrome.errors_in_place():
                planned.append(reported_draft(session.workspace, draft, dataset))
        if len(planned) < len(drafts):
            return False
        request, slicing = ReportRequest(session.workspace, dataset, planned), None
        with chrome.errors_in_place():
            slicing = _pick_slicing(session, request, choosers)
    with st.container(key="report-jobs"):
        if _draw_jobs(session, request, drafts):
            return True
    if not any(request.run_of(one).newest for one in planned):
        return False
    given = request.stamp(), slicing
    findings = session.cache.value(CacheKey("findings"), given, lambda: findings_of(request, slicing))
    with header:
        _downloads(findings)
    _figures(session, findings, drafts)
    failing.draw(session, findings)
    return True


def _pick_slicing(session: Session, request: ReportRequest, place: DeltaGenerator) -> Slicing | None:
    def sliced(period: Period | None) -> Slicing:
        return session.cache.value(
            CacheKey(("slices", period)), (request.dataset, by), lambda: request.slicing(by, period)
        )

    offered = worth_slicing_by(request.dataset.sources, request.dataset.key_column)
    titles = {"": "No breakdown"} | {name: f"By {name}" for name in offered}
    with place:
        by = session.form.select("Break down by", session.state(_BY, titles), titles, label_hidden=True, width=190)
        if not by or not (usual := sliced(None).period):
            return sliced(None) if by else None
        periods = {period: f"Per {period}" for period in get_args(Period)}
        binding = session.state(_PERIOD.of(request.dataset.id, by).with_default(usual))
        period = session.form.select("Period", binding, periods, label_hidden=True, width=120)
    return sliced(None if period == usual else period)


def _draw_jobs(session: Session, request: ReportRequest, drafts: Sequence[Draft]) -> bool:
    """Draw the jobs' progress, or the offer to make those that the report lacks. Tell whether they are running."""
    runs = request.runs()
    current = [run.newest for run in runs if run.newest and (run.is_current or jobs.is_busy(session, run.newest))]
    state = jobs.draw_batch(session, current, lambda: judges.start(session, drafts, request.steps))
    if state == "ended" and (left := request.runs_to_make()):
        dialog = Dialog("Judge the rows", functools.partial(_offer, request, drafts))
        with st.container(horizontal=True, vertical_alignment="center"):
            session.button("Judge the rows", lambda: session.show(dialog), type="primary", icon=":material/play_arrow:")
            display.hint(sentences.why_to_run(left))
    return state == "running"


def _offer(request: ReportRequest, drafts: Sequence[Draft], session: Session) -> None:
    display.line("\n".join(f"{one.name}, with {one.plan.settings.model}" for one in request.judges))
    cap_box(session)
    with st.spinner("Estimating…"):
        display.notice(sentences.work(request, request.estimate(judges.access_of(session, drafts))))
    start = functools.partial(judges.start, session, drafts, request.steps)
    session.button("Start", start, closes=True, type="primary", icon=":material/play_arrow:")


def _figures(session: Session, findings: Findings, drafts: Sequence[Draft]) -> None:
    with st.container(key="verdict"):
        display.notice(findings.verdict, "note" if findings.passed else "warning")
    measure, chosen_slice = failing.measure_binding(session, findings), failing.slice_binding(session, findings)
    remarks = [f"⚠ {remark}" for remark in findings.remarks]
    if any(one.rate.true_rate for one in findings.of_outputs):
        remarks.insert(0, "A bar is what the judge says. The diamond and its line allow for the judge's own mistakes.")
    if unsaved := [draft.name for draft in drafts if draft.unsaved]:
        remarks.append(f"This goes by the unsaved changes to {listed(unsaved)}. A command would read the saved files.")
    left, right = st.columns(2, gap="medium") if findings.slicing else (st.container(), None)
    with left, st.container(gap="xxsmall"):
        rate_charts.rates(session, findings, measure, chosen_slice)
        if remarks:
            display.hint(display.in_the_app("\n".join(remarks)))
    if right:
        with right, st.container(gap="xxsmall"):
            rate_charts.breakdown(session, findings, failing.chosen_measure(session, findings), chosen_slice)
            display.hint("\n".join(findings.differences))


def _downloads(findings: Findings) -> None:
    def contents(kind: str) -> bytes:
        write_findings(findings, file := io.BytesIO(), kind)
        return file.getvalue()

    with st.popover("Method"):
        display.line(sentences.METHOD)
    with st.popover("Download", icon=":material/download:"):
        for kind, label in _DOWNLOADS.items():
            name, data = f"{findings.request.dataset.name}-report.{kind}", functools.partial(contents, kind)
            st.download_button(label, data, name, on_click="ignore", key=f"report-{kind}", width="stretch")
