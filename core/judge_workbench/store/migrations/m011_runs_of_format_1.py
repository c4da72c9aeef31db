"""Moves the rows, runs and replies of format 1 into the new tables, with a key for each row and each text once."""

import json
import os
import re
import zlib
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from sqlite_utils import Database

from .recipes import copy_table, digest, key_from_cells, to_json

_LIKE_A_KEY = re.compile(
    r"^(sk|pk|key|token)[-_=].{6}|(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}",
    re.IGNORECASE,
)


def migrate(db: Database) -> None:
    if not db.table("old_runs").exists():
        return
    for table in ("rows", "contents"):
        db.execute(f"DELETE FROM old_{table} WHERE dataset_id IN (SELECT id FROM old_datasets WHERE NOT complete)")
    db.execute("DELETE FROM old_datasets WHERE NOT complete")
    db.execute("UPDATE old_datasets SET paths = 'null'")  # they are listed again when they are first needed
    _give_rows_keys(db)
    db.execute("ALTER TABLE old_results RENAME COLUMN run_id TO job_id")
    for table in ("datasets", "contents", "rows", "runs", "results"):
        copy_table(db, f"old_{table}", "jobs" if table == "runs" else table)
    db.execute("UPDATE rows SET imported_id = content_id")
    db.execute("UPDATE jobs SET number = id, paid_at_most = coalesce(paid, 0)")
    _move_replies(db)
    for job_id, text, message in db.execute("SELECT id, plan, message FROM jobs").fetchall():
        plan = json.loads(text) | {"row_ids": None}
        if address := plan["settings"]["api_base"]:
            plan["settings"]["api_base"], message = (
                _masked(address),
                message and message.replace(address, _masked(address)),
            )
        db.table("jobs").update(job_id, {"plan": to_json(plan), "message": message})


def _give_rows_keys(db: Database) -> None:
    """Give each row the key that a first import would, and leave it on its side of the split."""
    db.table("old_rows").add_column("key", str)
    sql = (
        "SELECT old_rows.dataset_id, old_rows.id, data FROM old_rows JOIN old_contents ON old_contents.id = content_id"
    )
    copies, keys = Counter[tuple[int, str]](), []
    for dataset_id, row_id, data in db.execute(f"{sql} ORDER BY position"):
        copies[dataset_id, key := key_from_cells(json.loads(data))] += 1
        keys.append((key if copies[dataset_id, key] == 1 else f"{key}-{copies[dataset_id, key]}", row_id))
    db.conn.executemany("UPDATE old_rows SET key = ? WHERE id = ?", keys)


def _move_replies(db: Database) -> None:
    db.execute("CREATE INDEX replies_by_text ON replies (text_id, seconds, input_tokens)")
    # A run without the cache kept each reply a second time, under a longer key.
    for key, reply, created in db.execute("SELECT * FROM old_replies WHERE length(key) = 32"):
        _add_reply(db, bytes.fromhex(key), created, _reply_values(db, json.loads(reply)))
    sql = "SELECT run_id, position, result, created FROM old_details JOIN jobs ON jobs.id = run_id"
    for job_id, position, result, created in db.execute(sql):
        db.table("results").update((job_id, position, ""), _result_cells(db, json.loads(result), created))
    db.execute("DROP INDEX replies_by_text")


def _masked(address: str) -> str:
    """Replace each step of the address's path that is a key with a short digest."""
    known = [value.strip() for name, value in os.environ.items() if re.search("KEY|TOKEN|SECRET|PASSWORD", name)]
    for step in urlsplit(address).path.split("/"):
        if _LIKE_A_KEY.search(step) or any(len(secret) >= 8 and secret in step for secret in known):
            address = address.replace(f"/{step}", f"/[key-{digest(step, 6)}]")
    return address


def _text_id(db: Database, text: str) -> Any:
    values = [zlib.crc32(text.encode()), text]
    known = db.execute("SELECT id FROM texts WHERE checksum = ? AND text = ?", values).fetchone()
    return known[0] if known else db.execute("INSERT INTO texts VALUES (NULL, ?, ?)", values).lastrowid


def _reply_values(db: Database, reply: dict[str, Any]) -> list[Any]:
    about = to_json([reply["finish_reason"], reply["refusal"], reply["refused_options"], None])
    amounts = [reply[name] for name in ("input_tokens", "output_tokens", "cost")]
    known = [amount if isinstance(amount, int | float) and abs(amount) < 10**12 else None for amount in amounts]
    return [_text_id(db, to_json(reply["text"])), _text_id(db, about), *known, reply["seconds"]]


def _add_reply(db: Database, key: bytes | None, created: float, values: list[Any]) -> Any:
    sql = "INSERT INTO replies VALUES (NULL, ?, NULL, ?, ?, ?, ?, ?, ?, ?)"
    return db.execute(sql, [key, int(created), *values]).lastrowid


def _reply_id(db: Database, reply: dict[str, Any], created: float) -> Any:
    """Return the id of the cached reply that this one is a copy of, or else store it."""
    values = _reply_values(db, reply)
    columns = "text_id, about_id, input_tokens, output_tokens, cost, seconds"
    same = db.execute(f"SELECT id FROM replies WHERE ({columns}) IS (?, ?, ?, ?, ?, ?) LIMIT 1", values).fetchone()
    return same[0] if same else _add_reply(db, None, created, values)


def _result_cells(db: Database, result: dict[str, Any], created: float) -> dict[str, Any]:
    def failures(holder: dict[str, Any]) -> dict[str, list[str]]:
        return {name: [failure["kind"], failure["message"]] for name, failure in holder["failures"].items()}

    inputs, replies = to_json(result["inputs"]), [reading["reply"] for reading in result["readings"]]
    readings = [[r["cached"], r["fields"], r["outputs"], r["notes"], failures(r)] for r in result["readings"]]
    read = to_json([result["outputs"], failures(result), result["votes"], readings])
    messages = [to_json([message["role"], message["content"]]) for message in result["messages"]]
    return {
        "inputs_id": _text_id(db, inputs),
        "message_ids": [_text_id(db, message) for message in messages],
        "reading_id": _text_id(db, read),
        "reply_ids": [reply and _reply_id(db, reply, created) for reply in replies],
    }
