"""Lets the person choose which column gives a variable its value: from a list, or by clicking in a sample row."""

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import quoted
from judge_workbench.records.dataset import Dataset
from judge_workbench.rows.empty_sources import is_empty
from judge_workbench.rows.mapping import require_column
from judge_workbench.rows.view import source_tree
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.controls.inbox import Target
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.rows import one_row
from workbench.app.session import Dialog, Session
from workbench.app.state import StateKey

_VARIABLE = StateKey("variable to map", "")
_SAMPLE = StateKey[int | None]("sample row", None)


def _source_binding(session: Session, dataset_id: int, key: str) -> Binding[str]:
    draft, datasets = session.draft, session.workspace.datasets
    stored = draft_binding(draft, key, "column", str(dataset_id))
    return stored._replace(
        read=lambda: draft.mapping(datasets.require(dataset_id)).sources.get(draft.document.name_of(key)) or "",
        write=lambda typed: stored.write(typed and require_column(typed, datasets.require(dataset_id).sources)),
    )


def column_picker(session: Session, dataset: Dataset, key: str, label: str) -> None:
    def open_dialog() -> None:
        session.state(_VARIABLE).write(session.draft.document.name_of(key))
        session.show(MAPPER)

    binding = _source_binding(session, dataset.id, key)
    titles = {column: column or "(no column)" for column in ("", *dataset.sources, binding.read())}
    session.form.select(label, binding, titles, other="Another path, such as turns.2.text" if dataset.paths else None)
    if dataset.paths and dataset.count:
        session.button("Pick", open_dialog, key=f"pick-{key}", icon=":material/ads_click:")


def _draw(session: Session) -> None:
    dataset, document = session.dataset, session.draft.document
    keys = {document.name_of(key): key for key in document.keys_in("inputs")}
    if not dataset or not dataset.count or not keys:
        raise WorkbenchError("There is nothing to map: it takes a variable and a row.")
    variable = session.state(_VARIABLE.with_default(next(iter(keys))), keys)
    session.form.tabs(variable, list(keys))
    binding = _source_binding(session, dataset.id, keys[name := variable.read()])
    left, right = st.columns(2)
    with left:
        row = one_row.stepper(session, dataset, _SAMPLE, f"Click what {quoted(name)} should read.")

        def choose(path: str) -> None:
            """Map the path to the variable whose tab was clicked last, which the page may have yet to show."""
            session.workspace.datasets.add_paths_of(dataset.id, row.data)  # only the first rows' are listed
            _source_binding(session, dataset.id, keys[variable.read()]).write(path)

        with st.container(height=380, key="source-tree"):
            slot = "source tree", session.draft.id, dataset.id
            session.form.draw("sources", slot, Target(binding.read, choose), nodes=source_tree(row.data), variable=name)
    with right:
        source, value = binding.read(), session.draft.mapping(dataset).inputs(row.data)[name]
        with st.container(height=436, border=False, gap="xsmall", key="source-value"):
            if refusal := session.form.refused():
                display.notice(refusal, "error")
            for empty in session.empty_sources():
                if empty.variable == name:
                    display.notice(str(empty), "warning")
            if not source:
                display.hint("It reads nothing yet.")
            else:
                session.form.cells("the source", {source: "" if is_empty(value) else value})
    session.button("Done", lambda: session.show(None), type="primary")


MAPPER = Dialog("Map the variables", _draw, "large")
