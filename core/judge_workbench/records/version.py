"""Defines one entry in a spec's history."""

from typing import NamedTuple


class Version(NamedTuple):
    id: int
    text: str
    note: str
    created: float
    document: str | None  # the whole draft, with its keys and setup, unless only the file's text is known
