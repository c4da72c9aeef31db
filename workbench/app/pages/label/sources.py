"""Draws the dialogs that bring in labels from a column or an expert's sheet. Each first shows what it would change."""

import io
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import counted, listed, quoted
from judge_workbench.labels.exporting import ReadSet, read_as, read_set, write_label_sheet
from judge_workbench.labels.importing import LabelSheet, SheetMerge, UnknownWords, plan_merge
from judge_workbench.labels.notes import NOTES
from judge_workbench.labels.output_labels import Matching, OutputLabels
from judge_workbench.labels.questions import Questionnaire, wording_of
from judge_workbench.labels.sheet import YOUR_LABEL, YOUR_NOTE
from judge_workbench.labels.sheet_questions import merge_sheets, sheets_in
from judge_workbench.records.label import column_rater
from judge_workbench.rows.mapping import find_column
from judge_workbench.rows.table import Table
from judge_workbench.spec.values import Value, key_text
from judge_workbench.spec.vocabulary import NO_LABEL, spellings
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.pages.label import asking, meanings
from workbench.app.pages.rows.reading import read_upload, uploaded
from workbench.app.session import Dialog, Session
from workbench.app.state import CacheKey, StateKey

_CHANGES_SHOWN = 8
_QUESTION = StateKey("question to fill", "")


def _matching(
    session: Session, labels: OutputLabels, slot: Hashable, likely: Matching, counts: Counter[str]
) -> Matching:
    """Draw each word with the value that it will count as, for the person to change, and return those values."""
    if len(words := spellings(likely)) > meanings.MOST_WORDS:
        return likely
    bindings = {word: session.state(StateKey((slot, word), meanings.token_of(likely[word]))) for word in words}
    with st.container(horizontal=True, gap="xsmall"):
        for word, binding in bindings.items():
            count = sum(counts[spelling] for spelling in words[word])
            title = f"{quoted(word)} means" + (f" ({counted(count, 'row')})" if counts else "")
            meanings.picker(session, labels, title, binding, width=200)
    matching = {
        spelling: meanings.value_of(labels, binding.read())
        for word, binding in bindings.items()
        for spelling in words[word]
    }
    values = list(dict.fromkeys(value for value in matching.values() if value is not None and value != NO_LABEL))
    if len(values) == 2:
        session.button(
            "Turn it round", lambda: _turn_round(list(bindings.values()), values), icon=":material/swap_horiz:"
        )
    return matching


def _turn_round(bindings: list[Binding[str]], values: list[Value]) -> None:
    first, second = map(meanings.token_of, values)
    for binding in bindings:
        binding.write({first: second, second: first}.get(binding.read(), binding.read()))


def _chosen_column(session: Session, labels: OutputLabels) -> Binding[str | None]:
    return session.state(StateKey[str | None](("label column", labels.dataset.id, labels.label_set), None))


def show_column(session: Session, labels: OutputLabels, column: str) -> None:
    _chosen_column(session, labels).write(column)
    session.state(_QUESTION).write(labels.label_set)
    session.show(FROM_COLUMN)


def _asked(session: Session) -> Questionnaire:
    return asking.questionnaire(session, asking.all_questions(session))


def _one_question(session: Session) -> OutputLabels:
    """Return the question that is being asked. Of several, let the person choose."""
    if not (questions := {question.label_set: question for question in _asked(session).questions}):
        raise WorkbenchError("No judge uses these rows, so there is no question for the labels to answer.")
    binding = session.state(_QUESTION.with_default(next(iter(questions))), questions)
    if len(questions) > 1:
        session.form.select("Question", binding, {name: wording_of(one).title for name, one in questions.items()})
    return questions[binding.read()]


def _from_column(session: Session) -> None:
    labels = _one_question(session)
    dataset, binding = labels.dataset, _chosen_column(session, labels)
    column = session.form.select("Column", binding, {name: name for name in dataset.sources}, placeholder="Choose one")
    if not column:
        display.hint("People's labels and all notes stay as they are.")
        return
    words = session.cache.value(CacheKey("column words"), (dataset, column), lambda: labels.column_words(column))
    likely = labels.likely_matching(column, words)
    unknown = [word for word, value in likely.items() if value is None]
    if not words or (unknown and len(spellings(likely)) > meanings.MOST_WORDS):
        found = f"{len(words):,} different values, such as {listed(unknown[:3])}, that this output can't take"
        raise WorkbenchError(f"The column holds {found if words else 'nothing'}. Is it the right one?")
    about = labels.draft.spec.output_fields[labels.field].get("description", "")
    display.line(f"Check that each value of {quoted(column)} means this for {quoted(labels.field)}. {about}")
    matching = _matching(session, labels, ("matching", dataset.id, labels.label_set, column), likely, words)

    def take(*, replaces: bool) -> None:
        labels.take_column(column, matching, replaces=replaces)
        session.show(None)

    is_ready, others = None not in matching.values(), labels.other_columns(column)
    if not is_ready:
        display.hint("Say what each value means first.")
    if not others:
        session.button("Take them", lambda: take(replaces=False), type="primary", disabled=not is_ready)
        return
    display.notice(
        f"This set already has the labels of {', '.join(others)}. As a second rater, {column_rater(column)} is "
        "compared with them, and a row on which they disagree is left out until it is settled."
    )
    with st.container(horizontal=True):
        session.button("Replace those", lambda: take(replaces=True), disabled=not is_ready)
        session.button("Add as a second rater", lambda: take(replaces=False), disabled=not is_ready)


def _send(session: Session) -> None:
    asked = _asked(session)
    sets = list(map(read_as, asked.questions)) or [read_set(session.workspace, asked.dataset, NOTES)]

    def download(title: str, kind: str, name: str, *, is_blank: bool) -> None:
        def contents() -> bytes:
            file = io.BytesIO()
            write_label_sheet(session.workspace, asked.dataset, sets, file, kind, is_blank=is_blank)
            return file.getvalue()

        st.download_button(title, contents, f"{name}.{kind}", icon=":material/download:", on_click="ignore")

    display.line(
        f"The sheet asks {counted(len(sets), 'question')} of each row. It has no verdict of a judge, and no column "
        "that labels came from. In Excel a label is a drop-down."
    )
    with st.container(horizontal=True):
        download("Blank sheet, Excel", "xlsx", "to-label", is_blank=True)
        download("Blank sheet, CSV", "csv", "to-label", is_blank=True)
        download("With the labels so far, CSV", "csv", "labels", is_blank=False)
    display.hint(
        "It can be sorted, and the rows' own columns can be deleted. Only the expert's changes are merged back."
    )


def _take_back(session: Session) -> None:
    if not (file := st.file_uploader("The filled-in sheet")):
        return
    workspace, dataset, table = session.workspace, asking.dataset_of(session), read_upload(session, uploaded(file))
    by = session.state(StateKey(("sheet by", table.fingerprint), ""))
    questions = {question.label_set: question for question in asking.all_questions(session)}
    with st.container(horizontal=True):
        session.form.text("Whose labels are they?", by, live=True, placeholder="The expert's name")
        sheets = sheets_in(workspace, dataset, table, by.read()) or _one_sheet(session, table, by.read())
    if not sheets or not by.read().strip():
        column = "" if sheets else " and which column holds them"
        display.hint(f"Say whose labels they are{column}, to see what would change.")
        return
    for index, (into, sheet) in enumerate(sheets):
        if sheets[1:]:
            display.heading(wording_of(questions[into.name]).title if into.name in questions else into.name)
        if into.name in questions:
            sheets[index] = into, replace(sheet, meanings=_sheet_meanings(session, questions[into.name], table, sheet))
        _preview(plan_merge(workspace, dataset, *sheets[index]))

    def merge() -> None:
        merges = merge_sheets(workspace, dataset, [(into, replace(sheet, by=by.read())) for into, sheet in sheets])
        told = [
            f"{into.name}: {one}" if sheets[1:] else str(one) for (into, _), one in zip(sheets, merges, strict=True)
        ]
        session.show(None)
        session.tell(f"The labels of {merges[0].by} are merged: {' '.join(told)}", "good")

    session.button("Merge them", merge, type="primary")


def _one_sheet(session: Session, table: Table, by: str) -> list[tuple[ReadSet, LabelSheet]]:
    """Ask what a sheet holds that doesn't name its questions."""
    slot, columns = ("sheet", table.fingerprint), {name: name for name in table.columns}
    has_questions = bool(asking.all_questions(session))
    into = (
        read_as(_one_question(session))
        if has_questions
        else read_set(session.workspace, asking.dataset_of(session), NOTES)
    )
    binding = session.state(StateKey((*slot, "labels"), find_column(YOUR_LABEL, table.columns)), columns)
    column = session.form.select("Labels in", binding, columns, placeholder="Choose one")
    notes = session.choose(
        "Notes in", (*slot, "notes"), {"": "(none)"} | columns, find_column(YOUR_NOTE, table.columns)
    )
    return [(into, LabelSheet(table, column, by, notes or None))] if column else []


def _sheet_meanings(session: Session, labels: OutputLabels, table: Table, sheet: LabelSheet) -> dict[str, Value]:
    def other_words() -> Matching:
        try:
            return plan_merge(session.workspace, labels.dataset, read_as(labels), sheet).matching
        except UnknownWords as error:
            return error.matching

    slot = (table.fingerprint, sheet.column, labels.label_set, key_text(labels.dataset.id))
    matching = _matching(
        session, labels, slot, session.cache.value(CacheKey("sheet words"), slot, other_words), Counter()
    )
    return {word: value for word, value in matching.items() if value is not None}


def _preview(merge: SheetMerge) -> None:
    display.notice(f"For {merge.by}: {merge}")
    for warning in merge.warnings():
        display.notice(warning, "warning")
    if changes := sorted(merge.changes, key=lambda change: (change.before is None, change.position)):
        lines = ([c.position, c.before, c.after, c.label.note] for c in changes[:_CHANGES_SHOWN])
        display.table(["Row", "Before", "After", "Note"], lines)
    if more := len(merge.changes[_CHANGES_SHOWN:]):
        display.hint(f"And {more:,} more.")


def _sheets(session: Session) -> None:
    session.tabs(StateKey("sheet tab", "Send one out"), {"Send one out": _send, "Merge one back": _take_back})


FROM_COLUMN = Dialog("Take labels from a column", _from_column, "medium")
SHEETS = Dialog("Sheet for an expert", _sheets, "large")
