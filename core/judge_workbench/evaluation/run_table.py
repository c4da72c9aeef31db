"""Runs side by side: each one's version and figures, and which of several models to use."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import WorkbenchError
from ..jsontext import counted, listed
from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.json_spec import spec_from_json, spec_to_json
from ..spec.model import OutputField
from ..spec.setup import Side
from ..stats.paired import Difference, RowGain
from ..stats.sample import Sample
from ..stats.summary import FEWEST_LABELS, Agreement
from ..stats.text import count_of
from ..workspace import Workspace
from . import tuning
from .agreement import measure
from .pairs import LabelledRun, match
from .rounds import agrees


class RunFigures(NamedTuple):
    agreement: Agreement  # only for its counts and values: its intervals don't allow for groups
    right: int
    failed: int  # of the labelled rows, which the other figures leave out
    failed_failures: int  # those of them that are labelled as failing

    def __str__(self) -> str:
        found = self.agreement
        failed = f" ({counted(self.failed, 'more row')} got no verdict)" if self.failed else ""
        if found.caught and found.false_alarms:
            alarms = counted(found.false_alarms.count, "false alarm")
            return f"caught {count_of(found.caught)} failures, with {alarms}{failed}"
        return f"agreed with {self.right:,} of {counted(found.n, 'label')}{failed}"


def is_partial(workspace: Workspace, run: Job, labelling: Labelling) -> bool:
    """Whether it has left labelled rows out, so that its figures would not be the judge's."""
    if run.is_full_run or not run.finished:
        return not run.finished
    return labelled_not_in(workspace, run, labelling) > 0


def labelled_not_in(workspace: Workspace, run: Job, labelling: Labelling) -> int:
    """The labelled rows that the run doesn't have, such as those that were added after it."""
    tallies = workspace.tallies.of(labelling.set_id, run.id)
    in_run = sum(tally.rows for tally in tallies if labelling.reading(tally.case.state).standing == "labelled")
    return max(0, labelling.standings(0)["labelled"] - in_run)


def run_figures(workspace: Workspace, run: Job, labelling: Labelling, side: Side = "all") -> RunFigures | None:
    """None for a partial run, and for one with no labelled row. It counts as a look at those rows."""
    if not labelling.field_in(run) or is_partial(workspace, run, labelling):
        return None
    output, matched = labelling.output_in(run), match(workspace, run, labelling).on(side)
    if not (confusion := matched.confusion()):
        return None
    tuning.record_figures(workspace, run, labelling, matched)
    found = measure(Sample.independent(confusion), output, passing := labelling.passing_in(run))
    right = sum(count for (label, verdict), count in confusion.items() if agrees(label, verdict, output))
    return RunFigures(found, right, *matched.unjudged(passing))


def leading_side(workspace: Workspace, run: Job, labelling: Labelling) -> Side:
    if not labelling.field_in(run):
        return "all"
    matched = match(workspace, run, labelling)
    return tuning.leading_side(matched, is_tuned=tuning.is_tuned(workspace, run, labelling, matched))


def version_names(workspace: Workspace, spec_id: str, runs: Sequence[Job]) -> dict[int, str]:
    """By run id, with History's numbers. A prompt that was never saved is an edit of the version before it."""
    versions, numbers = list(reversed(workspace.versions.of(spec_id))), defaultdict(list)
    for number, version in enumerate(versions, 1):
        with contextlib.suppress(WorkbenchError):
            numbers[spec_to_json(spec_from_json(version.text))].append(number)
    edits, names, found = Counter[int](), dict[str, str](), {}
    for run in sorted((run for run in runs if run.spec_id == spec_id), key=lambda run: run.id):
        text, after = spec_to_json(run.plan.spec), sum(version.created < run.created for version in versions)
        if saved := numbers[text]:  # a version that changed only the setup has the same text
            names[text] = str(max((number for number in saved if number <= after), default=saved[0]))
        elif text not in names:
            edits[after] += 1
            names[text] = f"{after}, edit {edits[after]}" if after else f"draft {edits[after]}"
        found[run.id] = names[text]
    return found


def rival_runs(run: Job, runs: Sequence[Job]) -> list[Job]:
    """Each model's newest full run of the same prompt on the same dataset. `runs` has the newest first."""
    same = (run.dataset_id, run.plan.spec, run.plan.sources)
    alike = [one for one in runs if one.is_full_run and (one.dataset_id, one.plan.spec, one.plan.sources) == same]
    return list({(one.plan.settings, one.plan.repeats): one for one in reversed(alike)}.values())


class ModelPick(NamedTuple):
    best: Job
    cheapest: Job | None  # of those that can't be told from the best; None if none of them has a price
    sentence: str


def pick_model(
    workspace: Workspace,
    rivals: Sequence[Job],
    labelling: Labelling,
    costs: Mapping[int, float | None],
    side: Side = "all",
) -> ModelPick | None:
    """On the labelled rows that all of them judged, by the test for two runs. A failed row counts as wrong."""
    if len(rivals) < 2 or not all(map(labelling.field_in, rivals)):
        return None
    is_right = {
        run.id: _is_right(match(workspace, run, labelling).on(side), labelling.output_in(run)) for run in rivals
    }
    shared = set.intersection(*(set(rows) for rows in is_right.values()))
    if len(shared) < FEWEST_LABELS:
        return None
    right = {run_id: {row_id for row_id in shared if rows[row_id]} for run_id, rows in is_right.items()}
    best = max(rivals, key=lambda run: len(right[run.id]))
    groups = workspace.rows.groups(best.dataset_id)

    def is_as_good(run: Job) -> bool:
        gains = (RowGain(is_right[run.id][row_id] - is_right[best.id][row_id]) for row_id in shared)
        return Difference(Sample.of(gains, map(groups.get, shared)), None).outcome == "unclear"

    as_good = list(filter(is_as_good, rivals))
    priced = {run.id: cost for run in as_good if (cost := costs[run.id]) is not None}
    cheapest = min((run for run in as_good if run.id in priced), key=lambda run: priced[run.id], default=None)
    name = {run.id: f"{run.plan.settings.model} (run {run.number})" for run in rivals}
    sentences = [f"{name[best.id]} agrees most, on {len(right[best.id]):,} of {len(shared):,} labelled rows."]
    if len(as_good) == 1:
        return ModelPick(best, best, f"{sentences[0]} Every other model is clearly worse.")
    if cheapest and cheapest is not best:
        count = len(right[cheapest.id])
        sentences.append(f"{name[cheapest.id]}, on {count:,}, is the cheapest that these labels can't tell from it.")
    elif cheapest:
        sentences.append("It is also the cheapest of those that these labels can't tell apart.")
    if unpriced := [run.plan.settings.model for run in as_good if run.id not in priced]:
        apart = "" if cheapest else f"These labels can't tell {len(as_good)} of the models apart. "
        sentences.append(f"{apart}To find the cheapest, give a price for {listed(dict.fromkeys(unpriced))} (--price).")
    return ModelPick(best, cheapest, " ".join(sentences))


def _is_right(matched: LabelledRun, output: OutputField) -> dict[int, bool]:
    return {pair.row_id: agrees(pair.label, pair.verdict, output) for pair in matched.pairs()}
