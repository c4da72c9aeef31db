"""Adds the list of saved models."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("CREATE TABLE saved_models (id INTEGER PRIMARY KEY, choice TEXT NOT NULL)")
    db.execute("CREATE INDEX rows_by_side ON rows (dataset_id, held_out, position)")
