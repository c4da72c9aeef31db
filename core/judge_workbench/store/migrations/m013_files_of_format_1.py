"""Writes the labels and setups that format 1 kept in the database to their files.

Writing a file twice changes nothing, so a start that is killed here ends the same the next time.
"""

import contextlib
import getpass
import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tomlkit
from sqlite_utils import Database

from .recipes import cell_digests, digest, printable, to_json, workspace_of

_UNSAFE = re.compile(r'[\x00-\x1f\x7f\\:*?"<>|%+]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE)
_MERGE_RULE = "# Lines that were added on two branches are all kept.\n*.jsonl merge=union\nwords.toml merge=union\n"
_LABELS = """SELECT rows.dataset_id, name, source, key, value, note, data FROM old_labels JOIN rows ON rows.id = row_id
    JOIN contents ON contents.id = old_labels.content_id ORDER BY position"""


def migrate(db: Database) -> None:
    if not db.table("old_runs").exists():
        return
    folder = workspace_of(db)
    datasets = {record["id"]: record for record in db.table("datasets").rows}
    reads: dict[int, set[str]] = defaultdict(set)  # the sources that some judge reads, by dataset
    for spec_id, name, saved in db.execute("SELECT id, name, saved FROM specs").fetchall():
        document = json.loads(saved)
        dataset_id, columns = _columns(document)
        reads[dataset_id].update(columns.get(one, one) for one in _variables(document))
        if not document["unfinished"] and (path := folder / "saved_specs" / f"{name}.json").exists():
            text = _setup_text(document, datasets.get(dataset_id, {}).get("name"))
            if _write_new(folder, path.with_name(f"{name}.toml"), text):
                db.table("specs").update(spec_id, {"base_setup": text})
    files, own_name = defaultdict[tuple[int, str, str], list[dict[str, Any]]](list), _own_name(folder)
    for dataset_id, label_set, source, key, value, note, data in db.execute(_LABELS):
        saw = cell_digests(json.loads(data), json.loads(datasets[dataset_id]["columns"]))
        line = {
            "key": key,
            "value": json.loads(value),
            "note": note,
            "by": own_name if source == "typed" else source,
            "saw": saw,
        }
        files[dataset_id, label_set, line["by"]].append(line)
    for (dataset_id, label_set, _), lines in files.items():
        _move_labels(db, datasets[dataset_id], label_set, lines, reads[dataset_id])


def _columns(document: dict[str, Any]) -> tuple[int, dict[str, str]]:
    dataset_id = document["setup"]["dataset_id"] or 0
    return dataset_id, document["setup"]["datasets"].get(str(dataset_id), {}).get("columns", {})


def _variables(document: dict[str, Any]) -> list[str]:
    return [path[1] for path in document["keys"].values() if path[0] == "inputs"]


def _setup_text(document: dict[str, Any], dataset: str | None) -> str:
    setup, outputs = document["setup"], {}
    for name, part in json.loads(document["spec"])["output_fields"].items():
        if part["type"] != "string" or part.get("choices"):
            own = setup["common"]["outputs"].get(name, {})
            outputs[name] = {"labels": own.get("labels", f"{setup['label_prefix']}/{name}")}
            outputs[name] |= {"words": own["words"]} if own.get("words") else {}
    columns = {name: source for name, source in _columns(document)[1].items() if name in _variables(document)}
    table = {"dataset": dataset, "columns": columns, "outputs": outputs}
    return printable(tomlkit.dumps({key: value for key, value in table.items() if value})) or "\n"


def _move_labels(
    db: Database, record: Mapping[str, Any], label_set: str, lines: list[dict[str, Any]], reads: set[str]
) -> None:
    """Put one rater's labels into the index whole, and into a file with the digests of only the cells that are read."""
    dataset_id, dataset, by, folder = record["id"], record["name"], lines[0]["by"], workspace_of(db)
    is_built_in = by == "model-labelled" and dataset == f"{label_set.partition('/')[0]} samples"
    _index(db, dataset_id, label_set, lines, "built in" if is_built_in else "")
    if is_built_in:
        return
    of_dataset = _place(folder, folder / "labels", dataset)
    path = Path(f"{_place(folder, _place(folder, of_dataset, label_set), by)}.jsonl")
    text, public = path.read_text("utf-8-sig") if path.exists() else "", {*reads, by.removeprefix("column ")}
    written = set(re.findall(r'"key": "([^"]+)"', text))  # as when a colleague's upgrade has been pulled
    added = (
        to_json(line | {"saw": {name: seen for name, seen in line["saw"].items() if _is_read(name, public)}})
        for line in lines
        if line["key"] not in written
    )
    _write(folder, path, "".join(f"{line}\n" for line in (*filter(None, text.split("\n")), *added)))
    _write_new(folder, folder / "labels" / ".gitattributes", _MERGE_RULE)
    if sides := _unusual_sides(db, dataset_id):
        _write_new(folder, of_dataset / "keys.jsonl", sides)


def _index(db: Database, dataset_id: int, label_set: str, lines: list[dict[str, Any]], stamp: str) -> None:
    """Add labels to the index. Their rows' states are worked out when a new set is first used."""
    set_id, by = db.table("label_sets").lookup({"dataset_id": dataset_id, "name": label_set}), lines[0]["by"]
    db.table("label_files").insert({"set_id": set_id, "giver": by, "stamp": stamp}, replace=True)
    labels = ({"set_id": set_id, "key": line["key"], "giver": by, "line": to_json(line)} for line in lines)
    db.table("labels").insert_all(labels, replace=True)
    db.table("label_states").insert_all(
        ({"set_id": set_id, "key": one["key"], "state": "null"} for one in lines), ignore=True
    )


def _is_read(column: str, sources: set[str]) -> bool:
    def plain(name: str) -> str:
        return re.sub(r"[\s_-]+", "_", name.strip().casefold()) + "."

    return any(plain(one).startswith(plain(column)) or plain(column).startswith(plain(one)) for one in sources if one)


def _unusual_sides(db: Database, dataset_id: int) -> str:
    """Write out the rows whose side of the split is not the one that their key would give in a clone."""
    rows = db.execute("SELECT key, held_out FROM rows WHERE dataset_id = ? ORDER BY position", [dataset_id])
    return "".join(
        to_json({"in_file": key, "key": key, "split": "test" if held_out else "development"}) + "\n"
        for key, held_out in rows
        if held_out != (int(digest(key.partition("-")[0], 8), 16) < 0.3 * 2**32)
    )


def _own_name(folder: Path) -> str:
    """Return the person's name in git, or else their login."""
    name = ""
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(["git", "config", "user.name"], cwd=folder, capture_output=True, timeout=10)
        name = " ".join(done.stdout.decode(errors="replace").split())
    with contextlib.suppress(OSError, KeyError):
        name = name if 0 < len(name) <= 100 else getpass.getuser()
    return name or "me"


def _place(folder: Path, parent: Path, name: str) -> Path:
    """Return the path that stands for a name. One that is too long for that is kept in a file beside it."""
    safe = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", printable(name)).replace("/", "+")
    if len(safe.encode()) > 240:
        safe = f"{quote(safe)[:100]}-{digest(safe, 12)}"
        _write_new(folder, parent / f".{safe}.name", f"{printable(name)}\n")
    return parent / safe


def _write_new(folder: Path, path: Path, text: str) -> bool:
    """Write a file unless there is one, and tell whether it now has this text."""
    if not path.exists():
        _write(folder, path, text)
    return path.read_bytes() == text.encode()


def _write(folder: Path, path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with (partial := folder / ".judge-workbench" / "upgrade.partial").open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    shutil.move(partial, path)
