"""Remembers the Report page's rows and judges: in the tab, whichever spec is open, and for the next tab."""

import functools
from typing import Any

from judge_workbench.records.dataset import Dataset
from workbench.app.controls.form import Binding
from workbench.app.session import Session
from workbench.app.state import StateKey


def of_the_machine(session: Session, name: str) -> Binding[Any]:
    machine = session.workspace.machine
    return Binding(
        ("report choice", name),
        lambda: machine.report_choices().get(name),
        functools.partial(machine.put_report_choice, name),
    )


def remembered(session: Session, name: str) -> Binding[Any]:
    """Bind a choice. Once a tab has one, another tab's choice doesn't change it."""
    stored = of_the_machine(session, name)
    in_tab = session.state(StateKey[Any](("report", name), None, outlasts_reload=True, is_of_the_spec=False))
    if in_tab.read() is None:
        in_tab.write(stored.read())

    def write(value: Any) -> None:
        in_tab.write(value)
        stored.write(value)

    return in_tab._replace(write=write)


def dataset(session: Session) -> Dataset | None:
    """Return the rows to report on. An open spec's own are only the first choice."""
    chosen = session.workspace.datasets.get(remembered(session, "dataset").read())
    return (chosen or session.dataset) if session.open_draft else (session.dataset or chosen)


def choose_dataset(session: Session, dataset_id: int | None) -> None:
    remembered(session, "dataset").write(dataset_id)
    if not session.open_draft:
        session.open_dataset(dataset_id)
