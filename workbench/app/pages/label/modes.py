"""Draws the failure modes, each with its count, some examples, and the button that makes its judge."""

import functools
from dataclasses import replace

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.improve.first_judge import create_drafting_job, make_judge
from judge_workbench.jsontext import counted, listed, quoted
from judge_workbench.labels.failure_modes import describe, failure_mode, require_failure_mode
from judge_workbench.labels.grouping import Group, awaiting_a_label, group_of
from judge_workbench.labels.notes import NotedRow
from judge_workbench.models.caller import require_usable
from workbench.app import choice_table, display, jobs
from workbench.app.controls.form import Binding
from workbench.app.pages.label import asking
from workbench.app.session import Dialog, Session
from workbench.app.state import StateKey

_EXAMPLES = 2
_EDITED = StateKey("edited failure mode", "")


def draw(session: Session, groups: list[Group], noted: list[NotedRow]) -> None:
    if not groups:
        display.hint(
            "Notes that say the same thing are a failure mode. Name one under a note, and add the others to it."
        )
    _offer_to_label(session, groups, noted)
    for group in groups:
        with st.container(border=True, gap="xsmall", key=f"mode-{group.labelling.set_id}"):
            summary(
                group.mode.name, group.mode.description, len(group.row_ids), group.development_notes(noted)[:_EXAMPLES]
            )
            _actions(session, group)


def _offer_to_label(session: Session, groups: list[Group], noted: list[NotedRow]) -> None:
    question = next((group.question for group in groups if group.question), None)
    if question and (count := len(awaiting_a_label(groups, noted))):
        display.notice(f"{counted(count, 'noted row')} may have another failure too. No gate is met until you say.")
        session.button("Label them", lambda: asking.ask_for_labels(session, question, "all"), type="primary")


def summary(name: str, description: str, count: int, examples: list[NotedRow]) -> None:
    display.heading(f"{name} · {counted(count, 'row')}")
    if description:
        display.line(description)
    if examples:
        display.hint("\n".join(f"Row {row.position:,}: {choice_table.cell(row.text)}" for row in examples))


def _actions(session: Session, group: Group) -> None:
    label_set, key = group.mode.label_set, group.labelling.set_id
    job = None if group.question else session.workspace.jobs.latest("first judge", None, group.dataset.id, label_set)
    job = job and jobs.draw_state(session, job)
    if job and job.finished and group_of(session.workspace, group.dataset, label_set).question:
        st.rerun()  # it has made the judge while this page was being drawn
    has_failed = bool(job and not jobs.is_busy(session, job) and job.message)

    def edit() -> None:
        session.state(_EDITED).write(label_set)
        session.show(EDIT)

    if group.question:
        sources = group.question.draft.mapping(group.dataset).before_transcripts().sources.values()
        display.hint(f"Its judge, {group.question.draft.name}, reads {listed(filter(None, sources))}.")
    with st.container(horizontal=True, gap="xsmall"):
        if group.question:
            session.button(
                "Open its judge", functools.partial(_open, session, group.question.draft.name), key=f"judge-{key}"
            )
        elif has_failed:
            session.button(
                "Use the template", lambda: _from_template(session, group), key=f"judge-{key}", type="primary"
            )
        else:
            about = "With a model in the sidebar, one call drafts the prompt. It sees the notes, and no row."
            making, is_busy = functools.partial(_make, session, group), jobs.is_busy(session, job)
            session.button("Make a judge", making, key=f"judge-{key}", type="primary", help=about, disabled=is_busy)
        session.button("Describe", edit, key=f"describe-{key}", icon=":material/edit:", type="tertiary")


def _open(session: Session, name: str) -> None:
    session.open_spec(name)
    session.go_to("Edit")


def _from_template(session: Session, group: Group) -> None:
    name = make_judge(session.workspace, group.dataset, group.mode.label_set, session.model().for_setup())
    session.tell(f"The judge {quoted(name)} is made, with your labels. Open it to run it.", "good")


def _make(session: Session, group: Group) -> None:
    try:
        require_usable(access := session.access().uncapped())
    except WorkbenchError:  # there is no model, or it has no key yet
        _from_template(session, group)
        return
    group = group_of(session.workspace, group.dataset, group.mode.label_set)  # with the notes as they are now
    jobs.start(session, create_drafting_job(group, access.settings, session.model().for_setup()))


def _edit(session: Session) -> None:
    workspace, dataset, label_set = session.workspace, asking.dataset_of(session), session.state(_EDITED).read()
    group = group_of(workspace, dataset, label_set)

    def binding(part: str) -> Binding[str]:
        def write(text: str) -> None:
            describe(workspace, dataset, replace(require_failure_mode(workspace, dataset, label_set), **{part: text}))

        return Binding(
            ("failure mode", dataset.id, label_set, part),
            lambda: getattr(failure_mode(workspace, dataset, label_set), part, ""),
            write,
        )

    def delete() -> None:
        group.delete()
        sure.write(False)

    session.form.text("Name", binding("name"))
    session.form.text(
        "Description",
        binding("description"),
        lines=3,
        placeholder="What exactly counts as this failure?",
        autofocus=True,
    )
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        session.button("Done", session.form.require_valid, closes=True, type="primary")
        sure = session.state(StateKey(("delete failure mode", group.labelling.set_id), False))
        is_sure = session.form.check("Delete it", sure, width=100)
    if is_sure:
        display.notice(
            "Its labels go, and its notes stay. Its files are copied to .judge-workbench/replaced.", "warning"
        )
        session.button("Delete", delete, closes=True)


EDIT = Dialog("Failure mode", _edit)
