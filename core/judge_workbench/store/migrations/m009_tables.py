"""Creates the tables. Those of an earlier format are first renamed to `old_…`, for the next migrations to read."""

import sqlite3

from sqlite_utils import Database

_TABLES = """
-- A dataset is hidden until it is complete. Its fingerprint is that of the file it came from, until it is edited.
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0, complete INTEGER NOT NULL DEFAULT 0,
    fingerprint TEXT, created REAL NOT NULL, key_column TEXT, group_column TEXT, shared_stamp TEXT, importer TEXT
);

-- A row's content never changes. An edit adds a new one, so that jobs keep what they were made on.
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    data TEXT NOT NULL, earlier_id INTEGER
);
CREATE INDEX contents_by_dataset ON contents (dataset_id);
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL, key TEXT NOT NULL DEFAULT '',
    group_key TEXT, revision INTEGER NOT NULL DEFAULT 0, imported_id INTEGER, shared_id INTEGER,
    shared_held_out INTEGER, earlier_file_id INTEGER, key_in_file TEXT, deleted INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX rows_by_position ON rows (dataset_id, deleted, position);
CREATE INDEX rows_by_side ON rows (dataset_id, deleted, held_out, position);
CREATE INDEX rows_by_group ON rows (dataset_id, group_key) WHERE group_key IS NOT NULL;
CREATE INDEX rows_not_shared ON rows (dataset_id) WHERE
    iif(deleted, shared_id IS NOT NULL, shared_id IS NOT content_id OR shared_held_out IS NOT held_out);
CREATE INDEX rows_typed ON rows (dataset_id) WHERE imported_id IS NULL;
CREATE UNIQUE INDEX rows_by_key ON rows (dataset_id, key);

-- Each spec's draft as a list of steps, and its saved versions.
CREATE TABLE specs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, former_names TEXT NOT NULL DEFAULT '[]',
    deleted INTEGER NOT NULL DEFAULT 0, base TEXT, saved TEXT NOT NULL, unsaved INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0, base_setup TEXT,
    is_offered INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX specs_by_name ON specs (name) WHERE NOT deleted;
CREATE TABLE steps (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, number INTEGER NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (spec_id, number)
);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, note TEXT NOT NULL, created REAL NOT NULL, document TEXT,
    spec_id TEXT
);
CREATE INDEX versions_by_spec ON versions (spec_id);

-- An index of the label files. A set that a command read from a column has that column in place of a name.
CREATE TABLE label_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT, source_column TEXT, row_limit INTEGER, revision INTEGER NOT NULL DEFAULT -1, UNIQUE (dataset_id, name)
);
CREATE TABLE label_files (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, giver TEXT NOT NULL, stamp TEXT NOT NULL,
    PRIMARY KEY (set_id, giver)
);
CREATE TABLE labels (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, giver TEXT NOT NULL,
    line TEXT NOT NULL, PRIMARY KEY (set_id, key, giver)
);
CREATE INDEX labels_by_rater ON labels (set_id, giver);
CREATE TABLE label_counts (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, state TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (set_id, state)
) WITHOUT ROWID;
CREATE TABLE label_states (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (set_id, key)
) WITHOUT ROWID;
CREATE TRIGGER count_label AFTER INSERT ON label_states BEGIN
    INSERT INTO label_counts VALUES (new.set_id, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1; END;
CREATE TRIGGER uncount_label AFTER DELETE ON label_states BEGIN
    UPDATE label_counts SET count = count - 1 WHERE set_id = old.set_id AND state = old.state; END;

-- Jobs and their calls. `paid` is null once a price is unknown. A reply with a key is in the cache.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, revision INTEGER NOT NULL, spec TEXT NOT NULL,
    plan TEXT NOT NULL, created REAL NOT NULL, total INTEGER NOT NULL DEFAULT 0, ok INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0, cached INTEGER NOT NULL DEFAULT 0, paid REAL DEFAULT 0,
    started REAL NOT NULL DEFAULT 0, done_at_start INTEGER NOT NULL DEFAULT 0,
    stop_requested INTEGER NOT NULL DEFAULT 0, message TEXT, refused_options TEXT NOT NULL DEFAULT '[]',
    part_keys TEXT NOT NULL DEFAULT '{}', spec_id TEXT, kind TEXT NOT NULL DEFAULT 'run',
    number INTEGER NOT NULL DEFAULT 0, about TEXT NOT NULL DEFAULT '', most_calls INTEGER NOT NULL DEFAULT 0,
    dropped_calls INTEGER NOT NULL DEFAULT 0, is_concluded INTEGER NOT NULL DEFAULT 1,
    is_dismissed INTEGER NOT NULL DEFAULT 0, served_by TEXT NOT NULL DEFAULT '[]', activity TEXT NOT NULL DEFAULT '{}',
    options TEXT NOT NULL DEFAULT '{}', outcome TEXT, retrying INTEGER NOT NULL DEFAULT 0,
    paid_at_most REAL NOT NULL DEFAULT 0, cap REAL
);
CREATE INDEX jobs_by_spec ON jobs (spec_id, kind);
CREATE TABLE results (
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, position INTEGER NOT NULL,
    variant TEXT NOT NULL DEFAULT '', row_id INTEGER, content_id INTEGER, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    inputs_id INTEGER, message_ids TEXT, reading_id INTEGER, reply_ids TEXT, PRIMARY KEY (job_id, position, variant)
) WITHOUT ROWID;
CREATE INDEX results_by_row ON results (job_id, row_id);
CREATE TABLE replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, scope TEXT, created INTEGER NOT NULL,
    text_id INTEGER NOT NULL, about_id INTEGER NOT NULL, input_tokens INTEGER, output_tokens INTEGER, cost REAL,
    seconds REAL NOT NULL
);
CREATE TABLE texts (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, text TEXT NOT NULL);
CREATE INDEX texts_by_checksum ON texts (checksum);

-- Each time that a judge was measured. It outlasts the job.
CREATE TABLE looks (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, spec_id TEXT, set_id INTEGER NOT NULL,
    job_id INTEGER NOT NULL, seen TEXT NOT NULL, prompt TEXT NOT NULL, judge TEXT NOT NULL,
    PRIMARY KEY (set_id, job_id, seen)
);

-- What holds for this machine alone, and the last change that each browser tab has sent.
CREATE TABLE machine (last_spec TEXT, labeller TEXT, is_set_up INTEGER NOT NULL DEFAULT 0);
CREATE TABLE models (role TEXT PRIMARY KEY, choice TEXT NOT NULL);
CREATE TABLE saved_models (id INTEGER PRIMARY KEY, choice TEXT NOT NULL);
CREATE TABLE addresses (provider TEXT PRIMARY KEY, route TEXT NOT NULL, address TEXT NOT NULL);
CREATE TABLE prices (model TEXT PRIMARY KEY, input REAL NOT NULL, output REAL NOT NULL);
CREATE TABLE senders (id TEXT PRIMARY KEY, applied INTEGER NOT NULL, seen REAL NOT NULL);
"""


def migrate(db: Database) -> None:
    applied = {name[:4] for (name,) in db.execute("SELECT name FROM _sqlite_migrations")}
    is_half_upgraded = any(table.count for table in db.tables if table.name.startswith("waiting_"))
    if is_half_upgraded or ("m002" in applied and "m004" not in applied):
        raise sqlite3.OperationalError("it is between two formats. Open it once with Judge Workbench 0.8.0")
    for kind, name in db.execute(
        "SELECT type, name FROM sqlite_master WHERE sql NOT NULL ORDER BY type = 'table'"
    ).fetchall():
        if "sqlite_" not in name:
            db.execute(f'ALTER TABLE "{name}" RENAME TO "old_{name}"' if kind == "table" else f'DROP {kind} "{name}"')
    db.executescript(_TABLES)
