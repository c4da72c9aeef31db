"""Draws the app: the open page, the sidebar, and what is around them."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from core.errors import WorkbenchError
from workbench.app import WORKSPACE_VARIABLE, chrome, display, export
from workbench.app.edit import page as edit
from workbench.app.exchange import Exchange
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
# Without one of our own, Streamlit fetches the open page's icon from Google.
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="7" fill="#4f46e5"/>
<path d="m8 17 5.5 5.5L24 11" fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round"/></svg>"""


def draw() -> None:
    if "exchange" not in st.session_state:
        st.session_state.exchange = Exchange(Visit(Path(os.environ[WORKSPACE_VARIABLE])))
    exchange: Exchange = st.session_state.exchange
    visit = exchange.visit
    if visit.is_new:
        st.set_page_config("Judge Workbench", _ICON, layout="wide", initial_sidebar_state=264)
    pages = {
        title: st.Page(
            functools.partial(_draw_page, visit, page), title=title, icon=f":material/{icon}:", url_path=title.lower()
        )
        for title, (page, icon) in PAGES.items()
    }
    current = st.navigation(list(pages.values()), position="top")
    chrome.styles()
    exchange.begin(current.title)
    if visit.next_page not in (None, current.title):
        # With the address as it is, or the browser's history would gain an entry between the two pages.
        st.switch_page(pages[str(visit.next_page)], query_params={"spec": exchange.name_in_address_bar})
    visit.next_page = None
    with chrome.notice_above(visit):
        with st.container(), chrome.errors_in_place():
            current.run()
        with st.sidebar, chrome.errors_in_place():
            panel.draw(visit, current.title)
        chrome.dialog(visit)
        exchange.end()


def _draw_page(visit: Visit, page: Callable[[Visit], None]) -> None:
    if not (draft := visit.open_draft):
        display.notice("There is no spec in this workspace yet.")
        visit.button("Make one", lambda: visit.show(NEW_SPEC), type="primary")
    elif draft.deleted:
        display.title(draft.name)
        display.notice(
            "This spec has been deleted. Open another in the sidebar, or bring it back as it was.", "warning"
        )
        visit.button("Bring it back", draft.bring_back, type="primary")
    elif page is not edit.draw and not draft.document.has_spec:
        raise WorkbenchError(f"The file of {draft.name} is broken. Mend it on the Edit page, or open another spec.")
    else:
        page(visit)
