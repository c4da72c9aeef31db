"""Works out which of a spec's judged prompts the present one descends from."""

import functools
import itertools
import re
from collections import Counter
from dataclasses import dataclass

from ..records.job import prompt_digest, spec_text
from ..spec.model import CustomJudgeSpec
from ..workspace import Workspace

_MOST_JUDGED = 100
_MOST_STEPS = 50
_EDITS_LOOKED_AT = 5
_WORDS_OF_A_PHRASE = 3
_LITTLE = 0.25  # of an edit. With more left, it has been reworded, and not deleted
# An escape is matched so that it can be left out. Chinese and Japanese have no spaces, so each character is a word.
_WORD = re.compile(r"\\.|([\u2e80-\u9fff]|\w+|\S)")

Ancestors = tuple[str, ...]  # the digests of prompts, oldest first


@dataclass(frozen=True, eq=False)  # hashed by identity, for the cache of edits
class _Wording:
    words: Counter[str]
    pairs: Counter[tuple[str, str]]


class Ancestry:
    """An ancestry places a spec among the prompts that it was edited from, whether or not those have been judged."""

    def __init__(self, workspace: Workspace, spec_id: str | None, spec: CustomJudgeSpec, earlier: Ancestors) -> None:
        self._jobs, self._spec_id, self._spec, self.own = workspace.jobs, spec_id, spec, prompt_digest(spec)
        known = self._jobs.ancestors_of(spec_id, self.own)
        self.is_judged = known is not None
        # A prompt that has been judged keeps the ancestors that it had then, however it is reached again.
        self._earlier = tuple(itertools.takewhile(self.own.__ne__, earlier if known is None else known))
        self._judged = self._jobs.judged(spec_id, self._earlier)
        self._deleted = set() if self.is_judged else self._find_deleted()
        self._standing = [prompt for prompt in self._judged if prompt not in self._deleted]

    @property
    def judged(self) -> list[str]:
        """List the ancestors that have jobs, and last the spec's own prompt if it has any."""
        return [*self._standing, self.own] if self.is_judged else self._standing

    @property
    def ancestors(self) -> Ancestors:
        return tuple(prompt for prompt in self._earlier if prompt not in self._deleted)

    def handed_down(self, *, is_a_step: bool) -> Ancestors:
        """Return the ancestors of a prompt that is made by editing this one. Only a step can be returned to by Undo.

        An edit that has just been deleted is handed down, since it may be on the clipboard. But once the words are an
        earlier prompt's again, it is gone for good.
        """
        is_back = self._deleted and self._wording_of(self._standing[-1]).pairs == self._wording.pairs
        path = list(self.ancestors if is_back else self._earlier)
        if is_a_step or self.is_judged:
            path.append(self.own)
        kept = {*self._judged[-_MOST_JUDGED:], *path[-_MOST_STEPS:]}
        return tuple(prompt for prompt in path if prompt in kept)

    def _find_deleted(self) -> set[str]:
        """Find the recent edits that have gone since the last one was judged, as when they are typed over."""
        recent, deleted = self._judged[-_EDITS_LOOKED_AT - 1 :], set[str]()
        for parent, edited in itertools.pairwise(recent):
            before, after, last = map(self._wording_of, (parent, edited, recent[-1]))
            is_gone = (
                _share_left(before, after, self._wording) < _LITTLE and _share_left(before, after, last) > 1 - _LITTLE
            )
            is_only_spacing = not any(_edit(before, after))
            if is_gone or (is_only_spacing and parent in deleted):
                deleted.add(edited)
        return deleted

    @functools.cached_property
    def _wording(self) -> _Wording:
        return _wording_in(spec_text(self._spec))

    def _wording_of(self, prompt: str) -> _Wording:
        return _wording_in(self._jobs.spec_of(self._spec_id, prompt))


@functools.lru_cache(16)
def _edit(parent: _Wording, edited: _Wording) -> tuple[Counter[tuple[str, str]], Counter[str]]:
    """Return the pairs of words that an edit added and, unless those are a phrase, the words that it removed."""
    is_a_phrase = (edited.words - parent.words).total() >= _WORDS_OF_A_PHRASE
    return edited.pairs - parent.pairs, Counter() if is_a_phrase else parent.words - edited.words


def _share_left(parent: _Wording, edited: _Wording, now: _Wording) -> float:
    """Return the share of an edit that still stands."""
    added, removed = _edit(parent, edited)
    left = sum(min(count, max(now.pairs[pair] - parent.pairs[pair], 0)) for pair, count in added.items())
    left += sum(min(count, max(parent.words[word] - now.words[word], 0)) for word, count in removed.items())
    return left / size if (size := added.total() + removed.total()) else 1


@functools.lru_cache(16)
def _wording_in(stored_spec: str) -> _Wording:
    words = list(filter(None, _WORD.findall(stored_spec)))
    return _Wording(Counter(words), Counter(itertools.pairwise(words)))
