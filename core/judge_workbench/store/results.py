"""Stores a job's list of calls, each with its result once it has one."""

import functools
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..errors import Failure
from ..jsontext import to_json
from ..judge.result import ParsedReply, Result
from ..models.request import Reply
from ..records.result import ORIGINAL, CallName, JobRow, ResultFilter, StoredResult
from .connection import Connection
from .packing import packed, unpacked
from .replies import Replies
from .rows import BATCH
from .tallies import CHANGED_SINCE
from .texts import Texts

_IN_LIST = "IN (SELECT value FROM json_each(?))"
_WITH_ROWS = "results LEFT JOIN contents ON contents.id = content_id"


class NewResult(NamedTuple):
    row: JobRow
    variant: str
    result: Result
    verdicts: dict[str, Any]  # the outputs that can be counted
    replaces_failure: bool
    is_misquoted: bool


class _Record(NamedTuple):
    position: int
    variant: str
    row_id: int
    row_text: str
    inputs_id: int
    reading_id: int
    message_ids: list[int]
    reply_ids: list[int]


class StoredVerdicts(NamedTuple):
    row_id: int
    verdicts: str  # as JSON
    changed: str  # the columns that were edited since, as JSON
    is_answered: bool


class _Condition(NamedTuple):
    sql: str
    parameters: list[Any]


def _condition(wanted: ResultFilter) -> _Condition:
    """Write the filter as SQL, all but its text."""
    clauses, parameters = ["status != 'pending'"], list[Any]()
    if wanted.status:
        clauses.append("status = ?")
        parameters.append(wanted.status)
    if wanted.is_misquoted:
        clauses.append("is_misquoted")
    if wanted.output:
        clauses.append("EXISTS (SELECT 1 FROM json_each(verdicts) WHERE key = ? AND value = ?)")
        parameters += wanted.output
    if not wanted.with_test_rows:
        clauses.append("NOT coalesce((SELECT held_out FROM rows WHERE id = row_id), held_out)")
    return _Condition(" AND ".join(clauses), parameters)


def _failures(holder: ParsedReply | Result) -> dict[str, list[str]]:
    return {name: [failure.kind, failure.message] for name, failure in holder.failures.items()}


def _said(replies: Iterable[Reply | None]) -> str:
    return "\n".join(reply.text or "" for reply in replies if reply)


class _StoredForm(NamedTuple):
    inputs_id: int
    message_ids: str
    readings_id: int
    reply_ids: str


def _stored_form(row: JobRow, result: Result, id_of: Callable[[str], int]) -> _StoredForm:
    inputs, replies = to_json(result.inputs), [reading.reply for reading in result.readings]
    readings = [[r.cached, r.fields, r.outputs, r.notes, _failures(r)] for r in result.readings]
    read = to_json([result.outputs, _failures(result), result.votes, readings])
    messages = packed([to_json([message["role"], message["content"]]) for message in result.messages], inputs)
    return _StoredForm(
        id_of(*packed([inputs], row.text)),
        json.dumps([id_of(message) for message in messages]),
        id_of(*packed([read], _said(replies))),
        json.dumps([reply and reply.stored_id for reply in replies]),
    )


def _result(row_text: str, inputs: str, messages: list[str], read: str, replies: list[Reply | None]) -> Result:
    def failures(stored: dict[str, Any]) -> dict[str, Failure]:
        return {name: Failure(*failure) for name, failure in stored.items()}

    (inputs,) = unpacked([inputs], row_text)
    outputs, failed, votes, readings = json.loads(unpacked([read], _said(replies))[0])
    return Result(
        json.loads(inputs),
        [{"role": role, "content": content} for role, content in map(json.loads, unpacked(messages, inputs))],
        [
            ParsedReply(reply, cached, fields, own_outputs, notes, failures(own_failures))
            for reply, (cached, fields, own_outputs, notes, own_failures) in zip(replies, readings, strict=True)
        ],
        outputs,
        failures(failed),
        votes,
    )


class CallExpense(NamedTuple):
    cost: float | None
    seconds: float


class Results:
    def __init__(self, db: Connection) -> None:
        self._db, self._texts, self._replies = db, Texts(db), Replies(db)

    def add_calls(self, job_id: int, calls: Iterable[tuple[JobRow, str]]) -> None:
        """Add calls to a job, each as a row and a variant. One that the job has already stays as it is."""
        sql = "INSERT OR IGNORE INTO results (job_id, variant, position, row_id, content_id, held_out) VALUES "
        with self._db.transaction():
            self._db.write_many(
                f"{sql}(?, ?, ?, ?, ?, ?)", ((job_id, variant, *row.reference) for row, variant in calls)
            )
            sql = "UPDATE jobs SET total = (SELECT count(*) FROM results WHERE job_id = ?1) WHERE id = ?1"
            self._db.write(sql, job_id)

    def rows(self, job_id: int, status: str | None = None, variant: str = ORIGINAL) -> Iterator[JobRow]:
        """Yield a job's rows as they were when it was made."""
        sql = (
            f"SELECT position, row_id, content_id, held_out, data FROM {_WITH_ROWS} WHERE job_id = ? "
            "AND position > ? AND variant = ? AND status = coalesce(?, status) ORDER BY position LIMIT ?"
        )
        position = 0
        while page := list(map(JobRow._make, self._db.all(sql, job_id, position, variant, status, BATCH))):
            yield from page
            position = page[-1].position

    def pending(self, job_id: int) -> set[CallName]:
        sql = "SELECT position, variant FROM results WHERE job_id = ? AND status = 'pending'"
        return set(map(CallName._make, self._db.all(sql, job_id)))

    def failed(self, job_id: int, *, only_unanswered: bool = False) -> set[CallName]:
        sql = "SELECT position, variant FROM results WHERE job_id = ? AND status = 'failed' AND reply_ids LIKE ?"
        return set(map(CallName._make, self._db.all(sql, job_id, "%null%" if only_unanswered else "%")))

    def put(self, job_id: int, results: Sequence[NewResult]) -> None:
        """Store results, and update the job's counts. Their replies must have been stored already."""
        with self._db.transaction():
            id_of = functools.cache(self._texts.id_of)
            records = [
                (
                    *(result.status, to_json(verdicts), result.cost, result.seconds, is_misquoted),
                    *_stored_form(row, result, id_of),
                    *(job_id, row.position, variant),
                )
                for row, variant, result, verdicts, _, is_misquoted in results
            ]
            self._db.write_many(
                "UPDATE results SET status = ?, verdicts = ?, cost = ?, seconds = ?, is_misquoted = ?, "
                "inputs_id = ?, message_ids = ?, reading_id = ?, reply_ids = ? "
                "WHERE job_id = ? AND position = ? AND variant = ?",
                records,
            )
            failed = sum(bool(new.result.failures) for new in results)
            retried, cached = sum(new.replaces_failure for new in results), sum(new.result.cached for new in results)
            self._db.write(
                "UPDATE jobs SET ok = ok + ?1, failed = failed + ?2, retrying = retrying - ?3, cached = cached + ?4, "
                "done_at_start = done_at_start + ?4 WHERE id = ?5",
                *(len(results) - failed, failed - retried, retried, cached, job_id),
            )

    def costs_and_seconds(self, job_id: int) -> list[CallExpense]:
        """Return the cost and duration of each call that had a reply."""
        sql = "SELECT cost, seconds FROM results WHERE job_id = ? AND status != 'pending' AND seconds IS NOT NULL"
        return [CallExpense(*record) for record in self._db.all(sql, job_id)]

    def tokens(self, job_id: int) -> tuple[float, int] | None:
        """Return the input and output tokens that a job's replies were billed for, or None if any are unknown."""
        sql = """SELECT sum(input_tokens - saved_tokens), sum(output_tokens),
            count(*) = count(input_tokens + output_tokens)
            FROM results, json_each(reply_ids) AS one JOIN replies ON replies.id = one.value WHERE job_id = ?"""
        ((tokens_in, tokens_out, are_known),) = self._db.all(sql, job_id)
        return (tokens_in or 0, tokens_out or 0) if are_known else None

    def tally(self, job_id: int) -> list[tuple[dict[str, Any], int]]:
        """Return each combination of verdicts among the rows that are done, with how many rows have it."""
        sql = "SELECT verdicts, count(*) FROM results WHERE job_id = ? AND status != 'pending' GROUP BY verdicts"
        return [(json.loads(verdicts), count) for verdicts, count in self._db.all(sql, job_id)]

    def verdicts_by_position(self, job_id: int, variant: str) -> dict[int, dict[str, Any]]:
        """Return each row's verdicts in a variant. A call that has failed, or is yet to be made, has none."""
        sql, parsed = (
            "SELECT position, verdicts FROM results WHERE job_id = ? AND variant = ?",
            functools.cache(json.loads),
        )
        return {position: parsed(verdicts) for position, verdicts in self._db.all(sql, job_id, variant)}

    def verdicts_by_content(self, job_id: int) -> list[tuple[int, int, str]]:
        """Return the row's id, its content's id and the verdicts as JSON, for each call that has been made."""
        sql = "SELECT row_id, content_id, verdicts FROM results WHERE job_id = ? AND status != 'pending'"
        return self._db.all(sql, job_id)

    def positions(self, job_id: int, wanted: ResultFilter) -> list[int]:
        where, parameters = _condition(wanted)
        sql = f"SELECT position FROM results WHERE job_id = ? AND {where} ORDER BY position"
        positions = [position for (position,) in self._db.all(sql, job_id, *parameters)]
        if not wanted.text:
            return positions
        return [stored.position for stored in self.in_order(job_id, positions) if wanted.finds_text_in(stored)]

    def in_order(self, job_id: int, positions: Sequence[int]) -> Iterator[StoredResult]:
        """Yield the results at these positions in the order given, reading a page at a time."""
        for start in range(0, len(positions), BATCH):
            page = positions[start : start + BATCH]
            found = {stored.position: stored for stored in self.at(job_id, page)}
            yield from (found[position] for position in page if position in found)

    def verdicts(self, job_id: int, row_ids: Collection[int]) -> list[StoredVerdicts]:
        """Return the verdicts on those of these rows that have a result and are still in the dataset."""
        is_small = (self._db.one("SELECT total FROM jobs WHERE id = ?", job_id) or 0) <= len(row_ids)
        sql = f"""SELECT row_id, verdicts, {CHANGED_SINCE}, status = 'ok' OR reply_ids GLOB '*[0-9]*'
            FROM results INDEXED BY results_by_row JOIN rows ON rows.id = row_id
            WHERE job_id = ? AND status != 'pending' AND variant = '' AND rows.deleted = 0"""
        if is_small:  # as a round is, which is then quicker to read whole
            return [found for found in map(StoredVerdicts._make, self._db.all(sql, job_id)) if found.row_id in row_ids]
        records = self._db.all(f"{sql} AND row_id {_IN_LIST}", job_id, to_json(list(row_ids)))
        return list(map(StoredVerdicts._make, records))

    def at(
        self, job_id: int, positions: Collection[int], variants: Collection[str] = (ORIGINAL,)
    ) -> list[StoredResult]:
        which = f"position {_IN_LIST} AND variant {_IN_LIST} ORDER BY position"
        return self._load(job_id, which, to_json(list(positions)), to_json(list(variants)))

    def of_rows(self, job_id: int, row_ids: Collection[int]) -> list[StoredResult]:
        sql = f"SELECT position FROM results INDEXED BY results_by_row WHERE job_id = ? AND row_id {_IN_LIST}"
        return self.at(job_id, [position for (position,) in self._db.all(sql, job_id, to_json(list(row_ids)))])

    def all(self, job_id: int) -> Iterator[StoredResult]:
        last = CallName(-1, "")
        while page := self._load(job_id, "(position, variant) > (?, ?) ORDER BY 1, 2 LIMIT ?", *last, BATCH):
            yield from page
            last = CallName(page[-1].position, page[-1].variant)

    def _load(self, job_id: int, which: str, *parameters: Any) -> list[StoredResult]:
        records = self._db.all(
            "SELECT position, variant, row_id, coalesce(data, '{}'), inputs_id, reading_id, message_ids, reply_ids "
            f"FROM {_WITH_ROWS} WHERE job_id = ? AND status != 'pending' AND {which}",
            *(job_id, *parameters),
        )
        found = [_Record._make((*rest, json.loads(sent), json.loads(said))) for *rest, sent, said in records]
        texts = self._texts.with_ids(
            {text for one in found for text in (one.inputs_id, one.reading_id, *one.message_ids)}
        )
        replies = self._replies.with_ids({reply_id for one in found for reply_id in one.reply_ids})

        def stored(one: _Record) -> StoredResult:
            messages, own_replies = [texts[text] for text in one.message_ids], list(map(replies.get, one.reply_ids))
            result = _result(one.row_text, texts[one.inputs_id], messages, texts[one.reading_id], own_replies)
            return StoredResult(one.position, one.row_id, json.loads(one.row_text), result, one.variant)

        return list(map(stored, found))
