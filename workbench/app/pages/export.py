"""Draws the Export page, which leads with where the judge is to be used."""

import functools

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from judge_workbench.evaluation import readiness
from judge_workbench.formats.exporting import EXPORT_FORMS, ExportForm
from judge_workbench.formats.fiddler import NO_DESCRIPTION
from judge_workbench.jsontext import counted
from judge_workbench.records.job import Job
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.description import with_description
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.passing import plain_passing
from workbench.app import card_button, display
from workbench.app.pages.edit import history
from workbench.app.pages.edit.buttons import edit_button
from workbench.app.selected_output import pick_passing
from workbench.app.session import Session
from workbench.app.state import StateKey

_CARD = "card"
_PLACES = {
    "Python": ["library", "pytest", "standalone"],
    "Fiddler": ["python", "fiddler-json"],
    "CI": ["ci"],
    "Files": ["json", _CARD],
}
_TAB = StateKey("export tab", "Python")
_LONGEST_HIGHLIGHTED = 100_000


def draw(session: Session) -> None:
    draft = session.draft
    display.title("Export", draft.name, [display.Badge("with unsaved changes", "warning")] if draft.unsaved else [])
    if error := draft.text_error:
        display.notice(f"The spec's JSON is unfinished. Fix it on the Edit page first. {error}", "error")
        return
    measured = readiness.measurement_of(session.workspace, draft, session.model())
    if errors := sum(problem.severity == "error" for problem in find_problems(draft.spec)):
        display.notice(f"The spec has {counted(errors, 'error')}, and won't run. The Edit page lists them.", "warning")
    else:
        display.notice(measured.sentence, "note")
    session.tabs(_TAB, {place: functools.partial(_place, place, measured.run) for place in _PLACES})


def _place(place: str, run: Job | None, session: Session) -> None:
    titles = {name: EXPORT_FORMS[name].title if name != _CARD else "Judge card" for name in _PLACES[place]}
    with (line := st.container(horizontal=True, vertical_alignment="center")):
        chosen = _PLACES[place][0]
        if len(titles) > 1:
            chosen = session.choose("Form", ("export form", place), titles, label_hidden=True, width=190)
    if chosen == _CARD:
        _card(session, run, line)
    else:
        _form(session, EXPORT_FORMS[chosen], line)


def _form(session: Session, form: ExportForm, line: DeltaGenerator) -> None:
    if form is EXPORT_FORMS["pytest"]:
        _ask_what_passes(session)
    text = form.write(judge := readiness.exported_judge(session.workspace, session.draft, session.model()))
    with line:
        display.hint(form.about)
        name = form.file_name_for(session.spec_name)
        st.download_button("Download", text, name, type="primary", icon=":material/download:", on_click="ignore")
    if form.loads_saved_files:
        _about_the_files(session, form)
    if differences := form.differences(judge):
        _about_the_differences(session, differences)
    st.code(text, form.language if len(text) < _LONGEST_HIGHLIGHTED else None, wrap_lines=True)


def _about_the_differences(session: Session, differences: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        lines = "".join(f"\n• {one}" for one in differences)
        display.notice(lines, "warning", "It differs from the judge that runs here:")
        if NO_DESCRIPTION in differences:
            label = "Write the description into the prompt"
            about = "The model is then sent the same text here as now, so the runs and their figures still hold."
            edit_button(session, label, lambda now: now.edited(with_description), "describe", help=about)


def _ask_what_passes(session: Session) -> None:
    fields = [field for field in verdict_fields(session.draft.spec) if not plain_passing(session.draft.spec, field)]
    for field in fields:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            pick_passing(session, field, label_hidden=True)
            display.hint(f"The test expects this of {field}.")


def _about_the_files(session: Session, form: ExportForm) -> None:
    if readiness.needs_saving(session.workspace, session.draft, session.model()):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            display.notice("This reads the saved files, which don't hold this judge yet.", "warning")
            session.button("Save them", lambda: history.save(session), icon=":material/save:")
    if form is EXPORT_FORMS["ci"] and (lacking := readiness.lacking_in_a_clone(session.workspace, session.draft)):
        display.notice(lacking, "warning")


def _card(session: Session, run: Job | None, line: DeltaGenerator) -> None:
    with line:
        display.hint(card_button.ABOUT)
        if run:
            card_button.draw(session, run, is_primary=True)
    if not run:
        display.notice(
            "There is a card once the judge has been measured. An earlier run has its own on the Results page."
        )
