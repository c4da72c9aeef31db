"""Writes figures as text. Rounding never turns one into all, nothing or zero."""

from .intervals import Share, Statistic
from .planning import Advice

_MOST_PLACES = 12


def percent(share: float) -> str:
    hundredths = 100 * share
    return f"{hundredths:.{max(_places(hundredths), _places(100 - hundredths))}f}%"


def decimal(value: float, least_places: int = 2) -> str:
    return f"{value:z.{max(least_places, _places(value))}f}"


def signed(value: float, least_places: int = 2) -> str:
    return ("+" if value > 0 else "") + decimal(value, least_places)


def _places(value: float) -> int:
    """Return the fewest decimal places that show a digit other than 0."""
    return next((places for places in range(_MOST_PLACES) if round(value, places)), 0)


def percent_range(figure: Statistic) -> str:
    return f"{percent(figure.value)} ({percent(figure.low)} to {percent(figure.high)})"


def decimal_range(figure: Statistic) -> str:
    return f"{decimal(figure.value)} ({decimal(figure.low)} to {decimal(figure.high)})"


def points(gain: Statistic) -> str:
    value, low, high = (signed(100 * end, 0) for end in (gain.value, gain.low, gain.high))
    return f"{value} points ({low} to {high})"


def count_of(share: Share) -> str:
    """Give a share as its counts, or as a percentage where weights would make the counts mislead."""
    return percent(share.value) if share.is_weighted else f"{share.count:,} of {share.n:,}"


def shown(figure: Statistic | None) -> str:
    if figure is None:
        return "undefined"
    if not isinstance(figure, Share):
        return decimal_range(figure)
    return percent_range(figure) if figure.is_weighted else f"{percent_range(figure)}, {count_of(figure)}"


def figure_data(figure: Statistic | None) -> dict[str, float] | None:
    return {"value": figure.value, "low": figure.low, "high": figure.high} if figure else None


def would_settle(advice: Advice | None, what: str, unlabelled: int | None = None) -> str:
    """Say how many more would settle a doubt. For labels, `unlabelled` counts the rows that could get one."""
    if advice is None:
        return f"It is so close that more {what} would hardly settle it."
    if unlabelled is not None and advice.more > unlabelled:
        rest = f"Label the last {unlabelled:,}, and add" if unlabelled else "Add"
        return f"Settling it may take more {what} than there are rows. {rest} more rows."
    if advice.would_settle:
        return f"About {advice.more:,} more {what} would settle it, if these figures hold."
    return f"About {advice.more:,} more {what} would show whether it is as close as it looks."
