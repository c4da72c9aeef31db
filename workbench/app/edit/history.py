"""Saving, the choice when the file has changed meanwhile, and the list of versions."""

import functools

import streamlit as st

from core.formats.diff import text_changes
from core.workspace.draft import Conflict
from workbench.app import display
from workbench.app.visit import Dialog, Visit

_DRAFT = 0


def save(visit: Visit, over: str | None = None) -> None:
    try:
        visit.draft.save(over)
    except Conflict as conflict:
        visit.show(Dialog("The file has changed", functools.partial(_conflict, conflict.on_disk), "large"))
    else:
        visit.show(None)
        visit.toast = "Saved"


def _conflict(on_disk: str, visit: Visit) -> None:
    def take_file() -> None:
        visit.draft.take_file()
        visit.show(None)

    display.line("Another tab or program changed it while you were editing. Whichever you drop stays in the history.")
    with st.container(horizontal=True):
        visit.button("Save mine over it", lambda: save(visit, on_disk), type="primary")
        visit.button("Take the file's", take_file)
    display.hint("Red is only in the file. Green is only in yours.")
    display.changes(text_changes(on_disk, visit.draft.text))
    for column, title, text in zip(st.columns(2), ("The file", "Yours"), (on_disk, visit.draft.text), strict=True):
        with column:
            display.heading(title)
            st.code(text, "json", height=260, wrap_lines=True)


def _history(visit: Visit) -> None:
    draft = visit.draft
    versions = visit.workspace.records.versions(draft.name)
    if not versions:
        display.hint("No versions yet. Each save makes one.")
        return
    texts = {_DRAFT: draft.text} | {version.id: version.text for version in versions}
    titles = {_DRAFT: "The editor now"} | {
        version.id: f"Version {len(versions) - age}, {display.when(version.created)}, {version.note}"
        for age, version in enumerate(versions)
    }
    last_different = next((version.id for version in versions if version.text != draft.text), versions[0].id)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        earlier = visit.choose("Version", ("from", len(versions)), titles, last_different)
        later = visit.choose("Compared with", ("to", len(versions)), titles)

        def restore() -> None:
            draft.set_text(texts[earlier])
            visit.show(None)

        about = "Puts the version on the left in the editor, unsaved. Undo brings back what is there now."
        visit.button("Restore", restore, type="primary", help=about, disabled=earlier == _DRAFT)
    display.changes(text_changes(texts[earlier], texts[later]))


HISTORY = Dialog("History", _history, "large")
