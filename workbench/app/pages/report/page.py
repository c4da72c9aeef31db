"""Lays out the Report page."""

import streamlit as st

from workbench.app import display
from workbench.app.pages.report import choices, rates, versions
from workbench.app.session import Session
from workbench.app.state import StateKey

_TAB = StateKey("report tab", "Pass rates", outlasts_reload=True, is_of_the_spec=False)
_TABS = {"Pass rates": rates.draw, "Compare outputs": versions.draw}


def draw(session: Session) -> None:
    tab = session.state(_TAB, _TABS)
    with st.container(gap="xsmall"):
        header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="report-header")
        with header:
            with st.container(width="content"):
                dataset = choices.dataset(session) if tab.read() == "Pass rates" else None
                display.title("Report", dataset.name if dataset else "")
            session.form.tabs(tab, list(_TABS))
        with st.container(gap="xsmall", key=f"report-{tab.read()}"):
            _TABS[tab.read()](session, header)
