"""Chooses which rows the figures are of: all, the development rows or the test rows."""

from judge_workbench.spec.setup import Side
from workbench.app.controls.form import Binding
from workbench.app.session import Session
from workbench.app.state import StateKey

TITLES: dict[Side, str] = {"all": "All labelled rows", "development": "Development rows", "test": "Test rows"}


def chosen(session: Session) -> Binding[Side | None]:
    """Bind the chosen side, which is None until the person chooses."""
    return session.state(StateKey("measured rows", None, outlasts_reload=True), TITLES)


def pick(session: Session, otherwise: Side) -> Side:
    binding = chosen(session)
    shown = binding._replace(read=lambda: binding.read() or otherwise)
    side: Side = session.form.select("Figures for", shown, TITLES, width=190, label_hidden=True)
    return side
