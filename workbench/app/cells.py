"""A row's cells in full (`controls/value_view.js`)."""

from collections.abc import Mapping
from typing import Any

from judge_workbench.rows.view import cell_views
from workbench.app.controls.inbox import Target
from workbench.app.session import Session


def draw(session: Session, place: str, cells: Mapping[str, Any]) -> None:
    session.form.draw("cells", f"cells of {place}", Target(), cells=cell_views(cells))
