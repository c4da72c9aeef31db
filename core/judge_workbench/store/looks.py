"""Records each time that a judge was measured. The record outlasts the runs, so deleting one makes no rows fresh."""

from typing import Literal, NamedTuple

from .connection import Connection

Seen = Literal["development", "test", "test verdicts"]  # a figure for those rows, or the test rows one by one


class LookRecord(NamedTuple):
    job_id: int
    seen: Seen
    prompt: str  # a digest of the spec
    judge: str  # a digest of the spec with its model and columns


class Looks:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, dataset_id: int, spec_id: str | None, set_id: int, look: LookRecord) -> None:
        self._db.insert_all(
            "looks", [{"dataset_id": dataset_id, "spec_id": spec_id, "set_id": set_id, **look._asdict()}], ignore=True
        )

    def of(self, dataset_id: int, spec_id: str | None, set_id: int) -> list[LookRecord]:
        """Return the looks by this spec, and by any other against the same labels, such as a copy of it."""
        sql = f"SELECT {', '.join(LookRecord._fields)} FROM looks WHERE dataset_id = ? AND (spec_id = ? OR set_id = ?)"
        return list(map(LookRecord._make, self._db.all(sql, dataset_id, spec_id, set_id)))
