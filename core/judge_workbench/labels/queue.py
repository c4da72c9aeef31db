"""Chooses which rows a person labels, and in what order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ..records.dataset import StoredRow
from ..records.label_state import draw_in, labels_in_state
from ..rows.split import SIDES
from ..spec.passing import passing_of
from ..spec.values import Value, is_numeric
from ..stats.draws import Drawn, draw_from, in_turns
from .failure_modes import noted_without_a_label
from .labelling import Labelling
from .output_labels import OutputLabels
from .questions import Questionnaire
from .recent_verdicts import RecentVerdicts
from .resolving import LabelStatus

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
_WITH_NO_QUESTION: dict[Queue, str] = {
    "random": "Unread, at random",
    "unlabelled": "Unread, in order",
    "not mine": "Rows I haven't read",
    "all": "Every row",
}
_RUNS_COMPARED = 5
_StateTest = Callable[[Labelling, str], bool]


class QueuedRows(NamedTuple):
    row_ids: list[int]
    draws: Sequence[Mapping[int, Drawn]] = ()  # for each question, what a row's label is to record, by the row's id

    def going_on_from(self, row_id: int | None) -> "QueuedRows":
        """Put the row that is being read first in a new draw, since the rows before it would never be shown."""
        if not self.draws or row_id is None or row_id not in self.row_ids:
            return self
        return self._replace(row_ids=list(dict.fromkeys([row_id, *self.row_ids])))


def queues_for(asked: Questionnaire) -> dict[Queue, str]:
    return QUEUES if asked.questions else _WITH_NO_QUESTION


def is_open(queue: Queue, labelling: Labelling, state: str, by: str) -> bool:
    """Tell whether a queue asks its question of a row whose labels are in that state. A stale label is asked again."""
    if queue in ("not mine", "unsure"):
        return not any(given.by == by and not given.is_stale(labelling.reads) for given in labels_in_state(state))
    status = labelling.reading(state).status
    return queue == "all" or (status == "disputed" if queue == "disputed" else status in ("unlabelled", "stale"))


def rows_in_queue(asked: Questionnaire, queue: Queue, by: str, *, with_test_rows: bool) -> QueuedRows:
    """Return the rows on which any of the questions is open. Those that are drawn are drawn for all questions alike."""
    index, labellings = asked.workspace.labels.index, asked.labellings

    def rows(labelling: Labelling, is_wanted: _StateTest, *, with_test_rows: bool = with_test_rows) -> list[int]:
        states = [state for state in labelling.with_unlabelled(asked.dataset.count) if is_wanted(labelling, state)]
        return index.rows_in(labelling.set_id, states, with_test_rows=with_test_rows)

    def in_order(is_wanted: _StateTest) -> list[int]:
        found = [some for some in (rows(labelling, is_wanted) for labelling in labellings) if some]
        if len(found) <= 1:
            return next(iter(found), [])
        return list(filter(set[int]().union(*found).__contains__, rows(labellings[0], lambda *_: True)))

    def is_asked(labelling: Labelling, state: str) -> bool:
        return is_open(queue, labelling, state, by)

    if queue not in ("random", "test", "unsure"):
        return QueuedRows(in_order(is_asked))
    development = [set(rows(one, _has_status("unlabelled"), with_test_rows=False)) for one in labellings]
    waiting = [set(rows(one, _has_status("unlabelled"))) for one in labellings] if with_test_rows else development
    if queue == "test":
        waiting = [some - others for some, others in zip(waiting, development, strict=True)]
    anywhere, judged = set[int]().union(*waiting), list(zip(asked.questions, labellings, waiting, strict=False))
    if queue != "unsure":
        stratum, sought = "flagged", set[int]().union(*(_flagged(*one) for one in judged))
        noted = (row.row_id for one in labellings for row in noted_without_a_label(asked.workspace, asked.dataset, one))
        first = [*(in_order(_has_status("stale")) if queue == "random" else []), *filter(anywhere.__contains__, noted)]
    else:
        doubts: dict[int, float] = {}
        for question, labelling, _ in judged:
            for row_id, doubt in _doubts(question, set(rows(labelling, is_asked))).items():
                if doubt > doubts.get(row_id, 0):
                    doubts[row_id] = doubt
        stratum, sought = "unsure", anywhere & doubts.keys()
        first = sorted(doubts.keys() - anywhere, key=lambda row_id: (-doubts[row_id], row_id))
    added = asked.workspace.rows.with_ids(asked.workspace.rows.added_ids(asked.dataset.id))
    last = [row.id for row in added if row.id in anywhere and queue != "unsure"]  # which count in no figure
    waiting = [some.difference(first, (row.id for row in added)) for some in waiting]  # these are drawn for no question
    draws = [
        _draws(
            asked,
            labelling,
            {row_id: stratum if row_id in sought else "other" for row_id in some},
            some & others,
            added,
        )
        for labelling, some, others in zip(labellings, waiting, development, strict=True)
    ]
    drawn = in_turns({row_id: one for some in draws for row_id, one in some.items()}, by)
    drawn = drawn[: 2 * len(sought)] if queue == "unsure" else drawn
    return QueuedRows(list(dict.fromkeys(first + drawn + last)), draws)


def _has_status(status: LabelStatus) -> _StateTest:
    return lambda labelling, state: labelling.reading(state).status == status


def _draws(
    asked: Questionnaire,
    labelling: Labelling,
    strata: Mapping[int, str],
    development: Collection[int],
    added: Sequence[StoredRow],
) -> dict[int, Drawn]:
    """Draw from the waiting development rows, and apart from those from the test rows. `strata` has both."""
    earlier = Counter[Drawn]()
    for state, count in labelling.states.items():
        if drawn := draw_in(state):
            earlier[drawn] += count
    test_rows = asked.workspace.rows.test_count(asked.dataset.id) - sum(row.held_out for row in added)
    sizes, draws = (asked.dataset.count - len(added) - test_rows, test_rows), dict[int, Drawn]()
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
