"""Stores models' replies. One that has a key is in the cache, and results refer to theirs by id."""

import functools
import json
import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ..jsontext import to_json
from ..models.request import Reply
from .connection import Connection
from .texts import Texts

_REPLIES = """SELECT replies.id, said.text, about.text, input_tokens, output_tokens, cost, seconds, saved_tokens
    FROM replies JOIN texts AS said ON said.id = text_id JOIN texts AS about ON about.id = about_id"""
_REASONING = "reasoning"
_UNUSED = "id IN (SELECT id FROM replies EXCEPT SELECT value FROM results, json_each(reply_ids))"


class NewReply(NamedTuple):
    key: str | None
    scope: str | None
    reply: Reply


def _reply(record: Sequence[Any]) -> Reply:
    stored_id, text, about, tokens_in, tokens_out, cost, seconds, saved = record
    finish_reason, refusal, refused, model, *marks = json.loads(about)
    amounts = tokens_in, tokens_out, cost, seconds
    is_reasoning = _REASONING in marks
    return Reply(json.loads(text), finish_reason, refusal, *amounts, refused, model, stored_id, is_reasoning, saved)


class Replies:
    def __init__(self, db: Connection) -> None:
        self._db, self._texts = db, Texts(db)

    def get(self, key: str, scope: str | None = None) -> Reply | None:
        sql = f"{_REPLIES} WHERE key = ? AND (? IS NULL OR scope = ?2)"
        return next(map(_reply, self._db.all(sql, bytes.fromhex(key), scope)), None)

    def with_ids(self, ids: Collection[int]) -> dict[int, Reply]:
        sql = f"{_REPLIES} WHERE replies.id IN (SELECT value FROM json_each(?))"
        return {reply.stored_id or 0: reply for reply in map(_reply, self._db.all(sql, to_json(list(ids))))}

    def add(self, replies: Sequence[NewReply]) -> None:
        """Store replies and set each `stored_id`. A reply takes its key from any earlier one, which results keep."""
        id_of, now = functools.cache(self._texts.id_of), int(time.time())
        with self._db.transaction():
            for key, scope, reply in replies:
                marks = [_REASONING] if reply.is_reasoning else []
                about = to_json([reply.finish_reason, reply.refusal, reply.refused_options, reply.model, *marks])
                if stored_key := bytes.fromhex(key) if key else None:
                    self._db.write("UPDATE replies SET key = NULL WHERE key = ?", stored_key)
                reply.stored_id = self._db.write(
                    "INSERT INTO replies VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    *(stored_key, scope, now, id_of(to_json(reply.text)), id_of(about)),
                    *(reply.input_tokens, reply.output_tokens, reply.cost, reply.seconds, reply.saved_tokens),
                )

    def clear_cache(self) -> None:
        self._db.write("UPDATE replies SET key = NULL WHERE key IS NOT NULL")

    def delete_unused(self, cached_since: float | None) -> int:
        """Delete the replies that no result has, but for any cached since that time, and return how many went."""
        with self._db.transaction():
            is_wanted = "key IS NOT NULL AND created + 1 > coalesce(?, 1e99)"
            self._db.write(f"DELETE FROM replies WHERE {_UNUSED} AND NOT ({is_wanted})", cached_since)
            count: int = self._db.one("SELECT changes()")
            self._texts.delete_unused()
        return count
