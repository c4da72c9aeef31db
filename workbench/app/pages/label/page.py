"""Lays out the Label page: a dataset's rows one at a time with all its questions, or else its notes."""

import functools

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import counted
from judge_workbench.labels.labeller import choose_labeller
from judge_workbench.labels.labelling import Labelling, about_outdated_columns
from judge_workbench.labels.notes import NOTES, noted_rows
from judge_workbench.labels.output_labels import OutputLabels, unclear_words
from judge_workbench.labels.questions import Questionnaire, wording_of
from judge_workbench.labels.queue import queues_for
from workbench.app import display, held_out, label_actions
from workbench.app.controls.form import Binding, ControlOptions
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.label import asking, deck, meanings, notes
from workbench.app.pages.label.sources import FROM_COLUMN, SHEETS, show_column
from workbench.app.session import Action, Dialog, Session
from workbench.app.state import LABEL_TAB


def draw(session: Session) -> None:
    header = st.container(horizontal=True, vertical_alignment="center", key="label-header")
    with header, st.container(width="content"):
        display.title("Label", session.dataset.name if session.dataset else "")
    noted, tab = noted_rows(session.workspace, asking.dataset_of(session)), session.state(LABEL_TAB)
    with header:
        session.form.tabs(tab, ["Read", "Notes"], {"Notes": f"{len(noted):,}"} if noted else {})
    if tab.read() == "Notes":
        session.cache.forget(label_actions.QUEUE)
        with st.container(key="notes"):
            notes.draw(session, asking.dataset_of(session), noted)
        return
    asked = asking.questionnaire(session, questions := asking.all_questions(session))
    with header:
        if asked.questions:
            held_out.ask(session, asked.dataset, "Label", "Include")
        binding = asking.queue_binding(session, asked)
        session.form.select("Order", binding, queues_for(asked), lets_go=True, label_hidden=True, width=200)
        _go_to_row(session, asked)
    with st.container(key="reading"):
        _read(session, asked, questions)


def _read(session: Session, asked: Questionnaire, questions: list[OutputLabels]) -> None:
    for name, draft in {question.draft.name: question.draft for question in asked.questions}.items():
        if problem := draft.mapping(asked.dataset).problem(draft.spec):
            display.notice(
                f"{problem} Until that is fixed on the Edit page, every column is shown here.", "warning", name
            )
    rows, side = st.columns([9, 5], gap="medium")
    with side, st.container(gap="xsmall", key="beside-deck"):
        deck.draw_answers(session)
        asking.question_picker(session, questions)
        _progress(session, asked)
        by = Binding("labeller", lambda: session.labeller, functools.partial(choose_labeller, session.workspace))
        session.form.text("Labelling as", by, help="Your labels go into a file of this name, for git.", lets_go=True)
        if asked.questions:
            session.button("Take labels from a column", lambda: session.show(FROM_COLUMN), width="stretch")
        session.button("Sheet for an expert", lambda: session.show(SHEETS), width="stretch")
        if len(asked.questions) == 1:
            meanings.draw(session, asked.questions[0], unclear_words(asked.labellings[0]))
            _label_set(session, asked.questions[0])
    with rows:
        deck.draw(session, asked, asks_all=len(asked.questions) == len(questions))


def _go_to_row(session: Session, asked: Questionnaire) -> None:
    dataset = asked.dataset

    def go(position: int | None) -> None:
        if row := session.workspace.rows.at(dataset.id, position) if position else None:
            if row.held_out and not asking.with_test_rows(session, asked):
                raise WorkbenchError("That is a test row. Include those first.")
            asking.queue_binding(session, asked).write("all")
            label_actions.place_in_queue(session, asked).write(row.id)

    options: ControlOptions = {"placeholder": "Go to row", "label_hidden": True, "lets_go": True, "width": 110}
    binding = Binding(("go to row", dataset.id), lambda: None, go)
    session.form.number("Go to row", binding, 1, dataset.count, optional=True, **options)


def _progress(session: Session, asked: Questionnaire) -> None:
    done, count, has_several = asked.rows_done(), asked.dataset.count, len(asked.questions) > 1
    display.heading(f"{done:,} of {count:,} rows {'labelled' if asked.questions else 'read'}")
    st.progress(done / count)
    if not has_several and (raters := asked.labellings[0].raters()):
        display.hint("By " + ", ".join(f"{by} ({labels:,})" for by, labels in raters.most_common()) + ".")
    for question, labelling in zip(asked.questions, asked.labellings, strict=False):
        _doubts(session, question, labelling, wording_of(question).title if has_several else "")


def _doubts(session: Session, question: OutputLabels, labelling: Labelling, title: str) -> None:
    """Say which of a question's labels don't count, each kind with the button that mends it."""

    def warn(text: str, label: str = "", action: Action = str) -> None:
        display.notice(text, "warning", title)
        if label:
            session.button(label, action, width="stretch", key=f"{label}-{labelling.set_id}")

    standings = labelling.status_counts(question.dataset.count)
    if disputed := standings["disputed"]:
        text = f"The labels disagree on {counted(disputed, 'row')}, which the gates count as mistakes."
        warn(text, "Settle them", lambda: asking.show_disagreements(session, question))
    if stale := standings["stale"]:
        warn(f"{counted(stale, 'label')} went stale when the row was edited. The queue asks again.")
    if title and (unknown := standings["unknown_label"]):
        warn(f"{counted(unknown, 'label')} can't be used. Choose this question under Ask, and say what they mean.")
    if outdated := labelling.outdated_columns():
        warn(
            about_outdated_columns(outdated),
            "Take them again",
            lambda: show_column(session, question, next(iter(outdated))),
        )
    if lost := labelling.without_a_row:
        missing = f"The files have labels for {counted(lost, 'row')} that this dataset doesn't have."
        dialog = Dialog("Labels of missing rows", functools.partial(_withdraw, question))
        warn(f"{missing} The gates count those as mistakes.", "Withdraw those labels", lambda: session.show(dialog))


def _withdraw(question: OutputLabels, session: Session) -> None:
    display.line(
        f"This withdraws everyone's labels for {counted(question.labelling().without_a_row, 'row')}. Do so only if "
        "those rows are gone for good. If a colleague has them, ask them to share the rows again."
    )
    session.button("Withdraw them", question.withdraw_missing, closes=True, type="primary")


def _label_set(session: Session, question: OutputLabels) -> None:
    draft = question.draft
    binding = draft_binding(draft, str(draft.document.key_at("output_fields", question.field)), "label set")
    about = "Each spec starts with its own labels. Choose another spec's set to share them."
    sets = {
        name: name for name in (question.label_set, *session.workspace.labels.sets(question.dataset)) if name != NOTES
    }
    session.form.select("Label set", binding, sets, other="A new set", help=about, lets_go=True)
