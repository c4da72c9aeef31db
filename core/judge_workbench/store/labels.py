"""Indexes the label files, so that no page has to read them all.

The files are the labels' home. The index adds only the digests of cells that no judge reads, which stay out of git.
"""

import itertools
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ..jsontext import printable, to_json
from ..records.label import Label, label_from_line
from ..records.label_state import NO_LABELS, NO_SUCH_ROW, labels_in_state, state_of
from ..rows.keys import ADDED_KEYS
from ..spec.values import label_text
from .connection import Connection

BUILT_IN = "built in"  # the stamp of labels that have no file in the workspace, such as a starter's
_KEYS_AT_A_TIME = 500
_IN_LIST = "IN (SELECT value FROM json_each(?))"


class RaterFile(NamedTuple):
    by: str
    labels: Iterable[Label]
    stamp: str | None  # None for a file that has gone


class StoredNote(NamedTuple):
    row_id: int
    position: int
    held_out: bool
    text: str


class LabelIndex:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def set_id(self, dataset_id: int, name: str) -> int:
        return self._set_with(dataset_id=dataset_id, name=printable(name))

    def column_set_id(self, dataset_id: int, column: str, row_limit: int | None) -> int:
        """Return the id of the set, kept here alone, that holds a column's cells in the first rows as labels."""
        return self._set_with(dataset_id=dataset_id, source_column=printable(column), row_limit=row_limit)

    def _set_with(self, **cells: Any) -> int:
        if record := self._db.first("label_sets", **cells):
            return int(record["id"])
        with self._db.transaction():
            return self._db.first("label_sets", **cells).get("id") or self._db.insert("label_sets", **cells)

    def set_names(self, dataset_id: int) -> list[str]:
        return [record["name"] for record in self._db.find("label_sets", dataset_id=dataset_id, source_column=None)]

    def built_in_sets(self, dataset_id: int, by: str) -> list[str]:
        sql = """SELECT name FROM label_sets JOIN label_files ON set_id = id
            WHERE dataset_id = ? AND giver = ? AND stamp = ? AND name NOT NULL"""
        return [name for (name,) in self._db.all(sql, dataset_id, by, BUILT_IN)]

    def stamps(self, set_id: int) -> dict[str, str]:
        """Return the stamp of each rater's file as it was last read."""
        return dict(self._db.all("SELECT giver, stamp FROM label_files WHERE set_id = ?", set_id))

    def put(self, set_id: int, by: str, labels: Iterable[Label], stamp: str) -> None:
        """Take in the lines that were added to a rater's file."""
        lines = {label.key: label.to_line() for label in labels}
        with self._db.transaction():
            self._db.write("INSERT OR REPLACE INTO label_files VALUES (?, ?, ?)", set_id, by, stamp)
            sql = "INSERT OR REPLACE INTO labels VALUES (?, ?, ?, ?)"
            self._db.write_many(sql, ((set_id, key, by, line) for key, line in lines.items()))
            self._work_out(set_id, list(lines))

    def replace(self, set_id: int, files: Iterable[RaterFile]) -> None:
        """Take in whole files. Each row's state is worked out once, however many of them have changed it."""
        changed_rows: dict[str, None] = {}
        with self._db.transaction():
            for by, labels, stamp in files:
                lines, known = {label.key: label.to_line() for label in labels}, self._lines_of(set_id, by)
                changed = [key for key in lines | known if lines.get(key) != known.get(key)]
                sql = "DELETE FROM labels WHERE set_id = ? AND key = ? AND giver = ?"
                self._db.write_many(sql, ((set_id, key, by) for key in changed if key not in lines))
                sql = "INSERT OR REPLACE INTO labels VALUES (?, ?, ?, ?)"
                self._db.write_many(sql, ((set_id, key, by, lines[key]) for key in changed if key in lines))
                self._db.delete("label_files", set_id=set_id, giver=by)
                if stamp is not None:
                    self._db.insert("label_files", set_id=set_id, giver=by, stamp=stamp)
                changed_rows |= dict.fromkeys(changed)
            self._work_out(set_id, list(changed_rows))

    def _lines_of(self, set_id: int, by: str) -> dict[str, str]:
        return dict(self._db.all("SELECT key, line FROM labels WHERE set_id = ? AND giver = ?", set_id, by))

    def forget(self, dataset_id: int) -> None:
        self._db.delete("label_sets", dataset_id=dataset_id)

    def follow_rows(self, set_id: int) -> None:
        """Take in the rows that have been edited, added or removed since the set was last brought into step."""
        sql = """SELECT dataset_id, label_sets.revision, datasets.revision FROM label_sets
            JOIN datasets ON datasets.id = dataset_id WHERE label_sets.id = ? AND complete"""
        if all(seen == revision for _, seen, revision in self._db.all(sql, set_id)):
            return
        with self._db.transaction():
            for dataset_id, seen, revision in self._db.all(sql, set_id):
                since = "SELECT key FROM rows WHERE dataset_id = ? AND revision > ?"
                keys = self._db.all(
                    f"SELECT key FROM label_states WHERE set_id = ? AND (? < 0 OR key IN ({since}))",
                    *(set_id, seen, dataset_id, seen),
                )
                self._work_out(set_id, [key for (key,) in keys])
                self._db.update("label_sets", set_id, revision=revision)

    def of_rows(self, set_id: int, keys: Sequence[str]) -> dict[str, list[Label]]:
        found: dict[str, list[Label]] = defaultdict(list)
        sql = f"SELECT key, giver, line FROM labels WHERE set_id = ? AND key {_IN_LIST} ORDER BY key, giver"
        for key, by, line in self._db.all(sql, set_id, to_json(list(keys))):
            found[key].append(label_from_line(line, by))
        return found

    def of_rater(self, set_id: int, by: str) -> dict[str, Label]:
        return {key: label_from_line(line, by) for key, line in self._lines_of(set_id, by).items()}

    def states(self, set_id: int) -> dict[str, str]:
        """Return the state of each labelled row, by its key."""
        return dict(self._db.all("SELECT key, state FROM label_states WHERE set_id = ?", set_id))

    def counts(self, set_id: int) -> dict[str, int]:
        """Count the labelled rows in each state."""
        return dict(self._db.all("SELECT state, count FROM label_counts WHERE set_id = ? AND count > 0", set_id))

    def counts_by_group(self, set_id: int) -> dict[tuple[str | None, str], int]:
        return self._counts_by("group_key", set_id)

    def counts_by_side(self, set_id: int) -> dict[tuple[bool, str], int]:
        return {(bool(side), state): count for (side, state), count in self._counts_by("held_out", set_id).items()}

    def _counts_by(self, column: Literal["group_key", "held_out"], set_id: int) -> dict[tuple[Any, str], int]:
        """Count the labelled rows that are here, by that column of theirs and by their state, but for added ones."""
        sql = f"""SELECT {column}, state, count(*) FROM label_states CROSS JOIN rows INDEXED BY rows_by_key ON
            dataset_id = (SELECT dataset_id FROM label_sets WHERE id = ?1) AND rows.key = label_states.key
            WHERE set_id = ?1 AND deleted = 0 AND rows.key NOT GLOB ?2 GROUP BY 1, 2"""
        return {(value, state): count for value, state, count in self._db.all(sql, set_id, ADDED_KEYS)}

    def counts_of_added(self, set_id: int) -> dict[str, int]:
        """Count the labelled rows that were added from a report, by their state."""
        sql = f"SELECT state, count(*) FROM label_states WHERE set_id = ? AND key GLOB '{ADDED_KEYS}' GROUP BY 1"
        return dict(self._db.all(sql, set_id))

    def words(self, set_id: int) -> set[str]:
        """Return every word in the set, also those on rows that are not here."""
        given_labels = (given for state in self.counts(set_id) for given in labels_in_state(state))
        words = {word for given in given_labels for word in (given.word, given.own_word)}
        if NO_SUCH_ROW in self.counts(set_id):
            sql = "SELECT line FROM labels JOIN label_states USING (set_id, key) WHERE set_id = ? AND state = ?"
            labels = (label_from_line(line, "") for (line,) in self._db.all(sql, set_id, NO_SUCH_ROW))
            words |= {label_text(value) for label in labels for value in (label.value, label.before)}
        return words

    def rows_in(self, set_id: int, states: Collection[str], *, with_test_rows: bool) -> list[int]:
        """Return the ids of the rows whose labels are in one of these states, in order."""
        sql = f"""SELECT rows.id FROM rows LEFT JOIN label_states ON set_id = ?1 AND label_states.key = rows.key
            WHERE dataset_id = (SELECT dataset_id FROM label_sets WHERE id = ?1) AND deleted = 0 AND held_out <= ?
            AND coalesce(state, '{NO_LABELS}') {_IN_LIST} ORDER BY position"""
        records = self._db.all(sql, set_id, with_test_rows, json.dumps(list(states))) if states else []
        return [row_id for (row_id,) in records]

    def count_in_all(self, states: Mapping[int, Collection[str]]) -> int:
        """Count the rows whose labels are, in each of these sets, in one of the states given for it."""
        one_set = f"SELECT key FROM label_states WHERE set_id = ? AND state {_IN_LIST}"
        given = (part for set_id, some in states.items() for part in (set_id, json.dumps(list(some))))
        return int(self._db.one(f"SELECT count(*) FROM ({' INTERSECT '.join([one_set] * len(states))})", *given))

    def notes(self, set_id: int) -> list[StoredNote]:
        """Return the notes on the rows that are here. The condition must match the index that holds only them."""
        sql = """SELECT rows.id, position, held_out, line FROM labels INDEXED BY labels_with_notes
            CROSS JOIN rows INDEXED BY rows_by_key ON
                dataset_id = (SELECT dataset_id FROM label_sets WHERE id = ?1) AND rows.key = labels.key
            WHERE set_id = ?1 AND json_extract(line, '$.note') != '' AND deleted = 0"""
        records = self._db.all(sql, set_id)
        return [StoredNote(row_id, at, bool(side), json.loads(line)["note"]) for row_id, at, side, line in records]

    def development_states(self, set_id: int, limit: int) -> dict[int, str]:
        """Return the states of the first development rows that have any label, by row id."""
        sql = """SELECT rows.id, state FROM rows INDEXED BY rows_by_side
            CROSS JOIN label_states ON set_id = ?1 AND label_states.key = rows.key
            WHERE dataset_id = (SELECT dataset_id FROM label_sets WHERE id = ?1) AND held_out = 0 AND deleted = 0
            ORDER BY position LIMIT ?"""
        if (count := sum(self.counts(set_id).values())) < limit:  # few labels among many rows are quicker to look up
            sql = """SELECT rows.id, state FROM label_states CROSS JOIN rows INDEXED BY rows_by_key ON
                dataset_id = (SELECT dataset_id FROM label_sets WHERE id = ?1) AND rows.key = label_states.key
                WHERE set_id = ?1 AND held_out = 0 AND deleted = 0 ORDER BY position LIMIT ?"""
        return dict(self._db.all(sql, set_id, limit)) if count else {}

    def states_of(self, set_id: int, row_ids: Collection[int]) -> dict[int, str]:
        sql = f"""SELECT rows.id, coalesce(state, '{NO_LABELS}') FROM rows
            LEFT JOIN label_states ON set_id = ? AND label_states.key = rows.key WHERE rows.id {_IN_LIST}"""
        return dict(self._db.all(sql, set_id, to_json(list(row_ids))))

    def _work_out(self, set_id: int, keys: Sequence[str]) -> None:
        """Work out the states of these rows again, and with them the set's counts."""
        sql = f"""SELECT key, data FROM rows JOIN contents ON contents.id = content_id WHERE key {_IN_LIST}
            AND rows.dataset_id = (SELECT dataset_id FROM label_sets WHERE id = ?) AND +deleted = 0"""
        waiting = iter(keys)
        while batch := list(itertools.islice(waiting, _KEYS_AT_A_TIME)):
            labels, rows = self.of_rows(set_id, batch), dict(self._db.all(sql, to_json(batch), set_id))
            states = ((key, state_of(labels[key], json.loads(rows.get(key, "null")))) for key in batch)
            self._db.write(f"DELETE FROM label_states WHERE set_id = ? AND key {_IN_LIST}", set_id, to_json(batch))
            self._db.write_many(
                "INSERT INTO label_states VALUES (?, ?, ?)",
                [(set_id, key, state) for key, state in states if state != NO_LABELS],
            )
