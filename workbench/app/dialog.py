"""Draws the dialog that is open."""

import streamlit as st

from workbench.app import display
from workbench.app.browser_sync import BrowserSync
from workbench.app.chrome import errors_in_place
from workbench.app.session import Dialog


def draw(sync: BrowserSync) -> None:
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
