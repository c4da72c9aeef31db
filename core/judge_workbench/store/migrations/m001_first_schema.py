"""Creates the tables of format 1."""

from sqlite_utils import Database

_SCHEMA = """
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


def migrate(db: Database) -> None:
    db.executescript(_SCHEMA)
