"""How far each browser tab's changes have been applied. A tab sends them until told, also to a restarted app."""

import time

from .connection import Connection

_KEPT_SECONDS = 90 * 24 * 3600


class Senders:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def applied(self, sender: str) -> int:
        return int(self._db.first("senders", id=sender).get("applied", 0))

    def claim(self, sender: str, number: int) -> bool:
        """Whether this change is new. It is from then on counted as applied."""
        with self._db.transaction():
            if number <= (applied := self.applied(sender)):
                return False
            if not applied:
                self._db.write("DELETE FROM senders WHERE seen < ?", time.time() - _KEPT_SECONDS)
            self._db.insert("senders", replace=True, id=sender, applied=number, seen=time.time())
        return True
