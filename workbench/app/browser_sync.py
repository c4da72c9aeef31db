"""Keeps one tab and the server in step: takes the tab's changes, confirms them, and notices what others changed."""

import contextlib
import functools
import json
import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

import streamlit as st

from judge_workbench.datasets.sharing import pull_all
from judge_workbench.drafts.document import Document
from judge_workbench.jsontext import quoted
from workbench.app import label_actions, model_settings, start_run
from workbench.app.controls import component
from workbench.app.controls.inbox import Outbox, Target
from workbench.app.pages.edit import history, outline, places, problems, rounds, row_list
from workbench.app.pages.label import modes, sources
from workbench.app.pages.label.meanings import MEANINGS
from workbench.app.pages.results import gates
from workbench.app.pages.rows import columns, importer, manage, one_row
from workbench.app.session import Session
from workbench.app.sidebar import new_spec, spec_actions

_POLL_SECONDS = 2
_LONGEST_KEPT = 200_000  # characters of one value in the view, which travels with every message
_DIALOGS = {
    dialog.title: dialog
    for dialog in (
        history.HISTORY,
        importer.IMPORTER,
        MEANINGS,
        model_settings.ADD_MODEL,
        model_settings.SETTINGS,
        new_spec.NEW_SPEC,
        importer.UPDATER,
        importer.TRACES,
        modes.EDIT,
        columns.MAPPER,
        one_row.ROW,
        manage.MANAGE,
        manage.SHARE,
        sources.FROM_COLUMN,
        sources.SHEETS,
        rounds.CONSENT,
        start_run.RUN,
        gates.GATES_DIALOG,
        gates.HOW_PICKED,
        *spec_actions.DIALOGS.values(),
    )
}


class _SeenDraft(NamedTuple):
    id: str
    name: str
    revision: int
    document: Document
    file_texts: Hashable


class BrowserSync:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.in_address_bar: dict[str, str] = {}
        self._is_drawing = False  # the whole page, as against the fragment alone
        self._has_begun = False
        self._surroundings: Hashable = None
        self._outline: Hashable = None
        self._draft_seen: _SeenDraft | None = None
        self._pulled_at = 0.0
        self._updates: list[Any] = []
        self._labels_seen: Hashable = None
        session.inbox.finders.append(functools.partial(label_actions.label_target_at, session))
        session.inbox.targets |= {
            "save": Target(on_submit=lambda: history.save(session)),
            "undo": Target(on_submit=lambda: history.undo(session)),
            "redo": Target(on_submit=lambda: history.redo(session)),
            "round": Target(on_submit=self._run_round),
            "open address": Target(write=self._go_back_to),
            "choices before the reload": Target(write=self._take_choices),
        }

    def begin(self, page: str, page_of_this_run: Callable[[], str]) -> None:
        session = self.session
        if page != self.session.page and self.session.page and not session.next_page:
            session.dialog = None  # by Back or Forward
            if session.notice and session.notice.tone == "good":  # an error may not have been seen yet
                session.notice = None
        if page != self.session.page:
            session.cache.forget(label_actions.QUEUE)
        session.cache.forget(row_list.DRAWN)
        self.session.page, self._is_drawing, self._updates = page, True, []
        with st.container(key="sync"):
            # Besides showing another tab's work, a poll makes the browser ask for the page again on reconnecting.
            st.fragment(self._take_changes, run_every=_POLL_SECONDS)(page_of_this_run)
        session.form.begin()
        problems.look_again(session)
        session.needs_redraw, session.jobs_in_view = False, set()

    def end(self) -> None:
        session = self.session
        session.inbox.settle_refusals(session.form.drawn)
        self._surroundings, self._outline, self._is_drawing = self._look_around(), outline.of(session), False
        self._labels_seen = self._label_files()
        if session.is_new:  # what came with a restarted server's first request could not be placed until now
            session.is_new, action, session.late_action = False, session.late_action, None
            changed = [
                *session.receive(component.state_of("outbox", "")),
                *session.receive(component.state_of("outbox", "dialog")),
            ]
            if action:
                session.act(action)
            if changed or action:
                st.rerun()

    @contextlib.contextmanager
    def in_dialog(self) -> Iterator[None]:
        """Let a dialog take changes by itself, while the page behind it waits until it closes.

        Streamlit hides a dialog while the whole page is drawn, which would take the box from under the person's typing.
        """
        session, shown = self.session, self.session.dialog
        with (place := st.container(key="sync-dialog")):
            changed = session.receive(component.mount("outbox", "dialog", {"is_in_dialog": True}))
        if session.dialog is not shown or session.next_page:
            st.rerun()
        yield
        if changed:
            self._follow_draft(is_own_doing=True)
            self._surroundings, self._labels_seen, session.needs_redraw = (
                self._look_around(),
                self._label_files(),
                False,
            )
        with place:
            self._confirm("dialog")

    def _take_changes(self, page_of_this_run: Callable[[], str]) -> None:
        session, state = self.session, component.mount("outbox", "", {})
        if not self._is_drawing and page_of_this_run() != session.page:
            # It was asked for before the browser heard of a switch of page, and a rerun from here would switch back.
            self._confirm()
            return
        if not self._has_begun:
            self._resume(Outbox.model_validate(state.get("state") or {}).view)
        self._follow_shared_rows()
        self._follow_draft()
        # Two sends in one instant rerun only one fragment, so the dialog's changes may have come with this one.
        changed = [*session.receive(state), *session.receive(component.state_of("outbox", "dialog"))]
        self._follow_draft(is_own_doing=True)
        if not self._is_drawing:
            if session.needs_redraw or self._look_around() != self._surroundings:
                st.rerun()
            if changed:
                if outline.of(session) != self._outline:
                    st.rerun()
                self._updates = session.form.updates()
            elif self._label_files() != self._labels_seen:  # only in a pause, so that fast labelling redraws nothing
                st.rerun()
        if session.next_page in (None, self.session.page):
            self._confirm()

    def _confirm(self, line: str = "") -> None:
        session = self.session
        self.in_address_bar = session.address
        opened = {"spec": session.open_draft.id} if session.open_draft else {"dataset": session.lone_dataset_id}
        choices = {
            address: value
            for address, value in session.choices.items()
            if isinstance(value, int | float | None) or (isinstance(value, str) and len(value) < _LONGEST_KEPT)
        }
        data = {
            "applied": session.inbox.applied,
            "updates": self._updates,
            "opened": {"id": json.dumps(opened), "address": self.in_address_bar, "page": self.session.page},
            "view": {**opened, "dialog": session.dialog.title if session.dialog else None, "choices": choices},
            "lasting": {address: choices[address] for address in sorted(session.lasting & choices.keys())},
        }
        component.mount("receipt", line, data)

    def _resume(self, view: dict[str, Any] | None) -> None:
        """Reopen what a tab that has outlived the server had open. For a new tab, open what its URL names."""
        session, self._has_begun = self.session, True
        if view and ((draft := session.draft_with_id(view.get("spec", ""))) or "dataset" in view):
            session.open_draft, session.lone_dataset_id = draft, view.get("dataset")
            session.dialog, session.choices = _DIALOGS.get(view["dialog"]), view["choices"]
        else:
            session.open_address(st.query_params.to_dict())

    def _take_choices(self, text: str) -> None:
        """Take back a reloaded tab's choices. What the page had settled on without them, such as a row, is dropped."""
        self.session.choices = choices = json.loads(text)
        self.session.lasting.update(choices)

    def _run_round(self) -> None:
        self.session.notice = None
        rounds.run_round(self.session)

    def _go_back_to(self, text: str) -> None:
        if (address := json.loads(text)) != self.session.address:
            self.session.show(None)
            self.session.open_address(address)

    def _follow_shared_rows(self) -> None:
        if self._is_drawing or time.monotonic() - self._pulled_at > _POLL_SECONDS / 2:  # not for every key
            pull_all(self.session.workspace, self.session.shared_faults)
            self._pulled_at = time.monotonic()

    def _follow_draft(self, *, is_own_doing: bool = False) -> None:
        session, seen = self.session, self._draft_seen
        if not (draft := session.open_draft):
            return
        if not is_own_doing:
            draft.follow_file()
            if seen and seen.id == draft.id and seen.revision != draft.revision:
                if seen.name != draft.name and not session.needs_redraw:
                    session.tell(f"{quoted(seen.name)} has been renamed to {quoted(draft.name)} in another tab.")
                if (
                    seen.file_texts != draft.file_texts
                    and seen.document != draft.document
                    and draft.document.is_from_file
                ):
                    parts = places.changes_since(session, seen.document)
                    session.tell(f"The spec's files have changed, as by a git pull, and are reloaded{parts}.")
                session.needs_redraw = True
        self._draft_seen = _SeenDraft(draft.id, draft.name, draft.revision, draft.document, draft.file_texts)

    def _look_around(self) -> Hashable:
        """Return a snapshot of what the page shows that another tab or program can change."""
        session, dataset = self.session, self.session.dataset
        unsaved = set(session.workspace.drafts.unsaved_names()) - {session.spec_name}
        rows = dataset and (dataset.id, dataset.name, dataset.revision), tuple(session.shared_faults.values())
        files = (draft := session.open_draft) and (draft.setup_error, draft.has_lost_its_file)
        return tuple(session.workspace.spec_names()), frozenset(unsaved), rows, files, session.model()

    def _label_files(self) -> Hashable:
        dataset = self.session.dataset if self.session.page in ("Edit", "Label", "Results") else None
        return dataset and tuple(self.session.workspace.labels.stamps(dataset))
