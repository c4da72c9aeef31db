"""A run's rows, counted by their labels and verdicts. A count is kept, and a new label moves only its own row."""

import contextlib
import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..jsontext import to_json
from ..records.label_state import NO_LABELS
from .connection import Connection

_KEPT_FOR_A_SET = 16  # more than a page of the table of runs
_MOST_MOVED = 200  # beyond that, counting anew is as quick
CHANGED_SINCE = """CASE
    WHEN rows.id IS NULL OR rows.position < 0 THEN 'null' WHEN rows.content_id = results.content_id THEN '[]'
    ELSE changed_cells((SELECT data FROM contents WHERE id = results.content_id),
        (SELECT data FROM contents WHERE id = rows.content_id)) END"""
_CASE = f"coalesce(state, '{NO_LABELS}'), coalesce(rows.held_out, results.held_out), status, verdicts, {CHANGED_SINCE}"
_WITH_LABELS = """LEFT JOIN rows ON rows.id = row_id
    LEFT JOIN label_states ON set_id = :set AND label_states.key = rows.key WHERE job_id = :run"""
_ALL_RESULTS = f"results {_WITH_LABELS}"
_SOME_RESULTS = f"results INDEXED BY results_by_row {_WITH_LABELS}"
_STAMP = """SELECT json_array(ok, failed, retrying, started, datasets.revision) FROM jobs
    JOIN datasets ON datasets.id = dataset_id WHERE jobs.id = ?"""


class TallyKey(NamedTuple):
    """All that decides how a row of a run counts."""

    state: str  # of its labels
    held_out: bool
    status: str
    verdicts: str  # as JSON
    changed: str  # the columns that were edited since the run, as JSON; null if the row has gone


class TalliedRow(NamedTuple):
    position: int  # in the run
    row_id: int
    case: TallyKey


class Tallies:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def of(self, set_id: int, run_id: int) -> dict[TallyKey, int]:
        with self._db.transaction():
            stamp = self._db.one(_STAMP, run_id)
            sql = "SELECT id FROM tallies WHERE set_id = ? AND run_id = ? AND stamp = ?"
            if not (tally_id := self._db.one(sql, set_id, run_id, stamp)):
                newest = f"SELECT id FROM tallies WHERE set_id = ?1 ORDER BY id DESC LIMIT {_KEPT_FOR_A_SET - 1}"
                sql = f"DELETE FROM tallies WHERE set_id = ?1 AND (run_id = ?2 OR id NOT IN ({newest}))"
                self._db.write(sql, set_id, run_id)
                sql = "INSERT INTO tallies (set_id, run_id, stamp) VALUES (?, ?, ?)"
                tally_id = self._db.write(sql, set_id, run_id, stamp)
                self._count(tally_id, set_id, run_id, 1)
            sql = f"SELECT {', '.join(TallyKey._fields)}, count FROM tally_counts WHERE tally_id = ? AND count > 0"
            return {TallyKey._make(case): count for *case, count in self._db.all(sql, tally_id)}

    def of_rows(self, set_id: int, run_id: int, row_ids: Collection[int]) -> list[TallyKey]:
        sql = f"SELECT {_CASE} FROM {_SOME_RESULTS} AND row_id IN (SELECT value FROM json_each(:rows))"
        return list(map(TallyKey._make, self._db.named(sql, set=set_id, run=run_id, rows=to_json(list(row_ids)))))

    def by_group(self, set_id: int, run_id: int, without: Collection[int]) -> dict[tuple[str | None, TallyKey], int]:
        """Counted anew each time, since there may be nearly as many groups as rows."""
        sql = f"""SELECT group_key, {_CASE}, count(*) FROM {_ALL_RESULTS}
            AND row_id NOT IN (SELECT value FROM json_each(:rows)) GROUP BY 1, 2, 3, 4, 5, 6"""
        records = self._db.named(sql, set=set_id, run=run_id, rows=to_json(list(without)))
        return {(group, TallyKey._make(case)): count for group, *case, count in records}

    def rows_in(self, set_id: int, run_id: int, cases: Collection[TallyKey], limit: int) -> list[TalliedRow]:
        """The first rows that are one of these cases."""
        parts = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(TallyKey._fields)))
        sql = f"""SELECT results.position, row_id, {_CASE} FROM {_ALL_RESULTS}
            AND verdicts IN (SELECT json_extract(value, '$[3]') FROM json_each(:cases))
            AND ({_CASE}) IN (SELECT {parts} FROM json_each(:cases)) ORDER BY results.position LIMIT :limit"""
        records = self._db.named(sql, set=set_id, run=run_id, cases=json.dumps(list(cases)), limit=limit)
        return [TalliedRow(position, row_id, TallyKey._make(case)) for position, row_id, *case in records]

    @contextlib.contextmanager
    def recounting(self, set_id: int, keys: Sequence[str]) -> Iterator[None]:
        """Around a change to the states of these rows."""
        kept = []
        for tally_id, run_id, stamp in self._db.all("SELECT id, run_id, stamp FROM tallies WHERE set_id = ?", set_id):
            if len(keys) <= _MOST_MOVED and stamp == self._db.one(_STAMP, run_id):
                kept.append((tally_id, run_id))
            else:
                self._db.write("DELETE FROM tallies WHERE id = ?", tally_id)
        for tally_id, run_id in kept:
            self._count(tally_id, set_id, run_id, -1, keys)
        yield
        for tally_id, run_id in kept:
            self._count(tally_id, set_id, run_id, 1, keys)
        if len(keys) > _MOST_MOVED:
            self._count_ahead("label_sets.id = ?", set_id)

    def count_ahead(self, dataset_id: int) -> None:
        """For the dataset's newest run. Work that went through every row does this too, so that no page has to."""
        self._count_ahead("label_sets.dataset_id = ? AND id IN (SELECT set_id FROM label_counts)", dataset_id)

    def _count_ahead(self, which: str, parameter: int) -> None:
        newest = "SELECT max(id) FROM jobs WHERE kind = 'run' AND jobs.dataset_id = label_sets.dataset_id"
        for set_id, run_id in self._db.all(f"SELECT id, ({newest}) FROM label_sets WHERE {which}", parameter):
            if run_id:
                self.of(set_id, run_id)

    def _count(self, tally_id: int, set_id: int, run_id: int, sign: int, keys: Sequence[str] | None = None) -> None:
        rows = _ALL_RESULTS
        if keys is not None:
            rows = f"""{_SOME_RESULTS} AND row_id IN (SELECT id FROM rows WHERE dataset_id =
                (SELECT dataset_id FROM jobs WHERE id = :run) AND key IN (SELECT value FROM json_each(:keys)))"""
        self._db.named(
            f"INSERT INTO tally_counts SELECT :tally, {_CASE}, :sign * count(*) FROM {rows} GROUP BY 2, 3, 4, 5, 6 "
            "ON CONFLICT DO UPDATE SET count = count + excluded.count",
            tally=tally_id,
            set=set_id,
            run=run_id,
            sign=sign,
            keys=to_json(list(keys or ())),
        )
