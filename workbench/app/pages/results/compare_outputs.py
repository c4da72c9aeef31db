"""Draws the Compare outputs tab, which runs the judge on two versions of an app's outputs."""

import functools
from collections.abc import Sequence

import streamlit as st

from judge_workbench.datasets.importing import dataset_for_file
from judge_workbench.datasets.sampling import likely_key
from judge_workbench.jobs.planning import plan_on_other_rows
from judge_workbench.jobs.progress import summary
from judge_workbench.jsontext import counted, listed
from judge_workbench.models.caller import require_usable
from judge_workbench.records.dataset import Dataset
from judge_workbench.records.job import Job
from judge_workbench.reports import compare_job, sentences
from judge_workbench.reports.compare_job import CompareRequest
from judge_workbench.reports.compare_report import (
    BREAKDOWN_HEADER,
    ChangedRow,
    ComparedRow,
    CompareReport,
    changed_rows,
    compare_report,
    first_failure,
    outputs_to_compare,
)
from judge_workbench.rows.mapping import find_column
from judge_workbench.rows.table import READABLE_FORMATS
from judge_workbench.spec.model import inputs_of
from judge_workbench.stats.paired import GainOutcome
from workbench.app import charts, choice_table, display, jobs
from workbench.app.pages.rows.reading import UPLOADED, draw_preview, read_upload, uploaded
from workbench.app.paging import page_picker
from workbench.app.selected_output import field_binding, pick_passing
from workbench.app.session import Dialog, Session
from workbench.app.state import CacheKey, StateKey

_BEFORE = StateKey[int | None]("old outputs", None, outlasts_reload=True)  # a dataset's id
_AFTER = StateKey[int | None]("new outputs", None, outlasts_reload=True)
_KEY = StateKey[str | None]("key of outputs", None, outlasts_reload=True)
_TONES: dict[GainOutcome, display.Tone] = {"better": "good", "worse": "error", "unclear": "note"}
_PAGE_ROWS = 5
_LONGEST_TEXT = 5_000


def draw(session: Session) -> None:
    last = next(iter(session.workspace.jobs.of_spec(session.draft.id, None, ["compare"], 1)), None)
    previous = compare_job.request_of(session.workspace, last) if last else None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        before = _pick_version(
            session, "Old version", _BEFORE.with_default(previous.before.dataset.id if previous else None)
        )
        after = _pick_version(
            session, "New version", _AFTER.with_default(previous.after.dataset.id if previous else None)
        )
        key = _pick_key(session, before, after, previous.key if previous else None) if before and after else None
    if not (before and after and key):
        display.hint(
            "Did a change to your app help? Choose its outputs from before and after the change, and the column that "
            "matches their rows. The judge grades both. It needs no labels."
        )
        return
    if before.id == after.id:
        display.notice("Both versions are the same rows. Choose or upload another for one of them.", "warning")
        return
    job = session.workspace.jobs.latest("compare", session.draft.id, after.id, str(before.id))
    # A comparison keeps to the dataset whose columns it took, whichever the sidebar has since.
    columns_of = (
        job and compare_job.request_of(session.workspace, job).columns_of
    ) or session.draft.document.dataset_id
    old, new = [plan_on_other_rows(session.draft, dataset, session.model(), columns_of) for dataset in (before, after)]
    request = session.cache.value(
        CacheKey("comparison request"),
        (old, new, key, columns_of),
        lambda: CompareRequest(session.workspace, old, new, key, columns_of),
    )
    is_current = job is not None and compare_job.is_up_to_date(job, request)
    if not jobs.is_busy(session, job) and not (job and is_current and not job.failed):
        _offer(session, request, is_outdated=job is not None and not is_current)
    if job and (is_current or jobs.is_busy(session, job)) and (job := jobs.draw_state(session, job)).finished:
        _results(session, job, request)


def _pick_version(session: Session, label: str, key: StateKey[int | None]) -> Dataset | None:
    datasets = {dataset.id: dataset for dataset in session.workspace.datasets.all()}
    titles = {dataset.id: dataset.name for dataset in datasets.values()}
    chosen = session.form.select(label, session.state(key, titles), titles, placeholder="Choose a dataset", width=230)
    upload = Dialog(f"{label} of the outputs", functools.partial(_upload, key), "large")
    session.button("Upload", lambda: session.show(upload), icon=":material/upload:", key=f"upload-{label}")
    return datasets.get(chosen)


def _upload(key: StateKey[int | None], session: Session) -> None:
    if not (file := st.file_uploader(READABLE_FORMATS)):
        display.hint("The file is stored as a dataset. The spec keeps the dataset that it has.")
        return
    table = read_upload(session, uploaded(file), inputs_of(session.draft.spec))

    def use() -> None:
        session.state(key).write(dataset_for_file(session.workspace, table, ()).id)
        session.cache.forget(UPLOADED)
        session.show(None)

    draw_preview(table)
    session.button("Use these rows", use, type="primary")


def _pick_key(session: Session, before: Dataset, after: Dataset, last: str | None) -> str | None:
    shared = {name: name for name in after.sources if find_column(name, before.sources)}
    likely = session.cache.value(CacheKey("likely key"), after, lambda: likely_key(session.workspace, after))
    default = next((name for name in (last, after.key_column, before.key_column, likely) if name in shared), None)
    binding = session.state(_KEY.of(before.id, after.id).with_default(default), shared)
    session.form.select("Match rows by", binding, shared, placeholder="Choose a column", width=180)
    return binding.read()


def _offer(session: Session, request: CompareRequest, *, is_outdated: bool) -> None:
    def start() -> None:
        require_usable(session.access())
        jobs.start(session, compare_job.create_compare_job(session.workspace, session.draft.judge, request))

    matched = request.matched
    if is_outdated:
        display.notice("The judge, the rows or the key have changed since the last comparison.", "warning")
    with st.container(horizontal=True, vertical_alignment="center"):
        session.button("Judge both", start, type="primary", icon=":material/play_arrow:")
        display.hint(
            f"{counted(len(matched.pairs), 'row')} in both: {request.estimate(session.access())}. {matched.left_out}"
        )


def _results(session: Session, job: Job, request: CompareRequest) -> None:
    workspace, field = session.workspace, field_binding(session).read()
    outputs = session.draft.document.setup.passing
    top = st.container(gap="xxsmall")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if field:
            pick_passing(session, field, label_hidden=True)
        sources = dict.fromkeys([*request.after.dataset.sources, *request.before.dataset.sources])
        titles = {"": "No breakdown"} | {name: f"By {name}" for name in sources if name != request.key}
        by = session.choose("Break down by", "outputs by", titles, label_hidden=True, width=200)
        display.hint(summary(job))
    passing = outputs_to_compare(job.plan.spec, outputs)
    if field not in passing:
        display.hint("Choose the value that passes.")
        return
    inputs = job.stamp, passing, by, request.before.dataset, request.after.dataset
    report = session.cache.value(
        CacheKey("compared outputs"), inputs, lambda: compare_report(workspace, job, passing, by)
    )
    output = report.outputs[field]
    with top:
        display.notice(output.summary, _TONES[output.outcome] if output.passed else "error")
        if output.passed and (failing := [name for name, other in report.outputs.items() if not other.passed]):
            display.notice(f"The comparison fails for {listed(failing)}. Choose that output above.", "error")
        if failure := first_failure(workspace, job):
            display.notice(failure, "warning")
        display.hint(display.in_the_app(report.remarks(field)))
    figures, rows = st.columns([5, 6], gap="medium")
    with figures, st.container(gap="xsmall"):
        if output.change.before and output.change.after:
            charts.shares(
                {"Passed before": output.change.before, "Passes after": output.change.after}, ["Passes after"]
            )
        if output.breakdown:
            display.table([by, *BREAKDOWN_HEADER], output.breakdown_lines())
            display.hint(sentences.BREAKDOWN)
    with rows, st.container(gap="xsmall"):
        _changed(session, report, field)


def _changed(session: Session, report: CompareReport, field: str) -> None:
    output = report.outputs[field]
    lists: dict[str, Sequence[ComparedRow]] = {"Broken": output.broken, "Fixed": output.fixed}
    which = session.state(
        StateKey(("changed outputs", report.job.id), "Fixed" if output.fixed and not output.broken else "Broken")
    )
    rows = lists[which.read()]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        session.form.tabs(which, list(lists), {title: f"{len(found):,}" for title, found in lists.items()})
        skipped = page_picker(session, ("changed outputs", report.job.id, which.read()), len(rows), _PAGE_ROWS)
    if not rows:
        display.hint(f"No row turned to a {'fail' if which.read() == 'Broken' else 'pass'}.")
    for row in changed_rows(session.workspace, report.job, field, rows[skipped : skipped + _PAGE_ROWS]):
        with st.container(border=True, gap="xxsmall"):
            _changed_row(row)


def _changed_row(row: ChangedRow) -> None:
    display.heading(row.title)
    if row.reason_after:
        display.hint(f"The judge now says: {row.reason_after}")
    if same := {one.part: choice_table.cell(one.after) for one in row.inputs if one.before == one.after}:
        st.html(display.values_html(same))
    for change in (one for one in row.inputs if one.before != one.after):
        if not change.is_rewritten:
            display.changes([change], is_folded=True)
            continue
        for column, when, text in zip(st.columns(2), ("before", "after"), (change.before, change.after), strict=True):
            column.html(display.block(f"{change.part}, {when}", display.escaped(text, _LONGEST_TEXT)))
