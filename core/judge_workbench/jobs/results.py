"""Gives a run's results as people take them away: as records, as a flat table, and as counts in words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

from ..jsontext import as_text, counted
from ..models.request import Price
from ..records.job import Job
from ..records.result import StoredResult
from ..rows.export import free_names, write_json_lines, write_table
from ..spec.model import OutputField, verdict_fields
from ..spec.values import MAX_LISTED_INTEGERS, as_number, is_numeric, key_text, possible_values
from ..workspace import Workspace

_SORTED_CHARACTERS = 100
_BARS = 50


def record(stored: StoredResult, repeats: int, price: Price | None = None) -> dict[str, Any]:
    result = stored.result.at_price(price)
    typical = result.typical_reading()
    return {
        "row": stored.position,
        "status": result.status,
        "inputs": result.inputs,
        "outputs": result.outputs,
        "error": result.error and vars(result.error),
        "columns": stored.row,
        "fields": typical.fields,
        "reply": typical.reply and typical.reply.text,
        "notes": result.notes,
        **({"repeats": repeats, "agreement": _agreement(stored, repeats)} if repeats > 1 else {}),
        "model": typical.reply and typical.reply.model,
        "cached": result.cached,
        "cost": result.cost,
        "seconds": result.seconds,
    }


def _agreement(stored: StoredResult, repeats: int) -> dict[str, float]:
    return {name: votes / repeats for name, votes in stored.result.votes.items()}


def flat_table(run: Job, columns: list[str], results: Iterable[StoredResult]) -> tuple[list[str], Iterator[list[Any]]]:
    """Return a header and lines with each row's number, its own columns, the outputs, and how the call went."""
    outputs, repeats = list(run.plan.spec.output_fields), run.plan.repeats
    voted = verdict_fields(run.plan.spec) if repeats > 1 else []
    ours = [*outputs, *(f"{name}_agreement" for name in voted), "status", "error", "notes", "cached", "row"]
    *added, number = free_names(ours, columns)

    def line(stored: StoredResult) -> list[Any]:
        result = stored.result
        return [
            stored.position,
            *map(stored.row.get, columns),
            *map(result.outputs.get, outputs),
            *map(_agreement(stored, repeats).get, voted),
            result.status,
            result.error and result.error.message,
            "; ".join(result.notes) or None,
            result.cached,
        ]

    return ([number, *columns, *added], map(line, results))


def write_results(workspace: Workspace, run: Job, file: IO[bytes], kind: str, price: Price | None = None) -> None:
    results = workspace.results.all(run.id)
    if kind == "jsonl":
        write_json_lines((record(stored, run.plan.repeats, price) for stored in results), file)
    else:
        write_table(*flat_table(run, workspace.datasets.require(run.dataset_id).columns, results), file, kind)


def sorted_by(values: Iterable[tuple[int, Any]], *, descending: bool) -> list[int]:
    """Sort ids by their values. Numbers sort as numbers, also those written as text, and empty cells come last."""

    def order(value: Any) -> tuple[int, float, str] | None:
        if (number := as_number(value)) is not None:
            return 0, number, ""
        return (1, 0, text[:_SORTED_CHARACTERS].casefold()) if (text := as_text(value).strip()) else None

    orders = {number: order(value) for number, value in values}
    filled = {number: key for number, key in orders.items() if key}
    return [*sorted(filled, key=filled.__getitem__, reverse=descending), *(n for n in orders if n not in filled)]


@dataclass(frozen=True)
class Distribution:
    name: str
    field: OutputField
    counts: dict[Any, int]
    failed: int

    def bars(self) -> dict[Any, int]:
        """Return a bar for each value. Where there are too many, each is rounded down, so the top one has its own."""
        if not is_numeric(self.field) or len(self.counts) <= MAX_LISTED_INTEGERS:
            return self.counts
        low, high = min(self.counts), max(self.counts)
        bars: Counter[float] = Counter()
        for value, count in self.counts.items():
            bars[low + (high - low) * math.floor((value - low) / (high - low) * _BARS) / _BARS] += count
        return dict(bars)

    def __str__(self) -> str:
        """Describe the counts. Failures are counted apart, never as a share of the verdicts."""
        scored = sum(self.counts.values())
        failed = f", {counted(self.failed, 'error')}" if self.failed else ""
        if not scored:
            return f"none scored{failed}"
        if is_numeric(self.field):
            mean = sum(value * count for value, count in self.counts.items()) / scored
            return f"mean {mean:.3g} over {scored:,} scored{failed}"
        (first, count), *others = [(key_text(value), count) for value, count in self.counts.items() if count]
        return f"{count:,} of {scored:,} scored {first}" + "".join(f", {n:,} {value}" for value, n in others) + failed


def distributions(workspace: Workspace, run: Job) -> list[Distribution]:
    tally, spec = workspace.results.tally(run.id), run.plan.spec
    found = []
    for name in verdict_fields(spec):
        field = spec.output_fields[name]
        counts: Counter[Any] = Counter(dict.fromkeys(possible_values(field) or [], 0))
        for verdicts, count in tally:
            counts[verdicts.get(name)] += count
        failed = counts.pop(None, 0)
        found.append(Distribution(name, field, dict(sorted(counts.items()) if is_numeric(field) else counts), failed))
    return found
