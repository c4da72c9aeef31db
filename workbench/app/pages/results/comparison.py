"""Compares two runs, their rows and their prompts, to show whether an edit or another model helped."""

import functools

import streamlit as st

from judge_workbench.evaluation import comparison_sentences as sentences
from judge_workbench.evaluation.comparison import Comparison, SharedRow, compare_runs, why_not_comparable
from judge_workbench.formats.diff import spec_changes
from judge_workbench.jsontext import counted
from judge_workbench.records.job import Job
from judge_workbench.spec.setup import Side
from judge_workbench.stats.paired import Difference
from workbench.app import display
from workbench.app.pages.results import sides
from workbench.app.pages.results.choosing import run_title
from workbench.app.paging import page_picker
from workbench.app.selected_output import SelectedOutput
from workbench.app.session import Session
from workbench.app.state import RESULTS_TAB, RUN_IN_VIEW, CacheKey

_TONES: dict[str, display.Tone] = {"better": "good", "worse": "error", "unclear": "note"}
_PAGE_ROWS = 50


def draw(session: Session, after: Job, runs: list[Job], selected: SelectedOutput | None, side: Side) -> None:
    others = {run.id: run for run in runs if run.dataset_id == after.dataset_id and run.done and run.id != after.id}
    earlier = [run.id for run in others.values() if run.id < after.id and run.spec_id == after.spec_id]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(
            f'<h2 class="jw-heading jw-one-line">Run {after.number}{" against" if others else ""}</h2>', width="content"
        )
        before = None
        if others:
            titles = {run.id: run_title(session, run) for run in others.values()}
            before = others[
                session.choose(
                    "Compared with", ("compared with", after.id), titles, next(iter(earlier), None), label_hidden=True
                )
            ]
        else:
            display.hint("Edit the prompt or change the model, and run again to compare the two.")
        _actions(session, after)
    if not before:
        return
    top, (left, right) = st.container(gap="xxsmall"), st.columns([7, 3], gap="medium")
    with right:
        display.heading(f"The prompt, from run {before.number} to run {after.number}")
        display.changes(spec_changes(before.plan.spec, after.plan.spec))
    if reason := why_not_comparable(before, after, selected.labelling if selected else None):
        left.text(reason)
    elif selected:
        compare = functools.partial(compare_runs, session.workspace, before, after, selected.labelling)
        given = before.stamp, after.stamp, selected.stamp
        found = session.cache.value(CacheKey("comparison"), given, compare)
        with top:
            _outcome(session, found, side, given)
        with left, st.container(key="moved", gap="xsmall"):
            for title, rows in (("Broken", found.broken), ("Fixed", found.fixed)):
                _moved(
                    selected,
                    title,
                    [row for row in rows if side != "development" or not row.after.held_out],
                    before,
                    after,
                )


def _outcome(session: Session, found: Comparison, side: Side, given: object) -> None:
    def difference(side: Side) -> Difference:
        return session.cache.value(CacheKey(f"difference on {side}"), given, lambda: found.on(side))

    place = "" if side == "all" else f"{sides.TITLES[side]}:"
    display.notice(
        sentences.summary(difference(side), side, found.unlabelled.get(side)), _TONES[difference(side).outcome], place
    )
    others = f" On the development rows it {sentences.moved(difference('development'))}." if side == "test" else ""
    display.hint(sentences.figures(difference(side)) + others)


def _actions(session: Session, run: Job) -> None:
    def restore() -> None:
        session.draft.restore_spec(run.plan.spec, run.part_keys)
        session.go_to("Edit")
        session.tell(f"This is the prompt of run {run.number}. Undo brings back what was here.", "good")

    def show() -> None:
        session.draft.use_dataset(run.dataset_id)
        session.state(RUN_IN_VIEW).write(run.id)
        session.state(RESULTS_TAB).write("Run")

    is_here = session.dataset is not None and session.dataset.id == run.dataset_id
    session.button(f"Open run {run.number}" if is_here else f"Open run {run.number} on its dataset", show)
    if run.spec_id == session.draft.id:
        session.button(f"Restore run {run.number}'s prompt", restore, disabled=run.plan.spec == session.draft.spec)


def _moved(selected: SelectedOutput, title: str, moved: list[SharedRow], earlier: Job, run: Job) -> None:
    readable = [row for row in moved if not row.after.held_out]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.heading(f"{title}: {len(moved):,}")
        skipped = page_picker(selected.session, (title, earlier.id, run.id), len(readable), _PAGE_ROWS)
    if readable := readable[skipped : skipped + _PAGE_ROWS]:
        stored = selected.session.workspace.results.at(run.id, [row.after.position for row in readable])
        texts = {s.position: (display.opening(run, s), s.result.reason(run.plan.spec)) for s in stored}
        named = selected.labelling.as_now  # a choice may have been renamed between the runs
        lines = (
            (a.position, named(run, a.label), named(earlier, b.verdict), named(run, a.verdict), *texts[a.position])
            for b, a, *_ in readable
        )
        display.table(["Row", "Label", "Before", "After", "Text", "Reasoning after"], lines)
    if held_out := sum(row.after.held_out for row in moved):
        display.hint(f"That includes {counted(held_out, 'test row')}, which can't be read here.")
