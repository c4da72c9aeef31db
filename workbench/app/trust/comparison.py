"""The Compare tab: did an edit, or another model, help?"""

import streamlit as st

from core.formats.diff import spec_changes
from core.runs.estimate import money
from core.store.runs import Run
from core.trust.comparison import Moved, comparable, compare_runs, cost_and_latency
from workbench.app import display
from workbench.app.results.page import run_title
from workbench.app.start_run import run_button
from workbench.app.trust.subject import Subject

_TONES: dict[str, display.Tone] = {"better": "good", "worse": "error", "unclear": "note"}
_MOST_ROWS = 50
_SIDES = {"all": None, "development": False, "test": True}


def draw(subject: Subject) -> None:
    visit, runs = subject.visit, {run.id: run for run in subject.runs}
    if len(runs) < 2:
        display.notice("Comparing takes two runs on this dataset. Edit the spec or change the model, and run again.")
        run_button(visit, "Run")
        return
    titles = {run.id: run_title(run) for run in runs.values()}
    newest = (subject.run or subject.runs[0]).id
    previous = next((run_id for run_id in runs if run_id < newest), None)
    with st.container(horizontal=True, gap="xsmall"):
        before = runs[visit.choose("Before", "earlier run", titles, previous)]
        after = runs[visit.choose("After", "trusted run", titles, newest)]
        side = visit.choose("Rows", "compared rows", {side: f"{side.capitalize()} rows" for side in _SIDES}, width=170)
    if not comparable(before, after, subject.labelling):
        display.notice("The output is a number in one run and not in the other, so they can't be compared.", "warning")
        return
    found = compare_runs(visit.workspace, before, after, subject.labelling, held_out=_SIDES[side])
    display.notice(found.sentence, _TONES[found.outcome])
    display.hint(found.figures)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _moved(subject, "Broken", found.broken, after)
        _moved(subject, "Fixed", found.fixed, after)
    with right:
        display.heading("What changed")
        display.table(
            ["", "Model", "Cost of 1,000 rows", "Median call"], (_costs(subject, run) for run in (before, after))
        )
        display.changes(spec_changes(before.plan.spec, after.plan.spec))


def _costs(subject: Subject, run: Run) -> list[str]:
    cost, seconds = cost_and_latency(subject.visit.workspace, run)
    settings = run.plan.settings
    model = ", ".join([settings.model, *(f"{name} {value}" for name, value in settings.parameters.items())])
    return [f"Run {run.id}", model, money(cost), "unknown" if seconds is None else f"{seconds:.2f} s"]


def _moved(subject: Subject, title: str, moved: list[Moved], run: Run) -> None:
    readable = [row for row in moved if not row.after.held_out][:_MOST_ROWS]
    display.heading(f"{title}: {len(moved):,}")
    if readable:
        stored = subject.visit.workspace.results.at(run.id, [row.after.position for row in readable])
        texts = {s.position: (display.opening(s.result.inputs), s.result.reasoning(run.plan.spec)) for s in stored}
        lines = ((a.position, a.label, b.verdict, a.verdict, *texts[a.position]) for b, a in readable)
        display.table(["Row", "Label", "Before", "After", "Text", "Reasoning after"], lines)
    if held_out := sum(row.after.held_out for row in moved):
        display.hint(f"{held_out:,} of them are test rows, which stay unread.")
