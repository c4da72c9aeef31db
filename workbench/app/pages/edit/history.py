"""Saves, undoes and redoes, asks what to keep when the file has changed meanwhile, and lists the versions."""

import functools

import streamlit as st

from judge_workbench.drafts.changes import column_changes, setup_changes
from judge_workbench.drafts.draft import Conflict, Draft
from judge_workbench.formats.diff import TextChange, text_changes
from judge_workbench.saved_models.model_choice import record_model
from workbench.app import display
from workbench.app.pages.edit import places
from workbench.app.session import Dialog, Session
from workbench.app.state import StateKey

_DRAFT = 0


def saved_badge(draft: Draft) -> display.Badge:
    if draft.has_lost_its_file:
        return display.Badge("no file", "warning")
    return display.Badge("unsaved changes", "warning") if draft.unsaved else display.Badge("saved")


def undo(session: Session) -> None:
    before, could_undo = session.draft.document, session.draft.can_undo
    session.draft.undo()
    places.show_change(session, before)
    if before.is_from_file and could_undo:
        parts = places.changes_since(session, before)
        session.tell(
            f"Undo took back a change that came from the file, as by a git pull{parts}. "
            "Save would overwrite that change, and Redo brings it back."
        )


def redo(session: Session) -> None:
    before, session.notice = session.draft.document, None
    session.draft.redo()
    places.show_change(session, before)


def undo_buttons(session: Session) -> None:
    """Draw Undo and Redo, dimmed but never disabled: a click may come with the very change that it is to undo."""
    draft = session.draft
    with st.container(horizontal=True, gap="xsmall", width="content", wrap=False, key="steps"):
        session.button("Undo", lambda: undo(session), icon=":material/undo:", type="tertiary", key="undo")
        session.button("Redo", lambda: redo(session), icon=":material/redo:", type="tertiary", key="redo")
        lacking = [name for name, can in (("undo", draft.can_undo), ("redo", draft.can_redo)) if not can]
        st.html(f'<span data-lacking="{" ".join(lacking)}"></span>', width="content")


def save(session: Session, over: Conflict | None = None) -> None:
    try:
        record_model(session.workspace, session.draft)
        session.draft.save(over.on_disk, over.setup_on_disk) if over else session.draft.save()
    except Conflict as conflict:
        session.show(Dialog("The file has changed", functools.partial(_conflict, conflict), "large"))
    else:
        if over is not None:
            session.show(None)
        if reason := session.form.refused():
            session.tell(f"Saved, without a value that was refused. {reason}")


def _conflict(conflict: Conflict, session: Session) -> None:

    display.line(
        "Another program, such as git, changed it while you were editing. Whichever you drop stays in the history."
    )
    if error := session.workspace.file_error(session.spec_name):
        display.notice(error, "warning")
    with st.container(horizontal=True):
        session.button("Save mine over it", lambda: save(session, conflict), type="primary")
        session.button("Take the file's", session.draft.take_file, closes=True)
    display.hint("Red is only in the file. Green is only in yours.")
    on_disk, setups = conflict.on_disk, TextChange("The setup", conflict.setup_on_disk, session.draft.setup_text)
    display.changes([*text_changes(on_disk, session.draft.text), *([setups] if setups.before != setups.after else [])])
    for column, title, text in zip(st.columns(2), ("The file", "Yours"), (on_disk, session.draft.text), strict=True):
        with column:
            display.heading(title)
            st.code(text, "json", height=260, wrap_lines=True)


def _history(session: Session) -> None:
    draft = session.draft
    versions = {version.id: version for version in session.workspace.versions.of(draft.id)}
    if not versions:
        display.hint("No versions yet. Each save makes one.")
        return
    titles = {_DRAFT: "The editor now"} | {
        version.id: f"Version {len(versions) - age}, {display.when(version.created)}, {version.note}"
        for age, version in enumerate(versions.values())
    }
    different = (version.id for version in versions.values() if draft.restoring(version).differs_from(draft.document))
    chosen = session.state(StateKey(("from", len(versions)), next(different, max(versions))), versions)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        session.form.select("Version", chosen, {number: titles[number] for number in versions})
        later = session.choose("Compared with", ("to", len(versions)), titles)
        session.button("Restore", lambda: draft.restore(versions[chosen.read()]), closes=True, type="primary")
    display.hint("Restore puts the version on the left in the editor, unsaved. What is there now stays in this list.")
    before = draft.restoring(versions[chosen.read()])
    after = draft.document if later == _DRAFT else draft.restoring(versions[later])
    columns = column_changes(before, after, dataset.id, dataset.sources) if (dataset := session.dataset) else []
    display.changes(
        [
            *text_changes(before.text, after.text),
            *columns,
            *setup_changes(before, after, session.workspace.datasets.name_of),
        ]
    )


HISTORY = Dialog("History", _history, "large")
