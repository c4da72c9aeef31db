"""Lets a dataset be open with no spec, indexes the notes, and has each dataset's conversations looked for again."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE machine ADD COLUMN last_dataset_id INTEGER")
    db.execute("CREATE INDEX labels_with_notes ON labels (set_id) WHERE json_extract(line, '$.note') != ''")
    db.execute("UPDATE datasets SET paths = 'null' WHERE complete AND paths != '[]'")
