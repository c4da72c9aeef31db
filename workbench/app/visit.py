"""One browser tab's state. Callbacks change it, and pages draw it."""

from collections.abc import Callable, Collection, Hashable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import streamlit as st

from core.errors import WorkbenchError
from core.jsontext import quoted
from core.models.caller import Caller
from core.store.datasets import Dataset
from core.store.specs import WHOLE_WORKSPACE
from core.trust.job import Asker, Job
from core.workspace.draft import Draft
from core.workspace.model_choice import ModelChoice, chosen_model
from core.workspace.starters import FIRST_STARTER
from core.workspace.workspace import Workspace
from workbench.app import component
from workbench.app.draft_links import draft_link, property_at
from workbench.app.form import Form, Link
from workbench.app.inbox import Inbox, Outbox, Target, address_of

Action = Callable[[], object]


class Dialog(NamedTuple):
    title: str
    draw: Callable[["Visit"], None]
    width: Literal["small", "medium", "large"] = "small"


class Notice(NamedTuple):
    text: str
    tone: Literal["error", "note", "good"] = "error"


class Visit:
    def __init__(self, folder: Path) -> None:
        self.workspace = Workspace(folder)
        self.inbox = Inbox(self.workspace, self._find_target, lambda text: self.tell(text, "error"))
        self.form = Form(self.inbox)
        self.choices: dict[str, Any] = {}  # what has been picked or typed on the pages, by address
        self.memory: dict[Hashable, Any] = {}  # what would be slow to work out again
        self.pasted_keys: dict[Hashable, str] = {}
        self.notice: Notice | None = None
        self.dialog: Dialog | None = None
        self.next_page: str | None = None
        self.needs_redraw = False  # something has happened that the page, as last drawn whole, doesn't show
        self.is_new = True  # until a page has been drawn whole, or a callback has run
        self.late_action: Action | None = None
        self.job_in_view: Job[Any] | None = None
        self.open_draft: Draft | None = None
        self._drafts: dict[str, Draft] = {}
        self.workspace.load_keys()

    def open_spec(self, name: str | None) -> None:
        """Also by a name that it has had. Failing that, the spec that was open last, or any."""
        workspace, names = self.workspace, self.workspace.spec_names()
        if name and name not in names and (record := workspace.drafts.once_named(name)):
            self.open_draft = self.draft_with_id(record.id)
            if record.name != name:
                self.tell(f"{quoted(name)} is now called {quoted(record.name)}.")
            return
        if name and name not in names:
            self.tell(f"There is no spec called {quoted(name)}.")
        candidates = (name, workspace.records.preference(WHOLE_WORKSPACE, "spec"), FIRST_STARTER, *names)
        found = next((candidate for candidate in candidates if candidate in names), None)
        self.open_draft = self.draft_with_id(workspace.spec_id(found)) if found else None
        workspace.records.prefer(WHOLE_WORKSPACE, "spec", found)

    def draft_with_id(self, spec_id: str) -> Draft | None:
        if spec_id not in self._drafts and self.workspace.drafts.get(spec_id):
            self._drafts[spec_id] = Draft.with_id(self.workspace, spec_id)
        if draft := self._drafts.get(spec_id):
            draft.refresh()
        return draft

    def _find_target(self, address: str) -> Target | None:
        if (found := property_at(address)) and (draft := self.draft_with_id(found[0])):
            link = draft_link(draft, *found[1])
            return Target(link.read, link.write)
        return None

    @property
    def draft(self) -> Draft:
        if self.open_draft is None:
            raise WorkbenchError("There is no spec in this workspace yet.")
        return self.open_draft

    @property
    def spec_name(self) -> str:
        return self.open_draft.name if self.open_draft else ""

    @property
    def dataset(self) -> Dataset | None:
        return self.workspace.dataset_for(self.spec_name)

    def model(self, role: str = "judge") -> ModelChoice:
        return chosen_model(self.workspace, role)

    def pasted_key(self, role: str = "judge") -> str | None:
        return self.pasted_keys.get(self.model(role).key_owner) or None

    def asker(self, role: str = "judge") -> Asker:
        choice = self.model(role)
        return Asker(Caller(choice.settings(), choice.limits(), self.pasted_key(role)), self.workspace.replies)

    def remembered(self, name: Hashable, default: Any = None, among: Collection[Any] | None = None) -> Link:
        """Something kept apart for each spec. A choice that is no longer on offer gives way to the default."""
        address = address_of((self.open_draft.id if self.open_draft else "", name))

        def read() -> Any:
            value = self.choices.get(address, default)
            return value if among is None or value in among else default

        return Link(address, read, lambda value: self.choices.update({address: value}))

    def choose(self, label: str, name: Hashable, titles: dict[Any, str], default: Any = None, **options: Any) -> Any:
        link = self.remembered(name, default if default in titles else next(iter(titles), None), titles)
        return self.form.select(label, link, titles, **options)

    def position(self, dataset: Dataset) -> Link:
        """The row in the editor's preview."""
        link = self.remembered(("position", dataset.id), 1)
        return link._replace(read=lambda: max(1, min(link.read(), dataset.count)))

    def show_in_editor(self, dataset_id: int, row_id: int) -> None:
        if (position := self.workspace.datasets.position_of(row_id)) is None:
            raise WorkbenchError("That row has since been deleted.")
        self.workspace.use_dataset(self.spec_name, dataset_id)
        self.position(self.workspace.datasets.require(dataset_id)).write(position)
        self.remembered("preview tab").write("Preview")
        self.go_to("Edit")

    def go_to(self, page: str) -> None:
        self.next_page, self.dialog, self.notice = page, None, None

    def show(self, dialog: Dialog | None) -> None:
        self.dialog, self.notice = dialog, None

    def tell(self, text: str, tone: Literal["error", "note", "good"] = "note") -> None:
        self.notice, self.needs_redraw = Notice(text, tone), True

    def receive(self, state: Any) -> list[Target]:
        """Applies what the browser has sent, and returns what that changed."""
        outbox = Outbox.model_validate((state or {}).get("state") or {})
        changed = self.inbox.receive(outbox, page_is_known=not self.is_new)
        self.needs_redraw |= not all(target.is_quiet for target in changed)
        return changed

    def act(self, action: Action) -> None:
        """What was typed just before a click arrives with it, and must be stored first."""
        self.notice, self.is_new, self.needs_redraw = None, False, True
        self.receive(component.state_of("outbox", ""))
        try:
            action()
        except WorkbenchError as error:
            self.tell(str(error), "error")

    def button(self, label: str, action: Action, **options: Any) -> None:
        if st.button(label, on_click=self.act, args=(action,), **options):
            self.act_if_missed(action)

    def act_if_missed(self, action: Action) -> None:
        """A server that has just restarted has no callbacks yet. It learns of a click only as it draws the button."""
        if self.is_new:
            self.late_action = action

    def tabs(self, name: str, pages: Mapping[str, Callable[["Visit"], None]]) -> None:
        """Only the open tab is drawn."""
        link = self.remembered(name, next(iter(pages)), pages)
        self.form.tabs(link, list(pages))
        with st.container(key=f"panel-{name}-{link.read()}"):
            pages[link.read()](self)
