"""The Improve tab. Each way of mending yields a proposal, shown as a diff, to accept or discard."""

import functools

import streamlit as st

from core.formats.diff import spec_changes
from core.jsontext import as_text
from core.spec.model import CustomJudgeSpec
from core.store.runs import Run
from core.trust import improve
from core.trust.examples import Correction, with_examples
from core.trust.pairs import Pair, match
from workbench.app import chrome, display, jobs
from workbench.app.form import Link
from workbench.app.sidebar import model_picker
from workbench.app.start_run import current_plan
from workbench.app.trust.subject import Subject

_MOST_OFFERED = 12


def draw(subject: Subject) -> None:
    examples, rewriting = st.columns(2, gap="large")
    with examples, chrome.errors_in_place():
        _examples(subject)
    with rewriting, chrome.errors_in_place():
        _rewriting(subject)


def _offer(subject: Subject, proposed: CustomJudgeSpec, holder: Link, *, recommended: bool = True) -> None:
    visit = subject.visit

    def accept() -> None:
        visit.draft.apply(lambda _: proposed)
        holder.write(None)
        visit.go_to("Edit")

    with st.container(horizontal=True):
        kind = "primary" if recommended else "secondary"
        visit.button("Accept into the editor", accept, type=kind, key=f"accept-{holder.slot}")
        visit.button("Discard", lambda: holder.write(None), key=f"discard-{holder.slot}")
    display.changes(spec_changes(visit.draft.spec, proposed))


def _examples(subject: Subject) -> None:
    visit, run = subject.visit, subject.run
    display.heading("Add worked examples")
    display.hint("Rows that the judge got wrong join the prompt with the right reply, and leave the agreement figures.")
    proposal = visit.remembered(("examples", subject.field))
    if proposal.read():
        _offer(subject, with_examples(visit.draft.spec, subject.field, proposal.read()), proposal)
        return
    pairs = match(visit.workspace, run, subject.labelling).pairs if run else []
    wrong = [pair for pair in pairs if pair.label != pair.verdict and not pair.held_out][:_MOST_OFFERED]
    if not run or not wrong:
        display.notice("No development row disagrees with its label yet. Run the judge, and label some rows.")
        return
    ticks = {}
    with st.container(gap="xxsmall"):
        for pair, stored in zip(wrong, visit.workspace.results.at(run.id, [p.position for p in wrong]), strict=True):
            ticks[pair] = visit.remembered(("example", run.id, pair.row_id), False)
            opening = display.opening(stored.result.inputs)
            visit.form.check(f"Row {pair.position}, labelled {as_text(pair.label)}: {opening}", ticks[pair])
    ticked = [pair for pair, link in ticks.items() if link.read()]
    propose = functools.partial(_propose_examples, subject, run, ticked, proposal)
    visit.button("Show the change", propose, disabled=not ticked)


def _propose_examples(subject: Subject, run: Run, pairs: list[Pair], proposal: Link) -> None:
    stored = subject.visit.workspace.results.at(run.id, [pair.position for pair in pairs])
    mapping = subject.visit.draft.mapping(subject.dataset)
    corrections = [
        Correction(
            mapping.inputs(item.row),
            item.result.typical_reading().fields,
            subject.labelling.meaning(subject.labelling.labels[pair.row_id]),
            subject.labelling.labels[pair.row_id].note,
        )
        for pair, item in zip(pairs, stored, strict=True)
    ]
    with_examples(subject.visit.draft.spec, subject.field, corrections)  # raises, before anything is on offer
    proposal.write(corrections)


def _rewriting(subject: Subject) -> None:
    visit = subject.visit
    display.heading("Suggest a better prompt")
    display.hint("A model reads the development disagreements and rewrites the instructions. The test rows decide.")
    job = jobs.lasting(visit, "Improving", (subject.field, subject.dataset.id))
    searched, found = jobs.outcome(visit, job) or (None, None)
    if found:
        display.notice(found.sentence, "good" if found.better else "note")
        if found.spec and found.comparison:
            display.hint(found.comparison.figures)
            if searched != visit.draft.spec:
                display.notice("The spec has been edited since this search. Accepting drops those edits.", "warning")
            _offer(subject, found.spec, job, recommended=found.better)
            return
    if jobs.is_busy(job):
        return
    dataset, plan = current_plan(visit)
    development, test = improve.labelled_cases(visit.workspace, dataset.id, plan, subject.labelling)
    least = improve.least_budget(development, test)
    with st.container(gap="xsmall"):
        model_picker.draw(visit, "writer")
    budget = visit.remembered(("budget", least), max(improve.DEFAULT_BUDGET, 2 * least))

    def start() -> None:
        visit.form.require_valid()
        askers, calls = (visit.asker(), visit.asker("writer")), budget.read()
        search = functools.partial(improve.improve, plan.spec, subject.field, development, test, *askers, calls)
        jobs.start(job, askers, lambda: (plan.spec, search()))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        visit.form.number("Budget, in calls", budget, least, width=160)
        visit.button("Search", start, type="primary", icon=":material/auto_fix_high:")
    display.hint(f"{len(development):,} development rows, and {len(test):,} test rows that the writer never sees.")
