"""Lays out the Results page."""

import streamlit as st

from workbench.app import display
from workbench.app.pages.results import improve, one_run, probes, runs
from workbench.app.selected_output import output_picker, selected_output
from workbench.app.session import Session
from workbench.app.start_run import run_button
from workbench.app.state import RESULTS_TAB

_TABS = {
    "Run": one_run.draw,
    "Compare runs": runs.draw,
    "Probes": lambda session: probes.draw(selected_output(session)),
    "Improve": lambda session: improve.draw(selected_output(session)),
}


def draw(session: Session) -> None:
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            dataset = session.dataset
            display.title("Results", f"{session.spec_name} on {dataset.name}" if dataset else session.spec_name)
            output_picker(session)
            run_button(session, "New run")
        with st.container(gap="xsmall"):
            session.tabs(RESULTS_TAB, _TABS)
