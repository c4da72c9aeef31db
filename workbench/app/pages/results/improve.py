"""Draws the Improve tab. Each way of improving the prompt yields a proposal, shown as a diff, to accept or discard."""

import functools
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from judge_workbench.drafts.document import Document
from judge_workbench.evaluation import comparison_sentences as sentences
from judge_workbench.evaluation.pairs import is_wrong_in_development, match
from judge_workbench.formats.diff import spec_changes
from judge_workbench.improve import suggestion
from judge_workbench.improve.examples import Correction, add_examples, corrections_of
from judge_workbench.improve.search import (
    DEFAULT_BUDGET,
    about_unread,
    create_improve_job,
    labelled_cases,
    least_budget,
    outlook,
)
from judge_workbench.jobs.estimate import about_money, estimate_run
from judge_workbench.jobs.progress import summary
from judge_workbench.jsontext import as_text
from judge_workbench.models.caller import require_usable
from judge_workbench.records.job import prompt_digest
from workbench.app import chrome, display, jobs, model_picker, model_settings
from workbench.app.pages.results.choosing import run_in_view
from workbench.app.paging import page_picker
from workbench.app.selected_output import SelectedOutput
from workbench.app.session import Action
from workbench.app.start_run import current_plan
from workbench.app.state import StateKey

_PAGE_ROWS = 12
_TONES: dict[suggestion.SearchOutcome, display.Tone] = {
    "better": "good",
    "can't tell yet": "warning",
    "no better": "note",
    "none tried": "error",
}


def draw(selected: SelectedOutput) -> None:
    examples, rewriting = st.columns(2, gap="large")
    with examples, chrome.errors_in_place():
        _examples(selected)
    with rewriting, chrome.errors_in_place():
        _rewriting(selected)


def _offer(
    selected: SelectedOutput,
    edit: Callable[[Document], Document],
    name: str,
    dismiss: Action,
    *,
    recommended: bool = True,
) -> None:
    session = selected.session

    def accept() -> None:
        session.draft.change(edit)
        dismiss()
        session.go_to("Edit")

    with st.container(horizontal=True):
        kind = "primary" if recommended else "secondary"
        session.button("Accept into the editor", accept, type=kind, key=f"accept-{name}")
        session.button("Discard", dismiss, key=f"discard-{name}")
    display.changes(spec_changes(session.draft.spec, edit(session.draft.document).spec))


def _examples(selected: SelectedOutput) -> None:
    session, run = selected.session, run_in_view(selected.session)
    run = run if run and selected.labelling.field_in(run) else None
    display.heading("Add worked examples")
    display.hint("Rows that the judge got wrong join the prompt with the right reply, and leave the agreement figures.")
    proposal = session.state(StateKey[list[Correction]](("examples", selected.field), []))
    if proposal.read():
        edit = functools.partial(add_examples, dataset_id=selected.dataset.id, corrections=proposal.read())
        _offer(selected, edit, "examples", lambda: proposal.write([]))
        return
    wrong = match(session.workspace, run, selected.labelling).pairs(is_wrong_in_development) if run else []
    if not run or not wrong:
        display.notice("No development row disagrees with its label yet. Run the judge, and label some rows.")
        return
    ticks = {pair: session.state(StateKey(("example", run.id, pair.row_id), False)) for pair in wrong}
    shown = wrong[page_picker(session, ("examples page", run.id), len(wrong), _PAGE_ROWS) :][:_PAGE_ROWS]
    with st.container(gap="xxsmall"):
        for pair, stored in zip(shown, session.workspace.results.at(run.id, [p.position for p in shown]), strict=True):
            opening = display.opening(run, stored)
            session.form.check(f"Row {pair.position}, labelled {as_text(pair.label)}: {opening}", ticks[pair])
    ticked = [pair for pair, binding in ticks.items() if binding.read()]
    session.button(
        "Show the change", lambda: proposal.write(corrections_of(selected.labels, run, ticked)), disabled=not ticked
    )


def _rewriting(selected: SelectedOutput) -> None:
    session = selected.session
    display.heading("Suggest a better prompt")
    display.hint("A model reads the development disagreements and rewrites the instructions. The test rows decide.")
    job = selected.latest_job("improve")
    if job and (found := suggestion.suggestion_of(session.workspace, job := jobs.draw_state(session, job))):
        display.notice(found.sentence, _TONES[found.outcome])
        looks = suggestion.look_at(session.workspace, job, selected.labelling, found)
        display.hint(summary(job))
        if (spec := found.spec) and found.difference:
            display.hint(f"{sentences.figures(found.difference)} {looks.sentence}")
            if job.prompt != prompt_digest(session.draft.spec):
                display.notice("The spec has been edited since this search. Accepting drops those edits.", "warning")
            dismiss = functools.partial(session.workspace.jobs.dismiss, job.id)
            _offer(
                selected, lambda document: document.edited(lambda _: spec), "rewrite", dismiss, recommended=found.better
            )
            return
    if jobs.is_busy(session, job):
        return
    dataset, plan = current_plan(session)
    development, test = labelled_cases(session.workspace, dataset.id, plan, selected.labelling)
    least = least_budget(development, test)
    display.notice(outlook(session.workspace, dataset.id, selected.output, development, test))
    with st.container(gap="xsmall"):
        model_picker.draw_list(session, "writer", "The model that rewrites")
        if session.model().max_cost and session.model("writer").full_name != plan.settings.model:
            model_settings.price_box(session, "writer")
    budget = session.state(StateKey(("budget", least), max(DEFAULT_BUDGET, 2 * least)))

    def start() -> None:
        session.form.require_valid()
        require_usable(session.access())
        require_usable(writer := session.access("writer"))
        made = create_improve_job(
            session.workspace, session.draft.judge, dataset, plan, selected.labelling, writer.settings, budget.read()
        )
        jobs.start(session, made)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        session.form.number("Budget, in calls", budget, least, width=160)
        session.button("Search", start, type="primary", icon=":material/auto_fix_high:")
    sample = estimate_run(session.workspace, dataset, replace(plan, limit=20, use_cache=False), session.access())
    cost = sample.cost and sample.cost / sample.calls * budget.read()
    spent = f" That budget is {about_money(cost)} at the judge's price. The writer's calls are longer." if cost else ""
    counts = f"{len(development):,} development rows, and {len(test):,} test rows that the writer never sees."
    display.hint(counts + about_unread(len(development), len(test), budget.read()) + spent)
