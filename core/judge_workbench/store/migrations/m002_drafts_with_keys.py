"""Gives each spec an identity and a list of steps, which take its columns and label sets from the preferences."""

import json
import secrets

from sqlite_utils import Database

_SCHEMA = """
CREATE TABLE specs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, former_names TEXT NOT NULL DEFAULT '[]',
    deleted INTEGER NOT NULL DEFAULT 0, base TEXT, saved TEXT NOT NULL, unsaved INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX specs_by_name ON specs (name) WHERE NOT deleted;
CREATE TABLE steps (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, number INTEGER NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (spec_id, number)
);
CREATE TABLE label_words (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, label_set TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (spec_id, dataset_id, label_set)
);
CREATE TABLE senders (id TEXT PRIMARY KEY, applied INTEGER NOT NULL, seen REAL NOT NULL);
ALTER TABLE versions ADD COLUMN document TEXT;
ALTER TABLE runs ADD COLUMN part_keys TEXT NOT NULL DEFAULT '{}'
"""


def migrate(db: Database) -> None:
    db.executescript(_SCHEMA)
    drafts = {name: rest for name, *rest in db.execute("SELECT spec_name, spec, unfinished, base FROM drafts")}
    named = {name for (name,) in db.execute("SELECT spec_name FROM preferences WHERE spec_name != ''")}
    nothing = '{"prompt_template": [], "output_fields": {}}'
    for name in sorted(named | set(drafts)):
        records = db.execute("SELECT key, value FROM preferences WHERE spec_name = ?", [name])
        chosen = {key: json.loads(value) for key, value in records}
        setup = {
            "label_prefix": chosen.get("label_owner", name),
            "columns": {key.removeprefix("columns:"): chosen[key] for key in chosen if key.startswith("columns:")},
            "label_sets": {key.removeprefix("labels:"): chosen[key] for key in chosen if key.startswith("labels:")},
        }
        spec, unfinished, base = drafts.get(name, (nothing, "", None))
        saved: dict[str, object] = {
            "spec": nothing,
            "keys": {},
            "setup": setup,
            "old_words": [],
            "typed_json": base or "",
            "unfinished": True,
            "departed": {},
        }
        draft = saved | {"spec": spec, "typed_json": unfinished, "unfinished": unfinished is not None}
        spec_id = secrets.token_hex(8)
        sql = "INSERT INTO specs (id, name, base, saved, unsaved) VALUES (?, ?, ?, ?, ?)"
        db.execute(sql, [spec_id, name, base, json.dumps(saved), name in drafts])
        db.execute("INSERT INTO steps VALUES (?, 0, ?)", [spec_id, json.dumps(draft)])
        for key in [key for key in chosen if key.startswith("translations:")]:
            _, dataset_id, label_set = key.split(":", 2)
            words = json.dumps([[word, value, None] for word, value in chosen[key].items()])
            sql = "INSERT INTO label_words SELECT ?, id, ?, ? FROM datasets WHERE id = ?"
            db.execute(sql, [spec_id, label_set, words, int(dataset_id)])
    for moved in ("columns:*", "labels:*", "label_owner", "translations:*"):
        db.execute("DELETE FROM preferences WHERE key GLOB ?", [moved])
    db.execute("DROP TABLE drafts")
