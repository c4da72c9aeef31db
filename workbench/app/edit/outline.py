"""All that the Edit page shows of the messages' text, besides the boxes and the preview.

While it stays the same, typing in a message redraws nothing else.
"""

from collections.abc import Hashable

from core.spec.model import inputs_of
from workbench.app.edit import preview, problems
from workbench.app.visit import Visit


def of(visit: Visit) -> Hashable:
    draft = visit.open_draft
    if not draft:
        return None
    listed = tuple((problem.title, problem.reason, len(problem.fixes)) for problem in problems.found(visit))
    state = draft.unsaved, draft.can_undo, draft.can_redo
    return state, listed, tuple(inputs_of(draft.spec)), preview.try_is_outdated(visit)
