"""Defines one rater's label for one row, and its line in their file."""

import datetime
import json
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

import pydantic
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from ..errors import WorkbenchError
from ..files.checks import RowKey, first_fault, must_be
from ..jsontext import quoted, to_json, unique_keys
from ..spec.values import label_text
from ..stats.draws import Draw, Drawn

MODEL_LABELLED = "model-labelled"
MAX_LABEL_CHARACTERS = 200
MAX_NOTE_CHARACTERS = 500_000
_COLUMN = "column "
_Text = Annotated[str, must_be("text")]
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


class DrawRecord(TypedDict):
    stratum: str
    among: dict[str, pydantic.PositiveInt]
    side: str
    rows: int


@dataclass(frozen=True)
class Label:
    key: RowKey
    by: str
    value: Any = None  # as it was given; None takes a label back
    note: _Text = ""
    saw: Annotated[dict[str, str], must_be("an object of digests")] = field(default_factory=dict)  # of each cell
    at: _Text = ""  # empty for a column's labels, so that two people who take it write the same file
    # The mark of each label that this one overrules, by rater.
    settles: Annotated[dict[str, str], must_be("an object of texts")] = field(default_factory=dict)
    before: Any = None  # the rater's own value, before they saw those
    noted: _Text = ""  # when the note was last changed
    restores: _Text = ""  # the mark of the label that an undo has brought back as this one
    sent_with: _Text = ""  # the label so far, in a sheet where this rater changed it
    drawn: Annotated[DrawRecord | None, must_be("a draw, as the Label page writes it")] = None
    format: Annotated[int, must_be("a number")] = 1  # in 1, an undo repeats the earlier line, with its time

    @property
    def word(self) -> str:
        return label_text(self.value)

    @property
    def mark(self) -> str:
        return self.restores or self.at or self.word

    @property
    def draw(self) -> Drawn | None:
        if not (drawn := self.drawn):
            return None
        return Drawn(drawn["stratum"], Draw(drawn["side"], drawn["rows"], tuple(sorted(drawn["among"].items()))))

    def with_draw(self, drawn: Drawn | None) -> Self:
        if not drawn:
            return self
        stratum, (side, rows, among) = drawn
        return replace(self, drawn=DrawRecord(stratum=stratum, among=dict(among), side=side, rows=rows))

    def to_line(self) -> str:
        always = {"key": self.key, "value": self.value, "note": self.note, "by": self.by}
        settling = {"settles": self.settles, "before": self.before} if self.settles else {}
        optional = {"at": self.at, "noted": self.noted, "restores": self.restores, "sent_with": self.sent_with}
        given = {name: one for name, one in (optional | {"drawn": self.drawn}).items() if one}
        return to_json(always | given | settling | {"saw": self.saw} | ({"format": 2} if self.format > 1 else {}))


_LINE = pydantic.TypeAdapter(Label)


def label_from_line(line: str, by: str) -> Label:
    """Read a label from a line of the file of rater `by`. Unknown keys, which a later release may add, are skipped."""
    try:
        record = _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            raise WorkbenchError("git has left a conflict here. Keep both sides' lines, and remove its marks") from None
        raise WorkbenchError(f"this is not valid JSON ({getattr(error, 'msg', error)})") from None
    if not isinstance(record, dict) or not {"key", "value"} <= record.keys():
        raise WorkbenchError('a label is an object with a "key" and a "value"')

    try:
        return _LINE.validate_python({name: one for name, one in record.items() if one is not None} | {"by": by})
    except pydantic.ValidationError as error:
        fault = first_fault(error)
        raise WorkbenchError(f"{quoted(fault.path[0])} must be {fault.wanted or 'text'}") from None
