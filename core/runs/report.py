"""A run's results as people take them away: records, a flat table, and counts in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

from core.jsontext import counted, listed
from core.rows.export import free_names, write_json_lines, write_table
from core.runs.estimate import money
from core.spec.model import OutputField, verdict_fields
from core.spec.values import is_numeric, key_text, possible_values
from core.store.results import StoredResult
from core.store.runs import Run
from core.workspace.workspace import Workspace


def record(stored: StoredResult, repeats: int) -> dict[str, Any]:
    result = stored.result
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
        "cached": result.cached,
        "cost": result.cost,
        "seconds": result.seconds,
    }


def _agreement(stored: StoredResult, repeats: int) -> dict[str, float]:
    return {name: votes / repeats for name, votes in stored.result.votes.items()}


def flat_table(run: Run, columns: list[str], results: Iterable[StoredResult]) -> tuple[list[str], Iterator[list[Any]]]:
    """The row's number, its own columns, the outputs, and how it went."""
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

    return [number, *columns, *added], map(line, results)


def write_results(workspace: Workspace, run: Run, file: IO[bytes], kind: str) -> None:
    results = workspace.results.all(run.id)
    if kind == "jsonl":
        write_json_lines((record(stored, run.plan.repeats) for stored in results), file)
    else:
        write_table(*flat_table(run, workspace.datasets.require(run.dataset_id).columns, results), file, kind)


@dataclass(frozen=True)
class Distribution:
    name: str
    field: OutputField
    counts: dict[Any, int]
    failed: int

    def __str__(self) -> str:
        """Failures are counted apart, never as a share of the verdicts."""
        scored = sum(self.counts.values())
        failed = f", {self.failed:,} failed" if self.failed else ""
        if not scored:
            return f"none scored{failed}"
        if is_numeric(self.field):
            mean = sum(value * count for value, count in self.counts.items()) / scored
            return f"mean {mean:.3g} over {scored:,} scored{failed}"
        (first, count), *others = [(key_text(value), count) for value, count in self.counts.items() if count]
        return f"{count:,} of {scored:,} scored {first}" + "".join(f", {n:,} {value}" for value, n in others) + failed


def distributions(workspace: Workspace, run: Run) -> list[Distribution]:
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


def summary(run: Run) -> str:
    parts = [f"{run.ok:,} scored", f"{run.failed:,} failed"]
    parts += [f"{run.total - run.done:,} not run"] * (not run.finished)
    parts += [f"{min(run.cached, run.done):,} from the cache"] * bool(run.cached)
    refused = f" The provider refused {listed(run.refused_options)}; calls went without." if run.refused_options else ""
    return f"{counted(run.total, 'row')}: {', '.join(parts)}. Cost: {money(run.paid)}.{refused}"


def progress_text(run: Run) -> str:
    left = run.seconds_left()
    eta = "" if left is None else f", {left:.0f} s left" if left < 90 else f", {left / 60:,.0f} min left"
    return f"{run.done:,} of {run.total:,}, {run.failed:,} failed{eta}, cost {money(run.paid)}"
