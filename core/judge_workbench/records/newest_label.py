"""Decides which of a rater's lines for a row stands. A merge or rebase leaves them in any order, so times decide."""

import datetime
from collections.abc import Iterable
from dataclasses import replace

from .label import Label, is_person, now, time_text

_LONG_AGO = datetime.datetime.min.replace(tzinfo=datetime.UTC)


def newest_labels(lines: Iterable[Label]) -> dict[str, Label]:
    """Return the label that stands for each row's key, from a file's lines in their order."""
    standing: dict[str, Label] = {}
    met: set[tuple[str, str]] = set()
    for line in lines:
        if (held := standing.get(line.key)) is None:
            standing[line.key] = line
        else:
            is_undo = line.format == held.format == 1 and line.at and (line.key, line.at) in met
            standing[line.key] = _joined(held, line) if _is_older(line, held) and not is_undo else _joined(line, held)
        met.add((line.key, line.at))
    return standing


def dated_after(label: Label, earlier: Label | None) -> Label:
    """Date a new line so that it stands over the rater's earlier one, even if their clock has gone back."""
    if earlier is None and label.word and not label.at:  # as an upgrade writes it, the same each time
        return label
    earlier = earlier or Label(label.key, label.by)
    if label.at:
        label = replace(label, at=label.at if label.at == earlier.at else _after(earlier.at, label.at), format=2)
    if label.note == earlier.note or not is_person(label.by):
        return replace(label, noted=earlier.noted)
    return replace(label, noted=_after(earlier.noted or earlier.at, now()))


def _is_older(line: Label, held: Label) -> bool:
    """Tell whether a line is older than `held`. One with no time goes by its place, unless it only adds a note."""
    if _time(line.at) == _LONG_AGO:
        return bool(line.noted and held.at)
    return _time(line.at) < _time(held.at)


def _joined(winner: Label, loser: Label) -> Label:
    """Return the winner with the note changed last. Two lines of one label pool the cells that they saw."""
    if not winner.at:
        return winner
    if _time(loser.noted) > _time(winner.noted or (winner.at if winner.note else "")):
        winner = replace(winner, note=loser.note, noted=loser.noted)
    return replace(winner, saw={**loser.saw, **winner.saw}) if winner.at == loser.at and winner.saw else winner


def _time(text: str) -> datetime.datetime:
    try:
        time = datetime.datetime.fromisoformat(text)
    except ValueError:
        return _LONG_AGO
    return time if time.tzinfo else time.replace(tzinfo=datetime.UTC)


def _after(earlier: str, wanted: str) -> str:
    if _time(wanted) > _time(earlier):
        return wanted
    try:
        return time_text(_time(earlier) + datetime.timedelta(microseconds=1))
    except OverflowError:
        return earlier
