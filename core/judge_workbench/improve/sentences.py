"""Says what a search for a better prompt can show before it starts, and what it showed."""

from ..evaluation import comparison_sentences as comparison
from ..jsontext import counted
from ..stats import planning
from ..stats.paired import Difference
from ..stats.text import decimal, percent, would_settle

_MODEST_GAIN = 0.1


def outlook(test_rows: int, groups: int, labels: int, unlabelled: int, span: float | None) -> str:
    """Say what gain the test rows can confirm, if each group moves as one. `labels` counts development rows too."""
    rows = f"The {counted(test_rows, 'test row')}" + (
        f", if each of their {counted(groups, 'group')} moves as one," if groups < test_rows else ""
    )
    if span is not None:
        least = decimal(planning.confirmable_closeness(groups, span))
        return f"{rows} can confirm a rewrite only if it brings the scores at least {least} closer to the labels."
    gain, needed = planning.confirmable_gain(groups), planning.rows_to_confirm(_MODEST_GAIN)
    if gain is None:
        text = f"{rows} can hardly confirm any gain."
    else:
        text = f"{rows} can be relied on to confirm only a gain in accuracy of {100 * gain:.0f} points or more."
    if groups >= needed:
        return text
    chance = percent(max(planning.chance_of_confirming(groups, _MODEST_GAIN), 0.01))
    more = planning.rounded_up(labels * (needed / groups - 1))
    needs = f"about {more:,} more labels" if more <= unlabelled else "more labels than there are rows"
    modest = f"A gain of {100 * _MODEST_GAIN:.0f} points has about a {chance} chance, and needs {needs}."
    return f"{text} A judge can't gain more than it now gets wrong. {modest} Short of that, expect no clear answer."


def on_test_rows(found: Difference, development_gain: float, unlabelled: int | None) -> str:
    moved, won = comparison.moved(found), "a rewrite won on the development rows"
    if found.outcome == "better":
        return f"Better on the held-out test rows: it {moved}, which is more than chance explains."
    if found.outcome == "worse":
        return f"No better: {won}, but it is worse on the held-out test rows, where it {moved}."
    if found.rules_out(development_gain):
        return f"No better: {won}, but the held-out test rows show that its gain doesn't carry over. It {moved}."
    settle = (
        would_settle(found.more_to_settle, "test labels", unlabelled)
        if found.gain and found.gain.value > 0
        else "They show no sign of a gain."
    )
    return f"Can't tell yet: {won}, but the held-out test rows are too few to decide. It {moved}. {settle}"
