"""Gives deleted rows and a column's labels columns of their own, drops the tallies, and completes old jobs' options."""

import json

from sqlite_utils import Database

from .recipes import to_json

_SCHEMA = """
DROP TABLE tally_counts;
DROP TABLE tallies;
DROP INDEX rows_by_position;
DROP INDEX rows_by_side;
DROP INDEX rows_not_shared;
ALTER TABLE rows ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
UPDATE rows SET deleted = 1, position = -position WHERE position < 0;
CREATE INDEX rows_by_position ON rows (dataset_id, deleted, position);
CREATE INDEX rows_by_side ON rows (dataset_id, deleted, held_out, position);
CREATE INDEX rows_not_shared ON rows (dataset_id) WHERE
    iif(deleted, shared_id IS NOT NULL, shared_id IS NOT content_id OR shared_held_out IS NOT held_out);
CREATE INDEX labels_by_rater ON labels (set_id, giver);
-- A set has either a name, or the column that a command read it from and the number of rows that it read.
CREATE TABLE new_label_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT, revision INTEGER NOT NULL DEFAULT -1, source_column TEXT, row_limit INTEGER, UNIQUE (dataset_id, name)
);
-- A look outlasts its set, so no id may be used again.
INSERT INTO sqlite_sequence SELECT 'new_label_sets', seq FROM sqlite_sequence WHERE name = 'label_sets';
INSERT INTO new_label_sets (id, dataset_id, name, revision) SELECT id, dataset_id, name, revision FROM label_sets;
DROP TABLE label_sets;
ALTER TABLE new_label_sets RENAME TO label_sets
"""


def migrate(db: Database) -> None:
    db.executescript(_SCHEMA)
    for set_id, name in db.execute("SELECT id, name FROM label_sets WHERE name LIKE char(10) || '%'").fetchall():
        column, _, limit = name[1:].rpartition("\n")
        row_limit = int(limit) if limit.isdecimal() else None
        db.table("label_sets").update(set_id, {"name": None, "source_column": column, "row_limit": row_limit})
    for job_id, kind, *texts in db.execute("SELECT id, kind, plan, options, outcome FROM jobs").fetchall():
        plan, options, outcome = (json.loads(text or "null") for text in texts)
        plan.setdefault("row_ids", None)
        db.table("jobs").update(job_id, {"plan": to_json(plan)})
        if kind == "improve":
            options.setdefault("development", sum(not held_out for *_, held_out, _ in options["cases"]))
            outcome = outcome and to_json({"wrong": 0, "development_gain": 0} | outcome)
            db.table("jobs").update(job_id, {"options": to_json(options), "outcome": outcome})
