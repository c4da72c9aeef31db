"""Draws what is around every page: the styles, errors, and the last action's notice."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

import streamlit as st

from judge_workbench.errors import WorkbenchError
from workbench.app import display
from workbench.app.session import Session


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
    """Keep a place above the page, so that a notice doesn't remount it, and fill it last, when all is known."""
    place = st.container(horizontal=True, vertical_alignment="center", wrap=False, key="notice")
    yield
    if session.notice and not session.dialog:
        with place:
            display.notice(*session.notice)
            session.button("Dismiss", lambda: None)
    session.needs_redraw = False
