"""Says whether a new version of an app passes the judge more often than the old one."""

from collections.abc import Sequence
from typing import NamedTuple

from ..jsontext import counted
from ..stats.paired import GainOutcome
from ..stats.pass_change import PassChange
from ..stats.text import percent, points, would_settle

NOT_CORRECTED = "These are the judge's own verdicts, so they are only as good as its agreement with your labels."
BREAKDOWN = "Each interval stands alone. Among many values, one may leave out zero by chance."


class LeftOut(NamedTuple):
    only_before: int
    only_after: int
    beyond_limit: int
    without_a_verdict: int = 0

    def __str__(self) -> str:
        reasons = {
            "missing from the new version": self.only_before,
            "missing from the old version": self.only_after,
            "beyond the limit": self.beyond_limit,
            "with no verdict in one version or both": self.without_a_verdict,
        }
        found = [f"{counted(count, 'row')} {reason}" for reason, count in reasons.items() if count]
        return f"That leaves out {', and '.join(found)}." if found else ""


def summary(change: PassChange, outcome: GainOutcome, faults: Sequence[str], left_out: LeftOut) -> str:
    """Give the finding, and name the rows left out, since they may be just those that the new version broke."""
    parts, reasons = [_finding(change, outcome, has_faults=bool(faults))], ", and ".join(faults)
    if faults:
        parts = (
            [*parts, f"Besides, {reasons}."] if outcome == "worse" else [f"The new version fails: {reasons}.", *parts]
        )
    return " ".join([*parts, str(left_out)]).strip()


def _finding(change: PassChange, outcome: GainOutcome, *, has_faults: bool) -> str:
    found = change.difference
    if not (change.before and change.after and found.gain):
        return "No row has a verdict in both versions, so there is nothing to compare."
    rates = f"The pass rate went from {percent(change.before.value)} to {percent(change.after.value)}"
    moved = f"Of {counted(found.rows.n, 'row')}, {found.fixed:,} turned to a pass and {found.broken:,} to a fail."
    figures = f"{rates}, a change of {points(found.gain)}. {moved}"
    if outcome != "unclear":
        return f"The new version is clearly {outcome}. {figures}"
    if has_faults:
        return figures
    if not found.fixed and not found.broken:
        return f"No verdict changed. {figures}"
    settle = would_settle(found.more_to_settle, "rows") if found.outcome == "unclear" else ""
    return f"The data can't tell which version is better. {figures} {settle}".strip()
