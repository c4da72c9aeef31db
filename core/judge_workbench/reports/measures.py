"""Defines the figures that a report consists of."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..records.job import Job
from ..spec.passing import Passing
from ..stats.intervals import Share, Statistic
from ..stats.pass_rate import Withheld
from ..stats.slices import Direction
from ..stats.text import figure_data
from .request import ReportedJudge
from .trust import Trust

Outcome = Literal["pass", "fail", "error", "missing"]  # a missing row has not been judged as it is now
ALL = "all"  # the key of the measure that joins the others


class Rate(NamedTuple):
    counts: Counter[Outcome]
    pass_rate: Share | None
    corrected: Statistic | Withheld
    differs: Direction | None = None  # for a slice, from the other rows

    @property
    def n(self) -> int:
        return self.pass_rate.n if self.pass_rate else 0

    @property
    def true_rate(self) -> Statistic | None:
        return self.corrected if isinstance(self.corrected, Statistic) else None

    def to_data(self) -> dict[str, Any]:
        counts = {"n": self.n, "errors": self.counts["error"], "missing": self.counts["missing"]}
        return counts | {"pass_rate": figure_data(self.pass_rate), "corrected": figure_data(self.true_rate)}


class Output(NamedTuple):
    judge: ReportedJudge
    field: str
    run: Job | None
    trust: Trust

    @property
    def key(self) -> str:
        return f"{self.judge.name}/{self.field}"

    @property
    def title(self) -> str:
        return f"{self.judge.name}: {self.field}" if len(self.judge.passing) > 1 else self.judge.name

    @property
    def passing(self) -> Passing:
        return self.judge.passing[self.field]


@dataclass(frozen=True)
class Measure:
    """A measure is one output's pass rate, or the share of the rows that pass every output."""

    key: str  # its column in the table of outcomes
    title: str
    output: Output | None
    rate: Rate
    by: Mapping[str, Rate]  # by slice

    @property
    def is_doubted(self) -> bool:
        """Tell whether the output's judge has been measured against labels, and fell short."""
        return bool(self.output and self.output.trust.standing in ("in doubt", "misses its gates"))

    def slices_data(self) -> dict[str, Any]:
        return {name: rate.to_data() | {"differs": rate.differs} for name, rate in self.by.items()}
