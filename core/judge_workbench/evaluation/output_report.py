"""Measures one output of a run against its labels, as a part of the report."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from ..datasets.sampling import overlooked_group
from ..jsontext import counted
from ..labels.labelling import Labelling, about_outdated_columns
from ..records.job import Job
from ..spec.passing import Passing
from ..spec.setup import Side
from ..stats.agreement import Cell
from ..stats.intervals import Share, Statistic, share
from ..stats.pass_rate import Withheld, corrected_pass_rate
from ..stats.summary import FEWEST_LABELS, Agreement, Standing
from ..stats.text import figure_data
from ..workspace import Workspace
from . import agreement_sentences as sentences
from . import tuning
from .agreement import agreement_data, measure
from .pairs import LabelledRun, Pairing, match
from .people import RaterAgreement, between_people, judge_and_each


class PassRate(NamedTuple):
    passing: Passing
    raw: Share | None
    corrected: Statistic | Withheld

    @property
    def sentence(self) -> str:
        return sentences.pass_rate(self.passing, self.raw, self.corrected)

    def to_data(self) -> dict[str, Any]:
        return {
            "passing": self.passing.stored,
            "n": self.raw.n if self.raw else 0,
            "raw": figure_data(self.raw),
            "corrected": figure_data(self.corrected) if isinstance(self.corrected, Statistic) else None,
            "sentence": self.sentence,
        }


def true_pass_rate(matched: LabelledRun, errors_on: LabelledRun, passing: Passing) -> PassRate:
    """Estimate the unlabelled rows' pass rate, corrected for the judge's errors on the rows of `errors_on`."""

    def cell(pairing: Pairing) -> Cell | None:
        if pairing.apart == "unlabelled":
            return Cell(None, passing.passes(pairing.verdict))
        is_measured = pairing.cell and pairing in errors_on.pairings
        return Cell(passing.passes(pairing.label), passing.passes(pairing.verdict)) if is_measured else None

    cells = matched.sample().mapped(cell)
    raw = share(cells.mapped(lambda cell: cell.verdict if cell.label is None else None))
    has_labels = cells.count(lambda cell: cell.label is not None) >= FEWEST_LABELS
    return PassRate(passing, raw, corrected_pass_rate(cells) if has_labels else "too few labels")


@dataclass(frozen=True)
class OutputReport:
    labelling: Labelling
    run: Job
    matched: LabelledRun
    sides: Mapping[Side, Agreement]
    asked_for: Side | None
    lead: Side  # the rows whose figure comes first
    is_tuned: bool
    passing: Passing | None
    pass_rate: PassRate | None
    overlooked_group: str | None
    outdated_columns: Mapping[str, int]
    people: list[RaterAgreement]
    judge_and_each: list[RaterAgreement]

    @property
    def field(self) -> str:
        return self.labelling.field

    @property
    def overall(self) -> Agreement:
        return self.sides["all"]

    @property
    def leading(self) -> Agreement:
        return self.sides[self.lead]

    @property
    def visible(self) -> LabelledRun:
        """Return the rows that may be shown. Asking for the development rows shows nothing of the test rows."""
        return self.matched.on("development") if self.asked_for == "development" else self.matched

    def title(self, side: Side) -> str:
        if side == "development" and self.is_tuned:
            return "Development rows, which the prompt was tuned on"
        return {"all": "All labelled rows", "development": "Development rows", "test": "Held-out test rows"}[side]

    @property
    def headline(self) -> str:
        return f"{self._summary} {about_outdated_columns(self.outdated_columns)}".strip()

    @property
    def _summary(self) -> str:
        unjudged = sentences.without_a_verdict(*self.matched.on(self.lead).unjudged(self.passing))
        summary = f"{sentences.summary(self.leading, self.lead)} {unjudged}".strip()
        if self.lead != "all":
            return f"{self.title(self.lead)}: {summary}"
        if not self.is_tuned or not (tuned_on := self.sides["development"].n) or self.overall.n < FEWEST_LABELS:
            return summary
        lacking = FEWEST_LABELS - self.sides["test"].n
        advice = f" For an honest figure, label at least {counted(lacking, 'more test row')}." if lacking > 0 else ""
        return f"{summary} The prompt was tuned on {tuned_on:,} of these rows, so that flatters it.{advice}"

    @property
    def standing(self) -> Standing:
        """Rate the headline. A figure that leaves rows out, or is of the rows tuned on, is never strong."""
        is_flattered = (self.is_tuned and self.lead != "test") or self.matched.on(self.lead).unjudged(None).labelled
        return "fair" if is_flattered and self.leading.standing == "strong" else self.leading.standing

    def other_sides(self) -> list[str]:
        others: list[Side] = [] if self.asked_for == "development" else ["test", "development", "all"]
        return [
            f"{self.title(side)}, n = {self.sides[side].n:,}: {sentences.brief(self.sides[side])}."
            for side in others
            if side != self.lead
        ]

    @property
    def about_passing(self) -> str:
        return sentences.about_passing(self.passing, is_set=self.labelling.passing is not None)

    @property
    def about_groups(self) -> str:
        return sentences.about_groups(self.leading.cells, self.overlooked_group)

    def to_data(self) -> dict[str, Any]:
        """Return the report as data, with the rows asked for, or all, at the top, whichever the summary leads with."""
        on = self.asked_for or "all"
        return {
            **agreement_data(self.sides[on]),
            **self.matched.on(on).apart,
            "summary": self.headline,
            "on": on,
            "pass": self.passing.stored if self.passing else None,
            "tuned": self.is_tuned,
            "development": agreement_data(self.sides["development"]),
            "test": None if on == "development" else agreement_data(self.sides["test"]),
            "pass_rate": self.pass_rate.to_data() if self.pass_rate else None,
            "people": [pair.to_data() for pair in self.people],
            "judge_and_each": [pair.to_data() for pair in self.judge_and_each],
        }


def report_on_output(workspace: Workspace, run: Job, labelling: Labelling, on: Side | None = None) -> OutputReport:
    """Read the stored verdicts and the labels as they are now. No call is made."""
    output, passing, matched = labelling.output_in(run), labelling.passing_in(run), match(workspace, run, labelling)
    is_tuned, people = tuning.is_tuned(workspace, run, labelling, matched), between_people(workspace, labelling)
    lead = on or tuning.side_to_lead(matched, is_tuned=is_tuned)
    dataset = workspace.datasets.require(run.dataset_id)
    return OutputReport(
        labelling,
        run,
        matched,
        sides={side: measure(matched.on(side).cells(), output, passing) for side in get_args(Side)},
        asked_for=on,
        lead=lead,
        is_tuned=is_tuned,
        passing=passing,
        pass_rate=true_pass_rate(matched, matched.on(lead), passing) if passing else None,
        overlooked_group=overlooked_group(workspace, dataset),
        outdated_columns=labelling.outdated_columns(dataset.sources),
        people=people,
        judge_and_each=judge_and_each(people, matched.on(lead), output),
    )
