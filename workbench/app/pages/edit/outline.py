"""Sums up what the Edit page shows of the messages' text and the chosen row, besides what follows them by itself.

While this outline stays the same, typing in a message or choosing a row redraws nothing else.
"""

from collections.abc import Hashable

from judge_workbench.spec.model import inputs_of
from workbench.app.pages.edit import problems, row_list
from workbench.app.session import Session
from workbench.app.state import PREVIEW_TAB

RAW_REPLY, CONVERSATION, CELLS = _OF_ONE_ROW = "Raw reply", "Conversation", "Cells"


def of(session: Session) -> Hashable:
    draft, listing = session.open_draft, session.cache.get(row_list.DRAWN)
    if not draft:
        return None
    listed = tuple((problem.title, problem.reason, len(problem.fixes)) for problem in problems.found(session))
    state = draft.unsaved, draft.can_undo, draft.can_redo
    row = listing.chosen().id if listing and session.state(PREVIEW_TAB).read() in _OF_ONE_ROW else None
    ancestry = draft.ancestry
    return state, listed, tuple(inputs_of(draft.spec)), tuple(ancestry.judged), ancestry.is_judged, row
