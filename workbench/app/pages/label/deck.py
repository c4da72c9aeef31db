"""Sends the rows that the Label page holds ready in the browser (`controls/deck.js`)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from judge_workbench.jsontext import counted, printable, quoted
from judge_workbench.labels.notes import FINE, notes_labelling
from judge_workbench.labels.output_labels import OutputLabels
from judge_workbench.labels.questions import Questionnaire, Wording, values_of, wording_of
from judge_workbench.labels.queue import Queue, QueuedRows, is_open
from judge_workbench.labels.recent_verdicts import recent_verdicts
from judge_workbench.labels.row_labels import RowLabels, ShownLabel, labels_on
from judge_workbench.records.dataset import StoredRow
from judge_workbench.records.label import is_person
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.view import cell_views, cells_to_label
from judge_workbench.saved_models.model_choice import chosen_model
from judge_workbench.spec.values import key_text
from workbench.app import label_actions
from workbench.app.controls.inbox import Target, address_of
from workbench.app.pages.label import asking
from workbench.app.session import Session

END = 0  # as a row's id: the place after the last
_BEHIND, _AHEAD = 10, 40
_MOST_CHARACTERS = 200_000  # of the rows ahead, which are sent again after each key
_EMPTY: dict[Queue, str] = {
    "unsure": "A row comes here when its verdicts differ. Run with 3 repeats, or with another model or prompt.",
    "disputed": "People disagree on none of these rows.",
}
_Remarks = list[tuple[str, str]]  # each with its tone


class _HeldRow(NamedTuple):
    row: StoredRow
    cells: list[dict[str, Any]]
    others: list[dict[str, Any]]  # the cells that no judge reads


def draw(session: Session, asked: Questionnaire, *, asks_all: bool) -> None:
    """Draw the rows. Unless every question is asked, passing a row doesn't say that it is fine."""
    slot, wordings = (
        label_actions.slot_of(asked.dataset, asked.questions, "deck"),
        list(map(wording_of, asked.questions)),
    )
    target = label_actions.label_target_at(session, address_of(slot))
    assert target
    questions = list(map(_question, asked.questions, wordings))
    # Each copy of the questionnaire reads the labels anew.
    session.form.draw(
        "deck", slot, target, lambda: _state(session, replace(asked), wordings), questions=questions, asks_all=asks_all
    )


def draw_answers(session: Session) -> None:
    """Keep a place for the deck's note and questions."""
    session.form.draw("answers", "answers", Target())


def _question(question: OutputLabels, wording: Wording) -> dict[str, Any]:
    return {
        "title": printable(wording.title),
        "text": printable(wording.text),
        "values": label_actions.offered_values(question.draft.spec.output_fields[question.field]),
        "passing": list(map(key_text, values_of(question, that_pass=True))),
    }


def _queue(session: Session, asked: Questionnaire) -> QueuedRows:
    """Return the queue's rows. They stay fixed while the person labels, so that Back leads to rows just seen."""
    place, by, index = label_actions.place_in_queue(session, asked), session.labeller, session.workspace.labels.index

    def anew() -> QueuedRows:
        if place.read() == END:
            place.write(None)
        return asking.waiting(session, asked).going_on_from(place.read())

    others = [
        (one.set_id, {rater: stamp for rater, stamp in index.stamps(one.set_id).items() if rater != by})
        for one in asked.labellings
    ]
    chosen = asking.queue_binding(session, asked).read(), asking.with_test_rows(session, asked), by
    return session.cache.value(label_actions.QUEUE, (asked.dataset.revision, others, chosen), anew)


def _state(session: Session, asked: Questionnaire, wordings: list[Wording]) -> dict[str, Any]:
    queued, place = _queue(session, asked), label_actions.place_in_queue(session, asked)
    queue = [*queued.row_ids, END]
    if place.read() not in queue:
        place.write(queue[0])
    at, mappings = queue.index(place.read() or END), _mappings(asked)
    behind = _held_ready(session, mappings, queue[max(0, at - _BEHIND) : at][::-1], 1, _MOST_CHARACTERS // 4)[::-1]
    held = behind + _held_ready(session, mappings, ahead := queue[at : at + _AHEAD], 2, _MOST_CHARACTERS)
    cards = _cards(session, asked, wordings, [one.row for one in held], queued)
    for number, (card, (row, cells, others)) in enumerate(zip(cards, held, strict=True), at - len(behind) + 1):
        title = f"{number:,} of {len(queue) - 1:,} · {'Test row' if row.held_out else 'Row'} {row.position:,}"
        card |= {"title": title, "cells": cells, "others": others}
    if ahead[len(held) - len(behind) :] == [END]:
        cards.append(_ending(session, asked, is_reached=place.read() == END))
    return {"cards": cards, "current": place.read(), "last": _last_verdict(session, asked, wordings)}


def _mappings(asked: Questionnaire) -> list[ColumnMapping]:
    """Return what each judge reads, or nothing if one lacks a column: nobody should label a row with a part missing."""
    drafts = {question.draft.id: question.draft for question in asked.questions}.values()
    mappings = [(draft.mapping(asked.dataset), draft.spec) for draft in drafts]
    return [] if any(mapping.unmapped(spec) for mapping, spec in mappings) else [mapping for mapping, _ in mappings]


def _held_ready(
    session: Session, mappings: list[ColumnMapping], row_ids: list[int], least: int, most_characters: int
) -> list[_HeldRow]:
    """Return the first of these rows, each with its cells in full. The longer they are, the fewer are returned."""
    held, size = list[_HeldRow](), 0
    for row in (row for row_id in row_ids for row in session.workspace.rows.with_ids([row_id])):
        held.append(one := _HeldRow(row, *map(cell_views, cells_to_label(mappings, row.data))))
        size += sum(len(cell["text"]) for cell in (*one.cells, *one.others))
        if size > most_characters and len(held) >= least:
            break
    return held


def _cards(
    session: Session, asked: Questionnaire, wordings: list[Wording], rows: list[StoredRow], queued: QueuedRows
) -> list[dict[str, Any]]:
    workspace, by, queue = session.workspace, session.labeller, asking.queue_binding(session, asked).read()
    readings = labels_on(workspace, notes_labelling(workspace, asked.dataset), rows, by)
    labellings = asked.labellings[: len(asked.questions)]
    labels = [labels_on(workspace, labelling, rows, by) for labelling in labellings]
    cards = []
    for row in rows:
        answers, remarks, own = [], _Remarks(), readings[row.id].own
        for labelling, found, wording, draws in zip(
            labellings, labels, wordings, queued.draws or [{}] * len(labels), strict=False
        ):
            answer, said = _answer(found[row.id], is_settling=queue == "disputed")
            answers.append(
                answer | {"is_open": is_open(queue, labelling, found[row.id].state, by), "draw": draws.get(row.id)}
            )
            remarks += [(f"{wording.title}. {text}" if wordings[1:] else text, tone) for text, tone in said]
        if own.value is not None:  # other readers' notes would steer a first reading
            remarks += _told(readings[row.id].others)
        note = own.note or next(filter(None, (found[row.id].own.note for found in labels)), "")
        card = {"answers": answers, "note": note, "is_fine": own.value == FINE}
        cards.append(
            label_actions.card_of(row) | card | {"remarks": [(printable(text), tone) for text, tone in remarks]}
        )
    return cards


def _told(labels: Sequence[ShownLabel]) -> _Remarks:
    return [(f"{label.by}: {'. '.join(filter(None, (label.told, label.note)))}", "plain") for label in labels]


def _answer(labels: RowLabels, *, is_settling: bool) -> tuple[dict[str, Any], _Remarks]:
    """Return a question's label. Other people's stay hidden until the person gives theirs or comes to settle them."""
    own, is_shown = labels.own, is_settling or labels.own.value is not None
    settles = is_shown and labels.reading.status == "disputed"
    shown = [label for label in labels.others if is_shown or not is_person(label.by)]
    remarks = _told(shown)
    if settles:
        remarks.insert(0, ("These labels disagree, so the figures leave the row out. A value settles it.", "warning"))
    if hidden := [label.by for label in labels.others if label not in shown and label.told]:
        remarks.append(
            (f"Also labelled by {', '.join(hidden)}. That stays hidden until you have given yours.", "plain")
        )
    none = "no label of yours yet" if any(label.told for label in labels.others) else "no label yet"
    answer = {
        "value": None if own.value is None else key_text(own.value),
        "is_stale": bool(own.told) and own.value is None,
        "state": f"you labelled it {own.told}" if own.told else none,
        "settles": settles,
    }
    return answer, remarks


def _ending(session: Session, asked: Questionnaire, *, is_reached: bool) -> dict[str, Any]:
    queue, had_rows = asking.queue_binding(session, asked).read(), bool(_queue(session, asked).row_ids)
    is_counted = is_reached and queue != "all"
    left = len(asking.waiting(session, asked).row_ids) if is_counted else 0
    if left:
        remarks = [f"You skipped {counted(left, 'row')}."]
    elif not asked.questions:
        remarks = ["Next, open Notes above, and group your notes into failure modes."]
    elif had_rows:
        remarks = ["Next, see on the Results page how well the judge agrees with you."]
    else:
        remarks = [_EMPTY.get(queue, "To go through labelled rows again, choose another order.")]
    if is_counted and (hidden := len(asking.waiting(session, asked, asks_for_all=True).row_ids) - left):
        waiting = f"{counted(hidden, 'test row')} would be in this queue too"
        remarks.append(f"{waiting}. Include them above, for a figure that tuning can't flatter.")
    title = "That was the last row." if had_rows else "No row is waiting."
    return {"id": END, "title": title, "remarks": [(text, "note") for text in remarks], "can_restart": bool(left)}


def _last_verdict(session: Session, asked: Questionnaire, wordings: list[Wording]) -> str:
    if not asked.questions:
        return "Note the first thing that goes wrong, in your own words. The arrow keys scroll and move."
    last, sets = label_actions.last_label(session, asked.dataset).read(), [one.label_set for one in asked.questions]
    if not last or last.label_set not in sets:
        return "Press a value's key. The judge's verdict stays hidden until you have given yours."
    draft, at = asked.questions[sets.index(last.label_set)].draft, sets.index(last.label_set)
    about = f", {wordings[at].title}" if sets[1:] else ""
    said = printable(f"Row {last.row.position:,}{about}: you said {quoted(last.value)}.")
    if last.row.held_out:
        return f"{said} It is a test row, so the judge's verdict stays hidden."
    model = chosen_model(session.workspace, "judge", draft).full_name
    recent = recent_verdicts(session.workspace, draft, asked.dataset.id, model, asked.labellings[at])
    verdict = recent.of_rows([last.row.id]).get(last.row.id)
    return (
        f"{said} The judge said {printable(quoted(verdict.value))}." if verdict and verdict.value is not None else said
    )
