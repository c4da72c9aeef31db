"""Shows and changes what the words in an output's labels mean."""

from typing import Unpack

from judge_workbench.drafts.properties import typed
from judge_workbench.jsontext import counted, listed, quoted
from judge_workbench.labels.output_labels import OutputLabels, UnclearWords, unclear_words
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.values import Value, key_text, possible_values
from judge_workbench.spec.vocabulary import NO_LABEL, spellings
from workbench.app import display
from workbench.app.controls.form import Binding, ControlOptions
from workbench.app.session import Dialog, Session

MOST_WORDS = 12
_NO_LABEL = "(no label)"


def token_of(value: Value | None) -> str:
    return _NO_LABEL if value == NO_LABEL else key_text(value)


def value_of(labels: OutputLabels, token: str) -> Value | None:
    if not token or token == _NO_LABEL:
        return NO_LABEL if token else None
    value = labels.vocabulary().named(token)
    return typed(token, labels.draft.spec.output_fields[labels.field]) if value is None else value


def picker(
    session: Session, labels: OutputLabels, title: str, binding: Binding[str], **options: Unpack[ControlOptions]
) -> None:
    def write(token: str) -> None:
        value_of(labels, token)  # refuses what the output can't take
        binding.write(token)

    values = possible_values(labels.draft.spec.output_fields[labels.field]) or []
    titles = {token: token or "(not said)" for token in ("", *map(key_text, values), binding.read(), _NO_LABEL)}
    session.form.select(title, binding._replace(write=write), titles, other=None if values else "A number", **options)


def draw(session: Session, labels: OutputLabels, unclear: UnclearWords) -> None:
    unknown = dict.fromkeys(unclear.unknown)
    if len(spellings(unknown)) > MOST_WORDS:
        found = f"{len(unclear.unknown):,} different values, such as {listed(list(unclear.unknown)[:3])}"
        display.notice(f"The labels hold {found}, that this output can't take. Is it the right set?", "warning")
        return
    for word in spellings(unknown | unclear.translated):
        _meaning(session, labels, word, token_of(unclear.translated.get(word)))
    if count := unclear.unknown.total():
        display.notice(f"{counted(count, 'label')} can't be used until you say what they mean.", "warning")


def _meaning(session: Session, labels: OutputLabels, word: str, meant: str) -> None:
    slot = (labels.draft.id, "meaning", labels.dataset.id, labels.label_set, labels.field, word)
    binding = Binding(slot, lambda: meant, lambda token: labels.translate(word, value_of(labels, token)))
    picker(session, labels, f"{quoted(word)} means", binding)


def _draw_all(session: Session) -> None:
    display.hint("Labels keep the word that they were given under. Say which value each of these words stands for now.")
    for field in verdict_fields(session.draft.spec) if (dataset := session.dataset) else ():
        assert dataset
        labels = OutputLabels(session.workspace, session.draft, dataset, field)
        if (unclear := unclear_words(labels.labelling())).unknown or unclear.translated:
            display.heading(field)
            draw(session, labels, unclear)
    session.button("Done", lambda: session.show(None), type="primary")


MEANINGS = Dialog("What the labels mean", _draw_all)
