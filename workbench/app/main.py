"""The script that Streamlit runs after every interaction."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from core.errors import WorkbenchError
from workbench.app import WORKSPACE_VARIABLE, chrome, display, export
from workbench.app.edit import page as edit
from workbench.app.results import page as results
from workbench.app.rows import page as rows
from workbench.app.sidebar import panel
from workbench.app.sidebar.new_spec import NEW_SPEC
from workbench.app.trust import page as trust
from workbench.app.visit import Visit

PAGES: dict[str, tuple[Callable[[Visit], None], str]] = {
    "Edit": (edit.draw, "edit_note"),
    "Rows": (rows.draw, "table_rows"),
    "Results": (results.draw, "bar_chart"),
    "Trust": (trust.draw, "verified"),
    "Export": (export.draw, "code"),
}


def draw_page(visit: Visit, draw: Callable[[Visit], None]) -> None:
    if not visit.spec_name:
        display.notice("There is no spec in this workspace yet.")
        visit.button("Make one", lambda: visit.show(NEW_SPEC), type="primary")
        return
    visit.draft.follow_file()
    if draw is not edit.draw and not visit.draft.has_good_spec:
        raise WorkbenchError(
            f"The file of {visit.spec_name} is broken. Mend it on the Edit page, or open another spec."
        )
    draw(visit)


def main() -> None:
    if "visit" not in st.session_state:
        st.set_page_config("Judge Workbench", layout="wide", initial_sidebar_state=264)
        st.session_state.visit = Visit(Path(os.environ[WORKSPACE_VARIABLE]), st.query_params.get("spec"))
    visit: Visit = st.session_state.visit
    visit.form.page_is_whole = visit.acted = False
    visit.job_in_view = None
    pages = {
        title: st.Page(
            functools.partial(draw_page, visit, draw), title=title, icon=f":material/{icon}:", url_path=title.lower()
        )
        for title, (draw, icon) in PAGES.items()
    }
    current = st.navigation(list(pages.values()), position="top")
    if visit.next_page not in (None, current.title):
        st.switch_page(pages[str(visit.next_page)])
    visit.next_page = None
    if st.query_params.get("spec", "") != visit.spec_name:
        st.query_params["spec"] = visit.spec_name
    chrome.above(visit)
    # The page comes before the sidebar, so that the preview reaches the browser first.
    with chrome.errors_in_place():
        current.run()
    with st.sidebar, chrome.errors_in_place():
        panel.draw(visit, current.title)
    chrome.below(visit)
    visit.form.page_is_whole = True


try:
    main()
except WorkbenchError as error:
    st.text(str(error))
