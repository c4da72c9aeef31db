"""Draws the verdict, reason and label of the row that is chosen in a table (`controls/row_card.js`)."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from judge_workbench.jsontext import printable
from judge_workbench.labels.row_labels import RowLabels, labels_on
from judge_workbench.records.dataset import StoredRow
from judge_workbench.spec.values import key_text
from workbench.app import label_actions
from workbench.app.controls.inbox import Target, address_of
from workbench.app.selected_output import SelectedOutput
from workbench.app.session import Session


class VerdictText(NamedTuple):
    verdict: str = ""
    remark: str = ""
    reason_html: str = ""


def draw(
    session: Session,
    selected: SelectedOutput | None,
    table_slot: Hashable,
    rows: Sequence[StoredRow],
    said: Mapping[int, VerdictText],
) -> None:
    """Draw the chosen row's card. The browser gets every row's, so choosing another waits for nothing."""
    texts = {row_id: {k: printable(v) for k, v in one._asdict().items()} for row_id, one in said.items()}
    cards = {row.id: label_actions.card_of(row) | texts.get(row.id, {}) for row in rows}
    slot, values = label_actions.slot_of(selected.dataset, [selected.labels], "card") if selected else "card", []
    if selected:
        last, values = (
            label_actions.last_label(session, selected.dataset).read(),
            label_actions.offered_values(selected.output),
        )
        undoable = last and last.relabelled and last.label_set == selected.labels.label_set and last.row.id
        for row_id, labels in labels_on(session.workspace, selected.labelling, rows, session.labeller).items():
            cards[row_id] |= _label(labels) | {"can_undo": row_id == undoable}
    target = label_actions.label_target_at(session, address_of(slot)) or Target()
    data = {
        "cards": list(cards.values()),
        "values": values,
        "table": address_of(table_slot),
        "can_label": bool(selected),
    }
    session.form.draw("card", slot, target, **data)


def _label(labels: RowLabels) -> dict[str, Any]:
    """Return a card's label and note. It shows the verdict and the label that counts, so a new one settles the row."""
    notes = [f"{label.by}: {label.note}" for label in labels.others if label.note]
    lacks = {"stale": "The label is of an earlier text", "disputed": "People disagree on it"}
    return {
        "value": None if labels.reading.value is None else key_text(labels.reading.value),
        "note": labels.own.note,
        "prompt": printable(" ".join(notes)) or lacks.get(labels.reading.status, "Note"),
        "settles": True,
    }
