"""Reads a label's word as a value of an output, in two steps.

The set may say that a word stands for another: `1` for `no`. Then the spec reads that name. No rename rewrites a label,
so a name is tied to its choice's key, and goes on meaning that choice whatever it is called later.
"""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ..jsontext import quoted
from .model import OutputField
from .values import Value, coerce_or_none, is_numeric, label_text

NO_LABEL = ""  # what a word such as "unsure" can be said to mean
_MOST_TOLD = 6
_REMOVED = "removed"  # the key of a choice that this machine never knew
_TRUTH_WORDS = ({"true", "yes", "y", "1"}, {"false", "no", "n", "0"})
_MISSING_WORDS = {"NA", "N/A", "n/a", "NaN", "nan", "<NA>", "#N/A", "NULL", "null"}  # as pandas, R and Excel write it
_NUMBERED = re.compile(r"(.+) \(\d+\)", re.DOTALL)


class LabelWord(NamedTuple):
    word: str
    value: Any  # for a choice, the name that it had last
    choice: str | None = None  # its key


def matching_text(matching: Mapping[str, Value | None]) -> str:
    meant = {
        word: "no label" if value == NO_LABEL else quoted(value)
        for word, value in matching.items()
        if value is not None
    }
    shown = [f"{quoted(word)} counts as {value}" for word, value in meant.items()]
    return ", ".join(shown[:_MOST_TOLD]) + (", and so on" if shown[_MOST_TOLD:] else "")


def spellings(matching: Mapping[str, Value | None]) -> dict[str, list[str]]:
    """Each word with all its letter cases. Those that already mean different things stay apart."""
    first: dict[tuple[str, Value | None], str] = {}
    grouped: dict[str, list[str]] = {}
    for word, value in sorted(matching.items()):
        grouped.setdefault(first.setdefault((word.casefold(), value), word), []).append(word)
    return grouped


def _numbered(text: str) -> Iterator[str]:
    return itertools.chain([text], (f"{text} ({number})" for number in itertools.count(2)))


@dataclass(frozen=True)
class Vocabulary:
    output: OutputField
    said: Mapping[str, Value] = field(default_factory=dict)  # by the set
    words: Sequence[LabelWord] = ()  # by the spec
    choices: Mapping[str, str] = field(default_factory=dict)  # each one's name, by its key
    former_names: Sequence[Sequence[str]] = ()  # all the names of each choice that release 0.1.0 saw renamed
    others: Collection[str] = ()  # the keys of the spec's other parts, whose output may share the set

    def meaning(self, text: str) -> Value | None:
        """None where that is unknown, and for a word that is no label."""
        return self.meaning_of_name(name) if (name := self.name_for(text)) else None

    def is_no_label(self, text: str) -> bool:
        name = self.name_for(text)
        return not name or (name in _MISSING_WORDS and self.meaning(text) is None)

    def name_for(self, text: str) -> str:
        if text in self.said or not self.said:
            return label_text(self.said.get(text, text))
        return label_text(next((name for word, name in self.said.items() if word.casefold() == text.casefold()), text))

    def meaning_of_name(self, text: str) -> Value | None:
        ties = self._ties_of(text)
        for known in ties:
            if known.choice and known.choice in self.choices:
                return self.choices[known.choice]
        for label in [known.value for known in ties] or [text]:
            for name in (label, *(name for names in self.former_names if label in names for name in names)):
                if (value := self.spelled(name)) is not None:
                    return value
        return None

    def named(self, label: Any) -> Value | None:
        """The value that has this very name."""
        if is_numeric(self.output):  # the mean of several ratings is a fair label for a whole-number field
            return coerce_or_none(label, {**self.output, "type": "number"})
        if (value := coerce_or_none(label, self.output)) is not None:
            return value
        return next((name for name in self.output.get("choices", []) if label_text(name) == label_text(label)), None)

    def spelled(self, label: Any) -> Value | None:
        """What a label means by its spelling alone."""
        if (value := self.named(label)) is not None:
            return value
        if (numbered := _NUMBERED.fullmatch(label_text(label))) and (value := self.named(numbered[1])) is not None:
            return value
        if is_numeric(self.output):
            return None
        # 1, TRUE and yes are one thing, but only the person knows whether that is "pass" or "fail".
        synonyms = next((words for words in _TRUTH_WORDS if label_text(label).lower() in words), set())
        candidates = (coerce_or_none(word, self.output) for word in sorted(synonyms & {"true", "false", "yes", "no"}))
        return next((value for value in candidates if value is not None), None)

    def word_for(self, value: Value) -> str:
        """A word for new labels of this value: its own, unless earlier labels use that for something else."""
        words = itertools.islice(_numbered(label_text(value)), len(self.words) + len(self.said) + 2)
        free = (word for word in words if self.name_for(word) == word and self.meaning_of_name(word) == value)
        return next(free, label_text(value))

    def saying(self, word: str, value: Value | None) -> Self:
        """What the person says that a word means; None unsets it. It is the set's, unless it was this spec's choice."""
        said = {known: name for known, name in self.said.items() if known.casefold() != word.casefold()}
        was_choice = any(tie.choice for tie in self._ties_of(word)) and word.lower() not in ("1", "0", "true", "false")
        if was_choice and value not in (None, NO_LABEL):
            return replace(self.tying(word, value), said=said)
        unset = replace(self.tying(word, None), said=said)
        if value is None:
            return unset
        name = NO_LABEL if value == NO_LABEL else unset.word_for(value)
        return replace(unset, said=said | {word: value if name == label_text(value) else name})

    def tying(self, name: str, value: Value | None) -> Self:
        """Replaces what the name means to this spec now. What it meant to a removed choice stays, for an Undo."""
        ties = self._ties_of(name)
        replaced = [
            tie for tie in ties if tie.choice in (*self.choices, _REMOVED) or self.spelled(tie.value) is not None
        ]
        words = [tie for tie in self.words if tie not in replaced]
        if value is None:
            return replace(self, words=words)
        meant = self.named(value)
        tie = LabelWord(name, None, _REMOVED) if meant is None else LabelWord(name, meant, self._key_of(meant))
        return replace(self, words=[*words, tie])

    def tied(self, texts: Collection[str]) -> Self:
        """With each of these words' names tied to the choice that it means now, and any other name let go."""
        names = {self.name_for(text) for text in texts} - {NO_LABEL}
        words = [tie for tie in self.words if label_text(tie.word) in names or not tie.choice]
        for name in sorted(names):
            key = self._key_of(value := self.meaning_of_name(name))
            if key and not any((tie.word, tie.choice) == (name, key) for tie in words):
                words.append(LabelWord(name, value, key))
        return replace(self, words=words)

    def unspelled(self) -> dict[str, Value]:
        """The ties that a reader of the labels could not guess. One that has lost its choice means ""."""
        meanings = {name: self.meaning_of_name(name) for name in (label_text(tie.word) for tie in self.words)}
        return {
            name: NO_LABEL if value is None else value
            for name, value in meanings.items()
            if value != self.spelled(name)
        }

    def _ties_of(self, name: str) -> list[LabelWord]:
        return [tie for tie in self.words if label_text(tie.word) == name and tie.choice not in self.others] or [
            tie for tie in self.words if not tie.choice and label_text(tie.word).casefold() == name.casefold()
        ]

    def _key_of(self, value: Value | None) -> str | None:
        return next((key for key, name in self.choices.items() if name == value), None)
