"""Reads a column as dates, in the ways that logs and spreadsheets spell them."""

import datetime
import re
from collections.abc import Collection

from ..errors import WorkbenchError
from ..jsontext import quoted
from .paths import words_in

_YEAR_FIRST = re.compile(r"(?:19|20)\d\d([-/.])\d\d?\1\d\d?(?:[T ,].*)?", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)([ ,].*)?")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_IN_WORDS = re.compile(
    rf"([a-z]+,? )?(\d\d?[a-z.]*[ -]({_MONTH})[a-z.]*|({_MONTH})[a-z.]* \d\d?[a-z]*),?[ -](\d\d){{1,2}}([ ,].*)?",
    re.IGNORECASE,
)
_SINCE_1970 = re.compile(r"([12]\d{9})(\d{3}){0,3}(\.\d*)?")  # in seconds, or down to nanoseconds
_TIME_WORDS = {"time", "timestamp", "date", "datetime", "created", "updated", "start", "started", "at", "ts"}
# In `GMT+0300`, pandas would take the sign as POSIX does. A zone's name after an offset adds nothing.
_NEEDLESS_ZONE = re.compile(r"(GMT|UTC)(?=[+-]\d)|(?<=[+-]\d{4}) (\(.*\)|[A-Z]{3,5})$|\[[\w/]+\]$|@ ")
_PACKED = re.compile(r"(19|20)\d\d[01]\d[0-3]\d")
_NO_DATE = ("n/a", "#n/a", "na", "nan", "nat", "null", "none", "-")


def dates_of(column: str, texts: Collection[str]) -> dict[str, datetime.date] | None:
    """Return the day of each of a column's texts, in UTC if it has a time zone, or None if most are no dates."""
    import pandas as pd

    is_timed = not words_in(column).isdisjoint(_TIME_WORDS)  # or a number of ten digits may as well be an id
    spellings = [_YEAR_FIRST, _YEAR_LAST, _IN_WORDS, *([_SINCE_1970, _PACKED] if is_timed else [])]
    texts = [text for text in texts if text.casefold() not in _NO_DATE]
    dated = [text for text in texts if any(spelling.fullmatch(text) for spelling in spellings)]
    if 2 * len(dated) <= len(texts):
        return None
    is_day_first = _is_day_first(column, dated)
    times = pd.to_datetime([_plainly(text, is_day_first) for text in dated], format="mixed", utc=True, errors="coerce")
    days = {text: time.date() for text, time in zip(dated, times, strict=True) if not pd.isna(time)}
    if stray := next((text for text in texts if text not in days), None):
        raise WorkbenchError(
            f"{quoted(column)} holds dates, but {quoted(stray)} can't be read as one. "
            "Write it as 2026-03-04 or 2026-03-04T15:30+01:00, or empty it."
        )
    return days


def _is_day_first(column: str, texts: Collection[str]) -> bool:
    """Tell the order of day and month from the column as a whole. With dots between them, the day is first."""
    found = [parts for parts in map(_YEAR_LAST.fullmatch, texts) if parts]
    day_first = next((parts[0] for parts in found if int(parts[1]) > 12 or parts[2] == "."), None)
    month_first = next((parts[0] for parts in found if int(parts[3]) > 12), None)
    unclear = next((parts[0] for parts in found if int(parts[1]) != int(parts[3])), None)
    if unclear and bool(day_first) == bool(month_first):
        example = f"has both {quoted(day_first)} and {quoted(month_first)}" if day_first else f"has {quoted(unclear)}"
        raise WorkbenchError(
            f"{quoted(column)} {example}, so it is unclear whether the day or the month comes first. "
            "Write the dates as 2026-03-04."
        )
    return bool(day_first)


def _plainly(text: str, is_day_first: bool) -> str:
    """Respell a date that could be read in two ways."""
    if seconds := _SINCE_1970.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC).isoformat()
    if not (parts := _YEAR_LAST.fullmatch(text := _NEEDLESS_ZONE.sub("", text))):
        return text
    first, _, second, year, time = parts.groups("")
    day, month = (first, second) if is_day_first else (second, first)
    return f"{year if len(year) == 4 else '20' + year}-{month:0>2}-{day:0>2}{time.removeprefix(',')}"
