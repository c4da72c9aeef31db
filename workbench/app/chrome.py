"""What is around every page: styles, the last action's notice, and the open dialog."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

import streamlit as st

from judge_workbench.errors import WorkbenchError
from workbench.app import display
from workbench.app.browser_sync import BrowserSync
from workbench.app.session import Dialog, Session


@functools.cache
def _style_sheets() -> str:
    return "".join((Path(__file__).parent / name).read_text("utf-8") for name in ("style.css", "controls/controls.css"))


@contextlib.contextmanager
def errors_in_place() -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        display.notice(str(error), "warning")


def styles() -> None:
    st.html(f"<style>{_style_sheets()}</style>")


@contextlib.contextmanager
def notice_above(session: Session) -> Iterator[None]:
    """Its place is always there, so that a notice doesn't remount the page. It is filled last, when all is known."""
    place = st.container(horizontal=True, vertical_alignment="center", wrap=False, key="notice")
    yield
    if session.notice and not session.dialog:
        with place:
            display.notice(*session.notice)
            session.button("Dismiss", lambda: None)
    session.needs_redraw = False


def dialog(sync: BrowserSync) -> None:
    session = sync.session
    if shown := session.dialog:
        draw = st.dialog(shown.title, width=shown.width, on_dismiss=lambda: session.act(lambda: session.show(None)))
        session.needs_redraw = False
        draw(_dialog_body)(sync, shown)


def _dialog_body(sync: BrowserSync, shown: Dialog) -> None:
    session = sync.session
    if session.needs_redraw:  # a click inside a dialog reruns only the dialog
        st.rerun()
    with sync.in_dialog():
        with errors_in_place():
            shown.draw(session)
        if session.notice:
            display.notice(*session.notice)
