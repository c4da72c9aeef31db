"""What is around every page: styles, live typing, the last action's error, and the open dialog."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

import streamlit as st

from core.errors import WorkbenchError
from workbench.app import display
from workbench.app.visit import Dialog, Visit

_SCRIPTS = ("live_typing.js", "one_redraw.js", "shortcuts.js", "follow_caret.js")


@functools.cache
def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


@contextlib.contextmanager
def errors_in_place() -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        display.notice(str(error), "warning")


def above(visit: Visit) -> None:
    with st.container(key="chrome"):  # always there, so that an error doesn't shift and remount the page
        st.html(f"<style>{_asset('style.css')}</style>")
        st.html(f"<script>{''.join(map(_asset, _SCRIPTS))}</script>", unsafe_allow_javascript=True)
        if visit.error and not visit.dialog:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="alert"):
                display.notice(visit.error, "error")
                visit.button("Dismiss", lambda: None)


def below(visit: Visit) -> None:
    if visit.toast:
        st.toast(display.label(visit.toast), duration=2)
        visit.toast = None
    if dialog := visit.dialog:
        st.dialog(dialog.title, width=dialog.width, on_dismiss=lambda: visit.show(None))(_dialog_body)(visit, dialog)


def _dialog_body(visit: Visit, dialog: Dialog) -> None:
    if visit.dialog is not dialog:  # a click inside a dialog reruns only the dialog
        st.rerun()
    with errors_in_place():
        dialog.draw(visit)
    if visit.error:
        display.notice(visit.error, "error")
