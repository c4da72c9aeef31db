"""Keeps one tab and the server in step: takes the tab's changes, confirms them, and notices what others changed."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

from core.jsontext import quoted
from workbench.app import component, start_run
from workbench.app.edit import history, outline, problems
from workbench.app.inbox import Outbox, Target
from workbench.app.rows import importer
from workbench.app.rows import page as rows
from workbench.app.sidebar import model_picker, new_spec, spec_actions
from workbench.app.trust.meanings import MEANINGS
from workbench.app.visit import Visit

_POLL_SECONDS = 2
_LONGEST_KEPT = 200_000  # characters of one value in the view, which travels with every message
_DIALOGS = {
    dialog.title: dialog
    for dialog in (
        history.HISTORY,
        importer.IMPORTER,
        MEANINGS,
        model_picker.SETTINGS,
        new_spec.NEW_SPEC,
        rows.MANAGE,
        start_run.RUN,
        *spec_actions.DIALOGS.values(),
    )
}


class Exchange:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.name_in_address_bar = ""
        self._page = ""
        self._is_drawing = False  # the whole page, as against the fragment alone
        self._has_begun = False
        self._surroundings: Hashable = None
        self._outline: Hashable = None
        self._draft_seen: tuple[str, str, int] | None = None
        self._updates: list[Any] = []
        visit.inbox.targets |= {
            "save": Target(on_submit=lambda: history.save(visit)),
            "undo": Target(on_submit=lambda: history.step(visit, visit.draft.undo)),
            "redo": Target(on_submit=lambda: history.step(visit, visit.draft.redo)),
            "open spec": Target(write=self._go_back_to),
        }

    def begin(self, page: str) -> None:
        visit = self.visit
        if page != self._page and self._page and not visit.next_page:
            visit.dialog = None  # by Back or Forward
        self._page, self._is_drawing, self._updates = page, True, []
        with st.container(key="exchange"):
            # Besides showing another tab's work, a poll makes the browser ask for the page again on reconnecting.
            st.fragment(self._take_changes, run_every=_POLL_SECONDS)()
        visit.form.begin()
        problems.look_again(visit)
        visit.needs_redraw, visit.job_in_view = False, None

    def end(self) -> None:
        visit = self.visit
        visit.inbox.settle_refusals(visit.form.drawn)
        self._surroundings, self._outline, self._is_drawing = self._look_around(), outline.of(visit), False
        if visit.is_new:  # what came with a restarted server's first request could not be placed until now
            visit.is_new, action, visit.late_action = False, visit.late_action, None
            changed = visit.receive(component.state_of("outbox", ""))
            if action:
                visit.act(action)
            if changed or action:
                st.rerun()

    def _take_changes(self) -> None:
        visit, state = self.visit, component.mount("outbox", "", {})
        if not self._has_begun:
            self._resume(Outbox.model_validate(state.get("state") or {}).view)
        self._follow_draft()
        changed = visit.receive(state)
        self._follow_draft(is_own_doing=True)
        if not self._is_drawing:
            if visit.needs_redraw or self._look_around() != self._surroundings:
                st.rerun()
            if changed:
                if outline.of(visit) != self._outline:
                    st.rerun()
                self._updates = visit.form.updates()
        if visit.next_page in (None, self._page):
            self._confirm()

    def _confirm(self) -> None:
        visit = self.visit
        spec_id, self.name_in_address_bar = visit.open_draft.id if visit.open_draft else "", visit.spec_name
        choices = {
            address: value
            for address, value in visit.choices.items()
            if isinstance(value, int | float | None) or (isinstance(value, str) and len(value) < _LONGEST_KEPT)
        }
        data = {
            "applied": visit.inbox.applied,
            "updates": self._updates,
            "spec": {"id": spec_id, "name": visit.spec_name, "page": self._page},
            "view": {"spec": spec_id, "dialog": visit.dialog.title if visit.dialog else None, "choices": choices},
        }
        component.mount("receipt", "", data)

    def _resume(self, view: dict[str, Any] | None) -> None:
        """A tab that has outlived the server says what it has open. A new one has only its address."""
        visit, self._has_begun = self.visit, True
        if view and (draft := visit.draft_with_id(view["spec"])):
            visit.open_draft, visit.dialog, visit.choices = draft, _DIALOGS.get(view["dialog"]), view["choices"]
        else:
            visit.open_spec(st.query_params.get("spec"))

    def _go_back_to(self, name: str) -> None:
        if name != self.visit.spec_name:
            self.visit.show(None)
            self.visit.open_spec(name)

    def _follow_draft(self, *, is_own_doing: bool = False) -> None:
        visit, seen = self.visit, self._draft_seen
        if not (draft := visit.open_draft):
            return
        if not is_own_doing:
            draft.follow_file()
            if seen and seen[0] == draft.id and seen[2] != draft.revision:
                if seen[1] != draft.name and not visit.needs_redraw:
                    visit.tell(f"{quoted(seen[1])} has been renamed to {quoted(draft.name)} in another tab.")
                visit.needs_redraw = True
        self._draft_seen = draft.id, draft.name, draft.revision

    def _look_around(self) -> Hashable:
        """What the sidebar shows, which another tab or program can change."""
        visit, dataset = self.visit, self.visit.dataset
        unsaved = set(visit.workspace.drafts.unsaved_names()) - {visit.spec_name}
        return tuple(visit.workspace.spec_names()), frozenset(unsaved), dataset and dataset.id, visit.model()
