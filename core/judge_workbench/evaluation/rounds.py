"""Finds which development rows the judge gets wrong, which an edit has fixed or broken, and which to run next."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ..jobs.estimate import Estimate
from ..jsontext import counted
from ..labels.recent_verdicts import RecentVerdicts, Verdict
from ..spec.model import OutputField
from ..spec.values import Value, as_number, is_numeric

Mark = Literal["right", "wrong", "fixed", "broken"]
MOST_LABELLED_ROWS = 10_000  # that are sorted into right and wrong, since that is done again for each new label
ROWS_WITH_NONE_WRONG = 20
MOST_UNPRICED_CALLS = 200  # in a round that starts unasked


def agrees(label: Any, verdict: Any, output: OutputField) -> bool:
    """Tell whether a verdict agrees with a label. A fine scale is seldom hit, so a tenth of its range is allowed."""
    if verdict is None or label == verdict or not is_numeric(output):
        return bool(label == verdict)
    low, high = as_number(output.get("minimum")), as_number(output.get("maximum"))
    span = abs(label) if low is None or high is None else high - low
    has_steps = ("transform" in output and bool(output["transform"]["value_map"])) or (
        output["type"] == "integer" and span <= 10
    )
    return not has_steps and bool(abs(label - verdict) <= span / 10 + 1e-9)


def mark_of(label: Value | None, verdict: Verdict | None, output: OutputField) -> Mark | None:
    """Mark a row as right, wrong, fixed or broken. A row on which the judge failed is wrong."""
    if label is None or verdict is None:
        return None
    is_right = agrees(label, verdict.value, output)
    if not verdict.first or agrees(label, verdict.first.value, output) == is_right:
        return "right" if is_right else "wrong"
    return "fixed" if is_right else "broken"


@dataclass
class MarkedRows:
    """This holds the marks and verdicts of the labelled development rows, by id and in order."""

    marks: dict[int, Mark | None] = field(default_factory=dict)
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    is_cut_short: bool = False
    left_wrong: int = 0  # by the last round or partial run, whatever has been tried since

    def marked(self, *marks: Mark | None) -> list[int]:
        return [row_id for row_id, mark in self.marks.items() if mark in marks]

    @property
    def wrong(self) -> list[int]:
        return self.marked("wrong", "broken")


def mark_rows(recent: RecentVerdicts) -> MarkedRows:
    if not (labelling := recent.labelling):
        return MarkedRows()
    states = recent.workspace.labels.index.development_states(labelling.set_id, MOST_LABELLED_ROWS)
    readings = {state: labelling.reading(state).value for state in set(states.values())}
    labels = {row_id: label for row_id, state in states.items() if (label := readings[state]) is not None}
    verdicts = recent.of_rows(labels)
    output, last = labelling.vocabulary.output, recent.last_run_or_round
    marks = {row_id: mark_of(label, verdicts.get(row_id), output) for row_id, label in labels.items()}
    own = replace(recent, jobs=[last]).of_rows(labels) if last and not last.is_full_run else {}
    left_wrong = sum(v.value is not None and not agrees(labels[row_id], v.value, output) for row_id, v in own.items())
    return MarkedRows(marks, verdicts, len(states) == MOST_LABELLED_ROWS, left_wrong)


class Round(NamedTuple):
    wrong: list[int]
    others: list[int]

    @property
    def row_ids(self) -> list[int]:
        return sorted([*self.wrong, *self.others])

    def __str__(self) -> str:
        if not self.wrong:
            return counted(len(self.others), "row")
        return f"the {len(self.wrong):,} wrong" + (f", and {len(self.others):,} right" if self.others else "")


def next_round(recent: RecentVerdicts, marked: MarkedRows, in_view: Sequence[int]) -> Round:
    """Choose the wrong rows and as many right ones, or with none wrong, a few that this prompt has not judged.

    Up to half of the right ones were fixed lately, as those break most easily. The rest take turns, the longest
    unjudged first, so that rounds come to cover them all. The rows in view are for when no labelled one is left.
    """

    def is_outdated(row_id: int) -> bool:
        return row_id not in marked.verdicts or marked.verdicts[row_id].job.id not in recent.current

    def turn(row_id: int) -> tuple[bool, int, int]:
        verdict = marked.verdicts.get(row_id)
        return not is_outdated(row_id), verdict.job.id if verdict else 0, zlib.crc32(str(row_id).encode())

    if not (wrong := marked.wrong):
        labelled = sorted(filter(is_outdated, marked.marks), key=turn)
        return Round(
            [], list(dict.fromkeys([*labelled, *_without_a_current_verdict(recent, in_view)]))[:ROWS_WITH_NONE_WRONG]
        )
    fixed = sorted(filter(is_outdated, marked.marked("fixed")), key=turn)[: len(wrong) // 2]
    right = sorted(marked.marked("right", "fixed"), key=turn)
    return Round(wrong, list(dict.fromkeys([*fixed, *right]))[: len(wrong)])


def _without_a_current_verdict(recent: RecentVerdicts, row_ids: Sequence[int]) -> list[int]:
    def is_current(verdict: Verdict) -> bool:
        return verdict.job.id in recent.current and (verdict.value is not None or not recent.labelling)

    judged = {row_id for row_id, verdict in recent.of_rows(set(row_ids)).items() if is_current(verdict)}
    return [row_id for row_id in row_ids if row_id not in judged]


def needs_consent(estimate: Estimate, agreed_dollars: float) -> bool:
    return estimate.calls > MOST_UNPRICED_CALLS if estimate.cost is None else estimate.cost > agreed_dollars
