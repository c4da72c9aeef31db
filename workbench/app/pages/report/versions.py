"""Draws the Compare outputs tab, which runs the judges on two versions of an app's outputs."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from judge_workbench.datasets.sampling import likely_key
from judge_workbench.drafts.draft import Draft
from judge_workbench.jobs.engine import Step
from judge_workbench.jobs.estimate import NOTHING
from judge_workbench.jobs.progress import as_one, summary
from judge_workbench.jsontext import counted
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
)
from judge_workbench.reports.of_drafts import planned
from judge_workbench.reports.request import naming_the_judge, passing_outputs
from judge_workbench.reports.slicing import worth_slicing_by
from judge_workbench.rows.mapping import find_column
from judge_workbench.spec.passing import Passing
from judge_workbench.stats.paired import GainOutcome
from workbench.app import charts, choice_table, display, jobs
from workbench.app.pages.report import choices, judges, upload
from workbench.app.paging import page_picker
from workbench.app.selected_output import pick_passing
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

_BEFORE = StateKey[int | None]("old outputs", None, outlasts_reload=True, is_of_the_spec=False)  # a dataset's id
_AFTER = StateKey[int | None]("new outputs", None, outlasts_reload=True, is_of_the_spec=False)
_KEY = StateKey[str | None]("key of outputs", None, outlasts_reload=True, is_of_the_spec=False)
_TONES: dict[GainOutcome, display.Tone] = {"better": "good", "worse": "error", "unclear": "note"}
_PAGE_ROWS = 5
_LONGEST_TEXT = 5_000


class _Comparison(NamedTuple):
    draft: Draft
    request: CompareRequest
    passing: Mapping[str, Passing]
    job: Job | None  # if there is one of the judge and the rows as they are now
    is_outdated: bool


def draw(session: Session, _header: DeltaGenerator) -> None:
    workspace, drafts = session.workspace, judges.pick(session, choices.dataset(session))
    earlier = (job for draft in drafts for job in workspace.jobs.of_spec(draft.id, None, ["compare"], 1))
    last = max(earlier, key=lambda job: job.id, default=None)
    previous = compare_job.request_of(workspace, last) if last else None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        before = _pick_version(
            session, "Old version", drafts, _BEFORE.with_default(previous.before.dataset.id if previous else None)
        )
        after = _pick_version(
            session, "New version", drafts, _AFTER.with_default(previous.after.dataset.id if previous else None)
        )
        key = _pick_key(session, before, after, previous.key if previous else None) if before and after else None
    if not (drafts and before and after and key):
        display.hint(
            "Did a change to your app help? Choose the judges, its outputs from before and after the change, and the "
            "column that matches their rows. The judges grade both. They need no labels."
        )
        return
    if before.id == after.id:
        display.notice("Both versions are the same rows. Choose or upload another for one of them.", "warning")
        return
    judges.ask_for_columns(session, drafts, [before, after])
    judges.ask_what_passes(session, drafts)
    comparisons = [_comparison(session, draft, before, after, key) for draft in drafts]
    batch, start = [one.job for one in comparisons if one.job], functools.partial(_start, session, comparisons)
    if jobs.draw_batch(session, batch, start) != "ended":
        return
    if not all(one.job and not one.job.failed for one in comparisons):
        _offer(session, comparisons)
    if len(batch) == len(comparisons):
        _results(session, comparisons, batch)


def _comparison(session: Session, draft: Draft, before: Dataset, after: Dataset, key: str) -> _Comparison:
    workspace = session.workspace
    job = workspace.jobs.latest("compare", draft.id, after.id, str(before.id))
    # A comparison keeps to the dataset whose columns it took, whichever the spec has since.
    columns_of = (job and compare_job.request_of(workspace, job).columns_of) or draft.document.dataset_id
    with naming_the_judge(draft.name):
        old, new = [planned(workspace, draft, dataset, columns_of) for dataset in (before, after)]
        request = session.cache.value(
            CacheKey(("comparison request", draft.id)),
            (old, new, key, columns_of),
            lambda: CompareRequest(workspace, old, new, key, columns_of),
        )
        passing = passing_outputs(draft.judge)
    is_outdated = job is not None and not compare_job.is_up_to_date(job, request)
    return _Comparison(
        draft, request, passing, job if not is_outdated or jobs.is_busy(session, job) else None, is_outdated
    )


def _pick_version(session: Session, label: str, drafts: Sequence[Draft], key: StateKey[int | None]) -> Dataset | None:
    datasets = {dataset.id: dataset for dataset in session.workspace.datasets.all()}
    titles = {dataset.id: dataset.name for dataset in datasets.values()}
    chosen = session.form.select(label, session.state(key, titles), titles, placeholder="Choose a dataset", width=230)
    upload.button(session, f"{label} of the outputs", drafts, session.state(key).write)
    return datasets.get(chosen)


def _pick_key(session: Session, before: Dataset, after: Dataset, last: str | None) -> str | None:
    shared = {name: name for name in after.sources if find_column(name, before.sources)}
    likely = session.cache.value(CacheKey("likely key"), after, lambda: likely_key(session.workspace, after))
    default = next((name for name in (last, after.key_column, before.key_column, likely) if name in shared), None)
    binding = session.state(_KEY.of(before.id, after.id).with_default(default), shared)
    session.form.select("Match rows by", binding, shared, placeholder="Choose a column", width=180)
    return binding.read()


def _left(comparisons: Sequence[_Comparison]) -> list[_Comparison]:
    return [one for one in comparisons if not one.job or one.job.ok < one.job.total]


def _start(session: Session, comparisons: Sequence[_Comparison]) -> None:
    def steps(access: judges.Access) -> list[Step]:
        left = ((one.draft.judge, one.request, access[one.draft.name]) for one in _left(comparisons))
        return compare_job.compare_steps(session.workspace, left)

    judges.start(session, [one.draft for one in comparisons], steps)


def _offer(session: Session, comparisons: Sequence[_Comparison]) -> None:
    matched = comparisons[0].request.matched
    estimate = sum((one.request.estimate(session.access_of(one.draft)) for one in _left(comparisons)), NOTHING)
    if any(one.is_outdated for one in comparisons):
        display.notice("A judge, the rows or the key have changed since the last comparison.", "warning")
    with st.container(horizontal=True, vertical_alignment="center"):
        session.button("Judge both", lambda: _start(session, comparisons), type="primary", icon=":material/play_arrow:")
        display.hint(f"{counted(len(matched.pairs), 'row')} in both: {estimate}. {matched.left_out}")


def _results(session: Session, comparisons: Sequence[_Comparison], batch: Sequence[Job]) -> None:
    workspace, request = session.workspace, comparisons[0].request
    outputs = {
        f"{one.draft.name}: {field}" if len(one.passing) > 1 else one.draft.name: (place, field)
        for place, one in enumerate(comparisons)
        for field in one.passing
    }
    top, are_several = st.container(gap="xxsmall"), len(outputs) > 1
    with (choosers := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
        sources = dict.fromkeys([*request.after.dataset.sources, *request.before.dataset.sources])
        titles = {"": "No breakdown"} | {name: f"By {name}" for name in worth_slicing_by(sources, request.key)}
        by = session.choose("Break down by", "outputs by", titles, label_hidden=True, width=200)
    reports = [
        session.cache.value(
            CacheKey(("compared outputs", one.draft.id)),
            (job.stamp, one.passing, by, request.before.dataset, request.after.dataset),
            functools.partial(compare_report, workspace, job, one.passing, by),
        )
        for one, job in zip(comparisons, batch, strict=True)
    ]
    with choosers:
        title = min(outputs, key=lambda title: reports[outputs[title][0]].outputs[outputs[title][1]].passed)
        if are_several:
            titles = {title: f"Show {title}" for title in outputs}
            title = session.choose("Output", "compared output", titles, title, label_hidden=True, width=220)
        place, field = outputs[title]
        pick_passing(session, field, label_hidden=True, of=comparisons[place].draft)
        display.hint(summary(as_one(batch)))
    with top:
        for title, (whose, name) in outputs.items():
            output = reports[whose].outputs[name]
            display.notice(output.summary, _TONES[output.outcome] if output.passed else "error", title * are_several)
        if failure := first_failure(workspace, batch[place]):
            display.notice(failure, "warning")
        display.hint(display.in_the_app(reports[place].remarks(field)))
    _one_output(session, reports[place], field, by)


def _one_output(session: Session, report: CompareReport, field: str, by: str) -> None:
    output = report.outputs[field]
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
