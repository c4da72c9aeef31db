"""Asks what the labels mean that match none of an output's values."""

from core.draft.properties import typed
from core.jsontext import counted, listed, quoted
from core.spec.model import verdict_fields
from core.spec.values import key_text, possible_values
from core.store.datasets import Dataset
from core.trust import labelling
from workbench.app import display
from workbench.app.form import Link
from workbench.app.visit import Dialog, Visit

_MOST_WORDS = 12


def draw(visit: Visit, dataset: Dataset, field: str, unclear: labelling.Unclear) -> None:
    if len(unclear.unknown) > _MOST_WORDS:
        found = f"{len(unclear.unknown):,} different values, such as {listed(list(unclear.unknown)[:3])}"
        display.notice(f"The labels hold {found}, that this output can't take. Is it the right column?", "warning")
        return
    for word in sorted({*unclear.translated, *unclear.unknown}):
        _meaning(visit, dataset, field, word, key_text(unclear.translated.get(word)))
    if count := unclear.unknown.total():
        display.notice(f"{counted(count, 'label')} can't be used until you say what they mean.", "warning")


def _meaning(visit: Visit, dataset: Dataset, field: str, word: str, meant: str) -> None:
    draft, output = visit.draft, visit.draft.spec.output_fields[field]
    key = str(draft.document.key_at("output_fields", field))

    def translate(text: str) -> None:
        name = draft.document.name_of(key)
        value = typed(text, draft.spec.output_fields[name]) if text else None
        labelling.translate(visit.workspace, draft, dataset, name, word, value)

    link, label = Link((draft.id, "meaning", dataset.id, key, word), lambda: meant, translate), f"{quoted(word)} means"
    if values := possible_values(output):
        visit.form.select(label, link, {"": "(not said)"} | {key_text(value): key_text(value) for value in values})
    else:
        visit.form.text(label, link)


def _draw_all(visit: Visit) -> None:
    display.hint("Labels keep the word that they were given under. Say which value each of these words stands for now.")
    for field in verdict_fields(visit.draft.spec) if (dataset := visit.dataset) else ():
        assert dataset
        unclear = labelling.unclear_labels(visit.workspace, visit.draft, dataset, field)
        if unclear.unknown or unclear.translated:
            display.heading(field)
            draw(visit, dataset, field, unclear)
    visit.button("Done", lambda: visit.show(None), type="primary")


MEANINGS = Dialog("What the labels mean", _draw_all)
