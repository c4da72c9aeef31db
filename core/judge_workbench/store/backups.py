"""Finds the copies of the database that upgrades have left beside it."""

import contextlib
import sqlite3
from pathlib import Path


def backups_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("backup-*.db"))


def holds_rows(backup: Path, dataset_id: int) -> bool:
    """Tell whether a backup has rows of a dataset, whose id no upgrade changes. An unreadable one may have any."""
    try:
        with contextlib.closing(sqlite3.connect(f"{backup.as_uri()}?immutable=1", uri=True)) as db:
            return db.execute("SELECT 1 FROM contents WHERE dataset_id = ?", [dataset_id]).fetchone() is not None
    except sqlite3.DatabaseError:
        return True
