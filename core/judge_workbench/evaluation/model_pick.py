"""Says which of several models to use, among runs of one prompt."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..jsontext import listed
from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.setup import Side
from ..stats.paired import Difference, RowGain
from ..stats.sample import Sample
from ..stats.summary import FEWEST_LABELS
from ..stats.text import percent
from ..workspace import Workspace
from .pairs import match
from .rounds import agrees


def rival_runs(run: Job, runs: Sequence[Job]) -> list[Job]:
    """Return each model's newest full run of the same prompt on the same dataset. `runs` has the newest first."""
    return _newest_of_each_model(run, [one for one in runs if one.is_full_run])


class ModelPick(NamedTuple):
    best: list[Job]  # more than one where they tie
    cheapest: list[Job]  # of those that can't be told from the best; empty if none of them has a price
    sentence: str


def runs_to_attend(runs: Sequence[Job]) -> list[Job]:
    """Return the runs of the newest prompt that have stopped, unless a later run of their model has replaced them."""
    return [run for run in _newest_of_each_model(runs[0], runs) if not run.finished or run.message]


def _newest_of_each_model(like: Job, runs: Sequence[Job]) -> list[Job]:
    same = (like.dataset_id, like.plan.spec, like.plan.sources)
    alike = [one for one in runs if (one.dataset_id, one.plan.spec, one.plan.sources) == same]
    return list({(one.plan.settings, one.plan.repeats): one for one in reversed(alike)}.values())


def pick_model(
    workspace: Workspace,
    rivals: Sequence[Job],
    labelling: Labelling,
    costs: Mapping[int, float | None],
    side: Side = "all",
) -> ModelPick | None:
    """Pick a model on the labelled rows that all rivals judged, by the test for two runs. An error counts as wrong."""
    if len(rivals) < 2 or not all(map(labelling.field_in, rivals)):
        return None
    pairs = {run.id: {one.row_id: one for one in match(workspace, run, labelling).on(side).pairs()} for run in rivals}
    if len(shared := sorted(set.intersection(*map(set, pairs.values())))) < FEWEST_LABELS:
        return None
    groups, weights = workspace.rows.groups(rivals[0].dataset_id), [pairs[rivals[0].id][row].weight for row in shared]

    def marks(run: Job) -> list[bool]:
        output = labelling.output_in(run)
        return [agrees(pair.label, pair.verdict, output) for pair in map(pairs[run.id].__getitem__, shared)]

    is_right = {run.id: marks(run) for run in rivals}
    score = {run_id: round(math.fsum(itertools.compress(weights, right)), 9) for run_id, right in is_right.items()}
    best = [run for run in rivals if score[run.id] == max(score.values())]

    def is_as_good(run: Job) -> bool:
        gains = (RowGain(own - other) for own, other in zip(is_right[run.id], is_right[best[0].id], strict=True))
        return Difference(Sample.of(gains, map(groups.get, shared), weights), None).outcome == "unclear"

    def named(runs: Sequence[Job]) -> str:
        return " and ".join(f"{run.plan.settings.model} (run {run.number})" for run in runs)

    def agreement(run: Job) -> str:
        if any(weight != 1 for weight in weights):
            return f"{percent(score[run.id] / math.fsum(weights))} of the rows"
        return f"{sum(is_right[run.id]):,} of {len(shared):,} labelled rows"

    as_good = list(filter(is_as_good, rivals))
    priced = {run.id: cost for run in as_good if (cost := costs[run.id]) is not None}
    cheapest = [run for run in as_good if run.id in priced and math.isclose(priced[run.id], min(priced.values()))]
    sentences = [f"{named(best)} {'agrees' if len(best) == 1 else 'agree'} most, on {agreement(best[0])}."]
    if len(as_good) == 1:
        return ModelPick(best, best, f"{sentences[0]} Every other model is clearly worse.")
    if cheapest == best and len(best) == 1:
        sentences.append("It is also the cheapest of those that these labels can't tell apart.")
    elif cheapest:
        verb = "is" if len(cheapest) == 1 else "are"
        sentences.append(f"{named(cheapest)} {verb} the cheapest that these labels can't tell from the best.")
    if unpriced := [run.plan.settings.model for run in as_good if run.id not in priced]:
        apart = "" if cheapest else f"These labels can't tell {len(as_good)} of the models apart. "
        sentences.append(f"{apart}To find the cheapest, give a price for {listed(dict.fromkeys(unpriced))} (--price).")
    return ModelPick(best, cheapest, " ".join(sentences))
