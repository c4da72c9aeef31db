"""Sends the rows that the Label page holds ready in the browser (`controls/deck.js`)."""

from typing import Any

from judge_workbench.jsontext import counted, printable, quoted
from judge_workbench.labels.queue import QUEUES, Queue, QueuedRows, rows_in_queue
from judge_workbench.labels.row_labels import RowLabels, labels_on
from judge_workbench.records.dataset import StoredRow
from judge_workbench.records.label import is_person
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.view import cell_views, readable_inputs
from judge_workbench.spec.setup import Side
from judge_workbench.spec.values import key_text
from workbench.app import held_out, label_actions
from workbench.app.controls.form import Binding
from workbench.app.controls.inbox import address_of
from workbench.app.selected_output import SelectedOutput
from workbench.app.session import Session
from workbench.app.state import StateKey

END = 0  # as a row's id: the place after the last
_BEHIND, _AHEAD = 10, 40
_MOST_CHARACTERS = 200_000  # of the rows ahead, which are sent again after each key
_EMPTY: dict[Queue, str] = {
    "unsure": "A row comes here when its verdicts differ. Run with 3 repeats, or with another model or prompt.",
    "disputed": "People disagree on none of these rows.",
}


def queue_binding(selected: SelectedOutput) -> Binding[Queue]:
    binding = selected.session.state(
        StateKey[Queue](("queue", selected.dataset.id), "random", outlasts_reload=True), QUEUES
    )

    def write(queue: Queue) -> None:
        binding.write(queue)
        selected.session.cache.forget(label_actions.QUEUE)
        label_actions.place_in_queue(selected.session, selected.labels).write(None)

    return binding._replace(write=write)


def show_disagreements(selected: SelectedOutput) -> None:
    queue_binding(selected).write("disputed")
    if not _waiting(selected).row_ids:  # they are all among the test rows
        held_out.binding(selected.session, selected.dataset, "Label").write(True)
    selected.session.go_to("Label")


def ask_for_labels(selected: SelectedOutput, side: Side) -> None:
    queue_binding(selected).write("test" if side == "test" else "random")
    held_out.binding(selected.session, selected.dataset, "Label").write(side != "development")
    selected.session.go_to("Label")


def _waiting(selected: SelectedOutput, *, asks_for_all: bool = False) -> QueuedRows:
    session = selected.session
    with_test_rows = asks_for_all or held_out.are_shown(session, selected.dataset, "Label")
    return rows_in_queue(
        selected.labels, queue_binding(selected).read(), session.labeller, with_test_rows=with_test_rows
    )


def _queue(selected: SelectedOutput) -> QueuedRows:
    """Return the queue's rows. They stay fixed while the person labels, so that Back leads to rows just seen."""
    session, set_id, place = (
        selected.session,
        selected.labelling.set_id,
        label_actions.place_in_queue(selected.session, selected.labels),
    )

    def anew() -> QueuedRows:
        if place.read() == END:
            place.write(None)
        return _waiting(selected)

    others = {
        by: stamp for by, stamp in session.workspace.labels.index.stamps(set_id).items() if by != session.labeller
    }
    chosen = queue_binding(selected).read(), held_out.are_shown(session, selected.dataset, "Label"), session.labeller
    return session.cache.value(label_actions.QUEUE, (set_id, selected.dataset.revision, others, chosen), anew)


def draw(selected: SelectedOutput) -> None:
    session, slot = selected.session, label_actions.slot_of(selected, "deck")
    target = label_actions.label_target_at(session, address_of(slot))
    assert target
    session.form.draw("deck", slot, target, lambda: _state(SelectedOutput(session, selected.dataset, selected.field)))


def _state(selected: SelectedOutput) -> dict[str, Any]:
    session, (row_ids, draws) = selected.session, _queue(selected)
    queue = [*row_ids, END]
    place = label_actions.place_in_queue(session, selected.labels)
    if place.read() not in queue:
        place.write(queue[0])
    at = queue.index(place.read() or END)
    mapping, is_settling = session.draft.mapping(selected.dataset), queue_binding(selected).read() == "disputed"
    behind = _held_ready(session, mapping, queue[max(0, at - _BEHIND) : at][::-1], 1, _MOST_CHARACTERS // 4)[::-1]
    held = behind + _held_ready(session, mapping, ahead := queue[at : at + _AHEAD], 2, _MOST_CHARACTERS)
    labels = labels_on(session.workspace, selected.labelling, [row for row, _ in held], session.labeller)
    cards = []
    for number, (row, cells) in enumerate(held, at - len(behind) + 1):
        title = f"{number:,} of {len(queue) - 1:,} · {'Test row' if row.held_out else 'Row'} {row.position:,}"
        card = _card(row, labels[row.id], is_settling=is_settling)
        cards.append({"title": title, "cells": cells, "draw": draws.get(row.id), **card})
    if ahead[len(held) - len(behind) :] == [END]:
        cards.append(_ending(selected, is_reached=place.read() == END))
    values = label_actions.offered_values(selected.output)
    return {"cards": cards, "current": place.read(), "values": values, "last": _last_verdict(selected)}


def _held_ready(
    session: Session, mapping: ColumnMapping, row_ids: list[int], least: int, most_characters: int
) -> list[tuple[StoredRow, list[dict[str, Any]]]]:
    """Return the first of these rows, each with its cells in full. The longer they are, the fewer are returned."""
    held: list[tuple[StoredRow, list[dict[str, Any]]]] = []
    size, is_whole = 0, bool(mapping.unmapped(session.draft.spec))  # nobody should label a row with a part missing
    for row in (row for row_id in row_ids for row in session.workspace.rows.with_ids([row_id])):
        held.append((row, cells := cell_views(row.data if is_whole else readable_inputs(mapping, row.data))))
        size += sum(len(cell["text"]) for cell in cells)
        if size > most_characters and len(held) >= least:
            break
    return held


def _card(row: StoredRow, labels: RowLabels, *, is_settling: bool) -> dict[str, Any]:
    """Return a row's card. Other people's labels stay hidden until the person gives theirs or comes to settle them."""
    own, is_open = labels.own, is_settling or labels.own.value is not None
    settles = is_open and labels.reading.status == "disputed"
    shown = [label for label in labels.others if is_open or not is_person(label.by)]
    remarks = [(f"{label.by}: {'. '.join(filter(None, (label.told, label.note)))}", "plain") for label in shown]
    if settles:
        remarks.insert(0, ("These labels disagree, so the figures leave the row out. A value settles it.", "warning"))
    if hidden := [label.by for label in labels.others if label not in shown and label.told]:
        remarks.append(
            (f"Also labelled by {', '.join(hidden)}. That stays hidden until you have given yours.", "plain")
        )
    none = "no label of yours yet" if any(label.told for label in labels.others) else "no label yet"
    return label_actions.card_of(row) | {
        "value": None if own.value is None else key_text(own.value),
        "is_stale": bool(own.told) and own.value is None,
        "state": f"you labelled it {own.told}" if own.told else none,
        "note": own.note,
        "prompt": "Note: why? Press n",
        "settles": settles,
        "remarks": [(printable(text), tone) for text, tone in remarks],
    }


def _ending(selected: SelectedOutput, *, is_reached: bool) -> dict[str, Any]:
    queue = queue_binding(selected).read()
    is_counted = is_reached and queue != "all"
    left = len(_waiting(selected).row_ids) if is_counted else 0
    if left:
        remarks = [f"You skipped {counted(left, 'row')}."]
    elif _queue(selected).row_ids:
        remarks = ["Next, see on the Results page how well the judge agrees with you."]
    else:
        remarks = [_EMPTY.get(queue, "To go through labelled rows again, choose another order.")]
    if is_counted and (hidden := len(_waiting(selected, asks_for_all=True).row_ids) - left):
        waiting = f"{counted(hidden, 'test row')} would be in this queue too"
        remarks.append(f"{waiting}. Include them above, for a figure that tuning can't flatter.")
    title = "That was the last row." if _queue(selected).row_ids else "No row is waiting."
    return {"id": END, "title": title, "remarks": [(text, "note") for text in remarks], "can_restart": bool(left)}


def _last_verdict(selected: SelectedOutput) -> str:
    if not (last := label_actions.last_label(selected.session, selected.labels).read()):
        return "Press a value's key. The judge's verdict stays hidden until you have given yours."
    said = printable(f"Row {last.row.position:,}: you said {quoted(last.value)}.")
    if last.row.held_out:
        return f"{said} It is a test row, so the judge's verdict stays hidden."
    verdict = selected.recent_verdicts.of_rows([last.row.id]).get(last.row.id)
    return (
        f"{said} The judge said {printable(quoted(verdict.value))}." if verdict and verdict.value is not None else said
    )
