"""Reports what a finished comparison of two versions shows, for both the page and `compare`."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..datasets.sampling import overlooked_group
from ..evaluation.agreement_sentences import about_groups
from ..formats.diff import TextChange
from ..jsontext import as_text, counted, quoted, to_json
from ..records.job import Job
from ..rows.header import is_blank
from ..rows.mapping import ColumnMapping, find_column
from ..rows.new_rows import key_in
from ..rows.source import Row
from ..spec.passing import Passing
from ..stats.paired import GainOutcome
from ..stats.pass_change import BeforeAndAfter, PassChange
from ..stats.sample import Sample
from ..stats.text import figure_data, percent, points
from ..workspace import Workspace
from . import sentences
from .compare_job import AFTER, BEFORE, CompareRequest, column_in, request_of
from .sentences import LeftOut
from .slicing import EMPTY, by_value

_MOST_MISSING = 0.1  # of the old version's rows, which no gain in the others makes up for
BREAKDOWN_HEADER = ("Rows", "Before", "After", "Change", "Fixed", "Broken")


class ComparedRow(NamedTuple):
    position: int
    key: str
    passes: BeforeAndAfter
    group: str | None
    breakdown_value: str


class ChangedRow(NamedTuple):
    key: str
    verdict_before: Any
    verdict_after: Any
    reason_after: str
    inputs: list[TextChange]  # each value that the judge read, changed or not

    @property
    def title(self) -> str:
        return f"Row {quoted(self.key)}: {quoted(self.verdict_before)} before, {quoted(self.verdict_after)} after"


@dataclass(frozen=True)
class OutputComparison:
    passing: Passing
    rows: list[ComparedRow]
    change: PassChange
    breakdown: Mapping[str, PassChange]  # the value that lost most rows comes first
    left_out: LeftOut
    emptied: Mapping[str, int]  # for each variable, the rows in which only the old version has it

    @functools.cached_property
    def with_missing_rows(self) -> PassChange:
        """Return the change with each row that the new version lacks counted as broken."""
        lost = [ComparedRow(0, "", BeforeAndAfter(before=True, after=False), None, "")] * self.left_out.only_before
        return _change([*self.rows, *lost]) if lost else self.change

    @property
    def faults(self) -> list[str]:
        """List what fails the comparison, whatever the rows that could be compared show."""
        faults = [f"{name} is now empty in {counted(rows, 'row')}" for name, rows in self.emptied.items()]
        missing, old_rows = self.left_out.only_before, len(self.rows) + sum(self.left_out) - self.left_out.only_after
        if missing > _MOST_MISSING * old_rows or (missing and self.with_missing_rows.difference.outcome == "worse"):
            faults.append(f"it lacks {counted(missing, 'row')} of the old")
        if self.left_out.without_a_verdict:
            faults.append(f"{counted(self.left_out.without_a_verdict, 'row')} got an error")
        if self.change.has_fallen_far and self.change.difference.outcome != "worse":
            faults.append("its pass rate fell too far to leave to chance")
        return faults

    @property
    def outcome(self) -> GainOutcome:
        """Say which version is better. One with a fault is never the better, however the rest of its rows did."""
        outcome = self.change.difference.outcome
        is_in_doubt = self.faults or self.with_missing_rows.difference.outcome != "better"
        return "unclear" if outcome == "better" and is_in_doubt else outcome

    @property
    def passed(self) -> bool:
        return self.outcome != "worse" and not self.faults

    @property
    def summary(self) -> str:
        return sentences.summary(self.change, self.outcome, self.faults, self.left_out)

    @property
    def fixed(self) -> list[ComparedRow]:
        return [row for row in self.rows if row.passes == BeforeAndAfter(before=False, after=True)]

    @property
    def broken(self) -> list[ComparedRow]:
        return [row for row in self.rows if row.passes == BeforeAndAfter(before=True, after=False)]

    def breakdown_lines(self) -> list[list[str]]:
        """Return a line for each value: the value, and then the cells that go under `BREAKDOWN_HEADER`."""
        return [[value or EMPTY, *_cells(change)] for value, change in self.breakdown.items()]

    def to_data(self) -> dict[str, Any]:
        return {
            **_change_data(self.change),
            "outcome": self.outcome,
            "summary": self.summary,
            "emptied": dict(self.emptied),
            "pass": self.passing.stored,
            "groups": self.change.rows.group_count,
            "failed": self.left_out.without_a_verdict,
            "fixed_keys": [row.key for row in self.fixed],
            "broken_keys": [row.key for row in self.broken],
            "by": {value: _change_data(change) for value, change in self.breakdown.items()},
        }


@dataclass(frozen=True)
class CompareReport:
    job: Job
    outputs: dict[str, OutputComparison]
    left_out: LeftOut
    overlooked_group: str | None

    @property
    def passed(self) -> bool:
        return self.job.ok == self.job.total and all(output.passed for output in self.outputs.values())

    def remarks(self, field: str) -> str:
        output = self.outputs[field]
        remarks = [
            f"A pass is {output.passing}.",
            about_groups(output.change.rows, self.overlooked_group),
            sentences.NOT_CORRECTED,
        ]
        return " ".join(filter(None, remarks))

    def to_data(self) -> dict[str, Any]:
        fields = {field: output.to_data() for field, output in self.outputs.items()}
        left_out = {"only_before": self.left_out.only_before, "only_after": self.left_out.only_after}
        return {"passed": self.passed, "fields": fields, **left_out}


def check_columns(request: CompareRequest, by: str | None, group: str | None) -> None:
    """Raise before any call what `compare_report` would raise after them."""
    if group:
        _version_with(request, group)
    if by:
        variant, column = _version_with(request, by)
        rows = (pair.after if variant == AFTER else pair.before for pair in request.matched.pairs)
        by_value(by, [key_in(request.workspace.rows.content(row.content_id or 0), column) for row in rows])


def compare_report(
    workspace: Workspace, job: Job, passing: Mapping[str, Passing], by: str | None = None, group: str | None = None
) -> CompareReport:
    """Report on a comparison, making no call. Without `group`, rows are grouped by either dataset's group column."""
    request, left_out = request_of(workspace, job), LeftOut(**workspace.jobs.options(job.id)["left_out"])
    group = group or request.after.dataset.group_column or request.before.dataset.group_column

    def cells_of(wanted: str | None) -> dict[int, str]:
        if not wanted:
            return {}
        variant, column = _version_with(request, wanted)
        return {row.position: key_in(row.data, column) for row in workspace.results.rows(job.id, variant=variant)}

    keys, groups, values = cells_of(request.key), cells_of(group), cells_of(by)
    values = dict(zip(values, by_value(by or "", list(values.values())).names, strict=True))
    before, after = (workspace.results.verdicts_by_position(job.id, variant) for variant in (BEFORE, AFTER))
    emptied = Counter[str]()
    for position, old, new in _inputs(workspace, job, request):
        emptied.update(name for name in old if _is_empty(new.get(name)) and not _is_empty(old[name]))
        if job.plan.use_cache and to_json(old) == to_json(new):  # alike calls that were made at once may have differed
            after[position] = before[position] = after[position] or before[position]
    outputs = {}
    for field, rule in passing.items():
        rows = [
            ComparedRow(
                position,
                key,
                BeforeAndAfter(rule.passes(before[position][field]), rule.passes(after[position][field])),
                groups.get(position) or None,
                values.get(position, ""),
            )
            for position, key in keys.items()
            if field in before[position] and field in after[position]
        ]
        outputs[field] = OutputComparison(
            rule,
            rows,
            _change(rows),
            _breakdown(rows) if by else {},
            left_out._replace(without_a_verdict=len(keys) - len(rows)),
            emptied,
        )
    overlooked = None if group else overlooked_group(workspace, request.after.dataset)
    return CompareReport(job, outputs, left_out, overlooked)


def changed_rows(workspace: Workspace, job: Job, field: str, rows: Sequence[ComparedRow]) -> list[ChangedRow]:
    stored = workspace.results.at(job.id, [row.position for row in rows], [BEFORE, AFTER])
    results = {(one.position, one.variant): one.result for one in stored}

    def changed(row: ComparedRow) -> ChangedRow:
        before, after = results[row.position, BEFORE], results[row.position, AFTER]
        texts = (TextChange(name, as_text(before.inputs.get(name)), as_text(now)) for name, now in after.inputs.items())
        return ChangedRow(
            row.key, before.outputs[field], after.outputs[field], after.reason(job.plan.spec), list(texts)
        )

    return list(map(changed, rows))


def first_failure(workspace: Workspace, job: Job) -> str | None:
    if not (failed := workspace.results.failed(job.id)):
        return None
    position, variant = min(failed)
    (stored,) = workspace.results.at(job.id, [position], [variant])
    key = workspace.jobs.options(job.id)["key"]
    key, error = key_in(stored.row, find_column(key, list(stored.row)) or key), stored.result.error
    version = "old" if variant == BEFORE else "new"
    return f"The first error, on {quoted(key)} in the {version} version: {error and error.message}"


def _inputs(workspace: Workspace, job: Job, request: CompareRequest) -> Iterator[tuple[int, Row, Row]]:
    """Yield each row's position, with what the judge reads of it in the old version and in the new."""
    old, new = (ColumnMapping(version.plan.sources) for version in (request.before, request.after))
    rows = (workspace.results.rows(job.id, variant=variant) for variant in (BEFORE, AFTER))
    for before, after in zip(*rows, strict=True):
        yield after.position, old.inputs(before.data), new.inputs(after.data)


def _is_empty(value: Any) -> bool:
    return is_blank(value) or value in ([], {})


class _Column(NamedTuple):
    variant: str
    name: str


def _version_with(request: CompareRequest, wanted: str) -> _Column:
    """Find a column in the new version, unless only the old one has it."""
    after = request.after.dataset
    if not find_column(wanted, after.sources) and (found := find_column(wanted, request.before.dataset.sources)):
        return _Column(BEFORE, found)
    return _Column(AFTER, column_in(after, wanted))


def _change(rows: Sequence[ComparedRow]) -> PassChange:
    return PassChange(Sample.of((row.passes for row in rows), (row.group for row in rows)))


def _breakdown(rows: Sequence[ComparedRow]) -> dict[str, PassChange]:
    alike = defaultdict(list)
    for row in rows:
        alike[row.breakdown_value].append(row)
    changes = {value: _change(some) for value, some in alike.items()}
    order = sorted(
        changes, key=lambda value: (changes[value].difference.fixed - changes[value].difference.broken, value)
    )
    return {value: changes[value] for value in order}


def _change_data(change: PassChange) -> dict[str, Any]:
    found = change.difference
    return {
        "n": change.rows.n,
        "fixed": found.fixed,
        "broken": found.broken,
        "before": figure_data(change.before),
        "after": figure_data(change.after),
        "difference": figure_data(found.gain),
        "outcome": found.outcome,
    }


def _cells(change: PassChange) -> list[str]:
    found = change.difference
    assert change.before and change.after and found.gain  # a value is listed only if it has a row
    rates = [percent(change.before.value), percent(change.after.value), points(found.gain)]
    return [f"{change.rows.n:,}", *rates, f"{found.fixed:,}", f"{found.broken:,}"]
