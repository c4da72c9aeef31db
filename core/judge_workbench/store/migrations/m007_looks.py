"""Adds the record of each time that a judge was measured."""

from sqlite_utils import Database

_SCHEMA = """
CREATE TABLE looks (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, spec_id TEXT, set_id INTEGER NOT NULL,
    job_id INTEGER NOT NULL, seen TEXT NOT NULL, prompt TEXT NOT NULL, judge TEXT NOT NULL,
    PRIMARY KEY (set_id, job_id, seen)
)
"""


def migrate(db: Database) -> None:
    db.execute(_SCHEMA)
