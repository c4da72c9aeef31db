"""From any released schema to today's. A released migration never changes; add a new one, and update `schema.sql`."""

import json
import secrets

from sqlite_utils import Database, Migrations

from ..jsontext import to_json
from ..rows.paths import paths_in
from . import jobs_migration, keyed_rows_migration

migrations = Migrations("judge_workbench")

_FIRST_SCHEMA = """
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
    complete INTEGER NOT NULL DEFAULT 0, -- hidden until its import has ended
    fingerprint TEXT, -- of the file it came from, until it is edited
    created REAL NOT NULL
);
-- A row's content never changes: an edit adds a new one, so runs and labels keep what they were made on.
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, data TEXT NOT NULL
);
CREATE INDEX contents_by_dataset ON contents (dataset_id);
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL
);
CREATE INDEX rows_by_position ON rows (dataset_id, position);
CREATE TABLE labels (
    row_id INTEGER NOT NULL REFERENCES rows ON DELETE CASCADE, name TEXT NOT NULL,
    value TEXT NOT NULL, note TEXT NOT NULL, source TEXT NOT NULL, content_id INTEGER NOT NULL,
    PRIMARY KEY (row_id, name)
);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, revision INTEGER NOT NULL,
    spec TEXT NOT NULL, plan TEXT NOT NULL, created REAL NOT NULL,
    total INTEGER NOT NULL DEFAULT 0, ok INTEGER NOT NULL DEFAULT 0, failed INTEGER NOT NULL DEFAULT 0,
    cached INTEGER NOT NULL DEFAULT 0, paid REAL DEFAULT 0, -- null once a price is unknown
    started REAL NOT NULL DEFAULT 0, done_at_start INTEGER NOT NULL DEFAULT 0,
    stop_requested INTEGER NOT NULL DEFAULT 0, message TEXT, refused_options TEXT NOT NULL DEFAULT '[]'
);
-- Made whole when a run is created, as its list of work. The bulky part of each result is in details.
CREATE TABLE results (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL,
    row_id INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;
CREATE TABLE details (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, result TEXT NOT NULL,
    PRIMARY KEY (run_id, position)
);
CREATE TABLE replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL, created REAL NOT NULL);
CREATE TABLE drafts (spec_name TEXT PRIMARY KEY, spec TEXT NOT NULL, unfinished TEXT, base TEXT);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL, text TEXT NOT NULL, note TEXT NOT NULL,
    created REAL NOT NULL
);
CREATE INDEX versions_by_spec ON versions (spec_name);
CREATE TABLE preferences (
    spec_name TEXT NOT NULL, -- empty for the whole workspace
    key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (spec_name, key)
)
"""


@migrations()
def m001_first_schema(db: Database) -> None:
    for statement in _FIRST_SCHEMA.split(";\n"):  # `executescript` would commit the migration's transaction
        db.execute(statement)


_DRAFTS_WITH_KEYS = """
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


@migrations()
def m002_drafts_with_keys(db: Database) -> None:
    """Column maps, label sets and labels' meanings leave the preferences. Parts get keys when a draft is opened."""
    for statement in _DRAFTS_WITH_KEYS.split(";\n"):
        db.execute(statement)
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


@migrations()
def m003_keyed_rows_and_label_files(db: Database) -> None:
    keyed_rows_migration.migrate(db)


@migrations()
def m004_jobs_and_texts(db: Database) -> None:
    jobs_migration.migrate(db)


@migrations()
def m005_saved_models(db: Database) -> None:
    db.execute("CREATE TABLE saved_models (id INTEGER PRIMARY KEY, choice TEXT NOT NULL)")
    db.execute("CREATE INDEX rows_by_side ON rows (dataset_id, held_out, position)")


@migrations()
def m006_paths_into_text(db: Database) -> None:
    """A dataset's list of paths gains those into JSON that is held as text, and into conversations."""
    sql = "SELECT data FROM rows JOIN contents ON contents.id = content_id WHERE rows.dataset_id = ? AND position > 0"
    for dataset_id, known in db.execute("SELECT id, paths FROM datasets").fetchall():
        rows = (json.loads(data) for (data,) in db.execute(f"{sql} ORDER BY position LIMIT 1000", [dataset_id]))
        paths = to_json(paths_in(rows, json.loads(known)))
        db.execute("UPDATE datasets SET paths = ? WHERE id = ?", [paths, dataset_id])


_LOOKS = """
CREATE TABLE looks (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, spec_id TEXT, set_id INTEGER NOT NULL,
    job_id INTEGER NOT NULL, seen TEXT NOT NULL, prompt TEXT NOT NULL, judge TEXT NOT NULL,
    PRIMARY KEY (set_id, job_id, seen)
)
"""


@migrations()
def m007_looks(db: Database) -> None:
    db.execute(_LOOKS)


@migrations()
def m008_shared_edits(db: Database) -> None:
    """A shared cell that differs from the file's may be an edit, or a colleague's later file. An update will tell."""
    db.execute("ALTER TABLE rows ADD COLUMN earlier_file_id INTEGER")
    db.execute("ALTER TABLE rows ADD COLUMN key_in_file TEXT")
    db.execute("CREATE INDEX rows_typed ON rows (dataset_id) WHERE imported_id IS NULL")
    db.execute(
        "UPDATE rows SET earlier_file_id = imported_id, imported_id = content_id "
        "WHERE content_id = shared_id AND imported_id != content_id"
    )
