"""The Export page."""

import functools

import streamlit as st

from core.formats.exporting import EXPORT_FORMS, ExportForm
from core.formats.standalone import LACKS, STRICTER
from core.jsontext import counted
from core.spec.check import find_problems
from core.spec.prompt_checks import portability_notes
from workbench.app import display
from workbench.app.visit import Visit

_LONGEST_HIGHLIGHTED = 100_000


def draw(visit: Visit) -> None:
    draft = visit.draft
    display.title("Export", draft.name, [display.Badge("with unsaved changes", "warning")] if draft.unsaved else [])
    if error := draft.text_error:
        display.notice(f"The spec's JSON is unfinished. Mend it on the Edit page first. {error}", "error")
        return
    if errors := sum(problem.severity == "error" for problem in find_problems(draft.spec)):
        display.notice(f"The spec has {counted(errors, 'error')}, and won't run. The Edit page lists them.", "warning")
    visit.tabs("export tab", {form.title: functools.partial(_form, form) for form in EXPORT_FORMS.values()})


def _form(form: ExportForm, visit: Visit) -> None:
    text = form.write(visit.draft.spec)
    with st.container(horizontal=True, vertical_alignment="center"):
        display.hint(form.about)
        name = visit.spec_name + form.file_ending
        st.download_button("Download", text, name, type="primary", icon=":material/download:", on_click="ignore")
    if form is EXPORT_FORMS["standalone"]:
        display.notice("\n".join(["It is stricter than the app:", *(f"• {rule}" for rule in STRICTER), LACKS]))
    elif notes := portability_notes(visit.draft.spec):
        display.notice(notes[0].reason, place=", ".join(note.title for note in notes) + ":")
    language = "python" if form.file_ending.endswith(".py") else "json"
    st.code(text, language if len(text) < _LONGEST_HIGHLIGHTED else None, wrap_lines=True)
