"""Tracks whether a prompt has been tuned on the development rows, and how often the test rows have been looked at."""

from collections.abc import Iterable
from typing import NamedTuple

from ..jsontext import counted, digest
from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.setup import Side
from ..stats.summary import FEWEST_LABELS
from ..store.looks import LookRecord, Seen
from ..workspace import Workspace
from .pairs import LabelledRun

_OVERUSED_BY = 5  # versions of the judge


class TestLooks(NamedTuple):
    times: int
    versions: int  # of the judge
    were_read: bool  # with their verdicts, row by row

    @property
    def are_overused(self) -> bool:
        return self.versions >= _OVERUSED_BY or (self.were_read and self.versions > 1)

    @property
    def sentence(self) -> str:
        if not self.times:
            return "The test rows have not been looked at."
        looked = (
            "once" if self.times == 1 else f"{self.times:,} times, for {counted(self.versions, 'version')} of the judge"
        )
        read = " Their verdicts have been shown row by row." if self.were_read else ""
        worn = " If that steered the prompt, their figure flatters it, and new rows would give an honest one."
        return f"The test rows have been looked at {looked}.{read}{worn if self.are_overused else ''}"


def _look(job: Job, seen: Seen) -> LookRecord:
    spec = job.plan.texts().spec
    judge = (spec, job.plan.settings.model, job.plan.settings.parameters, job.plan.sources, job.plan.repeats)
    if job.kind == "improve":  # it is the rewrite that the test rows decide on
        return LookRecord(job.id, seen, digest(spec, 16), f"search {job.id}")
    return LookRecord(job.id, seen, digest(spec, 16), digest(repr(judge), 16))


def record_look(workspace: Workspace, job: Job, set_id: int, seen: Iterable[Seen]) -> None:
    """Record a look at a job's rows. The same job counts once, however often its page is drawn."""
    known = workspace.looks.of(job.dataset_id, job.spec_id, set_id)
    for look in {_look(job, one) for one in seen}.difference(known):
        workspace.looks.add(job.dataset_id, job.spec_id, set_id, look)


def record_figures(workspace: Workspace, run: Job, labelling: Labelling, shown: LabelledRun) -> None:
    """Record that a run's figures were shown. A figure for all rows is a look at the test rows too."""
    sides = {pairing.held_out for pairing in shown.pairings if pairing.cell}
    record_look(workspace, run, labelling.set_id, ("test" if held_out else "development" for held_out in sides))


def looks_at_test_rows(workspace: Workspace, job: Job, set_id: int) -> TestLooks:
    looks = [look for look in workspace.looks.of(job.dataset_id, job.spec_id, set_id) if look.seen != "development"]
    were_read = any(look.seen == "test verdicts" for look in looks)
    return TestLooks(len({look.job_id for look in looks}), len({look.judge for look in looks}), were_read)


def is_tuned(workspace: Workspace, run: Job, labelling: Labelling, matched: LabelledRun) -> bool:
    """Tell whether another prompt was tried on these rows before this run, or one of them has joined the prompt."""
    prompt, looks = _look(run, "development").prompt, workspace.looks.of(run.dataset_id, run.spec_id, labelling.set_id)
    follows_another = any(look.job_id < run.id and look.prompt != prompt for look in looks)
    return bool(follows_another or matched.apart["examples"] or workspace.jobs.follows_another_prompt(run.id))


def side_to_lead(matched: LabelledRun, *, is_tuned: bool) -> Side:
    return "test" if is_tuned and matched.on("test").confusion().total() >= FEWEST_LABELS else "all"
