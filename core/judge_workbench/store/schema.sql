-- A new database. A test holds it to what the migrations make of an old one.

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
    group_key TEXT, revision INTEGER NOT NULL DEFAULT 0, imported_id INTEGER, shared_id INTEGER, shared_held_out INTEGER,
    earlier_file_id INTEGER, key_in_file TEXT
);
CREATE INDEX rows_by_position ON rows (dataset_id, position);
CREATE INDEX rows_by_side ON rows (dataset_id, held_out, position);
CREATE INDEX rows_by_group ON rows (dataset_id, group_key) WHERE group_key IS NOT NULL;
CREATE INDEX rows_not_shared ON rows (dataset_id) WHERE
    iif(position > 0, shared_id IS NOT content_id OR shared_held_out IS NOT held_out, shared_id IS NOT NULL);
CREATE INDEX rows_typed ON rows (dataset_id) WHERE imported_id IS NULL;
CREATE UNIQUE INDEX rows_by_key ON rows (dataset_id, key);

-- Each spec's draft as a list of steps, its saved versions, and what labels' words mean to it.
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
CREATE TABLE label_words (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, label_set TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (spec_id, dataset_id, label_set)
);
CREATE TABLE former_choices (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, label_set TEXT NOT NULL, names TEXT NOT NULL,
    PRIMARY KEY (spec_id, label_set)
);

-- An index of the label files, and counts of a run's rows by their labels.
CREATE TABLE label_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT -1, UNIQUE (dataset_id, name)
);
CREATE TABLE label_files (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, giver TEXT NOT NULL, stamp TEXT NOT NULL,
    PRIMARY KEY (set_id, giver)
);
CREATE TABLE labels (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, giver TEXT NOT NULL,
    line TEXT NOT NULL, PRIMARY KEY (set_id, key, giver)
);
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
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE,
    run_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, stamp TEXT NOT NULL, UNIQUE (set_id, run_id)
);
CREATE TABLE tally_counts (
    tally_id INTEGER NOT NULL REFERENCES tallies ON DELETE CASCADE, state TEXT NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL, verdicts TEXT NOT NULL, changed TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (tally_id, state, held_out, status, verdicts, changed)
) WITHOUT ROWID;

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
CREATE TABLE texts (
    id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, text TEXT NOT NULL
);
CREATE INDEX texts_by_checksum ON texts (checksum);

-- Each time that a judge was measured. It outlasts the job.
CREATE TABLE looks (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, spec_id TEXT, set_id INTEGER NOT NULL,
    job_id INTEGER NOT NULL, seen TEXT NOT NULL, prompt TEXT NOT NULL, judge TEXT NOT NULL,
    PRIMARY KEY (set_id, job_id, seen)
);

-- What holds for this machine alone, and the last change that each browser tab has sent.
CREATE TABLE machine (
    last_spec TEXT, labeller TEXT, is_set_up INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE models (
    role TEXT PRIMARY KEY, choice TEXT NOT NULL
);
CREATE TABLE saved_models (
    id INTEGER PRIMARY KEY, choice TEXT NOT NULL
);
CREATE TABLE addresses (
    provider TEXT PRIMARY KEY, route TEXT NOT NULL, address TEXT NOT NULL
);
CREATE TABLE prices (
    model TEXT PRIMARY KEY, input REAL NOT NULL, output REAL NOT NULL
);
CREATE TABLE senders (
    id TEXT PRIMARY KEY, applied INTEGER NOT NULL, seen REAL NOT NULL
);

-- What an upgrade has yet to write to files.
CREATE TABLE waiting_labels (
    dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    note TEXT NOT NULL, saw TEXT NOT NULL
);
CREATE TABLE waiting_words (
    dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, words TEXT NOT NULL
);
CREATE TABLE waiting_setups (
    spec_id TEXT PRIMARY KEY
);

-- As sqlite-utils records them.
CREATE TABLE IF NOT EXISTS _sqlite_migrations (id INTEGER PRIMARY KEY, migration_set TEXT, name TEXT, applied_at TEXT);
CREATE UNIQUE INDEX IF NOT EXISTS idx__sqlite_migrations_migration_set_name ON _sqlite_migrations (migration_set, name);
INSERT INTO _sqlite_migrations (migration_set, name, applied_at) SELECT 'judge_workbench', column1, datetime() FROM (
    VALUES ('m001_first_schema'), ('m002_drafts_with_keys'), ('m003_keyed_rows_and_label_files'), ('m004_jobs_and_texts'),
    ('m005_saved_models'), ('m006_paths_into_text'), ('m007_looks'), ('m008_shared_edits')
);
INSERT INTO machine DEFAULT VALUES;
