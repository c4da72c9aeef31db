"""Draws the groups that a model proposes for the notes, for the person to accept."""

import functools

import streamlit as st

from judge_workbench.improve.proposed_groups import MOST_NOTES, accept, create_proposal_job, proposed_groups, ungrouped
from judge_workbench.jsontext import counted, digest
from judge_workbench.labels.grouping import Group
from judge_workbench.labels.notes import NotedRow
from judge_workbench.models.caller import require_usable
from judge_workbench.records.dataset import Dataset
from workbench.app import display, jobs
from workbench.app.pages.label import modes
from workbench.app.session import Session


def draw(session: Session, dataset: Dataset, noted: list[NotedRow], groups: list[Group]) -> None:
    workspace, waiting = session.workspace, min(len(ungrouped(noted, groups)), MOST_NOTES)

    def start() -> None:
        require_usable(access := session.access())
        jobs.start(session, create_proposal_job(workspace, dataset, access.settings, noted, groups))

    job = workspace.jobs.latest("grouping", None, dataset.id)
    job = job and jobs.draw_state(session, job)
    if job and waiting and (remark := workspace.jobs.outcome(job.id).get("remark")):
        display.notice(remark, "warning" if job.failed else "note")
    if not job or not (proposed := proposed_groups(workspace, job, noted, groups)):
        if waiting and not jobs.is_busy(session, job):
            about = f"Up to {counted(1 + waiting, 'call')} to the sidebar's model. It sees the notes, and no row."
            session.button("Let a model propose groups", start, width="stretch", help=about)
        return
    display.hint("The model proposes these. None counts until you accept it.")
    for group in proposed:
        with st.container(border=True, gap="xsmall"):
            modes.summary(group.name, group.description, len(group.rows), group.rows)
            accepting = functools.partial(accept, workspace, job, group, session.labeller)
            session.button("Accept", accepting, key=f"accept-{digest(group.name, 12)}", type="primary")
    session.button("Discard these proposals", functools.partial(workspace.jobs.dismiss, job.id), width="stretch")
