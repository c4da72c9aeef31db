"""Counts a run's rows by their labels and verdicts."""

import functools
import json
from collections.abc import Collection
from typing import NamedTuple

from ..jsontext import to_json
from ..records.label_state import NO_LABELS
from ..rows.keys import ADDED_KEYS
from .connection import Connection

_REMEMBERED = 32  # more than a page of the table of runs
CHANGED_SINCE = """CASE
    WHEN rows.id IS NULL OR rows.deleted THEN 'null' WHEN rows.content_id = results.content_id THEN '[]'
    ELSE changed_cells((SELECT data FROM contents WHERE id = results.content_id),
        (SELECT data FROM contents WHERE id = rows.content_id)) END"""
_CASE = f"""coalesce(state, '{NO_LABELS}'), coalesce(rows.held_out, results.held_out), status, verdicts,
    {CHANGED_SINCE}, coalesce(rows.key GLOB '{ADDED_KEYS}', 0)"""
_RESULTS = """results LEFT JOIN rows ON rows.id = row_id
    LEFT JOIN label_states ON set_id = :set AND label_states.key = rows.key WHERE job_id = :run"""
_STAMP = """SELECT json_array(ok, failed, retrying, started, datasets.revision, label_sets.revision,
    (SELECT group_concat(giver || stamp) FROM label_files WHERE set_id = label_sets.id))
    FROM jobs, label_sets JOIN datasets ON datasets.id = jobs.dataset_id WHERE jobs.id = ? AND label_sets.id = ?"""


class TallyKey(NamedTuple):
    """A tally key holds all that decides how a row of a run counts."""

    state: str  # of its labels
    held_out: bool
    status: str
    verdicts: str  # as JSON
    changed: str  # the columns that were edited since the run, as JSON; null if the row has gone
    is_added: bool  # from a report


class TalliedRow(NamedTuple):
    position: int  # in the run
    row_id: int
    case: TallyKey


class Tally(NamedTuple):
    group: str | None
    is_example: bool
    case: TallyKey
    rows: int


class Tallies:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._remembered = functools.lru_cache(_REMEMBERED)(self._count)

    def of(self, set_id: int, run_id: int, examples: Collection[int] = ()) -> list[Tally]:
        """Count the run's rows, unless the run, the rows and the labels are as they were at an earlier count."""
        return self._remembered(set_id, run_id, to_json(sorted(examples)), self._db.one(_STAMP, run_id, set_id))

    def _count(self, set_id: int, run_id: int, examples: str, _stamp: str) -> list[Tally]:
        sql = f"""SELECT group_key, row_id IN (SELECT value FROM json_each(:examples)), {_CASE}, count(*)
            FROM {_RESULTS} GROUP BY 1, 2, 3, 4, 5, 6, 7, 8"""
        records = self._db.all(sql, set=set_id, run=run_id, examples=examples)
        return [Tally(group, is_example, TallyKey._make(case), rows) for group, is_example, *case, rows in records]

    def rows_in(self, set_id: int, run_id: int, cases: Collection[TallyKey], limit: int) -> list[TalliedRow]:
        """Return the first rows that are one of these cases."""
        parts = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(TallyKey._fields)))
        sql = f"""SELECT results.position, row_id, {_CASE} FROM {_RESULTS}
            AND verdicts IN (SELECT json_extract(value, '$[3]') FROM json_each(:cases))
            AND ({_CASE}) IN (SELECT {parts} FROM json_each(:cases)) ORDER BY results.position LIMIT :limit"""
        records = self._db.all(sql, set=set_id, run=run_id, cases=json.dumps(list(cases)), limit=limit)
        return [TalliedRow(position, row_id, TallyKey._make(case)) for position, row_id, *case in records]
