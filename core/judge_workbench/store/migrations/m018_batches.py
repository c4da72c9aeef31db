"""Lets jobs that were started together share a cap and a Stop, and keeps the Report page's choices."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE jobs ADD COLUMN batch INTEGER")
    db.execute("ALTER TABLE machine ADD COLUMN report_choices TEXT")
