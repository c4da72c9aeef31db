"""Brings a part of the draft into view: the place of a problem, or what an undo has changed."""

from core.draft.changes import changed_parts
from core.draft.document import Document
from core.draft.keys import is_message
from core.draft.properties import Property
from workbench.app.draft_links import slot_of
from workbench.app.visit import Visit

FORM_TAB = "form tab"
JSON_TAB = "JSON"
TABS = {
    "prompt_template": "Messages",
    "inputs": "Inputs",
    "llm_response_fields": "Model reply",
    "output_fields": "Outputs",
}


def go_to(visit: Visit, at: Property, selection: tuple[int, int] | None) -> None:
    path = visit.draft.document.path_of(at.key) if at.key else None
    visit.remembered(FORM_TAB).write(TABS[str(path[0])] if path else JSON_TAB)
    if path and not is_message(path):
        visit.remembered(("open", at.key)).write(True)
    visit.form.focus(slot_of(visit.draft, at), selection or (0, 0))


def show_change(visit: Visit, before: Document) -> None:
    tab, changed = visit.remembered(FORM_TAB, TABS["prompt_template"]), changed_parts(before, visit.draft.document)
    if changed and tab.read() not in (JSON_TAB, *(TABS[part] for part in changed)):
        tab.write(TABS[changed[0]])
