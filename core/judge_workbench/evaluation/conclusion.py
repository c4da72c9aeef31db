"""Defines what a report comes to: one sentence, and the one thing to do next."""

import enum
from collections.abc import Sequence
from typing import Literal, NamedTuple

Action = Literal[
    "add rows",
    "choose pass",
    "label",
    "label again",
    "label development rows",
    "probe",
    "read errors",
    "read false alarms",
    "read missed",
    "read wrong",
    "resume",
    "run",
    "say how picked",
    "see labels",
    "set gates",
    "settle",
]
Standing = Literal["good", "not yet", "can't tell"]


class NextStep(NamedTuple):
    action: Action
    text: str


class Rank(enum.IntEnum):
    """A rank orders the shortfalls. The first is the one that the conclusion names."""

    NO_FIGURE = enum.auto()
    MOSTLY_UNMEASURED = enum.auto()
    TOO_FEW_LABELS = enum.auto()
    BELOW_A_GATE = enum.auto()
    GUESSING = enum.auto()
    HOW_PICKED = enum.auto()
    UNMEASURED = enum.auto()
    IN_DOUBT = enum.auto()


class Shortfall(NamedTuple):
    """A shortfall is one reason not to trust the judge yet."""

    rank: Rank
    field: str | None  # None where it concerns the whole run
    reason: str  # a short clause
    step: NextStep
    detail: str = ""  # a sentence with the figures, where the clause has none

    @property
    def line(self) -> str:
        sentence = self.detail or f"{self.reason[0].upper()}{self.reason[1:]}."
        return f"{self.field}: {sentence}" if self.field else sentence


class Conclusion(NamedTuple):
    standing: Standing
    sentence: str
    step: NextStep
    field: str | None = None  # the output that the step is about

    def __str__(self) -> str:
        return f"{self.sentence} {self.step.text}"


def conclude(shortfalls: Sequence[Shortfall], *, names_the_output: bool) -> Conclusion:
    first = min(shortfalls, key=lambda shortfall: shortfall.rank)
    is_known = first.rank in (Rank.BELOW_A_GATE, Rank.GUESSING)
    opening = ("Not yet" if is_known else "Can't tell yet") + (
        f" for {first.field}" if first.field and names_the_output else ""
    )
    return Conclusion("not yet" if is_known else "can't tell", f"{opening}: {first.reason}.", first.step, first.field)
