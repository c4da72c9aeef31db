"""Records how far each browser tab's changes are applied. A tab resends them until told, even after a restart."""

import time

from .connection import Connection

_KEPT_SECONDS = 90 * 24 * 3600


class Senders:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def applied(self, sender: str) -> int:
        return int(self._db.first("senders", id=sender).get("applied", 0))

    def claim(self, sender: str, number: int) -> bool:
        """Count a change as applied from now on, and tell whether it is new."""
        with self._db.transaction():
            if number <= (applied := self.applied(sender)):
                return False
            if not applied:
                self._db.write("DELETE FROM senders WHERE seen < ?", time.time() - _KEPT_SECONDS)
            self._db.insert("senders", replace=True, id=sender, applied=number, seen=time.time())
        return True
