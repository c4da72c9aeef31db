"""Did an edit, or another model, help? Two runs, on the labelled rows that they share."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from core.jsontext import counted
from core.spec.model import OutputField
from core.spec.values import is_numeric
from core.store.runs import Run
from core.trust import intervals
from core.trust.agreement import spread
from core.trust.intervals import SIGNIFICANCE, Statistic
from core.trust.labelling import Labelling
from core.trust.pairs import Pair, match
from core.workspace.workspace import Workspace

Outcome = Literal["better", "worse", "unclear"]


class Moved(NamedTuple):
    before: Pair
    after: Pair


@dataclass(frozen=True)
class Comparison:
    n: int
    fixed: list[Moved]
    broken: list[Moved]
    failed_before: int
    failed_after: int
    measure: str
    difference: Statistic | None  # above zero, the later run is the better
    p_value: float
    outcome: Outcome

    @property
    def sentence(self) -> str:
        if not self.n:
            return "The two runs share no labelled row that both scored, so the data can't tell which is better."
        shared = counted(self.n, "shared row")
        moved = f"fixed {len(self.fixed):,} and broke {len(self.broken):,} of {shared}"
        failed = ""
        if self.failed_before or self.failed_after:
            failed = (
                f" Left out: {self.failed_before:,} that failed before, and {self.failed_after:,} that failed after."
            )
        if self.outcome != "unclear":
            return f"The change made the judge {self.outcome}: it {moved}, which is more than chance explains.{failed}"
        if not self.fixed and not self.broken:
            return f"No verdict got better or worse on {shared}: the data can't tell them apart.{failed}"
        return f"The data can't tell whether the change helped: it {moved}.{failed}"

    @property
    def figures(self) -> str:
        if self.difference is None:
            return ""
        value, low, high = (vars(self.difference)[name] for name in ("value", "low", "high"))
        shown = "{:+.2f}" if self.measure != "accuracy" else "{:+.0%}"
        change = f"{shown.format(value)} ({shown.format(low)} to {shown.format(high)})"
        return f"Gain in {self.measure}: {change}. Exact test: p = {self.p_value:.2g}, n = {self.n:,}."


def compare_pairs(before: Sequence[Pair], after: Sequence[Pair], output: OutputField) -> Comparison:
    later = {pair.row_id: pair for pair in after}
    shared = [Moved(pair, later[pair.row_id]) for pair in before if pair.row_id in later]
    scored = [row for row in shared if row.before.verdict is not None and row.after.verdict is not None]
    gains = [_error(row.before, output) - _error(row.after, output) for row in scored]
    fixed = [row for row, gain in zip(scored, gains, strict=True) if gain > 1e-9]
    broken = [row for row, gain in zip(scored, gains, strict=True) if gain < -1e-9]
    difference = None
    if scored and is_numeric(output):
        difference = intervals.mean(gains, spread([row.before.label for row in scored]))
    elif scored:
        difference = intervals.paired_difference(len(fixed), len(broken), len(scored))
    failed_before, failed_after = (sum(row[side].verdict is None for row in shared) for side in (0, 1))
    # A run must not win by failing on the rows that it would have got wrong.
    extra_failures = failed_after - failed_before
    outcome: Outcome = "unclear"
    if difference and difference.value > 0 and _outnumber(len(fixed), len(broken) + max(extra_failures, 0)):
        outcome = "better"
    elif difference and difference.value < 0 and _outnumber(len(broken), len(fixed) + max(-extra_failures, 0)):
        outcome = "worse"
    measure = "closeness to the label" if is_numeric(output) else "accuracy"
    p_value = intervals.sign_test(len(fixed), len(broken))
    return Comparison(len(scored), fixed, broken, failed_before, failed_after, measure, difference, p_value, outcome)


def _outnumber(these: int, those: int) -> bool:
    return these > those and intervals.sign_test(these, those) < SIGNIFICANCE


def _error(pair: Pair, output: OutputField) -> Any:
    return abs(pair.verdict - pair.label) if is_numeric(output) else int(pair.verdict != pair.label)


def compare_runs(
    workspace: Workspace, before: Run, after: Run, labelling: Labelling, *, held_out: bool | None = None
) -> Comparison:
    """On every shared row, or only on the test rows, or only on the development rows."""

    def pairs(run: Run) -> list[Pair]:
        matched = match(workspace, run, labelling)
        return [pair for pair in matched.pairs + matched.failed_pairs if held_out in (None, pair.held_out)]

    return compare_pairs(pairs(before), pairs(after), labelling.output_in(after))


def comparable(first: Run, second: Run, labelling: Labelling) -> bool:
    return is_numeric(labelling.output_in(first)) == is_numeric(labelling.output_in(second))


def cost_and_latency(workspace: Workspace, run: Run) -> tuple[float | None, float | None]:
    """Dollars for 1,000 rows and the median seconds a call, as first measured: the cache doesn't flatter a run."""
    called = [verdict for verdict in workspace.results.verdicts(run.id) if verdict.seconds is not None]
    costs = [verdict.cost for verdict in called if verdict.cost is not None]
    if not called:
        return None, None
    cost = 1000 * statistics.fmean(costs) if len(costs) == len(called) else None
    return cost, statistics.median(verdict.seconds or 0 for verdict in called)
