"""Draws the app: the open page, the sidebar, and what is around them."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from judge_workbench.drafts.draft import drafts_on
from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import quoted
from workbench.app import WORKSPACE_VARIABLE, chrome, display
from workbench.app.browser_sync import BrowserSync
from workbench.app.chrome import errors_in_place
from workbench.app.pages import export
from workbench.app.pages.edit import page as edit
from workbench.app.pages.label import page as label
from workbench.app.pages.report import page as report
from workbench.app.pages.results import page as results
from workbench.app.pages.rows import page as rows
from workbench.app.session import Dialog, Session
from workbench.app.sidebar import panel
from workbench.app.sidebar.new_spec import NEW_SPEC


def _dialog(sync: BrowserSync) -> None:
    session = sync.session
    if shown := session.dialog:
        frame = st.dialog(shown.title, width=shown.width, on_dismiss=lambda: session.act(lambda: session.show(None)))
        session.needs_redraw = False
        frame(_dialog_body)(sync, shown)


def _dialog_body(sync: BrowserSync, shown: Dialog) -> None:
    session = sync.session
    if session.needs_redraw:  # a click inside a dialog reruns only the dialog
        st.rerun()
    with sync.in_dialog():
        with errors_in_place():
            shown.draw(session)
        if session.notice:
            display.notice(*session.notice)


PAGES = {
    "Edit": (edit.draw, "edit_note"),
    "Rows": (rows.draw, "table_rows"),
    "Label": (label.draw, "label"),
    "Results": (results.draw, "bar_chart"),
    "Report": (report.draw, "monitoring"),
    "Export": (export.draw, "code"),
}
# Without one of our own, Streamlit fetches the open page's icon from Google.
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="7" fill="#4f46e5"/>
<path d="m8 17 5.5 5.5L24 11" fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round"/></svg>"""


def draw() -> None:
    if "sync" not in st.session_state:
        st.session_state.sync = BrowserSync(Session(Path(os.environ[WORKSPACE_VARIABLE])))
    sync: BrowserSync = st.session_state.sync
    session = sync.session
    if session.is_new:
        st.set_page_config("Judge Workbench", _ICON, layout="wide", initial_sidebar_state=264)
    pages = {
        title: st.Page(lambda: None, title=title, icon=f":material/{icon}:", url_path=title.lower())
        for title, (_, icon) in PAGES.items()
    }
    current = st.navigation(list(pages.values()), position="top")
    chrome.styles()
    sync.begin(current.title, _page_of_this_run)
    if session.next_page not in (None, current.title):
        # With the address as it is, or the browser's history would gain an entry between the two pages.
        st.switch_page(pages[str(session.next_page)], query_params=sync.in_address_bar)
    session.next_page = None
    with chrome.notice_above(session):
        # A page is not drawn by `current.run()`. The browser drops what that draws whenever a run names another page,
        # as a poll does that was sent just before a switch. Each has its own place, so none of the last one lingers.
        places = {title: st.container() if title == current.title else st.empty() for title in PAGES}
        with places[current.title], chrome.errors_in_place():
            _draw_page(session, PAGES[current.title][0])
        with st.sidebar, chrome.errors_in_place():
            panel.draw(session, current.title)
        _dialog(sync)
        sync.end()


def _page_of_this_run() -> str:
    title = (st.context.url or "").rpartition("/")[2].capitalize()
    return title if title in PAGES else next(iter(PAGES))


def _draw_page(session: Session, page: Callable[[Session], None]) -> None:
    if page is report.draw:
        page(session)
    elif not (draft := session.open_draft):
        if page in (rows.draw, label.draw):
            page(session)
        else:
            _no_spec(session)
    elif draft.deleted:
        display.title(draft.name)
        display.notice(
            "This spec has been deleted. Open another in the sidebar, or bring it back as it was.", "warning"
        )
        session.button("Bring it back", draft.bring_back, type="primary")
    elif page is not edit.draw and not draft.document.has_spec:
        raise WorkbenchError(f"The file of {draft.name} is broken. Fix it on the Edit page, or open another spec.")
    else:
        with st.container(key="lost-file"):
            if draft.has_lost_its_file:
                _lost_file(session)
        page(session)


def _no_spec(session: Session) -> None:
    drafts = list(drafts_on(session.workspace, session.dataset)) if session.dataset else []
    display.notice("No spec is open." if session.workspace.spec_names() else "There is no spec in this workspace yet.")
    with st.container(horizontal=True):
        for draft in drafts:
            opening = functools.partial(session.open_spec, draft.name)
            session.button(display.label(f"Open {draft.name}"), opening, key=f"open-{draft.id}", type="primary")
        session.button("Make one", lambda: session.show(NEW_SPEC), type="secondary" if drafts else "primary")


def _lost_file(session: Session) -> None:
    draft = session.draft
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if name := draft.new_name():
            display.notice(
                f"saved_specs/{draft.name}.json has gone, and seems to be called {quoted(name)} now.", "warning"
            )
            session.button("Go on under that name", draft.follow_rename, type="primary")
        else:
            display.notice(
                f"saved_specs/{draft.name}.json has been removed, as by a git pull. Save writes it again.",
                "warning",
            )
