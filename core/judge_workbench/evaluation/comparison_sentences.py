"""Says whether a change helped."""

from ..jsontext import counted
from ..spec.setup import Side
from ..stats.paired import Difference
from ..stats.text import points, signed, would_settle
from .agreement_sentences import labels_on


def summary(found: Difference, side: Side = "all", unlabelled: int | None = None) -> str:
    if not found.rows.n:
        return "The two runs share no labelled row, so the data can't tell which is better."
    if found.outcome != "unclear":
        return f"The change made the judge {found.outcome}: it {moved(found)}, which is more than chance explains."
    if not found.fixed and not found.broken:
        shared = counted(found.rows.n, "shared row")
        return f"No verdict got better or worse on {shared}: the data can't tell them apart."
    settle = would_settle(found.more_to_settle, labels_on(side), unlabelled)
    return f"The data can't tell yet whether the change helped: it {moved(found)}. {settle}"


def moved(found: Difference) -> str:
    return f"fixed {found.fixed:,} and broke {found.broken:,} of {counted(found.rows.n, 'shared row')}"


def figures(found: Difference) -> str:
    if (gain := found.gain) is None:
        return ""
    if found.span is None:
        text = f"Gain in accuracy: {points(gain)}."
    else:
        value, low, high = map(signed, (gain.value, gain.low, gain.high))
        text = f"Gain in closeness to the label: {value} ({low} to {high})."
    if found.failed_before or found.failed_after:
        text += f" An error counts as wrong: {found.failed_before:,} before, and {found.failed_after:,} after."
    return text
