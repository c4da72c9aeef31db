"""Drops the tables of the earlier format, and gives a new database its record of this machine."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    for table in db.tables:
        if table.name.startswith("old_"):
            table.drop()
    if not db.table("machine").count:
        db.execute("INSERT INTO machine DEFAULT VALUES")
