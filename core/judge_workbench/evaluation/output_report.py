"""Measures one output of a run against its labels, as a part of the report."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from ..datasets.sampling import overlooked_group
from ..labels.labelling import Labelling, about_outdated_columns
from ..records.job import Job
from ..spec.passing import Passing
from ..spec.setup import Side
from ..stats.summary import FEWEST_LABELS, Agreement
from ..workspace import Workspace
from . import agreement_sentences as sentences
from . import tuning
from .agreement import Reading, agreement_data, measure_rows
from .pairs import LabelledRun, match
from .pass_rate import PassRate, true_pass_rate
from .people import RaterAgreement, between_people, judge_and_each


@dataclass(frozen=True)
class OutputReport:
    labelling: Labelling
    run: Job
    matched: LabelledRun
    readings: Mapping[Side, list[Reading]]  # two where it is in doubt how the rows were picked, with the worse first
    asked_for: Side | None
    lead: Side  # the rows whose figures come first, and that the gates are checked on
    is_tuned: bool
    passing: Passing | None
    overlooked_group: str | None
    people: list[RaterAgreement]
    judge_and_each: list[RaterAgreement]

    @property
    def sides(self) -> dict[Side, Agreement]:
        return {side: readings[0].agreement for side, readings in self.readings.items()}

    @functools.cached_property
    def pass_rate(self) -> PassRate | None:
        """Return the true pass rate, corrected by the rows that the report leads with."""
        return true_pass_rate(self.matched, self.readings[self.lead], self.passing) if self.passing else None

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
        """Describe the leading figures in a paragraph, for a reader who has no bars to look at."""
        parts = [
            "" if self.lead == "all" else f"{self.title(self.lead)}:",
            sentences.summary(self.leading, self.lead),
            self.about_picking(self.lead),
            sentences.without_a_verdict(*self.matched.on(self.lead).unjudged(self.passing)),
            self.about_tuning(self.lead),
            about_outdated_columns(self.labelling.outdated_columns()),
        ]
        return " ".join(filter(None, parts))

    def about_tuning(self, side: Side) -> str:
        tuned_on = self.sides["development"].n if self.is_tuned and side != "test" else 0
        return f"The prompt was tuned on {tuned_on:,} of these rows, so that flatters it." if tuned_on else ""

    def about_picking(self, side: Side) -> str:
        """Give both readings, where it is in doubt how the rows were picked."""
        if len(readings := self.readings[side]) == 1:
            return ""
        both = (
            f"If they were picked {sentences.PICKED[one.picked]}: {sentences.brief(one.agreement)}." for one in readings
        )
        return " ".join(["The labelled rows' verdicts differ clearly from the other rows'.", *both])

    def about_weights(self, side: Side) -> str:
        """Say in a line why the figures are not those of the counts beside them."""
        if len(self.readings[side]) > 1:
            return "It is not known how the labelled rows were picked, so each figure is the worse of two readings."
        weighed = "Some rows were likelier to be labelled, so the figures weigh the labels. The table only counts them."
        return weighed if self.sides[side].cells.is_weighted else ""

    @property
    def shown(self) -> Side:
        return self.asked_for or side_to_show(self.matched, self.lead)

    def other_sides(self, shown: Side) -> list[str]:
        others: list[Side] = [] if self.asked_for == "development" else ["test", "development", "all"]
        return [
            f"{self.title(side)}, n = {self.sides[side].n:,}: {sentences.brief(self.sides[side])}."
            for side in others
            if side != shown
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
            "gated_on": self.lead,
            "readings": {reading.picked: agreement_data(reading.agreement) for reading in self.readings[on]}
            if len(self.readings[on]) > 1
            else None,
            "development": agreement_data(self.sides["development"]),
            "test": None if on == "development" else agreement_data(self.sides["test"]),
            "pass_rate": self.pass_rate.to_data() if self.pass_rate else None,
            "people": [pair.to_data() for pair in self.people],
            "judge_and_each": [pair.to_data() for pair in self.judge_and_each],
        }


def side_to_show(matched: LabelledRun, lead: Side) -> Side:
    """Choose the rows whose figures are drawn: the leading ones, or all while too few of those are labelled."""
    return lead if matched.on(lead).confusion().total() >= FEWEST_LABELS else "all"


def report_on_output(workspace: Workspace, run: Job, labelling: Labelling, on: Side | None = None) -> OutputReport:
    """Read the stored verdicts and the labels as they are now. No call is made."""
    matched, people = match(workspace, run, labelling), between_people(workspace, labelling)
    lead, is_tuned = tuning.lead_of(workspace, run, labelling, matched, on)
    return OutputReport(
        labelling,
        run,
        matched,
        readings={side: measure_rows(matched.on(side), run, labelling) for side in get_args(Side)},
        asked_for=on,
        lead=lead,
        is_tuned=is_tuned,
        passing=labelling.passing_in(run),
        overlooked_group=overlooked_group(workspace, workspace.datasets.require(run.dataset_id)),
        people=people,
        judge_and_each=judge_and_each(people, matched.on(lead), labelling.output_in(run)),
    )
