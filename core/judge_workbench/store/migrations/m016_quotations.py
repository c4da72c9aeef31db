"""Marks each result whose reply quotes text that is not in its row. Earlier results stay unmarked."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE results ADD COLUMN is_misquoted INTEGER NOT NULL DEFAULT 0")
    db.execute("CREATE INDEX results_misquoted ON results (job_id) WHERE is_misquoted")
