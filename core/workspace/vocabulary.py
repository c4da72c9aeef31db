"""Reads a label's word as a value of an output.

A label keeps the word that it was given under, and no rename rewrites it. The word is tied to its choice's key instead.
"""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from core.draft.document import Document
from core.draft.keys import choices_of
from core.spec.model import OutputField
from core.spec.values import Value, fitted, is_numeric, key_text
from core.store.label_words import LabelScope, LabelWord
from core.workspace.workspace import Workspace

_TRUTH_WORDS = ({"true", "yes", "y", "1", "1.0"}, {"false", "no", "n", "0", "0.0"})


def label_text(value: Any) -> str:
    return key_text(value).strip()


@dataclass(frozen=True)
class Vocabulary:
    output: OutputField
    words: Sequence[LabelWord] = ()
    choices: Mapping[str, str] = field(default_factory=dict)  # each one's name, by its key
    former_names: Sequence[Sequence[str]] = ()  # all the names of each choice that release 0.1.0 saw renamed
    others: Collection[str] = ()  # the keys of the spec's other parts, whose output may share the set

    def meaning(self, text: str) -> Value | None:
        """None where that is unknown."""
        said = self._said_of(text)
        for known in said:
            if known.choice and known.choice in self.choices:
                return self.choices[known.choice]
        for label in [known.value for known in said] or [text]:
            for name in (label, *(name for names in self.former_names if label in names for name in names)):
                if (value := self.spelled(name)) is not None:
                    return value
        return None

    def spelled(self, label: Any) -> Value | None:
        """What a label means by its spelling alone."""
        if is_numeric(self.output):  # the mean of several ratings is a fair label for a whole-number field
            return fitted(label, {**self.output, "type": "number"})
        if (value := fitted(label, self.output)) is not None:
            return value
        # 1, TRUE and yes are one thing, but only the person knows whether that is "pass" or "fail".
        synonyms = next((words for words in _TRUTH_WORDS if label_text(label).lower() in words), set())
        candidates = (fitted(word, self.output) for word in sorted(synonyms & {"true", "false", "yes", "no"}))
        return next((value for value in candidates if value is not None), None)

    def word_for(self, value: Value) -> str:
        """A word for new labels of this value: its own, unless earlier labels use that for something else."""
        text = label_text(value)
        words = itertools.chain([text], (f"{text} ({number})" for number in itertools.count(2)))
        return next(
            word
            for word in words
            if (meant := self.meaning(word)) == value or (meant is None and not self._said_of(word))
        )

    def saying(self, word: str, value: Value | None) -> Self:
        """Replaces what the word means now. What it meant to a removed choice stays, for an Undo."""
        said = self._said_of(word)
        replaced = [one for one in said if one.choice in self.choices or self.spelled(one.value) is not None]
        words = [one for one in self.words if one not in replaced]
        return replace(self, words=words if value is None else [*words, LabelWord(word, value, self._key_of(value))])

    def tied(self, texts: Collection[str]) -> Self:
        """With each of these words tied to the choice that it means now, and any other word let go."""
        words = [one for one in self.words if one.word in texts or not one.choice]
        for text in sorted(texts):
            key = self._key_of(value := self.meaning(text))
            if key and not any((one.word, one.choice) == (text, key) for one in words):
                words.append(LabelWord(text, value, key))
        return replace(self, words=words)

    def _said_of(self, text: str) -> list[LabelWord]:
        return [one for one in self.words if one.word == text and one.choice not in self.others] or [
            one for one in self.words if not one.choice and one.word.strip().casefold() == text.casefold()
        ]

    def _key_of(self, value: Value | None) -> str | None:
        return next((key for key, name in self.choices.items() if name == value), None)


def stored_vocabulary(workspace: Workspace, scope: LabelScope, document: Document, output: str) -> Vocabulary:
    record = workspace.drafts.get(scope.spec_id)
    choices = choices_of(document.spec, document.keys, output)
    return Vocabulary(
        document.spec.output_fields[output],
        workspace.label_words.of(scope),
        choices,
        workspace.records.preference(record.name, f"renamed:{scope.label_set}", []) if record else [],
        document.keys.keys() - choices.keys(),
    )


def tie_labels(workspace: Workspace, spec_id: str, before: Document, after: Document) -> None:
    """Before an output's choices or its label set change, ties its labels' words to the choices that they mean."""
    if (before.keys, before.spec.output_fields, before.setup) == (after.keys, after.spec.output_fields, after.setup):
        return  # as for each key typed in a message
    for key in before.keys_in("output_fields"):
        name, later = before.name_of(key), after.name_of(key) if key in after.keys else None
        label_set, choices = before.setup.label_set(name), choices_of(before.spec, before.keys, name)
        names = choices_of(after.spec, after.keys, later) if later else {}
        if not choices or (later and (after.setup.label_set(later), names) == (label_set, choices)):
            continue
        for dataset in workspace.datasets.all():
            scope = LabelScope(spec_id, dataset.id, label_set)
            texts = {label_text(value) for value, _ in workspace.labels.counts(dataset.id, label_set)}
            words = stored_vocabulary(workspace, scope, before, name).tied(texts).words
            renamed = [one._replace(value=names.get(one.choice or "", one.value)) for one in words]
            workspace.label_words.put(scope, renamed)
