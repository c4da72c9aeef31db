"""Hides test rows until the person asks for them. Each page asks for itself, and only for this visit."""

from judge_workbench.jsontext import counted
from judge_workbench.records.dataset import Dataset
from workbench.app.controls.form import Binding
from workbench.app.session import Session
from workbench.app.state import StateKey

_WHY = "Test rows give an honest figure only while you haven't tuned the prompt to them."


def binding(session: Session, dataset: Dataset, page: str) -> Binding[bool]:
    return session.state(StateKey(("test rows", dataset.id, page), False))


def are_shown(session: Session, dataset: Dataset, page: str) -> bool:
    """Tell whether a page shows test rows: if asked to, or if there are no others, as may happen among very few."""
    has_no_others = not session.workspace.rows.listed(dataset.id, 0, 1, with_test_rows=False)
    return binding(session, dataset, page).read() or has_no_others


def ask(session: Session, dataset: Dataset, page: str, verb: str = "Show") -> bool:
    if 0 < (count := session.workspace.rows.test_count(dataset.id)) < dataset.count:
        label = f"{verb} the {counted(count, 'test row')}"
        session.form.check(label, binding(session, dataset, page), help=_WHY, width=70 + 7 * len(label))
    return are_shown(session, dataset, page)
