"""Sorts rows into the slices of a breakdown: by a column's values, or by the day, week or month of its dates."""

import datetime
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ..errors import WorkbenchError
from ..jsontext import quoted
from ..rows.dates import dates_of
from ..rows.paths import with_a_transcript

Period = Literal["day", "week", "month"]
MOST_SLICES = 100
EMPTY = "(empty)"
_LONGEST_SPANS: dict[Period, int] = {"day": 21, "week": 200}  # in days, for the period that is chosen unasked


class Slicing(NamedTuple):
    column: str
    names: list[str]  # of each row's slice. That of a period is its first day, and that of an empty cell is empty
    period: Period | None = None

    @property
    def title(self) -> str:
        return f"{self.column}, per {self.period}" if self.period else self.column

    def title_of(self, name: str) -> str:
        if not name or not self.period:
            return name or EMPTY
        day = datetime.date.fromisoformat(name)
        if self.period == "month":
            return f"{day:%b %Y}"
        return f"{'week of ' if self.period == 'week' else ''}{day.day} {day:%b %Y}"


def worth_slicing_by(sources: Collection[str], key: str | None) -> list[str]:
    """List the columns and paths to offer for a breakdown, which are all but the key, conversations and their turns."""
    said = with_a_transcript(sources)
    inside = tuple(f"{source}.{step}" for source in said for step in ("@", "0"))
    return [source for source in sources if source not in (key, *said) and not source.startswith(inside)]


def slicing_of(column: str, cells: Sequence[str], period: Period | None = None) -> Slicing:
    """Slice rows by their cells in a column. Raise an error if that gives too many slices."""
    if (days := dates_of(column, [cell for cell in dict.fromkeys(cells) if cell])) is None:
        if period:
            raise WorkbenchError(f"{quoted(column)} holds no dates, so it can't be grouped by {period} (--per).")
        return by_value(column, cells)
    period = period or _fitting_period(days.values())
    starts = {cell: _start_of(period, day).isoformat() for cell, day in days.items()}
    return _if_few(Slicing(column, [starts.get(cell, "") for cell in cells], period))


def by_value(column: str, cells: Sequence[str]) -> Slicing:
    """Slice rows by their cells. Those that differ only in letter case or encoding go by their commonest spelling."""
    names, plain = dict[str, str](), dict[str, str]()
    for cell, _ in Counter(cells).most_common():
        names[cell] = plain.setdefault(unicodedata.normalize("NFKC", cell).casefold(), cell)
    return _if_few(Slicing(column, [names[cell] for cell in cells]))


def _if_few(slicing: Slicing) -> Slicing:
    if (count := len(set(slicing.names))) > MOST_SLICES:
        fix = "a longer period (--per)" if slicing.period in ("day", "week") else "a column with fewer (--by)"
        raise WorkbenchError(
            f"{quoted(slicing.column)} has {count:,} different {slicing.period or 'value'}s, and the most for a "
            f"breakdown is {MOST_SLICES}. Choose {fix}."
        )
    return slicing


def _fitting_period(days: Collection[datetime.date]) -> Period:
    span = (max(days) - min(days)).days + 1
    return next((period for period, longest in _LONGEST_SPANS.items() if span <= longest), "month")


def _start_of(period: Period, day: datetime.date) -> datetime.date:
    return day - datetime.timedelta({"day": 0, "week": day.weekday(), "month": day.day - 1}[period])
