"""Turns runs into jobs, and stores each distinct message and reply once."""

import json
import os
import re
import zlib
from typing import Any
from urllib.parse import urlsplit

from sqlite_utils import Database

from .recipes import digest, to_json

_SCHEMA = """
ALTER TABLE runs RENAME TO jobs;
ALTER TABLE jobs ADD COLUMN kind TEXT NOT NULL DEFAULT 'run';
ALTER TABLE jobs ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN about TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN most_calls INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN dropped_calls INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN is_concluded INTEGER NOT NULL DEFAULT 1;
ALTER TABLE jobs ADD COLUMN is_dismissed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN served_by TEXT NOT NULL DEFAULT '[]';
ALTER TABLE jobs ADD COLUMN activity TEXT NOT NULL DEFAULT '{}';
ALTER TABLE jobs ADD COLUMN options TEXT NOT NULL DEFAULT '{}';
ALTER TABLE jobs ADD COLUMN outcome TEXT;
ALTER TABLE jobs ADD COLUMN retrying INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN paid_at_most REAL NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN cap REAL;
UPDATE jobs SET number = id, paid_at_most = coalesce(paid, 0);
CREATE INDEX jobs_by_spec ON jobs (spec_id, kind);
ALTER TABLE results RENAME TO old_results;
ALTER TABLE replies RENAME TO old_replies;
DROP INDEX results_by_row;
CREATE TABLE texts (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, text TEXT NOT NULL);
CREATE INDEX texts_by_checksum ON texts (checksum);
CREATE TABLE replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, scope TEXT, created INTEGER NOT NULL,
    text_id INTEGER NOT NULL, about_id INTEGER NOT NULL, input_tokens INTEGER, output_tokens INTEGER, cost REAL,
    seconds REAL NOT NULL
);
CREATE TABLE results (
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, position INTEGER NOT NULL,
    variant TEXT NOT NULL DEFAULT '', row_id INTEGER, content_id INTEGER, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    inputs_id INTEGER, message_ids TEXT, reading_id INTEGER, reply_ids TEXT, PRIMARY KEY (job_id, position, variant)
) WITHOUT ROWID;
CREATE INDEX results_by_row ON results (job_id, row_id);
INSERT INTO results (job_id, position, row_id, content_id, held_out, status, verdicts, cost, seconds)
    SELECT * FROM old_results;
CREATE TABLE prices (model TEXT PRIMARY KEY, input REAL NOT NULL, output REAL NOT NULL);
UPDATE models SET choice = json_set(choice, '$.concurrency', NULL) WHERE json_extract(choice, '$.concurrency') = 8;
CREATE INDEX replies_by_text ON replies (text_id, seconds, input_tokens)
"""
_LIKE_A_KEY = re.compile(
    r"^(sk|pk|key|token)[-_=].{6}|(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}",
    re.IGNORECASE,
)
_CLEAN_UP = "DROP INDEX replies_by_text;\nDROP TABLE details;\nDROP TABLE old_results;\nDROP TABLE old_replies"


def migrate(db: Database) -> None:
    db.executescript(_SCHEMA)
    # A run without the cache kept each reply a second time, under a longer key.
    for key, reply, created in db.execute("SELECT * FROM old_replies WHERE length(key) = 32"):
        _add_reply(db, bytes.fromhex(key), created, _reply_values(db, json.loads(reply)))
    details = db.execute(
        "SELECT run_id, position, result, created FROM details JOIN old_results USING (run_id, position) "
        "JOIN contents ON contents.id = content_id JOIN jobs ON jobs.id = run_id"
    )
    for job_id, position, result, created in details:
        db.execute(
            "UPDATE results SET inputs_id = ?, message_ids = ?, reading_id = ?, reply_ids = ? "
            "WHERE job_id = ? AND position = ?",
            [*_result_values(db, json.loads(result), created), job_id, position],
        )
    for job_id, text in db.execute("SELECT id, plan FROM jobs").fetchall():
        if address := (plan := json.loads(text))["settings"]["api_base"]:
            plan["settings"]["api_base"] = _masked(address)
            sql = "UPDATE jobs SET plan = ?, message = replace(message, ?, ?) WHERE id = ?"
            db.execute(sql, [to_json(plan), address, _masked(address), job_id])
    db.executescript(_CLEAN_UP)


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


def _result_values(db: Database, result: dict[str, Any], created: float) -> list[Any]:
    def failures(holder: dict[str, Any]) -> dict[str, list[str]]:
        return {name: [failure["kind"], failure["message"]] for name, failure in holder["failures"].items()}

    inputs, replies = to_json(result["inputs"]), [reading["reply"] for reading in result["readings"]]
    readings = [[r["cached"], r["fields"], r["outputs"], r["notes"], failures(r)] for r in result["readings"]]
    read = to_json([result["outputs"], failures(result), result["votes"], readings])
    messages = [to_json([message["role"], message["content"]]) for message in result["messages"]]
    return [
        _text_id(db, inputs),
        json.dumps([_text_id(db, message) for message in messages]),
        _text_id(db, read),
        json.dumps([reply and _reply_id(db, reply, created) for reply in replies]),
    ]
