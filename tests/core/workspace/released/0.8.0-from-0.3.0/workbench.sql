BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'judge_workbench','m001_first_schema','2026-12-26 12:41:57.119412+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'judge_workbench','m002_drafts_with_keys','2026-12-26 12:41:57.122730+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'judge_workbench','m003_keyed_rows_and_label_files','2026-12-26 12:41:57.136020+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'judge_workbench','m004_jobs_and_texts','2026-12-31 13:24:02.856615+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'judge_workbench','m005_saved_models','2026-12-31 13:24:02.859439+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'judge_workbench','m006_paths_into_text','2026-12-31 13:24:02.859943+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'judge_workbench','m007_looks','2026-12-31 13:24:02.860193+00:00');
CREATE TABLE addresses (provider TEXT PRIMARY KEY, route TEXT NOT NULL, address TEXT NOT NULL);
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, data TEXT NOT NULL
, earlier_id INTEGER);
INSERT INTO "contents" VALUES(1,1,'{"id": 1, "ticket": 0, "text": "reply 1", "bad": 0}',NULL);
INSERT INTO "contents" VALUES(2,1,'{"id": 2, "ticket": 1, "text": "reply 2", "bad": 1}',NULL);
INSERT INTO "contents" VALUES(3,1,'{"id": 3, "ticket": 1, "text": "reply 3", "bad": 0}',NULL);
INSERT INTO "contents" VALUES(4,1,'{"id": 4, "ticket": 2, "text": "reply 4", "bad": 1}',NULL);
INSERT INTO "contents" VALUES(5,1,'{"id": 5, "ticket": 2, "text": "reply 5", "bad": 0}',NULL);
INSERT INTO "contents" VALUES(6,1,'{"id": 6, "ticket": 3, "text": "reply 6", "bad": 1}',NULL);
INSERT INTO "contents" VALUES(7,1,'{"id": 1, "ticket": 0, "text": "reply 1, edited", "bad": 0}',1);
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
    complete INTEGER NOT NULL DEFAULT 0, -- hidden until its import has ended
    fingerprint TEXT, -- of the file it came from, until it is edited
    created REAL NOT NULL
, key_column TEXT, group_column TEXT, shared_stamp TEXT, importer TEXT);
INSERT INTO "datasets" VALUES(1,'replies','["id", "ticket", "text", "bad"]','[]',5,3,1,NULL,1.79828891716008925434e+09,'id','ticket','599 1798288917202244421 1798288917202244421 2179271|28 1798288917203369471 1798288917203369471 2179286',NULL);
CREATE TABLE former_choices (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, label_set TEXT NOT NULL, names TEXT NOT NULL,
    PRIMARY KEY (spec_id, label_set)
);
CREATE TABLE "jobs" (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, revision INTEGER NOT NULL,
    spec TEXT NOT NULL, plan TEXT NOT NULL, created REAL NOT NULL,
    total INTEGER NOT NULL DEFAULT 0, ok INTEGER NOT NULL DEFAULT 0, failed INTEGER NOT NULL DEFAULT 0,
    cached INTEGER NOT NULL DEFAULT 0, paid REAL DEFAULT 0, -- null once a price is unknown
    started REAL NOT NULL DEFAULT 0, done_at_start INTEGER NOT NULL DEFAULT 0,
    stop_requested INTEGER NOT NULL DEFAULT 0, message TEXT, refused_options TEXT NOT NULL DEFAULT '[]'
, part_keys TEXT NOT NULL DEFAULT '{}', spec_id TEXT, kind TEXT NOT NULL DEFAULT 'run', number INTEGER NOT NULL DEFAULT 0, about TEXT NOT NULL DEFAULT '', most_calls INTEGER NOT NULL DEFAULT 0, dropped_calls INTEGER NOT NULL DEFAULT 0, is_concluded INTEGER NOT NULL DEFAULT 1, is_dismissed INTEGER NOT NULL DEFAULT 0, served_by TEXT NOT NULL DEFAULT '[]', activity TEXT NOT NULL DEFAULT '{}', options TEXT NOT NULL DEFAULT '{}', outcome TEXT, retrying INTEGER NOT NULL DEFAULT 0, paid_at_most REAL NOT NULL DEFAULT 0, cap REAL);
INSERT INTO "jobs" VALUES(1,'polite',1,1,'{"prompt_template": [{"role": "system", "content": "Judge it."}, {"role": "user", "content": "{{ answer }}"}], "output_fields": {"reasoning": {"type": "string"}, "label": {"type": "string", "choices": ["pass", "fail"]}}}','{"settings": {"model": "server/judge", "api_base": "http://127.0.0.1:35753/v1", "credential": null, "temperature": 0.0, "max_tokens": null, "reasoning_effort": null}, "sources": {"answer": "text"}, "repeats": 2, "limit": null, "use_cache": true}',1798288917.27701,6,5,1,0,NULL,1.79828891728102278706e+09,0,0,NULL,'[]','{"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}','8529f7267413b3ca','run',1,'',0,0,1,0,'[]','{}','{}',NULL,0,0.0,NULL);
CREATE TABLE label_counts (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, state TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (set_id, state)
) WITHOUT ROWID;
INSERT INTO "label_counts" VALUES(1,'[["column bad","0","0",["text"],false]]',1);
INSERT INTO "label_counts" VALUES(1,'[["column bad","0","0",[],false]]',2);
INSERT INTO "label_counts" VALUES(1,'[["column bad","1","1",[],false]]',0);
INSERT INTO "label_counts" VALUES(1,'[["column bad","1","1",[],true],["first","fail","fail",[],false]]',1);
INSERT INTO "label_counts" VALUES(1,'[["column bad","1","1",[],true],["first","pass","pass",[],false],["second","fail","fail",[],false]]',1);
INSERT INTO "label_counts" VALUES(1,'[["column bad","1","1",[],true],["first","pass","pass",[],false]]',0);
INSERT INTO "label_counts" VALUES(1,'null',1);
CREATE TABLE label_files (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, giver TEXT NOT NULL, stamp TEXT NOT NULL,
    PRIMARY KEY (set_id, giver)
);
INSERT INTO "label_files" VALUES(1,'column bad','930 1798288917213302156 1798288917213302156 2179501');
INSERT INTO "label_files" VALUES(1,'second','241 1798288917221465082 1798288917221465082 2179502');
INSERT INTO "label_files" VALUES(1,'first','554 1798288917224289635 1798288917224289635 2179500');
CREATE TABLE label_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT -1, UNIQUE (dataset_id, name)
);
INSERT INTO "label_sets" VALUES(1,1,'polite/label',3);
CREATE TABLE label_states (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (set_id, key)
) WITHOUT ROWID;
INSERT INTO "label_states" VALUES(1,'1','[["column bad","0","0",["text"],false]]');
INSERT INTO "label_states" VALUES(1,'2','[["column bad","1","1",[],true],["first","pass","pass",[],false],["second","fail","fail",[],false]]');
INSERT INTO "label_states" VALUES(1,'3','[["column bad","0","0",[],false]]');
INSERT INTO "label_states" VALUES(1,'4','[["column bad","1","1",[],true],["first","fail","fail",[],false]]');
INSERT INTO "label_states" VALUES(1,'5','[["column bad","0","0",[],false]]');
INSERT INTO "label_states" VALUES(1,'6','null');
CREATE TABLE label_words (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, label_set TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (spec_id, dataset_id, label_set)
);
INSERT INTO "label_words" VALUES('8529f7267413b3ca',1,'polite/label','[["fail", "fail", "22aa080c29"], ["pass", "good", "606bf0bd4a"]]');
CREATE TABLE labels (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, giver TEXT NOT NULL,
    line TEXT NOT NULL, PRIMARY KEY (set_id, key, giver)
);
INSERT INTO "labels" VALUES(1,'1','column bad','{"key": "1", "value": "0", "note": "", "by": "column bad", "saw": {"id": "6b86b273ff", "ticket": "5feceb66ff", "text": "fde46a3d98", "bad": "5feceb66ff"}}');
INSERT INTO "labels" VALUES(1,'2','column bad','{"key": "2", "value": "1", "note": "", "by": "column bad", "saw": {"id": "d4735e3a26", "ticket": "6b86b273ff", "text": "7289ce0398", "bad": "6b86b273ff"}}');
INSERT INTO "labels" VALUES(1,'3','column bad','{"key": "3", "value": "0", "note": "", "by": "column bad", "saw": {"id": "4e07408562", "ticket": "6b86b273ff", "text": "bb8cac5bdd", "bad": "5feceb66ff"}}');
INSERT INTO "labels" VALUES(1,'4','column bad','{"key": "4", "value": "1", "note": "", "by": "column bad", "saw": {"id": "4b227777d4", "ticket": "d4735e3a26", "text": "f202f4343a", "bad": "6b86b273ff"}}');
INSERT INTO "labels" VALUES(1,'5','column bad','{"key": "5", "value": "0", "note": "", "by": "column bad", "saw": {"id": "ef2d127de3", "ticket": "d4735e3a26", "text": "bf8e4e402c", "bad": "5feceb66ff"}}');
INSERT INTO "labels" VALUES(1,'6','column bad','{"key": "6", "value": "1", "note": "", "by": "column bad", "saw": {"id": "e7f6c01177", "ticket": "4e07408562", "text": "d212703dbe", "bad": "6b86b273ff"}}');
INSERT INTO "labels" VALUES(1,'2','first','{"key": "2", "value": "pass", "note": "", "by": "first", "at": "2026-12-26T12:41:57.217211Z", "settles": {"column bad": "1"}, "before": "pass", "saw": {"id": "d4735e3a26", "ticket": "6b86b273ff", "text": "7289ce0398", "bad": "6b86b273ff"}}');
INSERT INTO "labels" VALUES(1,'2','second','{"key": "2", "value": "fail", "note": "", "by": "second", "at": "2026-12-26T12:41:57.220379Z", "settles": {"column bad": "1"}, "before": "fail", "saw": {"id": "d4735e3a26", "ticket": "6b86b273ff", "text": "7289ce0398", "bad": "6b86b273ff"}}');
INSERT INTO "labels" VALUES(1,'4','first','{"key": "4", "value": "fail", "note": "Curt", "by": "first", "at": "2026-12-26T12:41:57.225771Z", "settles": {"column bad": "1"}, "before": "fail", "saw": {"id": "4b227777d4", "ticket": "d4735e3a26", "text": "f202f4343a", "bad": "6b86b273ff"}}');
CREATE TABLE looks (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, spec_id TEXT, set_id INTEGER NOT NULL,
    job_id INTEGER NOT NULL, seen TEXT NOT NULL, prompt TEXT NOT NULL, judge TEXT NOT NULL,
    PRIMARY KEY (set_id, job_id, seen)
);
CREATE TABLE machine (last_spec TEXT, labeller TEXT, is_set_up INTEGER NOT NULL DEFAULT 0);
INSERT INTO "machine" VALUES(NULL,NULL,0);
CREATE TABLE models (role TEXT PRIMARY KEY, choice TEXT NOT NULL);
INSERT INTO "models" VALUES('judge','{"route":"server","name":"judge","address":"","temperature":0.0,"max_tokens":null,"reasoning_effort":null,"concurrency":null,"requests_per_minute":null,"timeout":120.0,"max_cost":null}');
CREATE TABLE prices (model TEXT PRIMARY KEY, input REAL NOT NULL, output REAL NOT NULL);
CREATE TABLE replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, scope TEXT, created INTEGER NOT NULL,
    text_id INTEGER NOT NULL, about_id INTEGER NOT NULL, input_tokens INTEGER, output_tokens INTEGER, cost REAL,
    seconds REAL NOT NULL
);
INSERT INTO "replies" VALUES(1,X'837968A4686E826DFC7C8A317D107B79',NULL,1798288917,1,2,100,20,NULL,0.013);
INSERT INTO "replies" VALUES(2,X'F889389B45BF02A0831AF5408AB0F9CC',NULL,1798288917,1,2,100,20,NULL,0.012);
INSERT INTO "replies" VALUES(3,X'C196B36DD29821E6EAEF0F03D2F4AF5C',NULL,1798288917,1,2,100,20,NULL,0.014);
INSERT INTO "replies" VALUES(4,X'955087645220877DB7739F59A13B046A',NULL,1798288917,1,2,100,20,NULL,0.013);
INSERT INTO "replies" VALUES(5,X'BCFF4799D7FF37ACB3925EE38BE2E48B',NULL,1798288917,1,2,100,20,NULL,0.014);
INSERT INTO "replies" VALUES(6,X'77D6ADCEF8862874EDD099A13AE3D39A',NULL,1798288917,1,2,100,20,NULL,0.007);
INSERT INTO "replies" VALUES(7,X'CF5A767D3349AEB0B59E9E2CE77C2709',NULL,1798288917,1,2,100,20,NULL,0.009);
INSERT INTO "replies" VALUES(8,X'585640AB1855754B8F9C19A2855BA814',NULL,1798288917,1,2,100,20,NULL,0.008);
INSERT INTO "replies" VALUES(9,X'D7912557AD2671D367981DF7B99131B0',NULL,1798288917,1,2,100,20,NULL,0.008);
INSERT INTO "replies" VALUES(10,X'D387EBACC7B2E656BC3071A6459ECC29',NULL,1798288917,1,2,100,20,NULL,0.006);
INSERT INTO "replies" VALUES(11,NULL,NULL,1798288917,18,2,100,20,NULL,0.014);
INSERT INTO "replies" VALUES(12,NULL,NULL,1798288917,18,2,100,20,NULL,0.006);
CREATE TABLE results (
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, position INTEGER NOT NULL,
    variant TEXT NOT NULL DEFAULT '', row_id INTEGER, content_id INTEGER, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    inputs_id INTEGER, message_ids TEXT, reading_id INTEGER, reply_ids TEXT, PRIMARY KEY (job_id, position, variant)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,'',1,1,1,'ok','{"label": "pass"}',NULL,0.011,7,'[4, 8]',6,'[1, 7]');
INSERT INTO "results" VALUES(1,2,'',2,2,0,'ok','{"label": "pass"}',NULL,0.011,9,'[4, 10]',6,'[3, 8]');
INSERT INTO "results" VALUES(1,3,'',3,3,0,'ok','{"label": "pass"}',NULL,0.009,3,'[4, 5]',6,'[2, 6]');
INSERT INTO "results" VALUES(1,4,'',4,4,0,'ok','{"label": "pass"}',NULL,0.01,11,'[4, 12]',6,'[1, 8]');
INSERT INTO "results" VALUES(1,5,'',5,5,0,'ok','{"label": "pass"}',NULL,0.01,13,'[4, 14]',6,'[3, 10]');
INSERT INTO "results" VALUES(1,6,'',6,6,0,'failed','{}',NULL,0.01,15,'[4, 16]',17,'[11, 12]');
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL
, key TEXT NOT NULL DEFAULT '', group_key TEXT, revision INTEGER NOT NULL DEFAULT 0, imported_id INTEGER, shared_id INTEGER, shared_held_out INTEGER);
INSERT INTO "rows" VALUES(1,1,1,7,1,'1','5feceb66ffc86f38',2,1,1,1);
INSERT INTO "rows" VALUES(2,1,2,2,0,'2','6b86b273ff34fce1',1,2,2,0);
INSERT INTO "rows" VALUES(3,1,3,3,0,'3','6b86b273ff34fce1',1,3,3,0);
INSERT INTO "rows" VALUES(4,1,4,4,0,'4','d4735e3a265e16ee',1,4,4,0);
INSERT INTO "rows" VALUES(5,1,5,5,0,'5','d4735e3a265e16ee',1,5,5,0);
INSERT INTO "rows" VALUES(6,1,-6,6,0,'6','4e07408562bedb8b',3,6,6,0);
CREATE TABLE saved_models (id INTEGER PRIMARY KEY, choice TEXT NOT NULL);
CREATE TABLE senders (id TEXT PRIMARY KEY, applied INTEGER NOT NULL, seen REAL NOT NULL);
CREATE TABLE specs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, former_names TEXT NOT NULL DEFAULT '[]',
    deleted INTEGER NOT NULL DEFAULT 0, base TEXT, saved TEXT NOT NULL, unsaved INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0
, base_setup TEXT, is_offered INTEGER NOT NULL DEFAULT 0);
INSERT INTO "specs" VALUES('8529f7267413b3ca','polite','[]',0,'{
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
','{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {"1": {"answer": "text"}}, "label_sets": {}, "dataset": 1, "model": {"name": "server/judge", "temperature": 0.0}, "passing": {}, "gates": {"min_caught": 0.5}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}',1,7,4,'dataset = "replies"

[outputs.label]
labels = "polite/label"

[model]
name = "server/judge"
temperature = 0.0

[columns]
answer = "text"

[gates]
min_caught = 0.5
',0);
CREATE TABLE steps (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, number INTEGER NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (spec_id, number)
);
INSERT INTO "steps" VALUES('8529f7267413b3ca',0,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": null, "model": {}, "passing": {}, "gates": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('8529f7267413b3ca',1,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('8529f7267413b3ca',2,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {"1": {"answer": "text"}}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {"min_caught": 0.5}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('8529f7267413b3ca',3,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {"1": {"answer": "text"}}, "label_sets": {}, "dataset": 1, "model": {"name": "server/judge", "temperature": 0.0}, "passing": {}, "gates": {"min_caught": 0.5}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('8529f7267413b3ca',4,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"good\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {"1": {"answer": "text"}}, "label_sets": {}, "dataset": 1, "model": {"name": "server/judge", "temperature": 0.0}, "passing": {}, "gates": {"min_caught": 0.5}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE,
    run_id INTEGER NOT NULL REFERENCES "jobs" ON DELETE CASCADE, stamp TEXT NOT NULL, UNIQUE (set_id, run_id)
);
CREATE TABLE tally_counts (
    tally_id INTEGER NOT NULL REFERENCES tallies ON DELETE CASCADE, state TEXT NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL, verdicts TEXT NOT NULL, changed TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (tally_id, state, held_out, status, verdicts, changed)
) WITHOUT ROWID
;
CREATE TABLE texts (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, text TEXT NOT NULL);
INSERT INTO "texts" VALUES(1,3857001978,'"{\"reasoning\": \"r\", \"label\": \"pass\"}"');
INSERT INTO "texts" VALUES(2,3311267663,'["stop", null, [], null]');
INSERT INTO "texts" VALUES(3,71670645,'{"answer": "reply 3"}');
INSERT INTO "texts" VALUES(4,3123745710,'["system", "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"]');
INSERT INTO "texts" VALUES(5,2092141597,'["user", "reply 3"]');
INSERT INTO "texts" VALUES(6,464531209,'[{"0": "r", "label": "pass"}, {}, {"label": 2}, [[false, {"0": "r", "label": "pass"}, {"0": "r", "label": "pass"}, [], {}], [false, {"0": "r", "label": "pass"}, {"0": "r", "label": "pass"}, [], {}]]]');
INSERT INTO "texts" VALUES(7,130109211,'{"answer": "reply 1"}');
INSERT INTO "texts" VALUES(8,2134333555,'["user", "reply 1"]');
INSERT INTO "texts" VALUES(9,92795202,'{"answer": "reply 2"}');
INSERT INTO "texts" VALUES(10,2104616490,'["user", "reply 2"]');
INSERT INTO "texts" VALUES(11,17468912,'{"answer": "reply 4"}');
INSERT INTO "texts" VALUES(12,2046597784,'["user", "reply 4"]');
INSERT INTO "texts" VALUES(13,13166535,'{"answer": "reply 5"}');
INSERT INTO "texts" VALUES(14,2017390767,'["user", "reply 5"]');
INSERT INTO "texts" VALUES(15,42883486,'{"answer": "reply 6"}');
INSERT INTO "texts" VALUES(16,2054704886,'["user", "reply 6"]');
INSERT INTO "texts" VALUES(17,2260770132,'[{}, {"label": ["unreadable_reply", "2 of 2 repeats failed. The reply holds no valid JSON object. It was: \"no verdict\""], "reasoning": ["unreadable_reply", "The reply holds no valid JSON object. It was: \"no verdict\""]}, {}, [[false, {}, {}, [], {"reasoning": ["unreadable_reply", "The reply holds no valid JSON object. It was: \"no verdict\""], "label": ["unreadable_reply", "The reply holds no valid JSON object. It was: \"no verdict\""]}], [false, {}, {}, [], {"reasoning": ["unreadable_reply", "The reply holds no valid JSON object. It was: \"no verdict\""], "label": ["unreadable_reply", "The reply holds no valid JSON object. It was: \"no verdict\""]}]]]');
INSERT INTO "texts" VALUES(18,604329372,'"no verdict"');
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, note TEXT NOT NULL,
    created REAL NOT NULL
, document TEXT, spec_id TEXT);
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
','created',1.79828891716619348531e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": null, "model": {}, "passing": {}, "gates": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','8529f7267413b3ca');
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
','saved',1.79828891718924617762e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','8529f7267413b3ca');
INSERT INTO "versions" VALUES(3,'{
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
','saved',1.79828891719796395308e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"828794a5d7": ["prompt_template", 0], "bfb6ea6845": ["prompt_template", 1], "1233caa3f9": ["inputs", "answer"], "ec4c276b7b": ["output_fields", "reasoning"], "4c3e64a335": ["output_fields", "label"], "606bf0bd4a": ["output_fields", "label", "choices", 0], "22aa080c29": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {"1": {"answer": "text"}}, "label_sets": {}, "dataset": 1, "model": {"name": "server/judge", "temperature": 0.0}, "passing": {}, "gates": {"min_caught": 0.5}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','8529f7267413b3ca');
CREATE TABLE waiting_labels (
    dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL,
    value TEXT NOT NULL, note TEXT NOT NULL, saw TEXT NOT NULL
);
CREATE TABLE waiting_setups (spec_id TEXT PRIMARY KEY);
CREATE TABLE waiting_words (dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, words TEXT NOT NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX contents_by_dataset ON contents (dataset_id);
CREATE INDEX rows_by_position ON rows (dataset_id, position);
CREATE UNIQUE INDEX specs_by_name ON specs (name) WHERE NOT deleted;
CREATE INDEX rows_by_group ON rows (dataset_id, group_key) WHERE group_key IS NOT NULL;
CREATE INDEX rows_not_shared ON rows (dataset_id) WHERE
    iif(position > 0, shared_id IS NOT content_id OR shared_held_out IS NOT held_out, shared_id IS NOT NULL);
CREATE INDEX versions_by_spec ON versions (spec_id);
CREATE UNIQUE INDEX rows_by_key ON rows (dataset_id, key);
CREATE INDEX jobs_by_spec ON jobs (spec_id, kind);
CREATE INDEX texts_by_checksum ON texts (checksum);
CREATE INDEX results_by_row ON results (job_id, row_id);
CREATE INDEX rows_by_side ON rows (dataset_id, held_out, position);
CREATE TRIGGER count_label AFTER INSERT ON label_states BEGIN
    INSERT INTO label_counts VALUES (new.set_id, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1; END;
CREATE TRIGGER uncount_label AFTER DELETE ON label_states BEGIN
    UPDATE label_counts SET count = count - 1 WHERE set_id = old.set_id AND state = old.state; END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('datasets',1);
INSERT INTO "sqlite_sequence" VALUES('contents',7);
INSERT INTO "sqlite_sequence" VALUES('rows',6);
INSERT INTO "sqlite_sequence" VALUES('versions',3);
INSERT INTO "sqlite_sequence" VALUES('label_sets',1);
INSERT INTO "sqlite_sequence" VALUES('jobs',1);
INSERT INTO "sqlite_sequence" VALUES('replies',12);
COMMIT;
