BEGIN TRANSACTION;
CREATE TABLE _sqlite_migrations (id INTEGER PRIMARY KEY, migration_set TEXT, name TEXT, applied_at TEXT);
INSERT INTO "_sqlite_migrations" VALUES(1,'judge_workbench','m001_first_schema','2026-12-31 13:22:31');
INSERT INTO "_sqlite_migrations" VALUES(2,'judge_workbench','m002_drafts_with_keys','2026-12-31 13:22:31');
INSERT INTO "_sqlite_migrations" VALUES(3,'judge_workbench','m003_keyed_rows_and_label_files','2026-12-31 13:22:31');
INSERT INTO "_sqlite_migrations" VALUES(4,'judge_workbench','m004_jobs_and_texts','2026-12-31 13:22:31');
INSERT INTO "_sqlite_migrations" VALUES(5,'judge_workbench','m005_saved_models','2026-12-31 13:22:31');
INSERT INTO "_sqlite_migrations" VALUES(6,'judge_workbench','m006_paths_into_text','2026-12-31 13:22:31');
INSERT INTO "_sqlite_migrations" VALUES(7,'judge_workbench','m007_looks','2026-12-31 13:22:31');
CREATE TABLE addresses (
    provider TEXT PRIMARY KEY, route TEXT NOT NULL, address TEXT NOT NULL
);
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    data TEXT NOT NULL, earlier_id INTEGER
);
INSERT INTO "contents" VALUES(1,1,'{"id": 1, "answer": "row 1", "gold": "pass"}',NULL);
INSERT INTO "contents" VALUES(2,1,'{"id": 2, "answer": "row 2", "gold": "fail"}',NULL);
INSERT INTO "contents" VALUES(3,1,'{"id": 3, "answer": "row 3", "gold": "pass"}',NULL);
INSERT INTO "contents" VALUES(4,1,'{"id": 4, "answer": "row 4", "gold": "fail"}',NULL);
INSERT INTO "contents" VALUES(5,1,'{"id": 5, "answer": "row 5", "gold": ""}',NULL);
INSERT INTO "contents" VALUES(6,1,'{"id": 6, "answer": "row 6", "gold": ""}',NULL);
INSERT INTO "contents" VALUES(7,1,'{"id": 7, "answer": "row 7", "gold": ""}',NULL);
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0, complete INTEGER NOT NULL DEFAULT 0,
    fingerprint TEXT, created REAL NOT NULL, key_column TEXT, group_column TEXT, shared_stamp TEXT, importer TEXT
);
INSERT INTO "datasets" VALUES(1,'replies','["id", "answer", "gold"]','[]',6,2,1,NULL,1.79872335174819540973e+09,'id',NULL,NULL,NULL);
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
INSERT INTO "jobs" VALUES(1,'polite',1,1,'{"prompt_template": [{"role": "system", "content": "Judge it."}, {"role": "user", "content": "{{ answer }}"}], "output_fields": {"reasoning": {"type": "string"}, "label": {"type": "string", "choices": ["pass", "fail"]}}}','{"settings": {"model": "server/judge", "api_base": "http://127.0.0.1:46875/v1", "credential": null, "temperature": 0.0, "max_tokens": null, "reasoning_effort": null}, "sources": {"answer": "answer"}, "repeats": 1, "limit": null, "use_cache": true}',1.79872335182618594173e+09,7,7,0,0,NULL,1.79872335183908629418e+09,0,0,NULL,'[]','{"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}','0bb34db2f3d70c1a','run',1,'',0,0,1,0,'["judge"]','{"in_flight": 0, "retries": 0, "cause": "", "waiting_until": 0, "has_stopped": false}','{}',NULL,0,0.0,NULL);
CREATE TABLE label_counts (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, state TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (set_id, state)
) WITHOUT ROWID;
INSERT INTO "label_counts" VALUES(1,'[["column gold","fail","fail",[],false]]',2);
INSERT INTO "label_counts" VALUES(1,'[["column gold","pass","pass",[],false]]',2);
INSERT INTO "label_counts" VALUES(1,'[["first","kind","kind",[],false]]',1);
INSERT INTO "label_counts" VALUES(1,'[["first","pass (2)","pass (2)",[],false]]',1);
INSERT INTO "label_counts" VALUES(2,'[["column gold","fail","fail",[],false]]',2);
INSERT INTO "label_counts" VALUES(2,'[["column gold","pass","pass",[],false]]',2);
CREATE TABLE label_files (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, giver TEXT NOT NULL, stamp TEXT NOT NULL,
    PRIMARY KEY (set_id, giver)
);
INSERT INTO "label_files" VALUES(1,'column gold','552 1798723351823161161 1798723351823161161 2278530');
INSERT INTO "label_files" VALUES(1,'first','489 1798723352312001854 1798723352312001854 2278386');
INSERT INTO "label_files" VALUES(2,'column gold','built in');
CREATE TABLE label_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT -1, UNIQUE (dataset_id, name)
);
INSERT INTO "label_sets" VALUES(1,1,'polite/label',2);
INSERT INTO "label_sets" VALUES(2,1,'
gold
None',2);
CREATE TABLE label_states (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (set_id, key)
) WITHOUT ROWID;
INSERT INTO "label_states" VALUES(1,'1','[["column gold","pass","pass",[],false]]');
INSERT INTO "label_states" VALUES(1,'2','[["column gold","fail","fail",[],false]]');
INSERT INTO "label_states" VALUES(1,'3','[["column gold","pass","pass",[],false]]');
INSERT INTO "label_states" VALUES(1,'4','[["column gold","fail","fail",[],false]]');
INSERT INTO "label_states" VALUES(1,'5','[["first","pass (2)","pass (2)",[],false]]');
INSERT INTO "label_states" VALUES(1,'6','[["first","kind","kind",[],false]]');
INSERT INTO "label_states" VALUES(2,'1','[["column gold","pass","pass",[],false]]');
INSERT INTO "label_states" VALUES(2,'2','[["column gold","fail","fail",[],false]]');
INSERT INTO "label_states" VALUES(2,'3','[["column gold","pass","pass",[],false]]');
INSERT INTO "label_states" VALUES(2,'4','[["column gold","fail","fail",[],false]]');
CREATE TABLE label_words (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, label_set TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (spec_id, dataset_id, label_set)
);
INSERT INTO "label_words" VALUES('0bb34db2f3d70c1a',1,'polite/label','[["fail", "pass", "449cfe3267"], ["pass", "kind", "ef9a7dd800"], ["pass (2)", "pass", "449cfe3267"]]');
CREATE TABLE labels (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, giver TEXT NOT NULL,
    line TEXT NOT NULL, PRIMARY KEY (set_id, key, giver)
);
INSERT INTO "labels" VALUES(1,'1','column gold','{"key": "1", "value": "pass", "note": "", "by": "column gold", "saw": {"id": "6b86b273ff", "answer": "96e3051150", "gold": "d74ff0ee8d"}}');
INSERT INTO "labels" VALUES(1,'2','column gold','{"key": "2", "value": "fail", "note": "", "by": "column gold", "saw": {"id": "d4735e3a26", "answer": "39f826c6d2", "gold": "51280dabfb"}}');
INSERT INTO "labels" VALUES(1,'3','column gold','{"key": "3", "value": "pass", "note": "", "by": "column gold", "saw": {"id": "4e07408562", "answer": "bb858e0651", "gold": "d74ff0ee8d"}}');
INSERT INTO "labels" VALUES(1,'4','column gold','{"key": "4", "value": "fail", "note": "", "by": "column gold", "saw": {"id": "4b227777d4", "answer": "4527180a92", "gold": "51280dabfb"}}');
INSERT INTO "labels" VALUES(1,'5','first','{"key": "5", "value": "pass (2)", "note": "curt", "by": "first", "at": "2026-12-31T13:22:32.289864Z", "saw": {"id": "ef2d127de3", "answer": "2b33eaf16f", "gold": ""}}');
INSERT INTO "labels" VALUES(1,'6','first','{"key": "6", "value": "kind", "note": "", "by": "first", "at": "2026-12-31T13:22:32.314511Z", "saw": {"id": "e7f6c01177", "answer": "f7b28b095d", "gold": ""}}');
INSERT INTO "labels" VALUES(2,'1','column gold','{"key": "1", "value": "pass", "note": "", "by": "column gold", "saw": {}}');
INSERT INTO "labels" VALUES(2,'2','column gold','{"key": "2", "value": "fail", "note": "", "by": "column gold", "saw": {}}');
INSERT INTO "labels" VALUES(2,'3','column gold','{"key": "3", "value": "pass", "note": "", "by": "column gold", "saw": {}}');
INSERT INTO "labels" VALUES(2,'4','column gold','{"key": "4", "value": "fail", "note": "", "by": "column gold", "saw": {}}');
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
INSERT INTO "replies" VALUES(1,X'22EA08AE46BB0A674E9F2407306804E9',NULL,1798723352,1,2,100,20,NULL,0.019);
INSERT INTO "replies" VALUES(2,X'99890E3CC1B425FD9A8314C5A02C77C3',NULL,1798723352,3,2,100,20,NULL,0.024);
INSERT INTO "replies" VALUES(3,X'252D853AEA4B2C919954BAB1EE6559C5',NULL,1798723352,3,2,100,20,NULL,0.022);
INSERT INTO "replies" VALUES(4,X'22B3F8F9EDBBBAFFE691A54AE6B8EA20',NULL,1798723352,1,2,100,20,NULL,0.024);
INSERT INTO "replies" VALUES(5,X'49F193E864876C99490714CF7DFFD124',NULL,1798723352,3,2,100,20,NULL,0.026);
INSERT INTO "replies" VALUES(6,X'218EAD5985FE7F75989368B479936E7E',NULL,1798723352,3,2,100,20,NULL,0.029);
INSERT INTO "replies" VALUES(7,X'8BC2A2454D1FA48011627B026FB54B13',NULL,1798723352,3,2,100,20,NULL,0.029);
CREATE TABLE results (
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, position INTEGER NOT NULL,
    variant TEXT NOT NULL DEFAULT '', row_id INTEGER, content_id INTEGER, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    inputs_id INTEGER, message_ids TEXT, reading_id INTEGER, reply_ids TEXT, PRIMARY KEY (job_id, position, variant)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,'',1,1,0,'ok','{"label": "pass"}',NULL,0.024,8,'[5, 9]',10,'[2]');
INSERT INTO "results" VALUES(1,2,'',2,2,0,'ok','{"label": "fail"}',NULL,0.019,4,'[5, 6]',7,'[1]');
INSERT INTO "results" VALUES(1,3,'',3,3,0,'ok','{"label": "fail"}',NULL,0.024,13,'[5, 14]',7,'[4]');
INSERT INTO "results" VALUES(1,4,'',4,4,1,'ok','{"label": "pass"}',NULL,0.022,11,'[5, 12]',10,'[3]');
INSERT INTO "results" VALUES(1,5,'',5,5,0,'ok','{"label": "pass"}',NULL,0.029,17,'[5, 18]',10,'[6]');
INSERT INTO "results" VALUES(1,6,'',6,6,0,'ok','{"label": "pass"}',NULL,0.026,15,'[5, 16]',10,'[5]');
INSERT INTO "results" VALUES(1,7,'',7,7,0,'ok','{"label": "pass"}',NULL,0.029,19,'[5, 20]',10,'[7]');
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL, key TEXT NOT NULL DEFAULT '',
    group_key TEXT, revision INTEGER NOT NULL DEFAULT 0, imported_id INTEGER, shared_id INTEGER, shared_held_out INTEGER
);
INSERT INTO "rows" VALUES(1,1,1,1,0,'1',NULL,1,1,NULL,NULL);
INSERT INTO "rows" VALUES(2,1,2,2,0,'2',NULL,1,2,NULL,NULL);
INSERT INTO "rows" VALUES(3,1,3,3,0,'3',NULL,1,3,NULL,NULL);
INSERT INTO "rows" VALUES(4,1,4,4,1,'4',NULL,1,4,NULL,NULL);
INSERT INTO "rows" VALUES(5,1,5,5,0,'5',NULL,1,5,NULL,NULL);
INSERT INTO "rows" VALUES(6,1,6,6,0,'6',NULL,1,6,NULL,NULL);
INSERT INTO "rows" VALUES(7,1,-7,7,0,'7',NULL,2,7,NULL,NULL);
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
INSERT INTO "specs" VALUES('0bb34db2f3d70c1a','polite','[]',0,'{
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
        "fail",
        "pass"
      ]
    }
  }
}
','{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"fail\",\n        \"pass\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}',1,8,5,'dataset = "replies"

[outputs.label]
labels = "polite/label"

[outputs.label.words]
fail = "pass"
pass = "fail"
',0);
CREATE TABLE steps (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, number INTEGER NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (spec_id, number)
);
INSERT INTO "steps" VALUES('0bb34db2f3d70c1a',0,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": null, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('0bb34db2f3d70c1a',1,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('0bb34db2f3d70c1a',2,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"for now\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('0bb34db2f3d70c1a',3,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"for now\",\n        \"pass\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('0bb34db2f3d70c1a',4,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"fail\",\n        \"pass\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('0bb34db2f3d70c1a',5,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"pass\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE,
    run_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, stamp TEXT NOT NULL, UNIQUE (set_id, run_id)
);
INSERT INTO "tallies" VALUES(2,1,1,'[7,0,0,1798723351.83909,2]');
CREATE TABLE tally_counts (
    tally_id INTEGER NOT NULL REFERENCES tallies ON DELETE CASCADE, state TEXT NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL, verdicts TEXT NOT NULL, changed TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (tally_id, state, held_out, status, verdicts, changed)
) WITHOUT ROWID;
INSERT INTO "tally_counts" VALUES(2,'[["column gold","fail","fail",[],false]]',0,'ok','{"label": "fail"}','[]',1);
INSERT INTO "tally_counts" VALUES(2,'[["column gold","fail","fail",[],false]]',1,'ok','{"label": "pass"}','[]',1);
INSERT INTO "tally_counts" VALUES(2,'[["column gold","pass","pass",[],false]]',0,'ok','{"label": "fail"}','[]',1);
INSERT INTO "tally_counts" VALUES(2,'[["column gold","pass","pass",[],false]]',0,'ok','{"label": "pass"}','[]',1);
INSERT INTO "tally_counts" VALUES(2,'[["first","kind","kind",[],false]]',0,'ok','{"label": "pass"}','[]',1);
INSERT INTO "tally_counts" VALUES(2,'[["first","pass (2)","pass (2)",[],false]]',0,'ok','{"label": "pass"}','[]',1);
INSERT INTO "tally_counts" VALUES(2,'[]',0,'ok','{"label": "pass"}','null',1);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, text TEXT NOT NULL
);
INSERT INTO "texts" VALUES(1,533476600,'"{\"reasoning\": \"r\", \"label\": \"fail\"}"');
INSERT INTO "texts" VALUES(2,3495200816,'["stop", null, [], "judge"]');
INSERT INTO "texts" VALUES(3,3857001978,'"{\"reasoning\": \"r\", \"label\": \"pass\"}"');
INSERT INTO "texts" VALUES(4,2717011597,'{"answer": "row 2"}');
INSERT INTO "texts" VALUES(5,3123745710,'["system", "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"]');
INSERT INTO "texts" VALUES(6,2427733140,'["user", "row 2"]');
INSERT INTO "texts" VALUES(7,436377963,'[{"0": "r", "label": "fail"}, {}, {}, [[false, {"0": "r", "label": "fail"}, {"0": "r", "label": "fail"}, [], {}]]]');
INSERT INTO "texts" VALUES(8,2746544340,'{"answer": "row 1"}');
INSERT INTO "texts" VALUES(9,2465397453,'["user", "row 1"]');
INSERT INTO "texts" VALUES(10,2409660260,'[{"0": "r", "label": "pass"}, {}, {}, [[false, {"0": "r", "label": "pass"}, {"0": "r", "label": "pass"}, [], {}]]]');
INSERT INTO "texts" VALUES(11,2776576575,'{"answer": "row 4"}');
INSERT INTO "texts" VALUES(12,2486777894,'["user", "row 4"]');
INSERT INTO "texts" VALUES(13,2687509690,'{"answer": "row 3"}');
INSERT INTO "texts" VALUES(14,2440441507,'["user", "row 3"]');
INSERT INTO "texts" VALUES(15,2801526353,'{"answer": "row 6"}');
INSERT INTO "texts" VALUES(16,2545806408,'["user", "row 6"]');
INSERT INTO "texts" VALUES(17,2763872264,'{"answer": "row 5"}');
INSERT INTO "texts" VALUES(18,2516275729,'["user", "row 5"]');
INSERT INTO "texts" VALUES(19,2805566566,'{"answer": "row 7"}');
INSERT INTO "texts" VALUES(20,2524939903,'["user", "row 7"]');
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
','created',1.79872335175643944735e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": null, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','0bb34db2f3d70c1a');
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
','saved',1.79872335179984378815e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','0bb34db2f3d70c1a');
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
        "fail",
        "pass"
      ]
    }
  }
}
','saved',1.79872335225727939607e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"fail\",\n        \"pass\"\n      ]\n    }\n  }\n}\n", "keys": {"23eb726cd2": ["prompt_template", 0], "d73d08000e": ["prompt_template", 1], "527a69bf9a": ["inputs", "answer"], "ad7cb5b5a9": ["output_fields", "reasoning"], "6626213853": ["output_fields", "label"], "ef9a7dd800": ["output_fields", "label", "choices", 0], "449cfe3267": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "polite", "columns": {}, "label_sets": {}, "dataset": 1, "model": {}, "passing": {}, "gates": {}, "examples": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','0bb34db2f3d70c1a');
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
INSERT INTO "sqlite_sequence" VALUES('contents',7);
INSERT INTO "sqlite_sequence" VALUES('rows',7);
INSERT INTO "sqlite_sequence" VALUES('versions',3);
INSERT INTO "sqlite_sequence" VALUES('label_sets',2);
INSERT INTO "sqlite_sequence" VALUES('jobs',1);
INSERT INTO "sqlite_sequence" VALUES('replies',7);
INSERT INTO "sqlite_sequence" VALUES('tallies',2);
COMMIT;
