BEGIN TRANSACTION;
CREATE TABLE _sqlite_migrations (id INTEGER PRIMARY KEY, migration_set TEXT, name TEXT, applied_at TEXT);
INSERT INTO "_sqlite_migrations" VALUES(1,'judge_workbench','m001_first_schema','2026-12-31 10:50:13');
INSERT INTO "_sqlite_migrations" VALUES(2,'judge_workbench','m002_drafts_with_keys','2026-12-31 10:50:13');
INSERT INTO "_sqlite_migrations" VALUES(3,'judge_workbench','m003_keyed_rows_and_label_files','2026-12-31 10:50:13');
INSERT INTO "_sqlite_migrations" VALUES(4,'judge_workbench','m004_jobs_and_texts','2026-12-31 10:50:13');
INSERT INTO "_sqlite_migrations" VALUES(5,'judge_workbench','m005_saved_models','2026-12-31 10:50:13');
INSERT INTO "_sqlite_migrations" VALUES(6,'judge_workbench','m006_paths_into_text','2026-12-31 10:50:13');
INSERT INTO "_sqlite_migrations" VALUES(7,'judge_workbench','m007_looks','2026-12-31 10:50:13');
CREATE TABLE addresses (
    provider TEXT PRIMARY KEY, route TEXT NOT NULL, address TEXT NOT NULL
);
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    data TEXT NOT NULL, earlier_id INTEGER
);
INSERT INTO "contents" VALUES(1,1,'{"id": 1, "answer": "answer 1", "topic": "refunds"}',NULL);
INSERT INTO "contents" VALUES(2,1,'{"id": 2, "answer": "answer 2", "topic": "refunds"}',NULL);
INSERT INTO "contents" VALUES(3,1,'{"id": 3, "answer": "answer 3", "topic": "refunds"}',NULL);
INSERT INTO "contents" VALUES(4,1,'{"id": 2, "answer": "[removed]", "topic": "refunds"}',2);
INSERT INTO "contents" VALUES(5,1,'{"id": "4", "answer": "typed", "topic": null}',NULL);
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0, complete INTEGER NOT NULL DEFAULT 0,
    fingerprint TEXT, created REAL NOT NULL, key_column TEXT, group_column TEXT, shared_stamp TEXT, importer TEXT
);
INSERT INTO "datasets" VALUES(1,'replies','["id", "answer", "topic"]','[]',4,3,1,NULL,1.79871421363584899901e+09,'id',NULL,'392 1798714213689202817 1798714213689202817 2187830|11 1798714213690541896 1798714213690541896 2187831',NULL);
CREATE TABLE former_choices (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, label_set TEXT NOT NULL, names TEXT NOT NULL,
    PRIMARY KEY (spec_id, label_set)
);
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
CREATE TABLE label_counts (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, state TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (set_id, state)
) WITHOUT ROWID;
INSERT INTO "label_counts" VALUES(1,'[["first","fail","fail",[],false]]',1);
INSERT INTO "label_counts" VALUES(1,'[["first","fail","pass",[],false],["second","fail","fail",[],true]]',1);
INSERT INTO "label_counts" VALUES(1,'[["first","pass","pass",[],false],["second","fail","fail",[],false]]',0);
INSERT INTO "label_counts" VALUES(1,'[["first","pass","pass",[],false]]',1);
CREATE TABLE label_files (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, giver TEXT NOT NULL, stamp TEXT NOT NULL,
    PRIMARY KEY (set_id, giver)
);
INSERT INTO "label_files" VALUES(1,'second','346 1798714213682481893 1798714213682481893 2187828');
INSERT INTO "label_files" VALUES(1,'first','1496 1798714213686481893 1798714213686481893 2187827');
CREATE TABLE label_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT -1, UNIQUE (dataset_id, name)
);
INSERT INTO "label_sets" VALUES(1,1,'polite/label',3);
CREATE TABLE label_states (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (set_id, key)
) WITHOUT ROWID;
INSERT INTO "label_states" VALUES(1,'1','[["first","pass","pass",[],false]]');
INSERT INTO "label_states" VALUES(1,'3','[["first","fail","pass",[],false],["second","fail","fail",[],true]]');
INSERT INTO "label_states" VALUES(1,'4','[["first","fail","fail",[],false]]');
CREATE TABLE label_words (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, label_set TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (spec_id, dataset_id, label_set)
);
CREATE TABLE labels (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, giver TEXT NOT NULL,
    line TEXT NOT NULL, PRIMARY KEY (set_id, key, giver)
);
INSERT INTO "labels" VALUES(1,'1','first','{"key": "1", "value": "pass", "note": "kind", "by": "first", "at": "2026-12-31T10:50:13.661775Z", "saw": {"id": "6b86b273ff", "answer": "6c94683a02", "topic": "4fdc1db8ce"}}');
INSERT INTO "labels" VALUES(1,'2','first','{"key": "2", "value": null, "note": "", "by": "first", "saw": {}}');
INSERT INTO "labels" VALUES(1,'3','first','{"key": "3", "value": "fail", "note": "", "by": "first", "at": "2026-12-31T10:50:13.682912Z", "settles": {"second": "2026-12-31T10:50:13.680426Z"}, "before": "pass", "saw": {"id": "4e07408562", "answer": "c55ff159f5", "topic": "4fdc1db8ce"}}');
INSERT INTO "labels" VALUES(1,'3','second','{"key": "3", "value": "fail", "note": "curt", "by": "second", "at": "2026-12-31T10:50:13.680426Z", "saw": {"id": "4e07408562", "answer": "c55ff159f5", "topic": "4fdc1db8ce"}}');
INSERT INTO "labels" VALUES(1,'4','first','{"key": "4", "value": "fail", "note": "", "by": "first", "at": "2026-12-31T10:50:13.687222Z", "saw": {"id": "4b227777d4", "answer": "2259e96158", "topic": ""}}');
CREATE TABLE looks (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, spec_id TEXT, set_id INTEGER NOT NULL,
    job_id INTEGER NOT NULL, seen TEXT NOT NULL, prompt TEXT NOT NULL, judge TEXT NOT NULL,
    PRIMARY KEY (set_id, job_id, seen)
);
CREATE TABLE machine (
    last_spec TEXT, labeller TEXT, is_set_up INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "machine" VALUES(NULL,NULL,0);
CREATE TABLE models (
    role TEXT PRIMARY KEY, choice TEXT NOT NULL
);
CREATE TABLE prices (
    model TEXT PRIMARY KEY, input REAL NOT NULL, output REAL NOT NULL
);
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
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL, key TEXT NOT NULL DEFAULT '',
    group_key TEXT, revision INTEGER NOT NULL DEFAULT 0, imported_id INTEGER, shared_id INTEGER, shared_held_out INTEGER
);
INSERT INTO "rows" VALUES(1,1,1,1,0,'1',NULL,1,1,1,0);
INSERT INTO "rows" VALUES(2,1,2,4,0,'2',NULL,2,2,4,0);
INSERT INTO "rows" VALUES(3,1,3,3,0,'3',NULL,1,3,3,0);
INSERT INTO "rows" VALUES(4,1,4,5,1,'4',NULL,3,NULL,5,1);
CREATE TABLE saved_models (
    id INTEGER PRIMARY KEY, choice TEXT NOT NULL
);
CREATE TABLE senders (
    id TEXT PRIMARY KEY, applied INTEGER NOT NULL, seen REAL NOT NULL
);
CREATE TABLE specs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, former_names TEXT NOT NULL DEFAULT '[]',
    deleted INTEGER NOT NULL DEFAULT 0, base TEXT, saved TEXT NOT NULL, unsaved INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0, base_setup TEXT,
    is_offered INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "specs" VALUES('29950347ac940ee0','polite','[]',0,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Judge it."
    },
    {
      "role": "user",
      "content": "{{ answer }}"
    }
  ],
  "output_fields": {
    "reasoning": {
      "type": "string"
    },
    "label": {
      "type": "string",
      "choices": [
        "pass",
        "fail"
      ]
    }
  }
}
','{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"16b1887835": ["prompt_template", 0], "7c7cb85188": ["prompt_template", 1], "d5575bbc23": ["inputs", "answer"], "50f7423399": ["output_fields", "reasoning"], "5145b908ca": ["output_fields", "label"], "6a556d69f4": ["output_fields", "label", "choices", 0], "46ad8e09f7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}',0,3,1,'dataset = "replies"

[outputs.label]
labels = "polite/label"
',0);
CREATE TABLE steps (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, number INTEGER NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (spec_id, number)
);
INSERT INTO "steps" VALUES('29950347ac940ee0',0,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"16b1887835": ["prompt_template", 0], "7c7cb85188": ["prompt_template", 1], "d5575bbc23": ["inputs", "answer"], "50f7423399": ["output_fields", "reasoning"], "5145b908ca": ["output_fields", "label"], "6a556d69f4": ["output_fields", "label", "choices", 0], "46ad8e09f7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": null, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('29950347ac940ee0',1,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"16b1887835": ["prompt_template", 0], "7c7cb85188": ["prompt_template", 1], "d5575bbc23": ["inputs", "answer"], "50f7423399": ["output_fields", "reasoning"], "5145b908ca": ["output_fields", "label"], "6a556d69f4": ["output_fields", "label", "choices", 0], "46ad8e09f7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE,
    run_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, stamp TEXT NOT NULL, UNIQUE (set_id, run_id)
);
CREATE TABLE tally_counts (
    tally_id INTEGER NOT NULL REFERENCES tallies ON DELETE CASCADE, state TEXT NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL, verdicts TEXT NOT NULL, changed TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (tally_id, state, held_out, status, verdicts, changed)
) WITHOUT ROWID;
CREATE TABLE texts (
    id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, text TEXT NOT NULL
);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, note TEXT NOT NULL, created REAL NOT NULL, document TEXT,
    spec_id TEXT
);
INSERT INTO "versions" VALUES(1,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Judge it."
    },
    {
      "role": "user",
      "content": "{{ answer }}"
    }
  ],
  "output_fields": {
    "reasoning": {
      "type": "string"
    },
    "label": {
      "type": "string",
      "choices": [
        "pass",
        "fail"
      ]
    }
  }
}
','created',1.79871421363899469374e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"16b1887835": ["prompt_template", 0], "7c7cb85188": ["prompt_template", 1], "d5575bbc23": ["inputs", "answer"], "50f7423399": ["output_fields", "reasoning"], "5145b908ca": ["output_fields", "label"], "6a556d69f4": ["output_fields", "label", "choices", 0], "46ad8e09f7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": null, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','29950347ac940ee0');
INSERT INTO "versions" VALUES(2,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Judge it."
    },
    {
      "role": "user",
      "content": "{{ answer }}"
    }
  ],
  "output_fields": {
    "reasoning": {
      "type": "string"
    },
    "label": {
      "type": "string",
      "choices": [
        "pass",
        "fail"
      ]
    }
  }
}
','saved',1.79871421365512371062e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"16b1887835": ["prompt_template", 0], "7c7cb85188": ["prompt_template", 1], "d5575bbc23": ["inputs", "answer"], "50f7423399": ["output_fields", "reasoning"], "5145b908ca": ["output_fields", "label"], "6a556d69f4": ["output_fields", "label", "choices", 0], "46ad8e09f7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','29950347ac940ee0');
CREATE TABLE waiting_labels (
    dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    note TEXT NOT NULL, saw TEXT NOT NULL
);
CREATE TABLE waiting_setups (
    spec_id TEXT PRIMARY KEY
);
CREATE TABLE waiting_words (
    dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, words TEXT NOT NULL
);
CREATE INDEX contents_by_dataset ON contents (dataset_id);
CREATE INDEX rows_by_position ON rows (dataset_id, position);
CREATE INDEX rows_by_side ON rows (dataset_id, held_out, position);
CREATE INDEX rows_by_group ON rows (dataset_id, group_key) WHERE group_key IS NOT NULL;
CREATE INDEX rows_not_shared ON rows (dataset_id) WHERE
    iif(position > 0, shared_id IS NOT content_id OR shared_held_out IS NOT held_out, shared_id IS NOT NULL);
CREATE UNIQUE INDEX rows_by_key ON rows (dataset_id, key);
CREATE UNIQUE INDEX specs_by_name ON specs (name) WHERE NOT deleted;
CREATE INDEX versions_by_spec ON versions (spec_id);
CREATE TRIGGER count_label AFTER INSERT ON label_states BEGIN
    INSERT INTO label_counts VALUES (new.set_id, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1; END;
CREATE TRIGGER uncount_label AFTER DELETE ON label_states BEGIN
    UPDATE label_counts SET count = count - 1 WHERE set_id = old.set_id AND state = old.state; END;
CREATE INDEX jobs_by_spec ON jobs (spec_id, kind);
CREATE INDEX results_by_row ON results (job_id, row_id);
CREATE INDEX texts_by_checksum ON texts (checksum);
CREATE UNIQUE INDEX idx__sqlite_migrations_migration_set_name ON _sqlite_migrations (migration_set, name);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('datasets',1);
INSERT INTO "sqlite_sequence" VALUES('contents',5);
INSERT INTO "sqlite_sequence" VALUES('rows',4);
INSERT INTO "sqlite_sequence" VALUES('versions',2);
INSERT INTO "sqlite_sequence" VALUES('label_sets',1);
COMMIT;
