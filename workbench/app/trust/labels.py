"""The Label tab: a queue for labelling by keyboard, and labels from a column."""

import functools
import io

import streamlit as st

from core.draft.properties import typed
from core.jsontext import counted, quoted
from core.spec.values import Value, key_text, possible_values
from core.store.datasets import StoredRow
from core.store.labels import Label
from core.trust import labelling
from core.workspace.vocabulary import label_text
from workbench.app import display
from workbench.app.draft_links import draft_link
from workbench.app.form import Link, Look
from workbench.app.trust import meanings
from workbench.app.trust.subject import Subject

_MOST_BUTTONS = 9


def draw(subject: Subject) -> None:
    queue, side = st.columns([5, 2], gap="medium")
    with queue:
        _queue(subject)
    with side:
        _progress(subject)
        _from_column(subject)
        visit, dataset, field = subject.visit, subject.dataset, subject.field
        meanings.draw(visit, dataset, field, labelling.unclear_labels(visit.workspace, visit.draft, dataset, field))
        _label_set(subject)


def _queue(subject: Subject) -> None:
    visit, dataset, workspace = subject.visit, subject.dataset, subject.visit.workspace
    first = workspace.labels.next_unlabelled(dataset.id, subject.label_set, 0) or 1
    place = visit.remembered(("queue", dataset.id, subject.field), first, range(1, dataset.count + 1))
    row = workspace.datasets.row(dataset.id, place.read())
    assert row
    label = subject.labelling.labels.get(row.id)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.heading(f"Row {row.position:,} of {dataset.count:,}: {_state(subject, label)}")
        if label:
            visit.button("Clear", lambda: workspace.labels.remove(subject.label_set, row.id), type="tertiary")
        visit.button("Back", lambda: place.write((row.position - 2) % dataset.count + 1), shortcut="Left")
        visit.button("Skip", lambda: place.write(row.position % dataset.count + 1), shortcut="Right")
        visit.form.number("Row", place, 1, dataset.count, label_hidden=True, width=80)
    note = _note(subject, row)

    def give(value: Value) -> None:
        subject.give(row.id, value, note.read())
        visit.remembered(("last labelled", dataset.id, subject.field)).write((row, value))
        following = workspace.labels.next_unlabelled(dataset.id, subject.label_set, row.position)
        place.write(following or row.position % dataset.count + 1)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        values = possible_values(subject.output) or []
        if 0 < len(values) <= _MOST_BUTTONS:
            # A rating's key is the rating itself.
            digits = all(key_text(value) in list("0123456789") for value in values)
            for number, value in enumerate(values, 1):
                shortcut, press = key_text(value if digits else number), functools.partial(give, value)
                key = f"give-{'digit-' * digits}{number}"
                visit.button(display.label(value), press, key=key, shortcut=shortcut, type="primary")
        else:
            slot = ("typed label", subject.label_set, row.id)
            look: Look = {"placeholder": "Label, then Enter", "label_hidden": True, "width": 180}
            visit.form.adder("Label", slot, lambda text: give(typed(text.strip(), subject.output)), **look)
        visit.form.text("Note", note, live=True, placeholder="Note: why? (optional)", label_hidden=True)
    with st.container():
        _last_verdict(subject)
    inputs = {name: value for name, value in visit.draft.mapping(dataset).inputs(row.data).items() if value is not None}
    shown = (display.block(name, display.escaped(value)) for name, value in (inputs or row.data).items())
    st.html("".join(shown) or "<i>This row is empty.</i>")


def _state(subject: Subject, label: Label | None) -> str:
    if not label:
        return "no label yet"
    value = subject.labelling.meaning(label)
    return f"labelled {quoted(label.value if value is None else value)}" + (", but edited since" if label.stale else "")


def _note(subject: Subject, row: StoredRow) -> Link:
    """On a row that has its label already, a note is stored as it is typed."""
    label = subject.labelling.labels.get(row.id)
    link = subject.visit.remembered(("note", row.id, subject.field), label.note if label else "")

    def write(text: str) -> None:
        link.write(text)
        subject.visit.workspace.labels.set_note(subject.label_set, row.id, text)

    return link._replace(write=write)


def _last_verdict(subject: Subject) -> None:
    row, value = subject.visit.remembered(("last labelled", subject.dataset.id, subject.field), (None, None)).read()
    if not row:
        display.hint("Press a value's key. The judge's verdict stays hidden until you have given yours.")
        return
    said, run = f"Row {row.position:,}: you said {quoted(value)}.", subject.run
    found = subject.visit.workspace.results.at(run.id, [row.position]) if run else []
    field = (run and subject.labelling.field_in(run)) or ""
    verdict = next((stored.result.outputs.get(field) for stored in found if stored.row_id == row.id), None)
    if row.held_out:
        display.hint(f"{said} It is a held-out test row, so the judge's verdict stays hidden.")
    elif not run or verdict is None:
        display.hint(f"{said} The judge has no verdict on it yet.")
    else:
        display.hint(f"{said} The judge said {quoted(subject.labelling.as_now(run, verdict))}.")


def _progress(subject: Subject) -> None:
    labels, count = subject.labelling.labels.values(), subject.dataset.count
    stale = sum(label.stale for label in labels)
    meaning = subject.labelling.values()
    usable = sum(not label.stale and meaning[label_text(label.value)] is not None for label in labels)
    display.heading(f"{usable:,} of {count:,} rows labelled")
    st.progress(usable / count)
    if stale:
        display.notice(
            f"{counted(stale, 'label')} went stale when the row was edited. The queue asks again.", "warning"
        )


def _from_column(subject: Subject) -> None:
    visit, dataset = subject.visit, subject.dataset
    link = visit.remembered(("label column", dataset.id, subject.field))
    column = visit.form.select(
        "Take labels from a column", link, {name: name for name in dataset.sources}, placeholder="Choose one"
    )

    def take() -> None:
        labelling.take_column(visit.workspace, visit.spec_name, dataset, subject.field, link.read())

    visit.button("Take them", take, disabled=column is None, help="Labels given in the queue are kept.")


def _label_set(subject: Subject) -> None:
    visit, workspace, name = subject.visit, subject.visit.workspace, subject.label_set

    def contents() -> bytes:
        file = io.BytesIO()
        labelling.write_labels(workspace, subject.dataset, subject.labelling, file, "csv")
        return file.getvalue()

    link = draft_link(visit.draft, str(visit.draft.document.key_at("output_fields", subject.field)), "label set")
    about = "Each spec starts with its own labels. Choose another spec's set to share them."
    sets = {known: known for known in (name, *workspace.labels.sets(subject.dataset.id))}
    visit.form.select("Label set", link, sets, other="A new set", help=about)
    if subject.labelling.labels:
        st.download_button("Download labels", contents, "labels.csv", icon=":material/download:", on_click="ignore")
