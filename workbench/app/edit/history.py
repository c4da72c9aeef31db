"""Saving and undoing, the choice when the file has changed meanwhile, and the list of versions."""

import functools
from collections.abc import Callable

import streamlit as st

from core.draft.changes import column_changes, label_set_changes
from core.formats.diff import text_changes
from core.workspace.draft import Conflict, Draft
from workbench.app import display
from workbench.app.edit import places
from workbench.app.visit import Dialog, Visit

_DRAFT = 0


def saved_badge(draft: Draft) -> display.Badge:
    return display.Badge("unsaved changes", "warning") if draft.unsaved else display.Badge("saved")


def step(visit: Visit, undo_or_redo: Callable[[], None]) -> None:
    before = visit.draft.document
    undo_or_redo()
    places.show_change(visit, before)


def undo_buttons(visit: Visit) -> None:
    """Dimmed, and never disabled: the click may come with the very change that it is to undo."""
    draft = visit.draft
    with st.container(horizontal=True, gap="xsmall", width="content", wrap=False, key="steps"):
        visit.button("Undo", lambda: step(visit, draft.undo), icon=":material/undo:", type="tertiary", key="undo")
        visit.button("Redo", lambda: step(visit, draft.redo), icon=":material/redo:", type="tertiary", key="redo")
        lacking = [name for name, can in (("undo", draft.can_undo), ("redo", draft.can_redo)) if not can]
        st.html(f'<span data-lacking="{" ".join(lacking)}"></span>', width="content")


def save(visit: Visit, over: str | None = None) -> None:
    try:
        visit.draft.save(over)
    except Conflict as conflict:
        visit.show(Dialog("The file has changed", functools.partial(_conflict, conflict.on_disk), "large"))
    else:
        if over is not None:
            visit.show(None)
        if reason := visit.form.refused():
            visit.tell(f"Saved, without a value that was refused. {reason}")


def _conflict(on_disk: str, visit: Visit) -> None:
    def take_file() -> None:
        visit.draft.take_file()
        visit.show(None)

    display.line(
        "Another program, such as git, changed it while you were editing. Whichever you drop stays in the history."
    )
    if error := visit.workspace.file_error(visit.spec_name):
        display.notice(error, "warning")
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
    versions = {version.id: version for version in visit.workspace.records.versions(draft.name)}
    if not versions:
        display.hint("No versions yet. Each save makes one.")
        return
    titles = {_DRAFT: "The editor now"} | {
        version.id: f"Version {len(versions) - age}, {display.when(version.created)}, {version.note}"
        for age, version in enumerate(versions.values())
    }
    different = (version.id for version in versions.values() if draft.restoring(version).differs_from(draft.document))
    chosen = visit.remembered(("from", len(versions)), next(different, max(versions)), versions)

    def restore() -> None:
        draft.restore(versions[chosen.read()])
        visit.show(None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        visit.form.select("Version", chosen, {number: titles[number] for number in versions})
        later = visit.choose("Compared with", ("to", len(versions)), titles)
        visit.button("Restore", restore, type="primary")
    display.hint("Restore puts the version on the left in the editor, unsaved. What is there now stays in this list.")
    before = draft.restoring(versions[chosen.read()])
    after = draft.document if later == _DRAFT else draft.restoring(versions[later])
    columns = column_changes(before, after, dataset.id, dataset.sources) if (dataset := visit.dataset) else []
    display.changes([*text_changes(before.text, after.text), *columns, *label_set_changes(before, after)])


HISTORY = Dialog("History", _history, "large")
