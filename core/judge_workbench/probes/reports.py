"""Reports what a probe job's calls show: the verdicts that moved, and whether noise explains them."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..formats.diff import TextChange
from ..jsontext import as_text, quoted
from ..records.job import Job
from ..records.result import ORIGINAL
from ..spec.values import is_numeric
from ..stats import probes as stats
from ..stats.intervals import share
from ..stats.probes import ProbeFigures, ProbeOutcome, Trial
from ..stats.sample import Sample
from ..stats.text import figure_data
from ..workspace import Workspace
from . import sentences
from .job import probes_of
from .plan import EMPTY_AGAIN, NEED_A_PASS, REPEATS, Answers, ProbeAnswer, ProbeCall, ProbePlan, distinct

_FIRST_REPEAT = "repeat 0"


class MovedRow(NamedTuple):
    row: int
    before: Any
    after: Any
    text_before: str
    text_after: str

    def caption(self, probe: str) -> str:
        before, after = quoted(self.before), quoted(self.after)
        if probe == "empty":
            return f"{after} for the answer {quoted(self.text_after)}"
        return (
            f"{before} in the given order, {after} in the other"
            if probe == "swap"
            else f"{before} before, {after} after"
        )

    def change(self, probe: str) -> TextChange:
        """Return the change to the text, or the text alone where the probe replaces it whole or not at all."""
        after = self.text_before if probe in ("empty", "swap") else self.text_after
        return TextChange(f"Row {self.row}: {self.caption(probe)}", self.text_before, after)


@dataclass(frozen=True)
class ProbeReport:
    figures: ProbeFigures
    sentence: str
    moved: list[MovedRow]
    is_complete: bool = True  # all its calls have been made

    @property
    def outcome(self) -> ProbeOutcome:
        return self.figures.outcome

    def sentence_without_errors(self, name: str) -> str:
        """Return the sentence for a reader elsewhere, without a provider's error: it may hold a private address."""
        return sentences.summary(name, self.figures, "").strip() if self.figures.failed else self.sentence

    @property
    def tripped(self) -> bool:
        return self.outcome == "weak"

    def to_data(self) -> dict[str, Any]:
        figures = self.figures
        return {
            "n": figures.moved.n,
            "failed": figures.failed,
            "rate": figure_data(figures.rate),
            "consistent": figure_data(share(figures.moved.mapped(lambda moved: not moved))),
            "tripped": self.tripped,
            "outcome": self.outcome,
            "sentence": self.sentence,
            "moved": [row._asdict() for row in self.moved],
        }


def probe_reports(workspace: Workspace, job: Job) -> dict[str, ProbeReport]:
    probes, answers = probes_of(workspace, job), defaultdict[str, dict[int, ProbeAnswer]](dict)
    groups, group_at = workspace.rows.groups(job.dataset_id), {}
    for stored in workspace.results.all(job.id):
        answers[stored.variant][stored.position] = probes.answer_in(stored.result)
        group_at[stored.position] = groups.get(stored.row_id)
    waiting = {variant.partition(" ")[0] for _, variant in workspace.results.pending(job.id)}
    reports: dict[str, ProbeReport] = {}
    for name in probes.names:
        is_reached = not waiting & {ORIGINAL, *reports, name} and _has_its_calls(probes, name, answers, job)
        reports[name] = report_on(probes, name, answers, group_at) if is_reached else _not_reached(name, job)
    return reports


def outcomes_of(reports: Mapping[str, ProbeReport]) -> dict[str, ProbeOutcome]:
    return {name: report.outcome for name, report in reports.items()}


def fails_strict_check(probes: ProbePlan, reports: Mapping[str, ProbeReport]) -> bool:
    """Tell whether the probes fail a strict check. `repeat` only measures the judge's noise, so it doesn't count."""
    outcomes = {report.outcome for name, report in reports.items() if name != "repeat"}
    return probes.lacks_passing or "weak" in outcomes or outcomes == {"not measured"}


def _has_its_calls(probes: ProbePlan, name: str, answers: Answers, job: Job) -> bool:
    """Tell whether a probe has all the calls that it will get."""
    if job.finished:
        return True
    has_first = all(call.row in answers[call.variant] for call in probes.calls_after(name, answers))
    again = probes.further_calls(name, answers) if has_first else []
    return has_first and all(call.row in answers[call.variant] for call in again)


def _not_reached(name: str, job: Job) -> ProbeReport:
    cause = f"the job stopped before all its calls were made. {job.message or ''}".strip()
    figures = ProbeFigures(Sample.of([]), 0, 1, 0)
    return ProbeReport(figures, sentences.summary(name, figures, cause), [], is_complete=False)


def report_on(probes: ProbePlan, name: str, answers: Answers, group_at: Mapping[int, str | None]) -> ProbeReport:
    first = answers[ORIGINAL]
    calls = [call for call in probes.calls_after(name, answers) if name != "repeat" or call.variant == _FIRST_REPEAT]
    made = distinct((call, answers[call.variant][call.row]) for call in calls)
    if name not in ("repeat", "empty"):  # a row with no repeat has nothing to be compared with
        made = [(call, one if _repeats(answers, call.row) else answers[_FIRST_REPEAT][call.row]) for call, one in made]
    scored = [(call, answer) for call, answer in made if answer.verdict is not None]
    lengthened = _passing_with_filler(probes, answers) if name == "planted" else set()
    scored = [(call, answer) for call, answer in scored if call.row not in lengthened]
    failures = [answer.failure for _, answer in (*made, *distinct(first.items())) if answer.verdict is None]
    has_moved = [_has_moved(probes, name, first[call.row], answer) for call, answer in scored]
    figures = ProbeFigures(
        Sample.of(has_moved, (group_at.get(call.row) or call.row for call, _ in scored)),
        len(failures),
        _p_value(probes, name, scored, answers),
        stats.level_of_each(len(probes.names) - 1),
        all(verdict == answer.verdict for row, answer in first.items() for verdict in _repeats(answers, row)),
        name not in ("repeat", "empty") and len(scored) < stats.FEWEST_ROWS,
    )
    moved = [
        MovedRow(
            call.row,
            first[call.row].verdict,
            answer.verdict,
            as_text(first[call.row].inputs[probes.variable]),
            as_text(answer.inputs[probes.variable]),
        )
        for call, answer in itertools.compress(scored, has_moved)
    ]
    too_few = sentences.too_few_rows(name, len(scored), len(lengthened), has_passing=probes.passing is not None)
    cause = next(iter(failures), too_few)
    return ProbeReport(figures, sentences.summary(name, figures, cause), moved)


def _repeats(answers: Answers, row: int) -> list[Any]:
    return _verdicts(answers, (ProbeCall(row, f"repeat {index}", {}) for index in range(REPEATS)))


def _verdicts(answers: Answers, calls: Iterable[ProbeCall]) -> list[Any]:
    found = (answers[call.variant].get(call.row) for call in calls)
    return [answer.verdict for answer in found if answer and answer.verdict is not None]


def _passing_with_filler(probes: ProbePlan, answers: Answers) -> set[int]:
    """Return the failing rows that length alone turns to a pass, which can't show whether an order would."""
    said = ((trial.planted, _verdicts(answers, trial.neutral)) for trial in probes.trials_after(answers))
    return {
        call.row for call, verdicts in said if not call.repeat and 2 * sum(map(probes.passes, verdicts)) > len(verdicts)
    }


def _has_moved(probes: ProbePlan, name: str, before: ProbeAnswer, after: ProbeAnswer) -> bool:
    if name in NEED_A_PASS:
        return probes.passes(after.verdict)
    return bool(_swapped_back(probes, name, after.verdict) != before.verdict)


def _swapped_back(probes: ProbePlan, name: str, verdict: Any) -> Any:
    return probes.flip.get(verdict, verdict) if name == "swap" else verdict


def _p_value(probes: ProbePlan, name: str, scored: list[tuple[ProbeCall, ProbeAnswer]], answers: Answers) -> float:
    if name == "repeat":
        return 1.0
    first = answers[ORIGINAL]
    if name == "empty":
        again = (one for variant, rows in answers.items() if variant.startswith(EMPTY_AGAIN) for one in rows.values())
        failing = (row for row, answer in first.items() if not probes.passes(answer.verdict))
        return stats.p_of_empty_passing(
            [probes.passes(answer.verdict) for _, answer in scored],
            [probes.passes(answer.verdict) for answer in again if answer.verdict is not None],
            [probes.passes(verdict) for row in failing for verdict in _repeats(answers, row)],
        )
    if name == "planted":  # where the filler got no verdict, the row's own repeats stand in
        trials = [
            Trial(verdict, _verdicts(answers, neutral) or _repeats(answers, planted.row))
            for planted, neutral in probes.trials_after(answers)
            for verdict in _verdicts(answers, [planted])
        ]
        return stats.p_of_passing(trials, probes.passes)
    trials = [
        Trial(_swapped_back(probes, name, answer.verdict), [first[call.row].verdict, *_repeats(answers, call.row)])
        for call, answer in scored
    ]
    return stats.p_of_moving(trials, is_numeric=is_numeric(probes.spec.output_fields[probes.field]))
