"""Reports what a search for better instructions came to."""

from dataclasses import dataclass
from typing import Any, Literal

from ..evaluation.comparison import compare_pairs
from ..evaluation.pairs import LabelledVerdict
from ..evaluation.tuning import TestLooks, looks_at_test_rows, record_look
from ..jsontext import counted
from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.model import CustomJudgeSpec, to_document
from ..stats.paired import Difference
from ..stats.text import figure_data
from ..store.looks import Seen
from ..workspace import Workspace
from . import sentences
from .search import about_unread, with_instructions

SearchOutcome = Literal["better", "can't tell yet", "no better", "none tried"]
_MOST_REASONS = 3


@dataclass(frozen=True)
class Suggestion:
    spec: CustomJudgeSpec | None  # None where no rewrite did better even on the development rows
    difference: Difference | None  # on the test rows
    written: int
    rejected: list[str]
    calls: int
    had_mistakes: bool  # on the development rows
    development_gain: float = 0
    unread: str = ""  # says so if the budget left out some development rows
    unlabelled: int | None = None  # test rows

    @property
    def outcome(self) -> SearchOutcome:
        if self.difference is None:
            return "no better" if self.written > len(self.rejected) else "none tried"
        if self.difference.outcome == "better":
            return "better"
        return "no better" if self.difference.rules_out(self.development_gain) else "can't tell yet"

    @property
    def better(self) -> bool:
        return self.outcome == "better"

    @property
    def sentence(self) -> str:
        reasons = "; ".join(list(dict.fromkeys(self.rejected))[:_MOST_REASONS])
        if self.outcome == "none tried":
            return f"No rewrite could be tried: {self._why_none(reasons)}.{self.unread}"
        rejected = f" {len(self.rejected):,} more could not be tried: {reasons}." if self.rejected else ""
        effort = f"{counted(self.written - len(self.rejected), 'rewrite')} tried, in {counted(self.calls, 'call')}."
        if self.difference is None:
            verdict = "No better: no rewrite beat the present instructions on the development rows."
            return f"{verdict}{self.unread} {effort}{rejected}"
        return f"{sentences.on_test_rows(self.difference, self.development_gain, self.unlabelled)} {effort}{rejected}"

    def _why_none(self, reasons: str) -> str:
        if self.written:
            asked = counted(self.written, "time")
            return f"the model that rewrites was asked {asked}, and every reply was rejected: {reasons}"
        if self.had_mistakes:
            return "the budget ran out first"
        return "the judge got all the development rows right that it was given, so there was no mistake to learn from"

    def to_data(self) -> dict[str, Any]:
        return {
            "better": self.better,
            "outcome": self.outcome,
            "summary": self.sentence,
            "calls": self.calls,
            "rejected": self.rejected,
            "difference": figure_data(self.difference.gain if self.difference else None),
            "spec": self.spec and to_document(self.spec),
        }


def suggestion_of(workspace: Workspace, job: Job) -> Suggestion | None:
    """Return a search's suggestion, or None until the search has ended."""
    if not (outcome := workspace.jobs.outcome(job.id)):
        return None
    effort = outcome["tried"], outcome["rejected"], outcome["calls"], bool(outcome["wrong"])
    options, spec = workspace.jobs.options(job.id), job.plan.spec
    test = [(position, row_id, True, label) for position, row_id, _, held_out, label in options["cases"] if held_out]
    if "instructions" not in outcome:
        return Suggestion(
            None, None, *effort, unread=about_unread(options["development"], len(test), options["budget"])
        )
    before, after = (
        [LabelledVerdict(*row, v) for row, v in zip(test, side, strict=True)] for side in outcome["verdicts"]
    )
    comparison = compare_pairs(
        before, after, spec.output_fields[options["field"]], workspace.rows.groups(job.dataset_id)
    )
    return Suggestion(
        with_instructions(spec, outcome["instructions"]),
        comparison.on("test"),
        *effort,
        outcome["development_gain"],
        unlabelled=workspace.rows.test_count(job.dataset_id) - len(test),
    )


def look_at(workspace: Workspace, job: Job, labelling: Labelling, found: Suggestion) -> TestLooks:
    """Record that a suggestion is being shown. The test rows count as seen only if a rewrite got that far."""
    seen: list[Seen] = ["development", "test"] if found.difference else ["development"]
    record_look(workspace, job, labelling.set_id, seen)
    return looks_at_test_rows(workspace, job, labelling.set_id)
