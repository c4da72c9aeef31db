"""Merges typing into a text that has changed meanwhile, by an undo, a rename or another tab."""

import difflib
import itertools
import os
import re
from typing import NamedTuple

_MOST_WORDS = 3_000  # matching is quadratic, so a longer stretch counts as one change


class _Replacement(NamedTuple):
    start: int
    end: int
    text: str


def merged(base: str, typed: str, current: str) -> str:
    """Apply both sets of changes to the base. Where they overlap, what either added is kept."""
    if current in (base, typed):
        return typed
    parts, copied = [], 0
    changes = dict.fromkeys([*_changes(base, current), *_changes(base, typed)])
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        parts += [base[copied : change.start], change.text]
        copied = max(copied, change.end)
    return "".join(parts) + base[copied:]


def _changes(base: str, text: str) -> list[_Replacement]:
    head = len(os.path.commonprefix([base, text]))  # noqa: RUF071 (characters are what is meant)
    tail = len(os.path.commonprefix([base[head:][::-1], text[head:][::-1]]))  # noqa: RUF071
    old, new = (re.findall(r"\w+|\W", whole[head : len(whole) - tail]) for whole in (base, text))
    starts = list(itertools.accumulate(map(len, old), initial=head))
    if max(len(old), len(new)) > _MOST_WORDS:
        return [_Replacement(head, starts[-1], "".join(new))]
    blocks = difflib.SequenceMatcher(None, old, new).get_opcodes()
    return [_Replacement(starts[a], starts[b], "".join(new[c:d])) for kind, a, b, c, d in blocks if kind != "equal"]
