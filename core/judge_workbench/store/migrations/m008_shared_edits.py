"""Sets aside a file's earlier cells where a shared cell may be either an edit or a colleague's later file."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE rows ADD COLUMN earlier_file_id INTEGER")
    db.execute("ALTER TABLE rows ADD COLUMN key_in_file TEXT")
    db.execute("CREATE INDEX rows_typed ON rows (dataset_id) WHERE imported_id IS NULL")
    db.execute(
        "UPDATE rows SET earlier_file_id = imported_id, imported_id = content_id "
        "WHERE content_id = shared_id AND imported_id != content_id"
    )
