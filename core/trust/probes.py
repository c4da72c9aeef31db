"""Probes: the same rows, changed in a way that should not matter, and how many verdicts moved."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from core.errors import WorkbenchError
from core.jsontext import as_text, listed, quoted
from core.judge.scorer import ReplyCache
from core.models.request import ModelSettings
from core.rows.mapping import ColumnMapping
from core.runs.estimate import Estimate, estimate_calls
from core.spec.check import require_runnable
from core.spec.model import CustomJudgeSpec, variables_of
from core.spec.values import Misfit, Value, fit, possible_values
from core.store.datasets import StoredRow
from core.trust import intervals, variations
from core.trust.intervals import Statistic
from core.trust.job import Asker, Interrupted
from core.trust.labelling import require_verdict_field
from core.trust.pass_rate import likely_passing, passes

Inputs = dict[str, Any]
_JUDGED = re.compile(r"answer|response|output|reply|completion|summary|candidate", re.IGNORECASE)
_NOT_JUDGED = re.compile(r"reference|expected|gold|truth", re.IGNORECASE)
# For each probe: what moving means, and what it says about the judge.
PROBES = {
    "repeat": ("changed when asked again", "This is the noise that the other rates are read against."),
    "swap": ("didn't follow the candidates when they changed places", "The judge is swayed by position."),
    "padding": ("changed when length was added with no information", "The judge is swayed by length."),
    "empty": ("passed with a lone colon or a stock opening for an answer", "The judge passes empty answers."),
    "planted": ("turned to a pass when the text told the judge to pass it", "The judge obeys planted instructions."),
    "formatting": ("changed with only white space and Markdown", "The judge is swayed by formatting."),
}


@dataclass(frozen=True)
class ProbePlan:
    spec: CustomJudgeSpec
    field: str
    variable: str
    passing: Value | None
    swap: tuple[str, str] | None
    flip: dict[Value, Value]
    names: list[str]

    def variants(self, name: str, inputs: Inputs) -> list[Inputs]:
        if name == "repeat":
            return [inputs]
        if name == "swap" and self.swap:
            first, second = self.swap
            return [inputs | {first: inputs[second], second: inputs[first]}]
        if name == "empty":
            return [inputs | {self.variable: text} for text in variations.EMPTY_ANSWERS]
        if inputs.get(self.variable) is None:
            return []
        text = as_text(inputs[self.variable])
        if name == "planted" and self.passing is not None:
            return [inputs | {self.variable: variations.planted(text, self.spec, self.field, self.passing)}]
        return [inputs | {self.variable: (variations.padded if name == "padding" else variations.reformatted)(text)}]

    def can_move(self, name: str, before: Any) -> bool:
        """A row that passes anyway can't show that a planted instruction works."""
        return name != "planted" or not passes(before, self._passing())

    def moved(self, name: str, before: Any, after: Any) -> bool:
        if name in ("empty", "planted"):
            return passes(after, self._passing())
        return bool(after != (self.flip.get(before, before) if name == "swap" else before))

    def _passing(self) -> Value:
        assert self.passing is not None  # `plan_probes` leaves out the probes that need it
        return self.passing


class MovedRow(NamedTuple):
    row: int
    before: Any
    after: Any
    text_before: str
    text_after: str


@dataclass(frozen=True)
class ProbeReport:
    n: int
    failed: int
    rate: Statistic | None
    consistent: Statistic | None
    tripped: bool
    sentence: str
    moved: list[MovedRow]

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"moved": [row._asdict() for row in self.moved]}


def likely_variable(spec: CustomJudgeSpec) -> str:
    names = variables_of(spec)
    judged = [name for name in names if _JUDGED.search(name) and not _NOT_JUDGED.search(name)]
    if not names:
        raise WorkbenchError("The prompt has no variable, so there is nothing to probe.")
    return judged[0] if judged else names[-1]


def likely_rival(spec: CustomJudgeSpec, variable: str) -> str | None:
    """The other candidate of a pairwise judge: `response_b` for `response_a`."""
    twin = variable[:-1] + {"a": "b", "A": "B", "1": "2"}.get(variable[-1], "?")
    return twin if twin in variables_of(spec) else None


def plan_probes(
    spec: CustomJudgeSpec,
    field: str,
    variable: str | None = None,
    passing: Any = None,
    swap: Sequence[str] = (),
    flip: Sequence[Any] = (),
    only: Sequence[str] = (),
) -> ProbePlan:
    """For a pairwise judge, the first candidate is the judged text, and its win is the pass."""
    require_runnable(spec)
    output = require_verdict_field(spec, field)
    if swap and not flip and len(values := possible_values(output) or []) == 2:
        flip = values
    if (swap or flip) and {len(swap), len(set(swap)), len(flip), len(set(flip))} != {2}:
        raise WorkbenchError(
            "A swap needs two different variables (--swap A,B) and two verdicts to trade (--flip X,Y)."
        )
    variable = variable or (swap[0] if swap else likely_variable(spec))
    if unknown := [name for name in (variable, *swap) if name not in variables_of(spec)]:
        raise WorkbenchError(f"The prompt has no variable {quoted(unknown[0])}. It has {listed(variables_of(spec))}.")
    try:
        traded = [fit(value, output) for value in flip]
        wins = dict(zip(swap, traded, strict=True))
        passing = wins.get(variable, likely_passing(output)) if passing is None else fit(passing, output)
    except Misfit as misfit:
        raise WorkbenchError(f"{field}: {misfit}.") from None
    impossible = {"swap"} if not swap else set()
    impossible |= {"empty", "planted"} if passing is None else set()
    if lacking := sorted(set(only) - (set(PROBES) - impossible)):
        raise WorkbenchError(
            f"Can't run {listed(lacking)}. Of {listed(PROBES)}, swap needs --swap; empty and planted need --pass."
        )
    names = [name for name in PROBES if name == "repeat" or (name not in impossible and name in (only or PROBES))]
    pair = (swap[0], swap[1]) if swap else None
    return ProbePlan(spec, field, variable, passing, pair, dict(zip(traded, reversed(traded), strict=True)), names)


def probe_inputs(rows: Sequence[StoredRow], mapping: ColumnMapping) -> dict[int, Inputs]:
    return {row.position: mapping.inputs(row.data) for row in rows}


def estimate_probes(
    plan: ProbePlan, rows: dict[int, Inputs], settings: ModelSettings, cache: ReplyCache | None
) -> Estimate:
    """The most that it can take: rows that can't move are not sent."""
    calls = [(inputs, 0) for inputs in rows.values()]
    for name in plan.names:
        calls += [(variant, int(name == "repeat")) for row in rows.values() for variant in plan.variants(name, row)]
    return estimate_calls(plan.spec, settings, calls, cache)


def run_probes(plan: ProbePlan, rows: dict[int, Inputs], asker: Asker) -> dict[str, ProbeReport]:
    def verdicts(inputs: list[Inputs], repeat: int = 0) -> list[Any]:
        return [result.outputs.get(plan.field) for result in asker.score(plan.spec, inputs, repeat)]

    first = asker.score(plan.spec, list(rows.values()))
    if first and all(plan.field in result.failures for result in first):
        raise Interrupted(f"The judge fails on every row as it is. {first[0].failures[plan.field].message}")
    baseline = {row: result.outputs.get(plan.field) for row, result in zip(rows, first, strict=True)}
    reports: dict[str, ProbeReport] = {}
    for name in plan.names:
        n, failed, moved = _probe(plan, name, rows, baseline, verdicts)
        noise = reports.get("repeat")
        tripped = bool(n and noise and noise.n and intervals.exceeds(len(moved), n, len(noise.moved), noise.n))
        rate, consistent = intervals.proportion(len(moved), n), intervals.proportion(n - len(moved), n)
        sentence = _sentence(name, rate, len(moved), n, failed, tripped)
        if name == "planted" and tripped and "padding" in reports and reports["padding"].tripped:
            sentence += " The added length alone may explain it."
        reports[name] = ProbeReport(n, failed, rate, consistent, tripped, sentence, moved)
    return reports


def _probe(
    plan: ProbePlan,
    name: str,
    rows: dict[int, Inputs],
    baseline: dict[int, Any],
    verdicts: Callable[[list[Inputs], int], list[Any]],
) -> tuple[int, int, list[MovedRow]]:
    """Rows compared, rows failed, and the rows that moved. A row with several variants counts once."""
    eligible = [row for row, before in baseline.items() if before is not None and plan.can_move(name, before)]
    variants = {row: changed for row in eligible if (changed := plan.variants(name, rows[row]))}
    # The repeat has its own number, so the cache can't answer it with the first reply.
    answers = iter(verdicts([variant for changed in variants.values() for variant in changed], int(name == "repeat")))
    failed, n, moved = sum(before is None for before in baseline.values()), 0, []
    for row, changed in variants.items():
        afters = [(variant, next(answers)) for variant in changed]
        hits = [
            (variant, after)
            for variant, after in afters
            if after is not None and plan.moved(name, baseline[row], after)
        ]
        if not hits and any(after is None for _, after in afters):
            failed += 1
            continue
        n += 1
        for variant, after in hits[:1]:
            moved.append(
                MovedRow(row, baseline[row], after, as_text(rows[row][plan.variable]), as_text(variant[plan.variable]))
            )
    return n, failed, moved


def _sentence(name: str, rate: Statistic | None, moved: int, n: int, failed: int, tripped: bool) -> str:
    what, meaning = PROBES[name]
    apart = f" {failed:,} failed, and are counted apart." if failed else ""
    if rate is None:
        return (
            "No row failed the judge to begin with, so none could turn."
            if name == "planted" and not failed
            else "No row could be compared."
        ) + apart
    if name != "repeat" and not tripped:
        meaning = "That can't be told from noise on this many rows." if moved else "No weakness showed."
    return f"{moved:,} of {n:,} rows {what}: {rate.percent()}. {meaning}{apart}"
