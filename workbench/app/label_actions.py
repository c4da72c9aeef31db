"""Applies the labels from `controls/cards.js`. Each arrives with its row's key, and the content that was shown."""

import json
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from judge_workbench.drafts.properties import typed
from judge_workbench.errors import WorkbenchError
from judge_workbench.labels.output_labels import OutputLabels, Relabelled
from judge_workbench.labels.queue import QueuedRows
from judge_workbench.records.dataset import StoredRow
from judge_workbench.records.label_state import drawn_from_json
from judge_workbench.spec.model import OutputField
from judge_workbench.spec.values import Value, is_numeric, key_text, possible_values
from workbench.app.controls.form import Binding
from workbench.app.controls.inbox import Target
from workbench.app.selected_output import SelectedOutput
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

_LABELS = "labels"
QUEUE = CacheKey[QueuedRows]("queue")  # the rows that the Label page goes through
Place = Literal["deck", "card"]


class LabelAction(NamedTuple):
    action: Literal["give", "settle", "clear", "note", "undo", "go", "again"]
    key: str = ""
    content: int = 0
    value: str = ""
    then: int | None = None  # the row that the deck has moved on to
    draw: list[Any] | None = None  # by which the row came into the queue


class LastLabel(NamedTuple):
    row: StoredRow
    value: Value
    relabelled: Relabelled | None  # for Undo


def offered_values(output: OutputField) -> list[dict[str, str]]:
    """Return each value with its shortcut: 1 to 9 in order, or a rating's own digit. With none, a label is typed."""
    texts = list(map(key_text, possible_values(output) or []))
    if is_numeric(output):
        return [{"value": text, "key": text} for text in texts] if all(len(text) == 1 for text in texts) else []
    return [{"value": text, "key": str(number) if number < 10 else ""} for number, text in enumerate(texts, 1)]


def card_of(row: StoredRow) -> dict[str, Any]:
    return {"id": row.id, "key": row.key, "content": row.content_id}


def place_in_queue(session: Session, labels: OutputLabels) -> Binding[int | None]:
    return session.state(StateKey(("place in queue", labels.dataset.id, labels.label_set), None))


def last_label(session: Session, labels: OutputLabels) -> Binding[LastLabel | None]:
    return session.state(StateKey(("last label", labels.dataset.id, labels.label_set), None))


def slot_of(selected: SelectedOutput, place: Place) -> Hashable:
    draft = selected.session.draft
    return _LABELS, draft.id, selected.dataset.id, draft.document.key_at("output_fields", selected.field), place


def label_target_at(session: Session, address: str) -> Target | None:
    """Return a label address's target. It needs no drawn page, so a label outlives a change of page or a restart."""
    match json.loads(address) if address.startswith("[") else None:
        case [kind, spec_id, dataset_id, output_key, place] if kind == _LABELS:

            def write(text: str) -> None:
                try:
                    if draft := session.draft_with_id(spec_id):
                        dataset, field = (
                            session.workspace.datasets.require(dataset_id),
                            draft.document.name_of(output_key),
                        )
                        _apply(
                            session,
                            OutputLabels(session.workspace, draft, dataset, field),
                            LabelAction(**json.loads(text)),
                        )
                except WorkbenchError as error:  # the row is no longer in view, so its box can't say
                    session.tell(f"A label was not stored. {error}", "error")

            return Target(write=write, is_quiet=place == "deck")
    return None


def _apply(session: Session, labels: OutputLabels, sent: LabelAction) -> None:
    if sent.action == "again":
        session.cache.forget(QUEUE)
    elif sent.action != "go":
        _change(session, labels, _row_as_shown(labels, sent), sent)
    if session.page == "Edit" and sent.action in ("settle", "undo"):  # it stays in view, wrong or not
        session.chosen_row(labels.dataset.id).write(_row_as_shown(labels, sent).id)
    if sent.then is not None:
        place_in_queue(session, labels).write(sent.then)


def _row_as_shown(labels: OutputLabels, sent: LabelAction) -> StoredRow:
    rows = labels.workspace.rows
    if not (row := rows.with_key(labels.dataset.id, sent.key)):
        raise WorkbenchError("Its row is no longer in the dataset.")
    return row if row.content_id == sent.content else replace(row, data=rows.content(sent.content))


def _change(session: Session, labels: OutputLabels, row: StoredRow, sent: LabelAction) -> None:
    by, last = session.labeller, last_label(session, labels)
    match sent.action:
        case "note":
            labels.put_note(row, by, sent.value)
        case "clear":
            labels.take_back(row, by)
        case "undo" if (given := last.read()) and given.relabelled and given.row.id == row.id:
            last.write(None)
            labels.undo(row, given.relabelled)
        case "give":
            value = typed(sent.value, labels.draft.spec.output_fields[labels.field])
            labels.give(row, by, value, drawn_from_json(sent.draw) if sent.draw else None)
            last.write(LastLabel(row, value, None))
        case "settle":
            value = typed(sent.value, labels.draft.spec.output_fields[labels.field])
            if labels.reading(row).value != value:
                last.write(LastLabel(row, value, labels.settle(row, by, value)))
