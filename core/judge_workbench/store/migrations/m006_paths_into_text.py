"""Marks each dataset's list of paths as not yet worked out, since paths now lead into text and conversations."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("UPDATE datasets SET paths = 'null'")
