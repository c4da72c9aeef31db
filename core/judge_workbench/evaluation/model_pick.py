"""Says which of several models to use, among runs of one prompt."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..jsontext import listed
from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.model import OutputField
from ..spec.setup import Side
from ..stats.paired import Difference, RowGain
from ..stats.sample import Sample
from ..stats.summary import FEWEST_LABELS
from ..workspace import Workspace
from .pairs import LabelledRun, match
from .rounds import agrees


def rival_runs(run: Job, runs: Sequence[Job]) -> list[Job]:
    """Return each model's newest full run of the same prompt on the same dataset. `runs` has the newest first."""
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
    """Pick a model on the labelled rows that all rivals judged, by the test for two runs. A failed row is wrong."""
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
