"""Stores each draft's setup as its file spells it, with the meanings of labels' words that two tables held."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlite_utils import Database

from .recipes import put_document, stored_documents, word_of

_SYNONYMS = ({"true", "yes", "y", "1"}, {"false", "no", "n", "0"})


class _Tie(NamedTuple):
    word: str
    value: Any  # for a choice, the name that it had last
    choice: str | None  # its key


def migrate(db: Database) -> None:
    for (spec_id,) in db.execute("SELECT id FROM specs").fetchall():
        ties = db.execute(
            "SELECT dataset_id, label_set, words FROM label_words WHERE spec_id = ?", [spec_id]
        ).fetchall()
        former = _former_names(db, spec_id)
        for place, document in stored_documents(db, spec_id):
            by_set: dict[str, list[_Tie]] = defaultdict(list)
            for _, label_set, words in sorted(ties, key=lambda tie: tie[0] != document["setup"].get("dataset")):
                by_set[label_set] += [_Tie(word_of(word), value, choice) for word, value, choice in json.loads(words)]
            put_document(db, place, _converted(document, by_set, former))
    db.table("label_words").drop()
    db.table("former_choices").drop()


def _former_names(db: Database, spec_id: str) -> dict[str, list[list[str]]]:
    """Return, by label set, all the names of each choice that format 1 saw renamed. A later format has tied them."""
    sql = "SELECT label_set, names FROM former_choices JOIN waiting_setups USING (spec_id) WHERE spec_id = ?"
    return {label_set: json.loads(names) for label_set, names in db.execute(sql, [spec_id])}


def _converted(
    document: dict[str, Any], ties: Mapping[str, list[_Tie]], former: Mapping[str, list[list[str]]]
) -> dict[str, Any]:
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
        by_set[own_set] = _with_former_names(by_set.get(own_set, []), former.get(own_set, []), choices)
        meant = {name: _standing(found, choices) for name, found in by_set.items()}
        word_keys[key] = {name: {t.word: t.choice for t in found if t.choice} for name, found in meant.items()}
        outputs[output]["words"] = _words(meant[own_set], choices)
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


def _with_former_names(ties: list[_Tie], former: list[list[str]], choices: Mapping[str, str]) -> list[_Tie]:
    keys = {name: key for names in former for name in names for key, now in choices.items() if now in names}
    keys |= {name: key for key, name in choices.items() if name in keys}
    tied = [tie._replace(choice=tie.choice or keys.get(word_of(tie.value))) for tie in ties]
    return tied + [_Tie(name, name, key) for name, key in keys.items() if name not in (tie.word for tie in ties)]


def _standing(ties: list[_Tie], choices: Mapping[str, str]) -> list[_Tie]:
    """Keep one tie for each word: the first whose choice is there, or else the first."""
    standing: dict[str, _Tie] = {}
    for tie in sorted(ties, key=lambda tie: tie.choice not in choices):
        standing.setdefault(tie.word, tie)
    return list(standing.values())


def _words(ties: list[_Tie], choices: Mapping[str, str]) -> dict[str, Any]:
    """Return what each word means, where its spelling doesn't say so."""
    words = {tie.word: choices.get(tie.choice or "", "" if tie.value is None else tie.value) for tie in ties}

    def is_spelled(word: str, meant: Any) -> bool:
        if word == meant or word in choices.values():
            return bool(word == meant)
        if any(other.casefold() == word.casefold() and value != meant for other, value in words.items()):
            return False
        pair = {re.sub(r" \(\d+\)$", "", word).casefold(), word_of(meant).casefold()}
        return len(pair) == 1 or (meant in ("yes", "no", "true", "false") and any(pair <= one for one in _SYNONYMS))

    return {word: meant for word, meant in words.items() if not is_spelled(word, meant)}
