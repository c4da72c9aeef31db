"""Lays out the Label page: the rows one at a time, and beside them whose labels there are."""

import functools

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import counted
from judge_workbench.labels.labeller import choose_labeller
from judge_workbench.labels.labelling import about_outdated_columns
from judge_workbench.labels.output_labels import unclear_words
from judge_workbench.labels.queue import QUEUES
from workbench.app import display, held_out, label_actions
from workbench.app.controls.form import Binding, ControlOptions
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.label import deck, meanings
from workbench.app.pages.label.sources import FROM_COLUMN, SHEETS, show_column
from workbench.app.selected_output import SelectedOutput, output_picker, selected_output
from workbench.app.session import Dialog, Session


def draw(session: Session) -> None:
    with (header := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
        display.title("Label", session.dataset.name if session.dataset else "")
        output_picker(session)
    selected = selected_output(session)
    with header:
        held_out.ask(session, selected.dataset, "Label", "Include")
        session.form.select("Order", deck.queue_binding(selected), QUEUES, lets_go=True, label_hidden=True, width=220)
        _go_to_row(selected)
    if problem := session.draft.mapping(selected.dataset).problem(session.draft.spec):
        display.notice(f"{problem} Until that is fixed on the Edit page, every column is shown here.", "warning")
    rows, side = st.columns([5, 2], gap="medium")
    with rows:
        deck.draw(selected)
    with side, st.container(gap="xsmall"):
        _progress(selected)
        name = Binding("labeller", lambda: session.labeller, functools.partial(choose_labeller, session.workspace))
        session.form.text("Labelling as", name, help="Your labels go into a file of this name, for git.", lets_go=True)
        session.button("Take labels from a column", lambda: session.show(FROM_COLUMN), width="stretch")
        session.button("Sheet for an expert", lambda: session.show(SHEETS), width="stretch")
        meanings.draw(session, selected.labels, unclear_words(selected.labelling))
        _label_set(selected)


def _go_to_row(selected: SelectedOutput) -> None:
    session, dataset = selected.session, selected.dataset

    def go(position: int | None) -> None:
        if row := session.workspace.rows.at(dataset.id, position) if position else None:
            if row.held_out and not held_out.are_shown(session, dataset, "Label"):
                raise WorkbenchError("That is a test row. Include those first.")
            deck.queue_binding(selected).write("all")
            label_actions.place_in_queue(session, selected.labels).write(row.id)

    options: ControlOptions = {"placeholder": "Go to row", "label_hidden": True, "lets_go": True, "width": 110}
    binding = Binding(("go to row", dataset.id), lambda: None, go)
    session.form.number("Go to row", binding, 1, dataset.count, optional=True, **options)


def _progress(selected: SelectedOutput) -> None:
    labelling, count = selected.labelling, selected.dataset.count
    standings = labelling.status_counts(count)
    display.heading(f"{standings['labelled']:,} of {count:,} rows labelled")
    st.progress(standings["labelled"] / count)
    if raters := labelling.raters():
        display.hint("By " + ", ".join(f"{by} ({labels:,})" for by, labels in raters.most_common()) + ".")
    if disputed := standings["disputed"]:
        display.notice(
            f"The labels disagree on {counted(disputed, 'row')}, which the gates count as mistakes.", "warning"
        )
        selected.session.button("Settle them", lambda: deck.show_disagreements(selected), width="stretch")
    if stale := standings["stale"]:
        display.notice(
            f"{counted(stale, 'label')} went stale when the row was edited. The queue asks again.", "warning"
        )
    if outdated := labelling.outdated_columns():
        display.notice(about_outdated_columns(outdated), "warning")
        again = functools.partial(show_column, selected.session, selected.labels, next(iter(outdated)))
        selected.session.button("Take them again", again, width="stretch")
    if lost := labelling.without_a_row:
        missing = f"The files have labels for {counted(lost, 'row')} that this dataset doesn't have."
        display.notice(f"{missing} The gates count those as mistakes.", "warning")
        selected.session.button("Withdraw those labels", lambda: selected.session.show(_WITHDRAW), width="stretch")


def _withdraw(session: Session) -> None:
    selected = selected_output(session)
    display.line(
        f"This withdraws everyone's labels for {counted(selected.labelling.without_a_row, 'row')}. Do so only if those "
        "rows are gone for good. If a colleague has them, ask them to share the rows again."
    )
    session.button("Withdraw them", selected.labels.withdraw_missing, closes=True, type="primary")


_WITHDRAW = Dialog("Labels of missing rows", _withdraw)


def _label_set(selected: SelectedOutput) -> None:
    session, name = selected.session, selected.labels.label_set
    binding = draft_binding(
        session.draft, str(session.draft.document.key_at("output_fields", selected.field)), "label set"
    )
    about = "Each spec starts with its own labels. Choose another spec's set to share them."
    sets = {known: known for known in (name, *session.workspace.labels.sets(selected.dataset))}
    session.form.select("Label set", binding, sets, other="A new set", help=about, lets_go=True)
