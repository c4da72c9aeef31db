"""Draws the Export page, which leads with where the judge is to be used."""

import functools

import streamlit as st

from judge_workbench.evaluation import readiness
from judge_workbench.formats.exporting import EXPORT_FORMS, ExportForm
from judge_workbench.formats.standalone import LACKS, STRICTER
from judge_workbench.jsontext import counted
from judge_workbench.records.job import Job
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.passing import plain_passing
from judge_workbench.spec.prompt_checks import portability_notes
from workbench.app import card_button, display
from workbench.app.pages.edit import history
from workbench.app.selected_output import pick_passing
from workbench.app.session import Session
from workbench.app.state import StateKey

_TAB = StateKey("export tab", EXPORT_FORMS["library"].title)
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
    forms = {form.title: functools.partial(_form, form) for form in EXPORT_FORMS.values()}
    session.tabs(_TAB, {**forms, "Judge card": functools.partial(_card, measured.run)})


def _form(form: ExportForm, session: Session) -> None:
    if form is EXPORT_FORMS["pytest"]:
        _ask_what_passes(session)
    text = form.write(readiness.exported_judge(session.workspace, session.draft, session.model()))
    with st.container(horizontal=True, vertical_alignment="center"):
        display.hint(form.about)
        name = form.file_name_for(session.spec_name)
        st.download_button("Download", text, name, type="primary", icon=":material/download:", on_click="ignore")
    if form.loads_saved_files:
        _about_the_files(session, form)
    elif form is EXPORT_FORMS["standalone"]:
        display.notice("\n".join(["It is stricter than the app:", *(f"• {rule}" for rule in STRICTER), LACKS]))
    elif notes := portability_notes(session.draft.spec):
        display.notice(notes[0].reason, place=", ".join(note.title for note in notes) + ":")
    st.code(text, form.language if len(text) < _LONGEST_HIGHLIGHTED else None, wrap_lines=True)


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


def _card(run: Job | None, session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        display.hint(card_button.ABOUT)
        if run:
            card_button.draw(session, run, is_primary=True)
    if not run:
        display.notice(
            "There is a card once the judge has been measured. An earlier run has its own on the Results page."
        )
