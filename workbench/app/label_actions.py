"""Applies the labels from `controls/cards.js`. Each arrives with its row's key, and the content that was shown."""

import json
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from judge_workbench.drafts.document import PartGone
from judge_workbench.drafts.properties import typed
from judge_workbench.errors import WorkbenchError
from judge_workbench.labels.output_labels import OutputLabels, Relabelled
from judge_workbench.labels.questions import Questionnaire
from judge_workbench.labels.queue import QueuedRows
from judge_workbench.records.dataset import Dataset, StoredRow
from judge_workbench.records.label_state import drawn_from_json
from judge_workbench.spec.model import OutputField
from judge_workbench.spec.values import Value, is_numeric, key_text, possible_values
from workbench.app.controls.form import Binding
from workbench.app.controls.inbox import Target
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

_LABELS = "labels"
QUEUE = CacheKey[QueuedRows]("queue")  # the rows that the Label page goes through
Place = Literal["deck", "card"]


class LabelAction(NamedTuple):
    action: Literal["give", "settle", "fine", "clear", "note", "undo", "go", "again"]
    key: str = ""
    content: int = 0
    value: str = ""
    question: int = 0  # its place among those in the address
    then: int | None = None  # the row that the deck has moved on to
    draw: list[Any] | None = None  # by which the row came into the queue


class LastLabel(NamedTuple):
    row: StoredRow
    value: Value
    label_set: str
    relabelled: Relabelled | None  # for Undo


def offered_values(output: OutputField) -> list[dict[str, str]]:
    """Return each value with its shortcut: 1 to 9 in order, or a rating's own digit. With none, a label is typed."""
    texts = list(map(key_text, possible_values(output) or []))
    if is_numeric(output):
        return [{"value": text, "key": text} for text in texts] if all(len(text) == 1 for text in texts) else []
    return [{"value": text, "key": str(number) if number < 10 else ""} for number, text in enumerate(texts, 1)]


def card_of(row: StoredRow) -> dict[str, Any]:
    return {"id": row.id, "key": row.key, "content": row.content_id}


def place_in_queue(session: Session, asked: Questionnaire) -> Binding[int | None]:
    sets = tuple(question.label_set for question in asked.questions)
    return session.state(StateKey(("place in queue", asked.dataset.id, sets), None))


def last_label(session: Session, dataset: Dataset) -> Binding[LastLabel | None]:
    return session.state(StateKey(("last label", dataset.id), None))


def slot_of(dataset: Dataset, questions: Sequence[OutputLabels], place: Place) -> Hashable:
    outputs = tuple((one.draft.id, one.draft.document.key_at("output_fields", one.field)) for one in questions)
    return _LABELS, dataset.id, outputs, place


def label_target_at(session: Session, address: str) -> Target | None:
    """Return a label address's target. It needs no drawn page, so a label outlives a change of page or a restart."""
    match json.loads(address) if address.startswith("[") else None:
        case [kind, dataset_id, outputs, place] if kind == _LABELS:

            def write(text: str) -> None:
                try:
                    _apply(
                        session,
                        session.workspace.datasets.require(dataset_id),
                        outputs,
                        place,
                        LabelAction(**json.loads(text)),
                    )
                except WorkbenchError as error:  # the row is no longer in view, so its box can't say
                    session.tell(f"A label was not stored. {error}", "error")

            return Target(write=write, is_quiet=place == "deck")
    return None


def _question(session: Session, dataset: Dataset, spec_id: str, output_key: str) -> OutputLabels | None:
    if (draft := session.draft_with_id(spec_id)) and output_key in draft.document.keys:
        return OutputLabels(session.workspace, draft, dataset, draft.document.name_of(output_key))
    return None


def _apply(session: Session, dataset: Dataset, outputs: list[list[str]], place: Place, sent: LabelAction) -> None:
    found = [_question(session, dataset, *output) for output in outputs]
    asked = Questionnaire(session.workspace, dataset, list(filter(None, found)))
    if sent.action == "again":
        session.cache.forget(QUEUE)
    elif sent.action in ("fine", "clear") or (sent.action, place) == ("note", "deck"):
        _change_row(session, asked, _row_as_shown(asked, sent), sent)
    elif sent.action != "go":
        if not (question := found[sent.question]):
            raise PartGone
        _change_label(session, asked, question, row := _row_as_shown(asked, sent), sent)
        if session.page == "Edit" and sent.action in ("settle", "undo"):  # it stays in view, wrong or not
            session.chosen_row(dataset.id).write(row.id)
    if sent.then is not None:
        place_in_queue(session, asked).write(sent.then)


def _row_as_shown(asked: Questionnaire, sent: LabelAction) -> StoredRow:
    rows = asked.workspace.rows
    if not (row := rows.with_key(asked.dataset.id, sent.key)):
        raise WorkbenchError("Its row is no longer in the dataset.")
    return row if row.content_id == sent.content else replace(row, data=rows.content(sent.content))


def _change_row(session: Session, asked: Questionnaire, row: StoredRow, sent: LabelAction) -> None:
    match sent.action:
        case "note":
            asked.put_note(row, session.labeller, sent.value)
        case "fine":
            asked.mark_fine(row, session.labeller)
        case "clear":
            asked.take_back(row, session.labeller)


def _change_label(
    session: Session, asked: Questionnaire, labels: OutputLabels, row: StoredRow, sent: LabelAction
) -> None:
    by, last = session.labeller, last_label(session, asked.dataset)
    match sent.action:
        case "note":
            labels.put_note(row, by, sent.value)
        case "undo" if (
            (given := last.read())
            and given.relabelled
            and (given.row.id, given.label_set) == (row.id, labels.label_set)
        ):
            last.write(None)
            labels.undo(row, given.relabelled)
        case "give":
            value = typed(sent.value, labels.draft.spec.output_fields[labels.field])
            labels.give(row, by, value, drawn_from_json(sent.draw) if sent.draw else None)
            last.write(LastLabel(row, value, labels.label_set, None))
            asked.follow_answer(labels, row, by)
        case "settle":
            value = typed(sent.value, labels.draft.spec.output_fields[labels.field])
            if labels.reading(row).value != value:
                last.write(LastLabel(row, value, labels.label_set, labels.settle(row, by, value)))
                asked.follow_answer(labels, row, by)
