BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'judge_workbench','m001_first_schema','2026-12-26 09:24:33.217053+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'judge_workbench','m002_drafts_with_keys','2026-12-26 09:24:33.220440+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'judge_workbench','m003_keyed_rows_and_label_files','2026-12-31 13:24:02.670006+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'judge_workbench','m004_jobs_and_texts','2026-12-31 13:24:02.712233+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'judge_workbench','m005_saved_models','2026-12-31 13:24:02.712917+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'judge_workbench','m006_paths_into_text','2026-12-31 13:24:02.719004+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'judge_workbench','m007_looks','2026-12-31 13:24:02.719419+00:00');
CREATE TABLE addresses (provider TEXT PRIMARY KEY, route TEXT NOT NULL, address TEXT NOT NULL);
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, data TEXT NOT NULL
, earlier_id INTEGER);
INSERT INTO "contents" VALUES(1,1,'{"text": "réponse 1", "gold": "pass"}',NULL);
INSERT INTO "contents" VALUES(2,1,'{"text": "réponse 2", "gold": "pass"}',NULL);
INSERT INTO "contents" VALUES(3,1,'{"text": "réponse 3", "gold": "pass"}',NULL);
INSERT INTO "contents" VALUES(4,1,'{"text": "réponse 4", "gold": 0}',NULL);
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
    complete INTEGER NOT NULL DEFAULT 0, -- hidden until its import has ended
    fingerprint TEXT, -- of the file it came from, until it is edited
    created REAL NOT NULL
, key_column TEXT, group_column TEXT, shared_stamp TEXT, importer TEXT);
INSERT INTO "datasets" VALUES(1,'rows','["text", "gold"]','[]',4,0,1,NULL,1.79827707322337985041e+09,NULL,NULL,NULL,NULL);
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
INSERT INTO "jobs" VALUES(1,'polite',1,0,'{"prompt_template": [{"role": "system", "content": "Judge it."}, {"role": "user", "content": "{{ answer }}"}], "output_fields": {"reasoning": {"type": "string"}, "label": {"type": "string", "choices": ["pass", "fail"]}}}','{"settings": {"model": "server/judge", "api_base": "http://127.0.0.1:46883/v1", "credential": null, "temperature": 0.0, "max_tokens": null, "reasoning_effort": null}, "sources": {"answer": "text"}, "repeats": 1, "limit": null, "use_cache": true}',1.79827707323853969566e+09,4,4,0,0,NULL,1.7982770732400569915e+09,0,0,NULL,'[]','{"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}','71ea9b72af1ef17d','run',1,'',0,0,1,0,'[]','{}','{}',NULL,0,0.0,NULL);
CREATE TABLE label_counts (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, state TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (set_id, state)
) WITHOUT ROWID;
INSERT INTO "label_counts" VALUES(1,'[["column gold","0","0",[],false]]',1);
INSERT INTO "label_counts" VALUES(1,'[["column gold","pass","pass",[],false]]',2);
INSERT INTO "label_counts" VALUES(1,'[["first","kind","kind",[],false]]',1);
CREATE TABLE label_files (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, giver TEXT NOT NULL, stamp TEXT NOT NULL,
    PRIMARY KEY (set_id, giver)
);
INSERT INTO "label_files" VALUES(1,'column gold','388 1798723442759332371 1798723442759332371 2280825');
INSERT INTO "label_files" VALUES(1,'first','137 1798723442769745345 1798723442769745345 2280824');
CREATE TABLE label_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT -1, UNIQUE (dataset_id, name)
);
INSERT INTO "label_sets" VALUES(1,1,'first-name/label',0);
CREATE TABLE label_states (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (set_id, key)
) WITHOUT ROWID;
INSERT INTO "label_states" VALUES(1,'r046d6a11a42001d','[["column gold","0","0",[],false]]');
INSERT INTO "label_states" VALUES(1,'r0819330bcf4893a','[["first","kind","kind",[],false]]');
INSERT INTO "label_states" VALUES(1,'r14d4336bfb22868','[["column gold","pass","pass",[],false]]');
INSERT INTO "label_states" VALUES(1,'raef446b27ca6ccf','[["column gold","pass","pass",[],false]]');
CREATE TABLE label_words (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, label_set TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (spec_id, dataset_id, label_set)
);
INSERT INTO "label_words" VALUES('7de4c227791c7645',1,'first-name/label','[["0", "fail", "9ab7133082"], ["pass", "kind", "21fc1b9584"]]');
INSERT INTO "label_words" VALUES('71ea9b72af1ef17d',1,'first-name/label','[["0", "fail", "9ab7133082"], ["pass", "kind", "21fc1b9584"], ["kind", "kind", "21fc1b9584"]]');
CREATE TABLE labels (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, giver TEXT NOT NULL,
    line TEXT NOT NULL, PRIMARY KEY (set_id, key, giver)
);
INSERT INTO "labels" VALUES(1,'r14d4336bfb22868','column gold','{"key": "r14d4336bfb22868", "value": "pass", "note": "", "by": "column gold", "saw": {"text": "6c7d32610c", "gold": "d74ff0ee8d"}}');
INSERT INTO "labels" VALUES(1,'raef446b27ca6ccf','column gold','{"key": "raef446b27ca6ccf", "value": "pass", "note": "", "by": "column gold", "saw": {"text": "48c8dfc319", "gold": "d74ff0ee8d"}}');
INSERT INTO "labels" VALUES(1,'r046d6a11a42001d','column gold','{"key": "r046d6a11a42001d", "value": 0, "note": "", "by": "column gold", "saw": {"text": "f6cfc95d4c", "gold": "5feceb66ff"}}');
INSERT INTO "labels" VALUES(1,'r0819330bcf4893a','first','{"key": "r0819330bcf4893a", "value": "kind", "note": "kind, really", "by": "first", "saw": {"text": "d69738065d", "gold": "d74ff0ee8d"}}');
CREATE TABLE looks (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, spec_id TEXT, set_id INTEGER NOT NULL,
    job_id INTEGER NOT NULL, seen TEXT NOT NULL, prompt TEXT NOT NULL, judge TEXT NOT NULL,
    PRIMARY KEY (set_id, job_id, seen)
);
CREATE TABLE machine (last_spec TEXT, labeller TEXT, is_set_up INTEGER NOT NULL DEFAULT 0);
INSERT INTO "machine" VALUES(NULL,NULL,0);
CREATE TABLE models (role TEXT PRIMARY KEY, choice TEXT NOT NULL);
CREATE TABLE prices (model TEXT PRIMARY KEY, input REAL NOT NULL, output REAL NOT NULL);
CREATE TABLE replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, scope TEXT, created INTEGER NOT NULL,
    text_id INTEGER NOT NULL, about_id INTEGER NOT NULL, input_tokens INTEGER, output_tokens INTEGER, cost REAL,
    seconds REAL NOT NULL
);
INSERT INTO "replies" VALUES(1,X'F0A68862AD854890CBB9845060E65D3B',NULL,1798277073,1,2,100,20,NULL,0.012);
INSERT INTO "replies" VALUES(2,X'207066F1662A661ABDF4F22F515D0782',NULL,1798277073,3,2,100,20,NULL,0.006);
INSERT INTO "replies" VALUES(3,X'86502CD4FDB6B2D9DF478D4660B03CE9',NULL,1798277073,3,2,100,20,NULL,0.006);
INSERT INTO "replies" VALUES(4,X'5AD08BB7E62DE2EB93E95EFBB6B4FF95',NULL,1798277073,1,2,100,20,NULL,0.007);
CREATE TABLE results (
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, position INTEGER NOT NULL,
    variant TEXT NOT NULL DEFAULT '', row_id INTEGER, content_id INTEGER, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    inputs_id INTEGER, message_ids TEXT, reading_id INTEGER, reply_ids TEXT, PRIMARY KEY (job_id, position, variant)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,'',1,1,0,'ok','{"label": "pass"}',NULL,0.012,4,'[5, 6]',7,'[1]');
INSERT INTO "results" VALUES(1,2,'',2,2,0,'ok','{"label": "pass"}',NULL,0.007,4,'[5, 6]',7,'[4]');
INSERT INTO "results" VALUES(1,3,'',3,3,1,'ok','{"label": "fail"}',NULL,0.006,4,'[5, 6]',8,'[2]');
INSERT INTO "results" VALUES(1,4,'',4,4,0,'ok','{"label": "fail"}',NULL,0.006,4,'[5, 6]',8,'[2]');
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL
, key TEXT NOT NULL DEFAULT '', group_key TEXT, revision INTEGER NOT NULL DEFAULT 0, imported_id INTEGER, shared_id INTEGER, shared_held_out INTEGER);
INSERT INTO "rows" VALUES(1,1,1,1,0,'r14d4336bfb22868',NULL,0,1,NULL,NULL);
INSERT INTO "rows" VALUES(2,1,2,2,0,'r0819330bcf4893a',NULL,0,2,NULL,NULL);
INSERT INTO "rows" VALUES(3,1,3,3,1,'raef446b27ca6ccf',NULL,0,3,NULL,NULL);
INSERT INTO "rows" VALUES(4,1,4,4,0,'r046d6a11a42001d',NULL,0,4,NULL,NULL);
CREATE TABLE saved_models (id INTEGER PRIMARY KEY, choice TEXT NOT NULL);
CREATE TABLE senders (id TEXT PRIMARY KEY, applied INTEGER NOT NULL, seen REAL NOT NULL);
INSERT INTO "senders" VALUES('a-tab',7,1.79827707353856682771e+09);
CREATE TABLE specs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, former_names TEXT NOT NULL DEFAULT '[]',
    deleted INTEGER NOT NULL DEFAULT 0, base TEXT, saved TEXT NOT NULL, unsaved INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0
, base_setup TEXT, is_offered INTEGER NOT NULL DEFAULT 0);
INSERT INTO "specs" VALUES('71ea9b72af1ef17d','polite','["first-name"]',0,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Say pass if it is polite."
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
        "kind",
        "fail"
      ]
    }
  }
}
','{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}',1,10,4,'dataset = "rows"

[columns]
answer = "text"

[outputs.label]
labels = "first-name/label"

[outputs.label.words]
0 = "fail"
pass = "kind"
',0);
INSERT INTO "specs" VALUES('7de4c227791c7645','deleted','[]',1,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Say pass if it is polite."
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
    "verdict": {
      "type": "string",
      "choices": [
        "kind",
        "fail"
      ]
    }
  }
}
','{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","verdict"],"21fc1b9584":["output_fields","verdict","choices",0],"9ab7133082":["output_fields","verdict","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{"label":"first-name/label-291541","verdict":"first-name/label"},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}',0,1,0,'',0);
INSERT INTO "specs" VALUES('98e560d157e9fbc9','unfinished','[]',0,'{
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
','{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}',1,2,1,'',0);
CREATE TABLE steps (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, number INTEGER NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (spec_id, number)
);
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',0,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{},"label_sets":{},"dataset":1},"old_words":[],"typed_json":null,"unfinished":false,"departed":{}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',1,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{},"dataset":1},"old_words":[],"typed_json":null,"unfinished":false,"departed":{}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',2,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{},"dataset":1},"old_words":[],"typed_json":null,"unfinished":false,"departed":{}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',3,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',4,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","verdict"],"21fc1b9584":["output_fields","verdict","choices",0],"9ab7133082":["output_fields","verdict","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{"label":"first-name/label-291541","verdict":"first-name/label"},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',5,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ reply }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","reply"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","verdict"],"21fc1b9584":["output_fields","verdict","choices",0],"9ab7133082":["output_fields","verdict","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"reply":"text"}},"label_sets":{"label":"first-name/label-291541","verdict":"first-name/label"},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}');
INSERT INTO "steps" VALUES('7de4c227791c7645',0,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","verdict"],"21fc1b9584":["output_fields","verdict","choices",0],"9ab7133082":["output_fields","verdict","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{"label":"first-name/label-291541","verdict":"first-name/label"},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}');
INSERT INTO "steps" VALUES('98e560d157e9fbc9',0,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('98e560d157e9fbc9',1,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": "{\"half", "unfinished": true, "departed": {}}');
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
INSERT INTO "texts" VALUES(3,533476600,'"{\"reasoning\": \"r\", \"label\": \"fail\"}"');
INSERT INTO "texts" VALUES(4,3359813168,'{"answer": "0"}');
INSERT INTO "texts" VALUES(5,3123745710,'["system", "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"]');
INSERT INTO "texts" VALUES(6,1969397440,'["user", "0"]');
INSERT INTO "texts" VALUES(7,2409660260,'[{"0": "r", "label": "pass"}, {}, {}, [[false, {"0": "r", "label": "pass"}, {"0": "r", "label": "pass"}, [], {}]]]');
INSERT INTO "texts" VALUES(8,436377963,'[{"0": "r", "label": "fail"}, {}, {}, [[false, {"0": "r", "label": "fail"}, {"0": "r", "label": "fail"}, [], {}]]]');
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
','created',1.79827707322547149662e+09,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{},"label_sets":{},"dataset":1},"old_words":[],"typed_json":null,"unfinished":false,"departed":{}}','71ea9b72af1ef17d');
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
','saved',1.79827707323105025292e+09,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{},"dataset":1},"old_words":[],"typed_json":null,"unfinished":false,"departed":{}}','71ea9b72af1ef17d');
INSERT INTO "versions" VALUES(3,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Say pass if it is polite."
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
        "kind",
        "fail"
      ]
    }
  }
}
','saved',1.79827707351707935328e+09,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","label"],"21fc1b9584":["output_fields","label","choices",0],"9ab7133082":["output_fields","label","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}','71ea9b72af1ef17d');
INSERT INTO "versions" VALUES(4,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Say pass if it is polite."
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
    "verdict": {
      "type": "string",
      "choices": [
        "kind",
        "fail"
      ]
    }
  }
}
','created',1.79827707352150607108e+09,'{"spec":"{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n","keys":{"fddd8fc4d8":["prompt_template",0],"4b3b0d7f81":["prompt_template",1],"b54a9589ff":["inputs","answer"],"778ff8979f":["output_fields","reasoning"],"0f41d20a52":["output_fields","verdict"],"21fc1b9584":["output_fields","verdict","choices",0],"9ab7133082":["output_fields","verdict","choices",1]},"setup":{"label_prefix":"first-name","columns":{"1":{"answer":"text"}},"label_sets":{"label":"first-name/label-291541","verdict":"first-name/label"},"dataset":1},"old_words":[["pass","21fc1b9584","fddd8fc4d8"]],"typed_json":null,"unfinished":false,"departed":{}}','7de4c227791c7645');
INSERT INTO "versions" VALUES(5,'{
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
','created',1.79827707353084683414e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}','98e560d157e9fbc9');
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
INSERT INTO "sqlite_sequence" VALUES('contents',4);
INSERT INTO "sqlite_sequence" VALUES('rows',4);
INSERT INTO "sqlite_sequence" VALUES('versions',5);
INSERT INTO "sqlite_sequence" VALUES('jobs',1);
INSERT INTO "sqlite_sequence" VALUES('replies',4);
INSERT INTO "sqlite_sequence" VALUES('label_sets',1);
COMMIT;
