"""Lets jobs that were started together share a cap, a progress bar and a Stop."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE jobs ADD COLUMN batch INTEGER")
