"""Lays the stored verdicts out as a table of outcomes, and counts that into measures."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from ..stats.intervals import share
from ..stats.sample import Sample
from ..stats.slices import Sliced, comparisons_in, standing_out
from .measures import ALL, Measure, Outcome, Output, Rate
from .request import ReportRequest
from .slicing import Slicing
from .trust import Trust


def outcomes_of(request: ReportRequest, outputs: Sequence[Output], slicing: Slicing | None) -> pd.DataFrame:
    """Return a line for each row as it is now, by its id, with its slice and its outcome on each measure."""
    outlines = request.workspace.rows.outlines(request.dataset.id, request.limit)
    table = pd.DataFrame(outlines, columns=["id", "position", "content", "group"]).set_index("id")
    table["group"], table["slice"] = table["group"].fillna(""), slicing.names if slicing else ""
    verdicts = {run_id: _verdicts(request, run_id, table) for run_id in {one.run.id for one in outputs if one.run}}
    for one in outputs:
        said = verdicts[one.run.id] if one.run else pd.Series("", table.index)
        table[one.key] = said.map({text: _outcome(text, one) for text in said.unique()})
    table[ALL] = "pass"
    for outcome in ("error", "fail", "missing"):  # of which the later prevails
        table.loc[table[[one.key for one in outputs]].eq(outcome).any(axis=1), ALL] = outcome
    return table


def _verdicts(request: ReportRequest, run_id: int, table: pd.DataFrame) -> "pd.Series[str]":
    """Return each row's verdicts as JSON, or an empty text if it has been added or edited since the run."""
    stored = request.workspace.results.verdicts_by_content(run_id)
    found = pd.DataFrame(stored, columns=["id", "content", "verdicts"]).set_index("id").reindex(table.index)
    return found["verdicts"].where(found["content"] == table["content"], "")


def _outcome(verdicts: str, output: Output) -> Outcome:
    if not verdicts:
        return "missing"
    if (verdict := json.loads(verdicts).get(output.field)) is None:
        return "error"
    return "pass" if output.passing.passes(verdict) else "fail"


def measures_of(table: pd.DataFrame, outputs: Sequence[Output], slicing: Slicing | None) -> list[Measure]:
    """Return a measure for each output, and last the joint one."""
    tallies = {key: _Tally.of(table, key) for key in (*(one.key for one in outputs), ALL)}
    tests = sum(comparisons_in(tally.sample) for key, tally in tallies.items() if key != ALL or outputs[1:])
    order = _in_order(table, slicing) if slicing else []

    def measure(key: str, title: str, output: Output | None) -> Measure:
        tally, trust = tallies[key], output.trust if output else Trust("not measured")
        differing = standing_out(tally.sample, tests) if tests else {}
        by = {name: tally.rate(trust, name)._replace(differs=differing.get(name)) for name in order}
        return Measure(key, title, output, tally.rate(trust), by)

    return [*(measure(one.key, one.title, one) for one in outputs), measure(ALL, "All pass", None)]


def _in_order(table: pd.DataFrame, slicing: Slicing) -> list[str]:
    """List the slices: dates from the earliest, and any others from the one that passes least."""
    rates = table[ALL].eq("pass").groupby(table["slice"]).mean()
    return list(rates.index if slicing.period else rates.sort_values(kind="stable").index)


class _Tally(NamedTuple):
    counts: Counter[tuple[str, Outcome]]  # by slice
    sample: Sliced

    @classmethod
    def of(cls, table: pd.DataFrame, key: str) -> "_Tally":
        """Count a measure's rows. An error is no verdict of an output, but it does keep a row from passing them all."""
        counts, measured = Counter[tuple[str, Outcome]](), Counter[tuple[str | None, tuple[str, bool]]]()
        lines: Any = table.value_counts(["group", "slice", key], sort=False).items()
        for (group, name, outcome), count in lines:
            counts[name, outcome] += count
            if outcome in ("pass", "fail") or (key, outcome) == (ALL, "error"):
                measured[group or None, (name, outcome == "pass")] += count
        return cls(counts, Sample.grouped(measured))

    def rate(self, trust: Trust, of_slice: str | None = None) -> Rate:
        passes = self.sample.mapped(lambda row: row[1] if of_slice in (None, row[0]) else None)
        counts = Counter[Outcome]()
        for (name, outcome), count in self.counts.items():
            counts[outcome] += count if of_slice in (None, name) else 0
        return Rate(counts, share(passes), trust.corrected(passes) if passes.n else "too few labels")
