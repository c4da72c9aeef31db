"""One thing that is wrong with a spec, where it is, and the edit that mends it."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.spec.edits import Edit, Path

Severity = Literal["error", "warning", "note"]


class Fix(NamedTuple):
    label: str
    edit: Edit


@dataclass(frozen=True)
class Problem:
    severity: Severity
    path: Path
    reason: str
    fix: Fix | None = None

    @property
    def place(self) -> str:
        return place_of(self.path)

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


def place_of(path: Path) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:] or "spec"


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` is probably a misspelling of."""
    by_lower = {candidate.lower(): candidate for candidate in candidates if len(candidate) < 200}
    matches = difflib.get_close_matches(name[:200].lower(), by_lower, n=1, cutoff=0.75)
    return by_lower[matches[0]] if matches else None
