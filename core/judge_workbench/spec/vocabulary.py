"""Reads a label's word as a value of an output, in two steps.

The set may say that a word stands for a name: `1` for `no`. The setup's `words` may then say that this name means a
choice that is called something else now. Any other name means the value that it spells.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ..jsontext import quoted
from .model import OutputField
from .values import Value, coerce_or_none, is_numeric, label_text

NO_LABEL = ""  # what a word such as "unsure" can be said to mean
_MOST_TOLD = 6
_TRUTH_WORDS = ({"true", "yes", "y", "1"}, {"false", "no", "n", "0"})
_MISSING_WORDS = {"NA", "N/A", "n/a", "NaN", "nan", "<NA>", "#N/A", "NULL", "null"}  # as pandas, R and Excel write it
_NUMBERED = re.compile(r"(.+) \(\d+\)", re.DOTALL)


def matching_text(matching: Mapping[str, Value | None]) -> str:
    meant = {
        word: "no label" if value == NO_LABEL else quoted(value)
        for word, value in matching.items()
        if value is not None
    }
    shown = [f"{quoted(word)} counts as {value}" for word, value in meant.items()]
    return ", ".join(shown[:_MOST_TOLD]) + (", and so on" if shown[_MOST_TOLD:] else "")


def spellings(matching: Mapping[str, Value | None]) -> dict[str, list[str]]:
    """Group the words that differ only in letter case. Those that already mean different things stay apart."""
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
    words: Mapping[str, Value] = field(default_factory=dict)  # by the setup

    def meaning(self, text: str) -> Value | None:
        """Return the value that a label's word means, or None if that is unknown or the word is no label."""
        return self.meaning_of_name(name) if (name := self.name_for(text)) else None

    def is_no_label(self, text: str) -> bool:
        name = self.name_for(text)
        return not name or (name in _MISSING_WORDS and self.meaning(text) is None)

    def name_for(self, text: str) -> str:
        if text in self.said or not self.said:
            return label_text(self.said.get(text, text))
        return label_text(next((name for word, name in self.said.items() if word.casefold() == text.casefold()), text))

    def meaning_of_name(self, name: str) -> Value | None:
        meant = self.last_name(name)
        return None if meant == "" else self.spelled(meant)

    def last_name(self, name: str) -> Value:
        """Return what the setup says that a name means, which may be a choice that has since been removed."""
        if name in self.words or name in self.output.get("choices", []):
            return self.words.get(name, name)
        return next((meant for word, meant in self.words.items() if word.casefold() == name.casefold()), name)

    def named(self, label: Any) -> Value | None:
        """Return the output's value that has this very name, or None."""
        if is_numeric(self.output):  # the mean of several ratings is a fair label for a whole-number field
            return coerce_or_none(label, {**self.output, "type": "number"})
        if (value := coerce_or_none(label, self.output)) is not None:
            return value
        return next((name for name in self.output.get("choices", []) if label_text(name) == label_text(label)), None)

    def spelled(self, label: Any) -> Value | None:
        """Return the value that a label means by its spelling alone, or None."""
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
        """Choose a word for new labels of this value: its own, unless earlier labels use that for something else."""
        words = itertools.islice(_numbered(label_text(value)), len(self.words) + len(self.said) + 2)
        free = (word for word in words if self.name_for(word) == word and self.meaning_of_name(word) == value)
        return next(free, label_text(value))

    def saying(self, word: str, value: Value | None, *, was_a_choice: bool = False) -> Self:
        """Record what the person says that a word means, where None unsets it.

        That goes to the set, unless the word was one of this spec's choices, which other specs may still have.
        """
        said = {known: name for known, name in self.said.items() if known.casefold() != word.casefold()}
        unset = replace(self, said=said, words={name: meant for name, meant in self.words.items() if name != word})
        if value is None:
            return unset
        is_its_own = (was_a_choice or word in self.words) and word.lower() not in ("1", "0", "true", "false")
        if is_its_own and value != NO_LABEL:
            return unset.with_words({**unset.words, word: value})
        name = NO_LABEL if value == NO_LABEL else unset.word_for(value)
        return replace(unset, said=said | {word: value if name == label_text(value) else name})

    def with_words(self, words: Mapping[str, Value]) -> Self:
        """Take these as the setup's words, but for those that would mean the same without an entry."""
        needed = dict(words)
        for word, meant in words.items():
            without = replace(self, words={other: one for other, one in needed.items() if other != word})
            value = without.meaning_of_name(word)
            if meant == value or (value is None and meant in ("", word)):
                del needed[word]
        return replace(self, words=needed)
