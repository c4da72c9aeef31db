"""Holds one browser tab's state. Callbacks change it, and pages draw it."""

from collections.abc import Callable, Collection, Hashable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, Unpack

import streamlit as st

from judge_workbench.datasets.sampling import empty_in
from judge_workbench.datasets.sharing import Faults
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import id_of_spec
from judge_workbench.drafts.starters import FIRST_STARTER
from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import quoted
from judge_workbench.labels.labeller import labeller
from judge_workbench.models.env_file import load_keys
from judge_workbench.models.request import ModelAccess, ModelSettings
from judge_workbench.records.dataset import Dataset
from judge_workbench.rows.empty_sources import EmptySource
from judge_workbench.saved_models.model_choice import ModelChoice, chosen_model
from judge_workbench.saved_models.model_list import listed_as
from judge_workbench.spec.model import paths_used
from judge_workbench.workspace import Workspace
from workbench.app.controls import component
from workbench.app.controls.form import Binding, ControlOptions, Form
from workbench.app.controls.inbox import Inbox, Outbox, Target, address_of
from workbench.app.draft_bindings import target_at
from workbench.app.state import CHOSEN_ROW, PREVIEW_TAB, Cache, CacheKey, StateKey

Action = Callable[[], object]
T = TypeVar("T")


class Dialog(NamedTuple):
    title: str
    draw: Callable[["Session"], None]
    width: Literal["small", "medium", "large"] = "small"


class Notice(NamedTuple):
    text: str
    tone: Literal["error", "note", "good"] = "error"


class Session:
    def __init__(self, folder: Path) -> None:
        self.workspace = Workspace(folder)
        self.inbox = Inbox(
            self.workspace, [lambda at: target_at(self.draft_with_id, at)], lambda text: self.tell(text, "error")
        )
        self.form = Form(self.inbox)
        self.choices: dict[str, Any] = {}  # behind `state`, by address; the browser keeps a copy
        self.lasting: set[str] = set()  # the addresses of those that the browser brings back after a reload
        self.cache = Cache()
        self.pasted_keys: dict[Hashable, str] = {}
        self.shared_faults: Faults = {}
        self.notice: Notice | None = None
        self.dialog: Dialog | None = None
        self.page = ""
        self.next_page: str | None = None
        self.needs_redraw = False  # something has happened that the page, as last drawn whole, doesn't show
        self.is_new = True  # until a page has been drawn whole, or a callback has run
        self.late_action: Action | None = None
        self.jobs_in_view: set[int] = set()
        self.open_draft: Draft | None = None
        self.lone_dataset_id: int | None = None  # what Rows, Label and Report show while no spec is open
        self._drafts: dict[str, Draft] = {}
        try:
            load_keys(self.workspace.folder)
        except WorkbenchError as error:  # editing needs no key
            self.tell(str(error), "error")

    def open_spec(self, name: str | None) -> None:
        """Open a spec by its name or one that it has had. Failing that, open the spec that was open last, or any."""
        workspace, names = self.workspace, self.workspace.spec_names()
        if name and name not in names and (record := workspace.drafts.once_named(name)):
            self.open_draft = self.draft_with_id(record.id)
            if record.name != name:
                self.tell(f"{quoted(name)} is now called {quoted(record.name)}.")
            return
        if name and name not in names:
            self.tell(f"There is no spec called {quoted(name)}.")
        candidates = (name, workspace.machine.last_spec(), FIRST_STARTER, *names)
        found = next((candidate for candidate in candidates if candidate in names), None)
        self.open_draft = self.draft_with_id(id_of_spec(workspace, found)) if found else None
        workspace.machine.put_last_spec(found)

    def open_dataset(self, dataset_id: int | None) -> None:
        """Close the spec, and show a dataset by itself."""
        self.open_draft, self.lone_dataset_id = None, dataset_id
        self.workspace.machine.put_last_dataset_id(dataset_id)

    def open_address(self, address: Mapping[str, str]) -> None:
        """Open the spec or the dataset that the address bar names, or else what was open last."""
        datasets = self.workspace.datasets
        wanted = (
            datasets.id_of(address["dataset"]) if "dataset" in address else self.workspace.machine.last_dataset_id()
        )
        if "spec" not in address and datasets.get(wanted):
            self.open_dataset(wanted)
        else:
            self.open_spec(address.get("spec"))

    @property
    def address(self) -> dict[str, str]:
        if self.open_draft:
            return {"spec": self.spec_name}
        return {"dataset": dataset.name} if (dataset := self.dataset) else {}

    def draft_with_id(self, spec_id: str) -> Draft | None:
        if spec_id not in self._drafts and self.workspace.drafts.get(spec_id):
            self._drafts[spec_id] = Draft(self.workspace, spec_id=spec_id)
        if draft := self._drafts.get(spec_id):
            draft.refresh()
        return draft

    @property
    def draft(self) -> Draft:
        if self.open_draft is None:
            raise WorkbenchError("No spec is open.")
        return self.open_draft

    @property
    def spec_name(self) -> str:
        return self.open_draft.name if self.open_draft else ""

    @property
    def dataset(self) -> Dataset | None:
        return self.open_draft.dataset if self.open_draft else self.workspace.datasets.get(self.lone_dataset_id)

    def empty_sources(self) -> list[EmptySource]:
        if not self.open_draft or not (dataset := self.dataset):
            return []
        spec, mapping = self.draft.spec, self.draft.mapping(dataset)
        given = dataset, mapping.sources, paths_used(spec), spec.inputs
        return self.cache.value(
            CacheKey("empty sources"), given, lambda: empty_in(self.workspace, dataset, spec, mapping)
        )

    @property
    def labeller(self) -> str:
        return labeller(self.workspace)

    def model(self, role: str = "judge") -> ModelChoice:
        return chosen_model(self.workspace, role, self.open_draft)

    def access(self, role: str = "judge", stored: ModelSettings | None = None) -> ModelAccess:
        """Return access to the chosen model, or to the `stored` one that a job was made with."""
        listed = stored and listed_as(self.workspace, self.open_draft, stored)
        choice = (listed or self.model(role)).spending_like(self.model())
        return choice.access(self.workspace, self.pasted_keys.get(choice.key_owner) or None, stored)

    def access_of(self, draft: Draft) -> ModelAccess:
        """Return access to a draft's own model, whether or not it is the open one."""
        choice = chosen_model(self.workspace, "judge", draft)
        return choice.access(self.workspace, self.pasted_keys.get(choice.key_owner) or None)

    def state(self, key: StateKey[T], among: Collection[object] | None = None) -> Binding[T]:
        """Bind a piece of the tab's state, kept apart for each spec. A value not `among` these reads as the default."""
        address = address_of((self.open_draft.id if self.open_draft and key.is_of_the_spec else "", key.name))
        if key.outlasts_reload:
            self.lasting.add(address)

        def read() -> T:
            value: T = self.choices.get(address, key.default)
            return value if among is None or value in among else key.default

        return Binding(address, read, lambda value: self.choices.update({address: value}))

    def choose(
        self,
        label: str,
        name: Hashable,
        titles: Mapping[T, str],
        default: object = None,
        **options: Unpack[ControlOptions],
    ) -> T:
        """Draw a list that remembers its choice, and return that. It starts on the default, or else on the first."""
        if not titles:
            raise WorkbenchError(f"{label}: there is nothing to choose from yet.")
        first = next((value for value in titles if value == default), next(iter(titles)))
        self.form.select(
            label, binding := self.state(StateKey(name, first, outlasts_reload=True), titles), titles, **options
        )
        return binding.read()

    def chosen_row(self, dataset_id: int) -> Binding[int | None]:
        return self.state(CHOSEN_ROW.of(dataset_id))

    def show_in_editor(self, dataset_id: int, row_id: int) -> None:
        self.chosen_row(dataset_id).write(self.workspace.rows.get(row_id).id)
        self.draft.use_dataset(dataset_id)
        self.state(PREVIEW_TAB).write("Row")
        self.go_to("Edit")

    def go_to(self, page: str) -> None:
        self.next_page, self.dialog, self.notice = page, None, None

    def show(self, dialog: Dialog | None) -> None:
        self.dialog, self.notice = dialog, None

    def tell(self, text: str, tone: Literal["error", "note", "good"] = "note") -> None:
        self.notice, self.needs_redraw = Notice(text, tone), True

    def receive(self, state: Any) -> list[Target]:
        """Apply what the browser has sent, and return the targets that it changed."""
        outbox = Outbox.model_validate((state or {}).get("state") or {})
        changed = self.inbox.receive(outbox, page_is_known=not self.is_new)
        self.needs_redraw |= not all(target.is_quiet for target in changed)
        return changed

    def act(self, action: Action) -> None:
        """Run a click's action and show any error. What was typed just before arrives with it, and is stored first."""
        self.notice, self.is_new, self.needs_redraw = None, False, True
        for line in ("", "dialog"):
            self.receive(component.state_of("outbox", line))
        try:
            action()
        except WorkbenchError as error:
            self.tell(str(error), "error")

    def button(self, label: str, action: Action, *, closes: bool = False, **options: Any) -> None:
        def clicked() -> None:
            action()
            if closes:
                self.show(None)

        if st.button(label, on_click=self.act, args=(clicked,), **options):
            self.act_if_missed(clicked)

    def act_if_missed(self, action: Action) -> None:
        """Queue the action if the server has just restarted: it has no callbacks yet, and sees a click as it draws."""
        if self.is_new:
            self.late_action = action

    def tabs(self, key: StateKey[str], pages: Mapping[str, Callable[["Session"], None]]) -> None:
        """Draw a row of tabs, and the contents of only the open one."""
        binding = self.state(key, pages)
        self.form.tabs(binding, list(pages))
        with st.container(key=f"panel-{key.name}-{binding.read()}"):
            pages[binding.read()](self)
