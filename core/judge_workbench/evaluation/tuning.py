"""Tracks whether a prompt has been tuned on the development rows, and how often the test rows have been looked at."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from ..drafts.earlier_prompts import has_other_prompts
from ..jsontext import counted, digest
from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.model import OutputField
from ..spec.passing import Passing
from ..spec.setup import Side
from ..stats.intervals import gap
from ..store.looks import LookRecord, Seen
from ..workspace import Workspace
from .pairs import LabelledRun, Pairing
from .rounds import agrees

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
        return LookRecord(job.id, seen, job.prompt, f"search {job.id}")
    return LookRecord(job.id, seen, job.prompt, digest(repr(judge), 16))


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


def is_recorded(workspace: Workspace, run: Job, labelling: Labelling, matched: LabelledRun) -> bool:
    """Tell whether the setup says that the prompt was tuned, one of the rows has joined it, or another was tried."""
    if labelling.judge.setup.tuned or matched.apart["examples"]:
        return True
    as_run = replace(labelling.judge, spec=run.plan.spec, id=run.spec_id)
    return has_other_prompts(workspace, as_run, run.dataset_id, [labelling.set_id])


def shows_in(matched: LabelledRun, output: OutputField, passing: Passing | None) -> bool:
    """Tell whether the test rows do clearly worse than the development rows, among the passing or failing ones."""

    def is_worse(is_counted: Callable[[Any], bool]) -> bool:
        def side(row: Pairing) -> tuple[bool, bool] | None:
            return (
                (row.held_out, agrees(row.label, row.verdict, output)) if row.cell and is_counted(row.label) else None
            )

        return (found := gap(rows.mapped(side), len(kinds))) is not None and found.high < 0

    rows = matched.sample()
    kinds = [passing.passes, lambda label: not passing.passes(label)] if passing else [lambda _: True]
    return any(map(is_worse, kinds))


class Lead(NamedTuple):
    side: Side  # the rows that the report leads with, and that the gates are checked on
    is_tuned: bool


def lead_of(workspace: Workspace, run: Job, labelling: Labelling, matched: LabelledRun, on: Side | None = None) -> Lead:
    """Choose the rows that were asked for, or else the test rows for a tuned prompt and all rows for any other."""
    side, is_tuned = on or labelling.judge.setup.gates.on, is_recorded(workspace, run, labelling, matched)
    if not is_tuned and side in (None, "all"):
        is_tuned = shows_in(matched, labelling.output_in(run), labelling.passing_in(run))
    return Lead(side or ("test" if is_tuned else "all"), is_tuned)
