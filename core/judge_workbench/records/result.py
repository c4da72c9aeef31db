"""Defines the calls of a job and their results as the store has them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..jsontext import as_text
from ..judge.result import Result
from ..rows.source import Row

ORIGINAL = ""  # the variant that a run has


class JobRow(NamedTuple):
    """A job's row is the row as it was when the job was made."""

    position: int
    row_id: int | None
    content_id: int | None
    held_out: bool
    text: str  # its JSON

    @property
    def data(self) -> Row:
        row: Row = json.loads(self.text)
        return row

    @property
    def reference(self) -> list[Any]:
        """Return all that a job stores of the row, whose text is in its content."""
        return [self.position, self.row_id, self.content_id, self.held_out]


NO_ROW = JobRow(0, None, None, False, "{}")  # for a call that is about no one row


class StoredResult(NamedTuple):
    position: int
    row_id: int
    row: Row
    result: Result
    variant: str


class CallName(NamedTuple):
    """A call's name tells it from the others of its job."""

    position: int
    variant: str


@dataclass(frozen=True)
class ResultFilter:
    status: str | None = None
    output: tuple[str, Any] | None = None
    text: str = ""
    with_test_rows: bool = True
    is_misquoted: bool = False

    def finds_text_in(self, stored: StoredResult) -> bool:
        """Look for the text in the row's values, the outputs and the errors. Skip the prompt, which all rows share."""
        result = stored.result
        errors = [[failure.kind, failure.message] for failure in result.failures.values()]
        values = _leaves([stored.row, result.outputs, errors, result.typical_reading().fields])
        return any(self.text.casefold() in as_text(value).casefold() for value in values)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value
