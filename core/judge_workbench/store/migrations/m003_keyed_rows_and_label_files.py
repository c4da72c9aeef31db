"""Gives rows their keys, and sets labels and setups aside for a later migration to write to files."""

import json
import secrets
from collections import Counter, defaultdict
from typing import Any

from sqlite_utils import Database

from .recipes import cell_digests, key_from_cells, printable

_SCHEMA = """
DELETE FROM rows WHERE dataset_id IN (SELECT id FROM datasets WHERE NOT complete);
DELETE FROM contents WHERE dataset_id IN (SELECT id FROM datasets WHERE NOT complete);
DELETE FROM datasets WHERE NOT complete;
ALTER TABLE datasets ADD COLUMN key_column TEXT;
ALTER TABLE datasets ADD COLUMN group_column TEXT;
ALTER TABLE datasets ADD COLUMN shared_stamp TEXT;
ALTER TABLE datasets ADD COLUMN importer TEXT;
ALTER TABLE contents ADD COLUMN earlier_id INTEGER;
ALTER TABLE rows ADD COLUMN key TEXT NOT NULL DEFAULT '';
ALTER TABLE rows ADD COLUMN group_key TEXT;
ALTER TABLE rows ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rows ADD COLUMN imported_id INTEGER;
ALTER TABLE rows ADD COLUMN shared_id INTEGER;
ALTER TABLE rows ADD COLUMN shared_held_out INTEGER;
CREATE INDEX rows_by_group ON rows (dataset_id, group_key) WHERE group_key IS NOT NULL;
CREATE INDEX rows_not_shared ON rows (dataset_id) WHERE
    iif(position > 0, shared_id IS NOT content_id OR shared_held_out IS NOT held_out, shared_id IS NOT NULL);
CREATE INDEX results_by_row ON results (run_id, row_id);
ALTER TABLE runs ADD COLUMN spec_id TEXT;
ALTER TABLE versions ADD COLUMN spec_id TEXT;
ALTER TABLE specs ADD COLUMN base_setup TEXT;
ALTER TABLE specs ADD COLUMN is_offered INTEGER NOT NULL DEFAULT 0;
CREATE TABLE former_choices (
    spec_id TEXT NOT NULL REFERENCES specs ON DELETE CASCADE, label_set TEXT NOT NULL, names TEXT NOT NULL,
    PRIMARY KEY (spec_id, label_set)
);
CREATE TABLE machine (last_spec TEXT, labeller TEXT, is_set_up INTEGER NOT NULL DEFAULT 0);
CREATE TABLE models (role TEXT PRIMARY KEY, choice TEXT NOT NULL);
CREATE TABLE addresses (provider TEXT PRIMARY KEY, route TEXT NOT NULL, address TEXT NOT NULL);
CREATE TABLE waiting_labels (
    dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL,
    value TEXT NOT NULL, note TEXT NOT NULL, saw TEXT NOT NULL
);
CREATE TABLE waiting_words (dataset_id INTEGER NOT NULL, label_set TEXT NOT NULL, words TEXT NOT NULL);
CREATE TABLE waiting_setups (spec_id TEXT PRIMARY KEY)
"""

_LABEL_INDEX = """
DROP TABLE labels;
DROP TABLE preferences;
DROP INDEX versions_by_spec;
ALTER TABLE versions DROP COLUMN spec_name;
CREATE INDEX versions_by_spec ON versions (spec_id);
CREATE UNIQUE INDEX rows_by_key ON rows (dataset_id, key);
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
CREATE TABLE label_states (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, key TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (set_id, key)
) WITHOUT ROWID;
CREATE TABLE label_counts (
    set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE, state TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (set_id, state)
) WITHOUT ROWID;
CREATE TRIGGER count_label AFTER INSERT ON label_states BEGIN
    INSERT INTO label_counts VALUES (new.set_id, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1; END;
CREATE TRIGGER uncount_label AFTER DELETE ON label_states BEGIN
    UPDATE label_counts SET count = count - 1 WHERE set_id = old.set_id AND state = old.state; END;
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL REFERENCES label_sets ON DELETE CASCADE,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, stamp TEXT NOT NULL, UNIQUE (set_id, run_id)
);
CREATE TABLE tally_counts (
    tally_id INTEGER NOT NULL REFERENCES tallies ON DELETE CASCADE, state TEXT NOT NULL, held_out INTEGER NOT NULL,
    status TEXT NOT NULL, verdicts TEXT NOT NULL, changed TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (tally_id, state, held_out, status, verdicts, changed)
) WITHOUT ROWID
"""


def migrate(db: Database) -> None:
    db.executescript(_SCHEMA)
    _give_rows_keys(db)
    _set_labels_aside(db)
    _give_specs_their_work(db)
    _give_words_to_sets(db)
    _move_preferences(db)
    db.executescript(_LABEL_INDEX)


def _give_rows_keys(db: Database) -> None:
    """Give each row the key that a first import would, and leave it on its side of the split."""
    sql = "SELECT rows.id, data FROM rows JOIN contents ON contents.id = content_id WHERE rows.dataset_id = ?"
    for (dataset_id,) in db.execute("SELECT id FROM datasets").fetchall():
        copies, keys = Counter[str](), []
        for row_id, data in db.execute(f"{sql} ORDER BY position", [dataset_id]):
            copies[key := key_from_cells(json.loads(data))] += 1
            keys.append((key if copies[key] == 1 else f"{key}-{copies[key]}", row_id))
        db.conn.executemany("UPDATE rows SET key = ?, imported_id = content_id WHERE id = ?", keys)


def _set_labels_aside(db: Database) -> None:
    columns = {dataset_id: json.loads(names) for dataset_id, names in db.execute("SELECT id, columns FROM datasets")}
    labels = db.execute(
        "SELECT rows.dataset_id, name, source, key, value, note, data FROM labels JOIN rows ON rows.id = row_id "
        "JOIN contents ON contents.id = labels.content_id ORDER BY rows.dataset_id, position"
    )
    db.conn.executemany(
        "INSERT INTO waiting_labels VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((*label, json.dumps(cell_digests(json.loads(data), columns[label[0]]))) for *label, data in labels),
    )


def _give_specs_their_work(db: Database) -> None:
    """Give the runs and versions under each name to the spec that has it now, or else that had it last."""
    named = "SELECT spec_name FROM runs UNION SELECT spec_name FROM versions UNION SELECT spec_name FROM preferences"
    for (name,) in db.execute(f"{named} EXCEPT SELECT name FROM specs EXCEPT SELECT ''").fetchall():
        unread = {
            "spec": '{"prompt_template": [], "output_fields": {}}',
            "keys": {},
            "setup": {"label_prefix": name, "columns": {}, "label_sets": {}},
            "old_words": [],
            "typed_json": "",
            "unfinished": True,
            "departed": {},
        }
        spec_id = secrets.token_hex(8)
        db.execute("INSERT INTO specs (id, name, saved) VALUES (?, ?, ?)", [spec_id, name, json.dumps(unread)])
        db.execute("INSERT INTO steps VALUES (?, 0, ?)", [spec_id, json.dumps(unread)])
    for table in ("runs", "versions"):
        owner = "SELECT id FROM specs WHERE name = spec_name ORDER BY deleted, specs.rowid DESC"
        db.execute(f"UPDATE {table} SET spec_id = ({owner})")
    db.execute("UPDATE specs SET base_setup = ''")
    db.execute("INSERT INTO waiting_setups SELECT id FROM specs WHERE NOT deleted")


def _give_words_to_sets(db: Database) -> None:
    """Move what the person said a word means to its set, unless two specs read that set in different ways."""
    said: dict[tuple[int, str], dict[str, list[Any]]] = defaultdict(dict)
    for spec_id, dataset_id, label_set, words in db.execute("SELECT * FROM label_words"):
        said[dataset_id, label_set][spec_id] = json.loads(words)
    setups = {spec_id: json.loads(saved)["setup"] for spec_id, saved in db.execute("SELECT id, saved FROM specs")}
    for (dataset_id, label_set), by_spec in said.items():
        readers = (spec_id for spec_id, setup in setups.items() if _may_read(setup, label_set))
        first, *others = ({spec_id: list[Any]() for spec_id in readers} | by_spec).values()
        if first and all(words == first for words in others) and not any(choice for _, _, choice in first):
            words = json.dumps({word: value for word, value, _ in first})
            db.execute("INSERT INTO waiting_words VALUES (?, ?, ?)", [dataset_id, label_set, words])
            db.execute("DELETE FROM label_words WHERE dataset_id = ? AND label_set = ?", [dataset_id, label_set])


def _may_read(setup: dict[str, Any], label_set: str) -> bool:
    return label_set in setup["label_sets"].values() or label_set.startswith(f"{setup['label_prefix']}/")


def _move_preferences(db: Database) -> None:
    db.execute("INSERT INTO machine DEFAULT VALUES")
    for name, key, text in db.execute("SELECT spec_name, key, value FROM preferences").fetchall():
        value, (kind, _, detail) = json.loads(text), key.partition(":")
        specs = "SELECT id FROM specs WHERE name = ?"
        if kind == "dataset" and db.execute("SELECT 1 FROM datasets WHERE id = ?", [value]).fetchone():
            for table, column, owner in (
                ("specs", "saved", "id"),
                ("steps", "document", "spec_id"),
                ("versions", "document", "spec_id"),
            ):
                chosen = f"json_set({column}, '$.setup.dataset', ?)"
                db.execute(f"UPDATE {table} SET {column} = {chosen} WHERE {owner} IN ({specs})", [value, name])
        elif kind == "renamed":
            db.execute(f"INSERT INTO former_choices SELECT id, ?, ? FROM ({specs})", [detail, text, name])
        elif kind == "model":
            db.execute("INSERT INTO models VALUES (?, ?)", [detail, text])
        elif kind == "spec":
            db.execute("UPDATE machine SET last_spec = ?", [value and printable(value)])
        elif kind == "set_up":
            db.execute("UPDATE machine SET is_set_up = 1")
