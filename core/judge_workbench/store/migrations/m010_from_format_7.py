"""Moves what format 7 stored into the new tables. Its drafts kept the meanings of labels' words in a table apart."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlite_utils import Database

from .recipes import copy_table, to_json, word_of

_SYNONYMS = ({"true", "yes", "y", "1"}, {"false", "no", "n", "0"})


class _Tie(NamedTuple):
    word: str
    value: Any  # for a choice, the name that it had last
    choice: str | None  # its key


def migrate(db: Database) -> None:
    if not db.table("old_jobs").exists():
        return
    for table in db.table_names():
        if db.table(f"old_{table}").exists() and table != "label_counts":  # which a trigger fills
            copy_table(db, f"old_{table}", table)
    db.execute("UPDATE rows SET deleted = 1, position = -position WHERE position < 0")
    if "earlier_file_id" not in db.table("old_rows").columns_dict:
        # A shared cell that differs from the file's may be an edit, or a colleague's later file. An update will tell.
        is_unclear = "content_id = shared_id AND imported_id != content_id"
        db.execute(f"UPDATE rows SET earlier_file_id = imported_id, imported_id = content_id WHERE {is_unclear}")
    for set_id, name in db.execute("SELECT id, name FROM label_sets WHERE name LIKE char(10) || '%'").fetchall():
        column, _, limit = name[1:].rpartition("\n")
        row_limit = int(limit) if limit.isdecimal() else None
        db.table("label_sets").update(set_id, {"name": None, "source_column": column, "row_limit": row_limit})
    _complete_jobs(db)
    _convert_drafts(db)


def _complete_jobs(db: Database) -> None:
    """Fill in the options that a job lacks if it is older than they are."""
    for job_id, kind, *texts in db.execute("SELECT id, kind, plan, options, outcome FROM jobs").fetchall():
        plan, options, outcome = (json.loads(text or "null") for text in texts)
        db.table("jobs").update(job_id, {"plan": to_json(plan | {"row_ids": plan.get("row_ids")})})
        if kind == "improve":
            options.setdefault("development", sum(not held_out for *_, held_out, _ in options["cases"]))
            outcome = outcome and to_json({"wrong": 0, "development_gain": 0} | outcome)
            db.table("jobs").update(job_id, {"options": to_json(options), "outcome": outcome})


def _convert_drafts(db: Database) -> None:
    for table, column, owner in (
        ("specs", "saved", "id"),
        ("steps", "document", "spec_id"),
        ("versions", "document", "spec_id"),
    ):
        for rowid, spec_id, text in db.execute(
            f"SELECT rowid, {owner}, {column} FROM {table} WHERE {column} NOT NULL"
        ).fetchall():
            document, ties = json.loads(text), defaultdict[str, list[_Tie]](list)
            sql = "SELECT label_set, words FROM old_label_words WHERE spec_id = ? ORDER BY dataset_id IS NOT ?"
            for label_set, words in db.execute(sql, [spec_id, document["setup"].get("dataset")]):
                ties[label_set] += [_Tie(word_of(word), value, choice) for word, value, choice in json.loads(words)]
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [to_json(_converted(document, ties)), rowid])


def _converted(document: dict[str, Any], ties: Mapping[str, list[_Tie]]) -> dict[str, Any]:
    old, fields = document["setup"], json.loads(document["spec"])["output_fields"]
    outputs: dict[str, dict[str, Any]] = defaultdict(dict)
    for part, values in (("labels", old["label_sets"]), ("pass", old.get("passing", {}))):
        for output, value in values.items():
            outputs[output][part] = value
    word_keys = {}
    for key, (group, output, *rest) in document["keys"].items():
        if group != "output_fields" or rest:
            continue
        own_set = old["label_sets"].get(output, f"{old['label_prefix']}/{output}")
        paths = document["keys"].items()
        choices = {one: fields[output]["choices"][at[3]] for one, at in paths if at[:3] == [group, output, "choices"]}
        others = document["keys"].keys() - choices.keys()
        by_set = {name: [tie for tie in found if tie.choice not in others] for name, found in ties.items()}
        word_keys[key] = {name: _choice_keys(found) for name, found in by_set.items()}
        outputs[output]["words"] = _words(by_set.get(own_set, []), choices)
    datasets: dict[str, dict[str, Any]] = defaultdict(dict)
    for part in ("columns", "examples"):
        for dataset_id, chosen in old.get(part, {}).items():
            datasets[dataset_id][part] = {name: value or "" for name, value in chosen.items()}
    model = {part: value for part, value in old.get("model", {}).items() if value != ""}
    setup = {
        "common": {"model": model, "outputs": outputs, "gates": old.get("gates", {})},
        "datasets": datasets,
        "dataset_id": old.get("dataset"),
        "label_prefix": old["label_prefix"],
    }
    return {"is_from_file": False, **document, "setup": setup, "word_keys": word_keys}


def _choice_keys(ties: list[_Tie]) -> dict[str, list[str]]:
    tied = [tie for tie in ties if tie.choice]
    return {tie.word: [str(other.choice) for other in tied if other.word == tie.word] for tie in tied}


def _words(ties: list[_Tie], choices: Mapping[str, str]) -> dict[str, Any]:
    """Return what each word means, where its spelling doesn't say so. The first tie whose choice is there counts."""
    ties = sorted(ties, key=lambda tie: tie.choice not in choices)[::-1]
    words = {tie.word: choices.get(tie.choice or "", "" if tie.value is None else tie.value) for tie in ties}

    def is_spelled(word: str, meant: Any) -> bool:
        if word == meant or word in choices.values():
            return bool(word == meant)
        if any(other.casefold() == word.casefold() and value != meant for other, value in words.items()):
            return False
        pair = {re.sub(r" \(\d+\)$", "", word).casefold(), word_of(meant).casefold()}
        return len(pair) == 1 or (meant in ("yes", "no", "true", "false") and any(pair <= one for one in _SYNONYMS))

    return {word: meant for word, meant in words.items() if not is_spelled(word, meant)}
