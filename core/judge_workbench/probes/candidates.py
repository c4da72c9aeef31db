"""Finds a pairwise judge's two candidates, and the verdict that favours each."""

import re
from collections.abc import Sequence

from ..spec.model import CustomJudgeSpec, OutputField, variables_of
from ..spec.values import Value, key_text, possible_values

_PLACES = {"a": 0, "b": 1, "1": 0, "2": 1, "one": 0, "two": 1, "first": 0, "second": 1, "left": 0, "right": 1}
_TIES = {"tie", "draw", "equal", "same", "both", "neither", "none", "unsure"}


def _words(name: Value) -> list[str]:
    return [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", key_text(name))]


def _place(name: Value) -> int | None:
    """Return 0 for a name such as `response_a`, `A` or `first answer`, and 1 for their rivals."""
    places = {_PLACES[word] for word in _words(name) if word in _PLACES}
    return places.pop() if len(places) == 1 else None


def likely_rival(spec: CustomJudgeSpec, variable: str) -> str | None:
    """Return the variable's rival, such as `response_b` for `response_a`, or the other way round."""

    def stem(name: str) -> list[str]:
        return [word for word in _words(name) if word not in _PLACES]

    rivals = (name for name in variables_of(spec) if {_place(name), _place(variable)} == {0, 1})
    return next((name for name in rivals if stem(name) == stem(variable)), None)


def favouring_verdicts(spec: CustomJudgeSpec, output: OutputField, candidates: Sequence[str]) -> list[Value]:
    """Return the verdict that favours each candidate, going by the choices' names, or none if they don't say."""
    values = [value for value in possible_values(output) or [] if not _TIES.intersection(_words(value))]
    if len(values) != 2:  # such as grades from A to D
        return []
    in_prompt = [name for name in variables_of(spec) if name in candidates]
    places = list(map(_place, candidates))
    if set(places) != {0, 1}:
        places = list(map(in_prompt.index, candidates))
    by_name = [[value for value in values if _words(value) == _words(name)] for name in candidates]
    by_place = [[value for value in values if _place(value) == place] for place in places]
    found = next((found for found in (by_name, by_place) if list(map(len, found)) == [1, 1]), [])
    return [value for (value,) in found]
