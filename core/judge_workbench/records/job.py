"""Defines a job, with the plan that it was made from and its progress."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ..jsontext import digest, to_json
from ..models.caller import Activity
from ..models.request import ModelSettings
from ..spec.description import without_description
from ..spec.edits import SpecPath
from ..spec.model import CustomJudgeSpec, to_document

Kind = Literal["run", "round", "try", "probe", "improve", "draft", "grouping", "first judge", "compare", "batch"]


class PlanTexts(NamedTuple):
    spec: str
    rest: str


@dataclass(frozen=True)
class Plan:
    """A plan holds all that decides a job's results, besides its rows' text and its task."""

    spec: CustomJudgeSpec
    settings: ModelSettings
    sources: dict[str, str | None]  # each variable's column
    repeats: int = 1
    limit: int | None = None
    use_cache: bool = True
    row_ids: list[int] | None = None  # None for every row

    def is_same_judge(self, other: "Plan") -> bool:
        """Tell whether two plans have the same spec, model and columns, on whichever rows."""
        if without_description(self.spec) != without_description(other.spec) or self.sources != other.sources:
            return False
        mine, theirs = (replace(plan.settings.to_store(), credential=None) for plan in (self, other))
        return mine == theirs

    def texts(self) -> PlanTexts:
        rest = {**vars(self), "settings": asdict(self.settings.to_store())}
        return PlanTexts(spec_text(rest.pop("spec")), to_json(rest))


def spec_text(spec: CustomJudgeSpec) -> str:
    """Return a spec as a job stores it."""
    return to_json(to_document(spec))


def prompt_digest(spec: CustomJudgeSpec) -> str:
    """Name a prompt. Writing the description of its reply into it makes no other prompt."""
    return digest(spec_text(without_description(spec)), 16)


@dataclass(frozen=True)
class Task:
    """A task says what a job does besides judging its rows as they are."""

    kind: Kind = "run"
    about: str = ""  # what it is found by: an output's key, a row's id, or the id of the dataset to compare with
    options: Mapping[str, Any] = field(default_factory=dict)
    most_calls: int = 0  # for one that adds calls as it goes


@dataclass(frozen=True)
class Job:
    id: int
    kind: Kind
    number: int  # among the jobs of its kind
    spec_id: str | None  # None for a file that is not one of the workspace's specs
    spec_name: str
    dataset_id: int
    revision: int | None  # of the dataset, when the job was made
    batch: int | None  # shared by the jobs that were last started together
    created: float
    total: int
    most_calls: int
    ok: int
    failed: int
    retrying: int  # of the failed calls, which keep their failure until a new result is in
    cached: int
    misquoted: int  # the calls whose reply has a quotation that is not in the row
    paid: float | None
    paid_at_most: float  # what a cap counts
    saved: float  # by the provider's prompt cache
    cap: float | None  # that it was last started with
    dropped_calls: int
    started: float
    done_at_start: int  # or since then from the cache, so that these say nothing of the pace
    stop_requested: int  # how many times
    is_concluded: bool  # it will add no more calls
    message: str | None  # why it stopped early
    refused_options: list[str]
    served_by: list[str]
    activity: Activity
    part_keys: Mapping[str, SpecPath]  # where each of the draft's parts is in the job's spec
    prompt: str  # the digest of its spec
    plan: Plan

    @property
    def done(self) -> int:
        return self.ok + self.failed

    @property
    def settled(self) -> int:
        return self.done - self.retrying

    @property
    def expected(self) -> int:
        return self.total if self.is_concluded else max(self.total, self.most_calls, 1)

    @property
    def finished(self) -> bool:
        return bool(self.is_concluded) and self.done == self.total

    @property
    def is_full_run(self) -> bool:
        """Tell whether the job is a run that has judged every row that its dataset had."""
        has_all_rows = self.plan.row_ids is None and (self.plan.limit is None or self.total < self.plan.limit)
        return self.kind == "run" and self.finished and has_all_rows

    @property
    def stamp(self) -> tuple[int, int, int, float]:
        """Return a stamp that changes whenever the job's results do."""
        return self.id, self.ok, self.failed, self.started

    def seconds_left(self) -> float | None:
        advanced = self.settled - self.done_at_start
        return (time.time() - self.started) / advanced * (self.expected - self.settled) if advanced > 2 else None


class Progress(NamedTuple):
    """A job's progress holds what its model callers know."""

    paid: float | None
    paid_at_most: float
    dropped_calls: int
    refused_options: list[str]
    served_by: list[str]
    activity: dict[str, Any]
    saved: float
