"""Compares two runs on the labelled rows that they share, to tell whether an edit or another model helped."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from ..labels.labelling import Labelling
from ..records.job import Job
from ..rows.split import is_on
from ..spec.model import OutputField
from ..spec.setup import Side
from ..spec.values import is_numeric
from ..stats.agreement import Cell
from ..stats.paired import Difference, RowGain, row_gain
from ..stats.sample import Sample
from ..workspace import Workspace
from .agreement import span_of
from .pairs import LabelledVerdict, match


class SharedRow(NamedTuple):
    before: LabelledVerdict
    after: LabelledVerdict
    gain: float
    group: str | None


@dataclass(frozen=True)
class Comparison:
    rows: list[SharedRow]
    span: float | None
    unlabelled: Mapping[Side, int] = field(default_factory=dict)

    @property
    def fixed(self) -> list[SharedRow]:
        return [row for row in self.rows if row.gain > 0]

    @property
    def broken(self) -> list[SharedRow]:
        return [row for row in self.rows if row.gain < 0]

    def on(self, side: Side) -> Difference:
        rows = [row for row in self.rows if is_on(side, row.after.held_out)]
        judged = (RowGain(row.gain, row.before.verdict is None, row.after.verdict is None) for row in rows)
        return Difference(Sample.of(judged, (row.group for row in rows), [row.after.weight for row in rows]), self.span)


def compare_pairs(
    before: Sequence[LabelledVerdict], after: Sequence[LabelledVerdict], output: OutputField, groups: Mapping[int, str]
) -> Comparison:
    """Compare two runs' verdicts, each against its own label, since a choice may have been renamed between them."""
    span = span_of(output, (value for pair in (*before, *after) for value in (pair.label, pair.verdict)))
    later, rows = {pair.row_id: pair for pair in after}, []
    for old in before:
        if new := later.get(old.row_id):
            gain = row_gain(Cell(old.label, old.verdict), Cell(new.label, new.verdict), span)
            rows.append(SharedRow(old, new, gain, groups.get(old.row_id)))
    return Comparison(rows, span)


def compare_runs(workspace: Workspace, before: Job, after: Job, labelling: Labelling) -> Comparison:
    old, new = (match(workspace, run, labelling) for run in (before, after))
    found = compare_pairs(old.pairs(), new.pairs(), labelling.output_in(after), workspace.rows.groups(after.dataset_id))
    return replace(found, unlabelled={side: new.on(side).apart["unlabelled"] for side in get_args(Side)})


def why_not_comparable(first: Job, second: Job, labelling: Labelling | None) -> str:
    """Say why two runs on one dataset can't be compared, or nothing if they can."""
    if not labelling or not all(map(labelling.field_in, (first, second))):
        return "The two runs have no output in common that can be measured."
    if is_numeric(labelling.output_in(first)) != is_numeric(labelling.output_in(second)):
        return "The output is a number in one run and not in the other, so they can't be compared."
    return "" if first.finished and second.finished else "Their verdicts are compared once both runs have ended."


class CostAndLatency(NamedTuple):
    cost: float | None  # dollars for 1,000 rows
    seconds: float | None  # the median for a call


def cost_and_latency(workspace: Workspace, run: Job) -> CostAndLatency:
    """Return a run's cost and latency as if nothing was cached. A price that the person has given sets the cost."""
    if not (called := workspace.results.costs_and_seconds(run.id)):
        return CostAndLatency(None, None)
    costs = [call.cost for call in called if call.cost is not None]
    seconds = statistics.median(call.seconds for call in called)
    price = workspace.machine.price(run.plan.settings.model)  # it may have been given or corrected since
    if price and (tokens := workspace.results.tokens(run.id)):
        return CostAndLatency(1000 * price.of(*tokens) / len(called), seconds)
    return CostAndLatency(1000 * statistics.fmean(costs) if len(costs) == len(called) else None, seconds)
