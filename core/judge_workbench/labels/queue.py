"""Chooses which rows a person labels, and in what order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, NamedTuple

from ..records.label_state import draw_in, labels_in_state
from ..rows.split import SIDES
from ..spec.passing import passing_of
from ..spec.values import Value, is_numeric
from ..stats.draws import Drawn, draw_from, in_turns
from .labelling import Labelling
from .output_labels import OutputLabels
from .recent_verdicts import RecentVerdicts

Queue = Literal["random", "test", "unlabelled", "unsure", "not mine", "disputed", "all"]
QUEUES: dict[Queue, str] = {
    "random": "Unlabelled, at random",
    "test": "Unlabelled test rows",
    "unlabelled": "Unlabelled, in order",
    "unsure": "Where the judge is unsure",
    "not mine": "Rows I haven't labelled",
    "disputed": "Where people disagree",
    "all": "Every row",
}
_RUNS_COMPARED = 5


class QueuedRows(NamedTuple):
    row_ids: list[int]
    draws: Mapping[int, Drawn] = {}  # what a row's label is to record, by its id


def rows_in_queue(labels: OutputLabels, queue: Queue, by: str, *, with_test_rows: bool) -> QueuedRows:
    """Return the rows in a queue. A row whose labels are stale is asked about again."""
    labelling = labels.labelling()

    def rows(is_wanted: Callable[[str], bool], *, with_test_rows: bool = with_test_rows) -> list[int]:
        states = list(filter(is_wanted, labelling.with_unlabelled(labels.dataset.count)))
        return labels.workspace.labels.index.rows_in(labelling.set_id, states, with_test_rows=with_test_rows)

    def has_status(*statuses: str) -> Callable[[str], bool]:
        return lambda state: labelling.reading(state).status in statuses

    def is_not_mine(state: str) -> bool:
        return not any(given.by == by and not given.is_stale(labelling.reads) for given in labels_in_state(state))

    if queue not in ("random", "test", "unsure"):
        wanted = {"unlabelled": has_status("unlabelled", "stale"), "disputed": has_status("disputed")}
        return QueuedRows(rows((wanted | {"not mine": is_not_mine, "all": lambda _: True})[queue]))
    development = rows(has_status("unlabelled"), with_test_rows=False)
    waiting = set(rows(has_status("unlabelled")) if with_test_rows else development)
    if queue == "test":
        waiting, development = waiting.difference(development), []
    if queue != "unsure":
        stratum, sought = "flagged", _flagged(labels, labelling, waiting)
        first = rows(has_status("stale")) if queue == "random" else []
    else:
        doubts = _doubts(labels, set(rows(is_not_mine)))
        stratum, sought = "unsure", {row_id for row_id in waiting if doubts.get(row_id)}
        first = sorted(filter(doubts.get, sorted(doubts.keys() - waiting)), key=lambda row_id: -doubts[row_id])
    strata = {row_id: stratum if row_id in sought else "other" for row_id in waiting}
    draws = _draws(labels, labelling, strata, development)
    drawn = in_turns(draws, by)
    return QueuedRows(first + (drawn[: 2 * len(sought)] if queue == "unsure" else drawn), draws)


def _draws(
    labels: OutputLabels, labelling: Labelling, strata: Mapping[int, str], development: Collection[int]
) -> dict[int, Drawn]:
    """Draw from the waiting development rows, and apart from those from the test rows. `strata` has both."""
    earlier = Counter[Drawn]()
    for state, count in labelling.states.items():
        if drawn := draw_in(state):
            earlier[drawn] += count
    test_rows, draws = labels.workspace.rows.test_count(labels.dataset.id), dict[int, Drawn]()
    sizes = labels.dataset.count - test_rows, test_rows
    for side, size, row_ids in zip(SIDES, sizes, (development, strata.keys() - development), strict=True):
        draws |= draw_from({row_id: strata[row_id] for row_id in row_ids}, side, size, earlier)
    return draws


def _flagged(labels: OutputLabels, labelling: Labelling, row_ids: Collection[int]) -> set[int]:
    """Return the rows that the last full run failed. With no passing value, its rarest verdict stands in."""
    runs = labels.workspace.jobs.of_spec(labels.draft.id, labels.dataset.id, ["run"], _RUNS_COMPARED)
    last = [run for run in runs if run.is_full_run and labelling.field_in(run)][:1]
    found = RecentVerdicts(labels.workspace, last, labelling).of_rows(row_ids)
    counts = Counter(verdict.value for verdict in found.values() if verdict.value is not None)
    if passing := passing_of(labelling.judge.spec, labelling.field, labelling.passing):
        failing = [value for value in counts if not passing.passes(value)]
    else:
        failing = [] if is_numeric(labelling.vocabulary.output) else [value for value, _ in counts.most_common()[-1:]]
    return {row_id for row_id, verdict in found.items() if verdict.value in failing}


def _doubts(labels: OutputLabels, row_ids: Collection[int]) -> dict[int, float]:
    """Return the share of each row's verdicts, over the last few runs and repeats, that differ from its commonest."""
    workspace, labelling = labels.workspace, labels.labelling()
    said: dict[int, Counter[Value | None]] = defaultdict(Counter)
    for run in workspace.jobs.of_spec(labels.draft.id, labels.dataset.id, ["run"], _RUNS_COMPARED):
        if not (field := labelling.field_in(run)):
            continue
        verdicts = RecentVerdicts(workspace, [run], labelling).of_rows(row_ids)
        if run.plan.repeats == 1:
            for row_id, verdict in verdicts.items():
                said[row_id][verdict.value] += 1
        else:
            for stored in (stored for stored in workspace.results.all(run.id) if stored.row_id in verdicts):
                values: list[Any] = [reading.outputs.get(field) for reading in stored.result.readings]
                said[stored.row_id].update(labelling.as_now(run, value) for value in values)
    for counts in said.values():
        counts.pop(None, None)
    return {row_id: 1 - max(counts.values()) / counts.total() for row_id, counts in said.items() if counts}
