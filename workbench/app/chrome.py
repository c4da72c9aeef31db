"""What is around every page: styles, the last action's notice, and the open dialog."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

import streamlit as st

from core.errors import WorkbenchError
from workbench.app import display
from workbench.app.visit import Dialog, Visit


@functools.cache
def _style_sheets() -> str:
    return "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("style.css", "controls.css"))


@contextlib.contextmanager
def errors_in_place() -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        display.notice(str(error), "warning")


def styles() -> None:
    st.html(f"<style>{_style_sheets()}</style>")


@contextlib.contextmanager
def notice_above(visit: Visit) -> Iterator[None]:
    """Its place is always there, so that a notice doesn't remount the page. It is filled last, when all is known."""
    place = st.container(horizontal=True, vertical_alignment="center", wrap=False, key="notice")
    yield
    if visit.notice and not visit.dialog:
        with place:
            display.notice(*visit.notice)
            visit.button("Dismiss", lambda: None)
    visit.needs_redraw = False


def dialog(visit: Visit) -> None:
    if shown := visit.dialog:
        draw = st.dialog(shown.title, width=shown.width, on_dismiss=lambda: visit.act(lambda: visit.show(None)))
        visit.needs_redraw = False
        draw(_dialog_body)(visit, shown)


def _dialog_body(visit: Visit, shown: Dialog) -> None:
    if visit.needs_redraw:  # a click inside a dialog reruns only the dialog
        st.rerun()
    with errors_in_place():
        shown.draw(visit)
    if visit.notice:
        display.notice(*visit.notice)
