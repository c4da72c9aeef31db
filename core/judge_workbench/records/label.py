"""One person's label for one row, and its line in their file."""

import datetime
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import printable, quoted, to_json, unique_keys
from ..spec.values import label_text

MODEL_LABELLED = "model-labelled"
MAX_LABEL_CHARACTERS = 200
MAX_NOTE_CHARACTERS = 500_000
_COLUMN = "column "
_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys, parse_constant=str)


def checked_note(note: str) -> str:
    if len(note) > MAX_NOTE_CHARACTERS:
        raise WorkbenchError(f"A note can have up to {MAX_NOTE_CHARACTERS:,} characters.")
    return note


def column_rater(column: str) -> str:
    return _COLUMN + column


def column_of(rater: str) -> str:
    return rater.removeprefix(_COLUMN)


def is_column(rater: str) -> bool:
    return rater.startswith(_COLUMN)


def is_person(rater: str) -> bool:
    return not is_column(rater) and rater != MODEL_LABELLED


def now() -> str:
    return time_text(datetime.datetime.now(datetime.UTC))


def time_text(time: datetime.datetime) -> str:
    return time.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


@dataclass(frozen=True)
class Label:
    key: str  # the row's
    by: str
    value: Any = None  # as it was given; None takes a label back
    note: str = ""
    saw: Mapping[str, str] = field(default_factory=dict)  # a digest of each cell
    at: str = ""  # empty for a column's labels, so that two people who take it write the same file
    settles: Mapping[str, str] = field(default_factory=dict)  # the mark of each label that this one overrules, by rater
    before: Any = None  # the rater's own value, before they saw those
    noted: str = ""  # when the note was last changed
    restores: str = ""  # the mark of the label that an undo has brought back as this one
    sent_with: str = ""  # the label so far, in a sheet where this rater changed it
    format: int = 1  # in 1, an undo repeated the earlier line, with its time

    @property
    def word(self) -> str:
        return label_text(self.value)

    @property
    def mark(self) -> str:
        return self.restores or self.at or self.word

    def to_line(self) -> str:
        always = {"key": self.key, "value": self.value, "note": self.note, "by": self.by}
        settling = {"settles": self.settles, "before": self.before} if self.settles else {}
        optional = {"at": self.at, "noted": self.noted, "restores": self.restores, "sent_with": self.sent_with}
        given = {name: text for name, text in optional.items() if text}
        return to_json(always | given | settling | {"saw": self.saw} | ({"format": 2} if self.format > 1 else {}))


def label_from_line(line: str, by: str) -> Label:
    """The file's name says whose it is. Keys that a later release may add are passed over."""
    try:
        record = _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            raise WorkbenchError("git has left a conflict here. Keep both sides' lines, and remove its marks") from None
        raise WorkbenchError(f"this is not valid JSON ({getattr(error, 'msg', error)})") from None
    if not isinstance(record, dict) or not {"key", "value"} <= record.keys():
        raise WorkbenchError('a label is an object with a "key" and a "value"')

    def part(name: str, kinds: Any, wanted: str) -> Any:
        value = record.get(name)
        is_of_texts = not isinstance(value, dict) or all(isinstance(item, str) for item in value.values())
        if not isinstance(value, kinds) or not is_of_texts:
            raise WorkbenchError(f"{quoted(name)} must be {wanted}")
        return value

    return Label(
        printable(str(part("key", str | int, "text"))),
        by,
        record["value"],
        part("note", str | None, "text") or "",
        part("saw", dict | None, "an object of digests") or {},
        part("at", str | None, "text") or "",
        part("settles", dict | None, "an object of texts") or {},
        record.get("before"),
        part("noted", str | None, "text") or "",
        part("restores", str | None, "text") or "",
        part("sent_with", str | None, "text") or "",
        part("format", int | None, "a number") or 1,
    )
