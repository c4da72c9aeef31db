"""Brings a part of the draft into view: the place of a problem, or what an undo has changed."""

from judge_workbench.drafts.changes import changed_parts, setup_changes
from judge_workbench.drafts.document import Document
from judge_workbench.drafts.properties import Property
from judge_workbench.spec.keys import is_message
from workbench.app.draft_bindings import slot_of
from workbench.app.session import Session
from workbench.app.state import FIELD_IS_OPEN, FORM_TAB

JSON_TAB = "JSON"
TABS = {
    "prompt_template": "Messages",
    "inputs": "Inputs",
    "llm_response_fields": "Model reply",
    "output_fields": "Outputs",
}


def go_to(session: Session, at: Property, selection: tuple[int, int] | None) -> None:
    path = session.draft.document.path_of(at.key) if at.key else None
    session.state(FORM_TAB).write(TABS[str(path[0])] if path else JSON_TAB)
    if path and not is_message(path):
        session.state(FIELD_IS_OPEN.of(at.key)).write(True)
    session.form.focus(slot_of(session.draft, at), selection or (0, 0))


def show_change(session: Session, before: Document) -> None:
    tab, changed = session.state(FORM_TAB), changed_parts(before, session.draft.document)
    # On another page, it is out of sight. The person may have meant a label or a row.
    if session.page != "Edit" and (parts := changes_since(session, before)):
        session.tell(f"That changed the spec{parts}. Undo and Redo don't touch labels or rows.")
    if changed and tab.read() not in (JSON_TAB, *(TABS[part] for part in changed)):
        tab.write(TABS[changed[0]])


def changes_since(session: Session, before: Document) -> str:
    """Name the parts that differ, after a colon, to end a sentence with. It is empty if none does."""
    now = session.draft.document
    setup = setup_changes(before, now, session.workspace.datasets.name_of)
    parts = [*(TABS[part] for part in changed_parts(before, now)), *(change.part for change in setup)]
    return f": {', '.join(parts)}" if parts else ""
