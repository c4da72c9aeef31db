BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'judge_workbench','m001_first_schema','2026-12-26 09:24:33.217053+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'judge_workbench','m002_drafts_with_keys','2026-12-26 09:24:33.220440+00:00');
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, data TEXT NOT NULL
);
INSERT INTO "contents" VALUES(1,1,'{"text": "réponse 1", "gold": "pass"}');
INSERT INTO "contents" VALUES(2,1,'{"text": "réponse 2", "gold": "pass"}');
INSERT INTO "contents" VALUES(3,1,'{"text": "réponse 3", "gold": "pass"}');
INSERT INTO "contents" VALUES(4,1,'{"text": "réponse 4", "gold": 0}');
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
    complete INTEGER NOT NULL DEFAULT 0, -- hidden until its import has ended
    fingerprint TEXT, -- of the file it came from, until it is edited
    created REAL NOT NULL
);
INSERT INTO "datasets" VALUES(1,'rows','["text", "gold"]','[]',4,0,1,NULL,1.79827707322337985041e+09);
CREATE TABLE details (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, result TEXT NOT NULL,
    PRIMARY KEY (run_id, position)
);
INSERT INTO "details" VALUES(1,1,'{"inputs": {"answer": "réponse 1"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse 1"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.012, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "pass"}, "failures": {}, "votes": {}}');
INSERT INTO "details" VALUES(1,3,'{"inputs": {"answer": "réponse 3"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse 3"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.006, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "fail"}, "failures": {}, "votes": {}}');
INSERT INTO "details" VALUES(1,4,'{"inputs": {"answer": "réponse 4"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse 4"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.006, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "fail"}, "failures": {}, "votes": {}}');
INSERT INTO "details" VALUES(1,2,'{"inputs": {"answer": "réponse 2"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse 2"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.007, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "pass"}, "failures": {}, "votes": {}}');
CREATE TABLE label_words (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, label_set TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (spec_id, dataset_id, label_set)
);
INSERT INTO "label_words" VALUES('71ea9b72af1ef17d',1,'first-name/label','[["0", "fail", "9ab7133082"], ["pass", "kind", "21fc1b9584"]]');
INSERT INTO "label_words" VALUES('7de4c227791c7645',1,'first-name/label','[["0", "fail", "9ab7133082"], ["pass", "kind", "21fc1b9584"]]');
CREATE TABLE labels (
    row_id INTEGER NOT NULL REFERENCES rows ON DELETE CASCADE, name TEXT NOT NULL,
    value TEXT NOT NULL, note TEXT NOT NULL, source TEXT NOT NULL, content_id INTEGER NOT NULL,
    PRIMARY KEY (row_id, name)
);
INSERT INTO "labels" VALUES(1,'first-name/label','"pass"','','column gold',1);
INSERT INTO "labels" VALUES(2,'first-name/label','"kind"','kind, really','typed',2);
INSERT INTO "labels" VALUES(3,'first-name/label','"pass"','','column gold',3);
INSERT INTO "labels" VALUES(4,'first-name/label','0','','column gold',4);
CREATE TABLE preferences (
    spec_name TEXT NOT NULL, -- empty for the whole workspace
    key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (spec_name, key)
);
INSERT INTO "preferences" VALUES('polite','dataset','1');
INSERT INTO "preferences" VALUES('deleted','dataset','1');
CREATE TABLE replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL, created REAL NOT NULL);
INSERT INTO "replies" VALUES('f0a68862ad854890cbb9845060e65d3b','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.012, "refused_options": []}',1.79827707351083564751e+09);
INSERT INTO "replies" VALUES('207066f1662a661abdf4f22f515d0782','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.006, "refused_options": []}',1.79827707351139760016e+09);
INSERT INTO "replies" VALUES('86502cd4fdb6b2d9df478d4660b03ce9','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.006, "refused_options": []}',1.79827707351167917254e+09);
INSERT INTO "replies" VALUES('5ad08bb7e62de2eb93e95efbb6b4ff95','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.007, "refused_options": []}',1.79827707351196432118e+09);
CREATE TABLE results (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL,
    row_id INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,1,1,0,'ok','{"label": "pass"}',NULL,0.012);
INSERT INTO "results" VALUES(1,2,2,2,0,'ok','{"label": "pass"}',NULL,0.007);
INSERT INTO "results" VALUES(1,3,3,3,1,'ok','{"label": "fail"}',NULL,0.006);
INSERT INTO "results" VALUES(1,4,4,4,0,'ok','{"label": "fail"}',NULL,0.006);
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL
);
INSERT INTO "rows" VALUES(1,1,1,1,0);
INSERT INTO "rows" VALUES(2,1,2,2,0);
INSERT INTO "rows" VALUES(3,1,3,3,1);
INSERT INTO "rows" VALUES(4,1,4,4,0);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, revision INTEGER NOT NULL,
    spec TEXT NOT NULL, plan TEXT NOT NULL, created REAL NOT NULL,
    total INTEGER NOT NULL DEFAULT 0, ok INTEGER NOT NULL DEFAULT 0, failed INTEGER NOT NULL DEFAULT 0,
    cached INTEGER NOT NULL DEFAULT 0, paid REAL DEFAULT 0, -- null once a price is unknown
    started REAL NOT NULL DEFAULT 0, done_at_start INTEGER NOT NULL DEFAULT 0,
    stop_requested INTEGER NOT NULL DEFAULT 0, message TEXT, refused_options TEXT NOT NULL DEFAULT '[]'
, part_keys TEXT NOT NULL DEFAULT '{}');
INSERT INTO "runs" VALUES(1,'polite',1,0,'{"prompt_template": [{"role": "system", "content": "Judge it."}, {"role": "user", "content": "{{ answer }}"}], "output_fields": {"reasoning": {"type": "string"}, "label": {"type": "string", "choices": ["pass", "fail"]}}}','{"settings": {"model": "server/judge", "api_base": "http://127.0.0.1:46883/v1", "credential": null, "temperature": 0.0, "max_tokens": null, "reasoning_effort": null}, "sources": {"answer": "text"}, "repeats": 1, "limit": null, "use_cache": true}',1.79827707323853969566e+09,4,4,0,0,NULL,1.7982770732400569915e+09,0,0,NULL,'[]','{"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}');
CREATE TABLE senders (id TEXT PRIMARY KEY, applied INTEGER NOT NULL, seen REAL NOT NULL);
INSERT INTO "senders" VALUES('a-tab',7,1.79827707353856682771e+09);
CREATE TABLE specs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, former_names TEXT NOT NULL DEFAULT '[]',
    deleted INTEGER NOT NULL DEFAULT 0, base TEXT, saved TEXT NOT NULL, unsaved INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0
);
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
','{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}',1,9,4);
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
','{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "verdict"], "21fc1b9584": ["output_fields", "verdict", "choices", 0], "9ab7133082": ["output_fields", "verdict", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {"label": "first-name/label-291541", "verdict": "first-name/label"}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}',0,1,0);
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
','{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}',1,1,1);
CREATE TABLE steps (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, number INTEGER NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (spec_id, number)
);
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',0,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',1,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',2,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',3,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',4,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "verdict"], "21fc1b9584": ["output_fields", "verdict", "choices", 0], "9ab7133082": ["output_fields", "verdict", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {"label": "first-name/label-291541", "verdict": "first-name/label"}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('71ea9b72af1ef17d',5,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ reply }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "reply"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "verdict"], "21fc1b9584": ["output_fields", "verdict", "choices", 0], "9ab7133082": ["output_fields", "verdict", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"reply": "text"}}, "label_sets": {"label": "first-name/label-291541", "verdict": "first-name/label"}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('7de4c227791c7645',0,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "verdict"], "21fc1b9584": ["output_fields", "verdict", "choices", 0], "9ab7133082": ["output_fields", "verdict", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {"label": "first-name/label-291541", "verdict": "first-name/label"}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('98e560d157e9fbc9',0,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "steps" VALUES('98e560d157e9fbc9',1,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": "{\"half", "unfinished": true, "departed": {}}');
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL, text TEXT NOT NULL, note TEXT NOT NULL,
    created REAL NOT NULL
, document TEXT);
INSERT INTO "versions" VALUES(1,'polite','{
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
','created',1.79827707322547149662e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "versions" VALUES(2,'polite','{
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
','saved',1.79827707323105025292e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "versions" VALUES(3,'polite','{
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
','saved',1.79827707351707935328e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "label"], "21fc1b9584": ["output_fields", "label", "choices", 0], "9ab7133082": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "versions" VALUES(4,'deleted','{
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
','created',1.79827707352150607108e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Say pass if it is polite.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"verdict\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"kind\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"fddd8fc4d8": ["prompt_template", 0], "4b3b0d7f81": ["prompt_template", 1], "b54a9589ff": ["inputs", "answer"], "778ff8979f": ["output_fields", "reasoning"], "0f41d20a52": ["output_fields", "verdict"], "21fc1b9584": ["output_fields", "verdict", "choices", 0], "9ab7133082": ["output_fields", "verdict", "choices", 1]}, "setup": {"label_prefix": "first-name", "columns": {"1": {"answer": "text"}}, "label_sets": {"label": "first-name/label-291541", "verdict": "first-name/label"}}, "old_words": [["pass", "21fc1b9584", "fddd8fc4d8"]], "typed_json": null, "unfinished": false, "departed": {}}');
INSERT INTO "versions" VALUES(5,'unfinished','{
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
','created',1.79827707353084683414e+09,'{"spec": "{\n  \"prompt_template\": [\n    {\n      \"role\": \"system\",\n      \"content\": \"Judge it.\"\n    },\n    {\n      \"role\": \"user\",\n      \"content\": \"{{ answer }}\"\n    }\n  ],\n  \"output_fields\": {\n    \"reasoning\": {\n      \"type\": \"string\"\n    },\n    \"label\": {\n      \"type\": \"string\",\n      \"choices\": [\n        \"pass\",\n        \"fail\"\n      ]\n    }\n  }\n}\n", "keys": {"045409cb76": ["prompt_template", 0], "d031e20f7e": ["prompt_template", 1], "02afae6d54": ["inputs", "answer"], "8fc99aabee": ["output_fields", "reasoning"], "5ba297b52a": ["output_fields", "label"], "3bd76794a4": ["output_fields", "label", "choices", 0], "6c3bf41fe7": ["output_fields", "label", "choices", 1]}, "setup": {"label_prefix": "unfinished", "columns": {}, "label_sets": {}}, "old_words": [], "typed_json": null, "unfinished": false, "departed": {}}');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX contents_by_dataset ON contents (dataset_id);
CREATE INDEX rows_by_position ON rows (dataset_id, position);
CREATE INDEX versions_by_spec ON versions (spec_name);
CREATE UNIQUE INDEX specs_by_name ON specs (name) WHERE NOT deleted;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('datasets',1);
INSERT INTO "sqlite_sequence" VALUES('contents',4);
INSERT INTO "sqlite_sequence" VALUES('rows',4);
INSERT INTO "sqlite_sequence" VALUES('versions',5);
INSERT INTO "sqlite_sequence" VALUES('runs',1);
COMMIT;
