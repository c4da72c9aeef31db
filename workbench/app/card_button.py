"""Draws the button that downloads a run's judge card."""

import streamlit as st

from judge_workbench.evaluation.card.page import judge_card
from judge_workbench.evaluation.report import evaluate_run
from judge_workbench.records.job import Job
from workbench.app.session import Session

ABOUT = (
    "One HTML file for whoever must decide whether to trust the judge. It holds the prompt, the figures, the probes, "
    "and the text of a few rows that the judge got wrong."
)


def draw(session: Session, run: Job, *, is_primary: bool = False) -> None:
    workspace, draft = session.workspace, session.draft
    st.download_button(
        "Download" if is_primary else "Judge card",
        lambda: judge_card(evaluate_run(workspace, draft.judge_on(run.dataset_id), run)),
        f"{run.spec_name}-card.html",
        "text/html",
        icon=":material/download:" if is_primary else None,
        type="primary" if is_primary else "secondary",
        on_click="ignore",
    )
