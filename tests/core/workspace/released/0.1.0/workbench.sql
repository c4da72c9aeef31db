BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'judge_workbench','m001_first_schema','2026-12-25 21:09:18.401678+00:00');
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, data TEXT NOT NULL
);
INSERT INTO "contents" VALUES(1,1,'{"text": "réponse number 1", "gold": 1, "meta": {"n": 1}}');
INSERT INTO "contents" VALUES(2,1,'{"text": "réponse number 2", "gold": 0, "meta": {"n": 2}}');
INSERT INTO "contents" VALUES(3,1,'{"text": "réponse number 3", "gold": 1, "meta": {"n": 3}}');
INSERT INTO "contents" VALUES(4,1,'{"text": "réponse number 4", "gold": 0, "meta": {"n": 4}}');
INSERT INTO "contents" VALUES(5,1,'{"text": "réponse number 5", "gold": 1, "meta": {"n": 5}}');
INSERT INTO "contents" VALUES(6,1,'{"text": "réponse number 6", "gold": 0, "meta": {"n": 6}}');
INSERT INTO "contents" VALUES(7,1,'{"text": "edited number 6", "gold": 0, "meta": {"n": 6}}');
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, columns TEXT NOT NULL, paths TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
    complete INTEGER NOT NULL DEFAULT 0, -- hidden until its import has ended
    fingerprint TEXT, -- of the file it came from, until it is edited
    created REAL NOT NULL
);
INSERT INTO "datasets" VALUES(1,'replies','["text", "gold", "meta"]','["meta.n"]',6,1,1,NULL,1.79823295840639281279e+09);
CREATE TABLE details (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, result TEXT NOT NULL,
    PRIMARY KEY (run_id, position)
);
INSERT INTO "details" VALUES(1,2,'{"inputs": {"answer": "réponse number 2"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse number 2"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.004, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "fail"}, "failures": {}, "votes": {"label": 3}}');
INSERT INTO "details" VALUES(1,4,'{"inputs": {"answer": "réponse number 4"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse number 4"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.004, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "fail"}, "failures": {}, "votes": {"label": 3}}');
INSERT INTO "details" VALUES(1,1,'{"inputs": {"answer": "réponse number 1"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse number 1"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.01, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.006, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "pass"}, "failures": {}, "votes": {"label": 3}}');
INSERT INTO "details" VALUES(1,3,'{"inputs": {"answer": "réponse number 3"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse number 3"}], "readings": [{"reply": {"text": "prose", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}, "cached": false, "fields": {}, "outputs": {}, "notes": [], "failures": {"reasoning": {"kind": "unreadable_reply", "message": "The reply holds no valid JSON object. It was: \"prose\""}, "label": {"kind": "unreadable_reply", "message": "The reply holds no valid JSON object. It was: \"prose\""}}}, {"reply": {"text": "prose", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}, "cached": false, "fields": {}, "outputs": {}, "notes": [], "failures": {"reasoning": {"kind": "unreadable_reply", "message": "The reply holds no valid JSON object. It was: \"prose\""}, "label": {"kind": "unreadable_reply", "message": "The reply holds no valid JSON object. It was: \"prose\""}}}, {"reply": {"text": "prose", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.003, "refused_options": []}, "cached": false, "fields": {}, "outputs": {}, "notes": [], "failures": {"reasoning": {"kind": "unreadable_reply", "message": "The reply holds no valid JSON object. It was: \"prose\""}, "label": {"kind": "unreadable_reply", "message": "The reply holds no valid JSON object. It was: \"prose\""}}}], "outputs": {}, "failures": {"label": {"kind": "unreadable_reply", "message": "3 of 3 repeats failed. The reply holds no valid JSON object. It was: \"prose\""}, "reasoning": {"kind": "unreadable_reply", "message": "The reply holds no valid JSON object. It was: \"prose\""}}, "votes": {}}');
INSERT INTO "details" VALUES(1,5,'{"inputs": {"answer": "réponse number 5"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse number 5"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.003, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "pass"}, "outputs": {"reasoning": "r", "label": "pass"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "pass"}, "failures": {}, "votes": {"label": 3}}');
INSERT INTO "details" VALUES(1,6,'{"inputs": {"answer": "réponse number 6"}, "messages": [{"role": "system", "content": "Judge it.\n\nReply with one JSON object and nothing else. Its fields, in this order:\n- \"reasoning\" (text)\n- \"label\" (one of \"pass\", \"fail\")"}, {"role": "user", "content": "réponse number 6"}], "readings": [{"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}, {"reply": {"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.003, "refused_options": []}, "cached": false, "fields": {"reasoning": "r", "label": "fail"}, "outputs": {"reasoning": "r", "label": "fail"}, "notes": [], "failures": {}}], "outputs": {"reasoning": "r", "label": "fail"}, "failures": {}, "votes": {"label": 3}}');
CREATE TABLE drafts (spec_name TEXT PRIMARY KEY, spec TEXT NOT NULL, unfinished TEXT, base TEXT);
INSERT INTO "drafts" VALUES('polite','{
  "prompt_template": [
    {
      "role": "system",
      "content": "Saved wording."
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
        "polite",
        "fail"
      ]
    }
  }
}
',NULL,'{
  "prompt_template": [
    {
      "role": "system",
      "content": "Saved wording."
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
');
CREATE TABLE labels (
    row_id INTEGER NOT NULL REFERENCES rows ON DELETE CASCADE, name TEXT NOT NULL,
    value TEXT NOT NULL, note TEXT NOT NULL, source TEXT NOT NULL, content_id INTEGER NOT NULL,
    PRIMARY KEY (row_id, name)
);
INSERT INTO "labels" VALUES(1,'polite/label','1','','column gold',1);
INSERT INTO "labels" VALUES(2,'polite/label','"pass"','kind, really','typed',2);
INSERT INTO "labels" VALUES(3,'polite/label','1','','column gold',3);
INSERT INTO "labels" VALUES(4,'polite/label','0','','column gold',4);
INSERT INTO "labels" VALUES(5,'polite/label','1','','column gold',5);
INSERT INTO "labels" VALUES(6,'polite/label','0','','column gold',6);
CREATE TABLE preferences (
    spec_name TEXT NOT NULL, -- empty for the whole workspace
    key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (spec_name, key)
);
INSERT INTO "preferences" VALUES('polite','dataset','1');
INSERT INTO "preferences" VALUES('polite','columns:1','{"answer": "text"}');
INSERT INTO "preferences" VALUES('polite','translations:1:polite/label','{"1": "pass", "0": "fail"}');
INSERT INTO "preferences" VALUES('polite','renamed:polite/label','[["pass", "polite"]]');
INSERT INTO "preferences" VALUES('','model:judge','{"route": "anthropic", "name": "claude-haiku-4-5", "address": "", "temperature": 0.0, "max_tokens": null, "reasoning_effort": null, "concurrency": 8, "requests_per_minute": null, "timeout": 120.0, "max_cost": null}');
CREATE TABLE replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL, created REAL NOT NULL);
INSERT INTO "replies" VALUES('e64659f376cc0bc823c25ea17c02af9e','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.01, "refused_options": []}',1.7982329585713396073e+09);
INSERT INTO "replies" VALUES('eb0699753f99a27f20e123ef4adcc880','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}',1.79823295857309961316e+09);
INSERT INTO "replies" VALUES('89a8c474db25b55433bb2d09550cfd96','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}',1.79823295857452583306e+09);
INSERT INTO "replies" VALUES('9224552ff0150855ceb39c8be58f4616','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}',1.79823295857676434521e+09);
INSERT INTO "replies" VALUES('954e38cad73caed66d27c1373c96a32b','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.011, "refused_options": []}',1.79823295857729077338e+09);
INSERT INTO "replies" VALUES('af68970770099c359d1b8576f7923084','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}',1.79823295857807755474e+09);
INSERT INTO "replies" VALUES('b0d932be6624f938f7e2dc42fde8ae46','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}',1.79823295857852387424e+09);
INSERT INTO "replies" VALUES('445294587527350cf82ae8f602e0b312','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.004, "refused_options": []}',1.79823295857885050771e+09);
INSERT INTO "replies" VALUES('97a1c85406571878f452ce5d9efba87e','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}',1.7982329585817592144e+09);
INSERT INTO "replies" VALUES('8a1728f9058931d3960c581c89264e88','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}',1.79823295858250927926e+09);
INSERT INTO "replies" VALUES('4012fe6ab451ae6c16f56c717637e61c','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.004, "refused_options": []}',1.79823295858306479453e+09);
INSERT INTO "replies" VALUES('37fd0654ac1cc973c20ef29451e24913','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.005, "refused_options": []}',1.79823295858380794529e+09);
INSERT INTO "replies" VALUES('1963b50dc76830cbe3d1151907a29001','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.006, "refused_options": []}',1.79823295858412790298e+09);
INSERT INTO "replies" VALUES('2e22fa5d37a60c7e9a5e2dcf7578ccfa','{"text": "{\"reasoning\": \"r\", \"label\": \"pass\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.003, "refused_options": []}',1.79823295858517360687e+09);
INSERT INTO "replies" VALUES('c129eba32bc4545c551f68125449d4c8','{"text": "{\"reasoning\": \"r\", \"label\": \"fail\"}", "finish_reason": "stop", "refusal": null, "input_tokens": 100, "output_tokens": 20, "cost": null, "seconds": 0.003, "refused_options": []}',1.79823295858551931384e+09);
CREATE TABLE results (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL,
    row_id INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', verdicts TEXT NOT NULL DEFAULT '{}', cost REAL, seconds REAL,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,1,1,0,'ok','{"label": "pass"}',NULL,0.007);
INSERT INTO "results" VALUES(1,2,2,2,0,'ok','{"label": "fail"}',NULL,0.007);
INSERT INTO "results" VALUES(1,3,3,3,1,'failed','{}',NULL,0.006);
INSERT INTO "results" VALUES(1,4,4,4,0,'ok','{"label": "fail"}',NULL,0.007);
INSERT INTO "results" VALUES(1,5,5,5,0,'ok','{"label": "pass"}',NULL,0.006);
INSERT INTO "results" VALUES(1,6,6,6,0,'ok','{"label": "fail"}',NULL,0.006);
INSERT INTO "results" VALUES(2,1,1,1,0,'pending','{}',NULL,NULL);
INSERT INTO "results" VALUES(2,2,2,2,0,'pending','{}',NULL,NULL);
CREATE TABLE rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    position INTEGER NOT NULL, content_id INTEGER NOT NULL, held_out INTEGER NOT NULL
);
INSERT INTO "rows" VALUES(1,1,1,1,0);
INSERT INTO "rows" VALUES(2,1,2,2,0);
INSERT INTO "rows" VALUES(3,1,3,3,1);
INSERT INTO "rows" VALUES(4,1,4,4,0);
INSERT INTO "rows" VALUES(5,1,5,5,0);
INSERT INTO "rows" VALUES(6,1,6,7,0);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL,
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, revision INTEGER NOT NULL,
    spec TEXT NOT NULL, plan TEXT NOT NULL, created REAL NOT NULL,
    total INTEGER NOT NULL DEFAULT 0, ok INTEGER NOT NULL DEFAULT 0, failed INTEGER NOT NULL DEFAULT 0,
    cached INTEGER NOT NULL DEFAULT 0, paid REAL DEFAULT 0, -- null once a price is unknown
    started REAL NOT NULL DEFAULT 0, done_at_start INTEGER NOT NULL DEFAULT 0,
    stop_requested INTEGER NOT NULL DEFAULT 0, message TEXT, refused_options TEXT NOT NULL DEFAULT '[]'
);
INSERT INTO "runs" VALUES(1,'polite',1,0,'{"prompt_template": [{"role": "system", "content": "Judge it."}, {"role": "user", "content": "{{ answer }}"}], "output_fields": {"reasoning": {"type": "string"}, "label": {"type": "string", "choices": ["pass", "fail"]}}}','{"settings": {"model": "server/m", "api_base": "http://127.0.0.1:40317/v1", "credential": null, "temperature": 0.0, "max_tokens": 99, "reasoning_effort": null}, "sources": {"answer": "text"}, "repeats": 3, "limit": null, "use_cache": true}',1.79823295840906810755e+09,6,5,1,0,NULL,1.79823295841014647485e+09,0,0,NULL,'[]');
INSERT INTO "runs" VALUES(2,'polite',1,0,'{"prompt_template": [{"role": "system", "content": "Judge it."}, {"role": "user", "content": "{{ answer }}"}], "output_fields": {"reasoning": {"type": "string"}, "label": {"type": "string", "choices": ["pass", "fail"]}}}','{"settings": {"model": "server/m", "api_base": "http://127.0.0.1:40317/v1", "credential": null, "temperature": 0.0, "max_tokens": 99, "reasoning_effort": null}, "sources": {"answer": "text"}, "repeats": 1, "limit": 2, "use_cache": true}',1.79823295858858656884e+09,2,0,0,0,0.0,0.0,0,0,NULL,'[]');
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec_name TEXT NOT NULL, text TEXT NOT NULL, note TEXT NOT NULL,
    created REAL NOT NULL
);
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
','created',1.79823295840618801121e+09);
INSERT INTO "versions" VALUES(2,'polite','{
  "prompt_template": [
    {
      "role": "system",
      "content": "Saved wording."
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
','saved',1.79823295859300899502e+09);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX contents_by_dataset ON contents (dataset_id);
CREATE INDEX rows_by_position ON rows (dataset_id, position);
CREATE INDEX versions_by_spec ON versions (spec_name);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('versions',2);
INSERT INTO "sqlite_sequence" VALUES('datasets',1);
INSERT INTO "sqlite_sequence" VALUES('contents',7);
INSERT INTO "sqlite_sequence" VALUES('rows',6);
INSERT INTO "sqlite_sequence" VALUES('runs',2);
COMMIT;
