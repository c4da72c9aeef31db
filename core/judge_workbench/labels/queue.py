"""Chooses which rows a person labels, and in what order."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, Literal

from ..records.label_state import labels_in_state
from ..spec.values import Value
from .output_labels import OutputLabels
from .recent_verdicts import RecentVerdicts

Queue = Literal["unlabelled", "random", "unsure", "not mine", "disputed", "all"]
QUEUES: dict[Queue, str] = {
    "unlabelled": "Unlabelled, in order",
    "random": "Unlabelled, at random",
    "unsure": "Where the judge is unsure",
    "not mine": "Rows I haven't labelled",
    "disputed": "Where people disagree",
    "all": "Every row",
}
_RUNS_COMPARED = 5


def rows_in_queue(labels: OutputLabels, queue: Queue, by: str, *, with_test_rows: bool) -> list[int]:
    """Return the ids of the rows in a queue. A row whose labels are stale is asked about again."""
    labelling = labels.labelling()

    def is_waiting(state: str) -> bool:
        if queue in ("not mine", "unsure"):
            return not any(given.by == by and not given.is_stale(labelling.reads) for given in labels_in_state(state))
        wanted = ("disputed",) if queue == "disputed" else ("unlabelled", "stale")
        return queue == "all" or labelling.reading(state).status in wanted

    states = list(filter(is_waiting, labelling.with_unlabelled(labels.dataset.count)))
    row_ids = labels.workspace.labels.index.rows_in(labelling.set_id, states, with_test_rows=with_test_rows)
    if queue == "random":  # the same order each time, so that a person who comes back goes on where they were
        return sorted(row_ids, key=lambda row_id: hashlib.sha256(f"{row_id} {by}".encode()).digest())
    if queue == "unsure":
        doubts = _doubts(labels, set(row_ids))
        return sorted(filter(doubts.get, row_ids), key=lambda row_id: -doubts[row_id])
    return row_ids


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
