"""Records what the providers' prompt caches have saved: in tokens for a reply, and in dollars for a job."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE replies ADD COLUMN saved_tokens REAL NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE jobs ADD COLUMN saved REAL NOT NULL DEFAULT 0")
