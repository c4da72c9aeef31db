"""One browser tab's state. Callbacks change it, and pages draw it."""

from collections.abc import Callable, Collection, Hashable
from pathlib import Path
from typing import Any, Literal, NamedTuple

import streamlit as st

from core.errors import WorkbenchError
from core.models.caller import Caller
from core.rows.mapping import ColumnMapping
from core.store.datasets import Dataset
from core.store.specs import WHOLE_WORKSPACE
from core.trust.job import Asker, Job
from core.workspace.draft import Draft
from core.workspace.model_choice import ModelChoice, chosen_model
from core.workspace.starters import FIRST_STARTER
from core.workspace.workspace import Workspace
from workbench.app.form import Form, Link

Action = Callable[[], object]


class Dialog(NamedTuple):
    title: str
    draw: Callable[["Visit"], None]
    width: Literal["small", "medium", "large"] = "small"


class Visit:
    def __init__(self, folder: Path, wanted_spec: str | None) -> None:
        self.workspace = Workspace(folder)
        self.form = Form()
        self.memory: dict[Hashable, Any] = {}  # choices and results that last until the tab is closed
        self.pasted_keys: dict[Hashable, str] = {}
        self.error: str | None = None
        self.toast: str | None = None
        self.dialog: Dialog | None = None
        self.next_page: str | None = None
        self.acted = False  # since the whole page was last drawn
        self.job_in_view: Job[Any] | None = None
        self.drafts: dict[str, Draft] = {}
        self.spec_name = ""
        self.workspace.load_keys()
        self.open_spec(wanted_spec)

    def open_spec(self, name: str | None) -> None:
        """Failing that name, the spec that was open last, or any."""
        names, records = self.workspace.spec_names(), self.workspace.records
        candidates = (name, records.preference(WHOLE_WORKSPACE, "spec"), FIRST_STARTER, *names)
        self.spec_name = next((candidate for candidate in candidates if candidate in names), "")
        records.prefer(WHOLE_WORKSPACE, "spec", self.spec_name)

    @property
    def draft(self) -> Draft:
        if self.spec_name not in self.drafts:
            self.drafts[self.spec_name] = Draft(self.workspace, self.spec_name)
        return self.drafts[self.spec_name]

    @property
    def dataset(self) -> Dataset | None:
        return self.workspace.dataset_for(self.spec_name)

    def mapping(self, dataset: Dataset) -> ColumnMapping:
        return self.workspace.mapping(self.spec_name, self.draft.spec, dataset)

    def model(self, role: str = "judge") -> ModelChoice:
        return chosen_model(self.workspace, role)

    def pasted_key(self, role: str = "judge") -> str | None:
        return self.pasted_keys.get(self.model(role).key_owner)

    def asker(self, role: str = "judge") -> Asker:
        choice = self.model(role)
        return Asker(Caller(choice.settings(), choice.limits(), self.pasted_key(role)), self.workspace.replies)

    def remembered(self, name: Hashable, default: Any = None, among: Collection[Any] | None = None) -> Link:
        """Something kept apart for each spec. A choice that is no longer on offer gives way to the default."""
        slot = (self.spec_name, name)

        def read() -> Any:
            value = self.memory.get(slot, default)
            return value if among is None or value in among else default

        return Link(slot, read, lambda value: self.memory.update({slot: value}))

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
        self.next_page, self.dialog = page, None

    def show(self, dialog: Dialog | None) -> None:
        self.dialog, self.error = dialog, None

    def act(self, action: Action) -> None:
        """What was typed just before a click arrives with it, and must be stored first."""
        self.form.sync()
        self.error, self.acted = None, True
        try:
            action()
        except WorkbenchError as error:
            self.error = str(error)

    def button(self, label: str, action: Action, **options: Any) -> None:
        st.button(label, on_click=self.act, args=(action,), **options)

    def tabs(self, name: str, pages: dict[str, Callable[["Visit"], None]]) -> None:
        """Only the open tab is drawn."""
        link, key = self.remembered(name, next(iter(pages)), pages), name.replace(" ", "-")
        if st.session_state.get(key) != link.read():
            st.session_state[key] = link.read()
        drawn = st.tabs(list(pages), key=key, on_change=lambda: link.write(st.session_state.to_dict()[key]))
        with drawn[list(pages).index(link.read())]:
            pages[link.read()](self)
