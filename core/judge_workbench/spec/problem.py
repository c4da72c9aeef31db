"""Defines a problem: one thing that is wrong with a spec, where it is, and the edit that fixes it."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..template.tags import Span
from .edits import Edit, SpecPath

Severity = Literal["error", "warning", "note"]
PART_TITLES = {"inputs": "Input", "llm_response_fields": "Reply field", "output_fields": "Output"}


class Fix(NamedTuple):
    label: str
    edit: Edit


@dataclass(frozen=True)
class Problem:
    severity: Severity
    path: SpecPath
    reason: str
    fix: Fix | None = None
    spans: tuple[Span, ...] = ()  # in the text at the path

    @property
    def place(self) -> str:
        return place_of(self.path)

    @property
    def title(self) -> str:
        """Name the part that the problem is in, as the editor does."""
        return title_of(self.path)

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


def place_of(path: SpecPath) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:] or "spec"


def title_of(path: SpecPath) -> str:
    match path:
        case ("prompt_template", int(index), *_):
            return f"Message {index + 1}"
        case ("prompt_template",):
            return "The prompt"
        case (str(part), name, *_) if part in PART_TITLES:
            return f"{PART_TITLES[part]} {name}"
    return ""


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """Return the candidate that `name` is probably a misspelling of, or None."""
    by_lower = {candidate.lower(): candidate for candidate in candidates if len(candidate) < 200}
    matches = difflib.get_close_matches(name[:200].lower(), by_lower, n=1, cutoff=0.75)
    return by_lower[matches[0]] if matches else None
