"""Holds the recipes of the stored formats, as the migrations need them. Unlike the program's own, they never change."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sqlite_utils import Database


def printable(text: str) -> str:
    return text.encode("utf-8", "backslashreplace").decode()


def to_json(value: Any, **options: Any) -> str:
    return printable(json.dumps(value, ensure_ascii=False, **options))


def digest(text: str, length: int) -> str:
    return hashlib.sha256(printable(text).encode()).hexdigest()[:length]


def cell_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, str):
        return "" if value is None else to_json(value, sort_keys=True)
    text = printable(value).replace("\r\n", "\n").strip()
    return text.lower() if text in ("TRUE", "True", "FALSE", "False") else text


def cell_digests(row: Mapping[str, Any], columns: Iterable[str]) -> dict[str, str]:
    return {name: digest(text, 10) if (text := cell_text(row.get(name))) else "" for name in (*columns, *row)}


def key_from_cells(row: Mapping[str, Any]) -> str:
    cells = sorted((name.casefold(), text) for name in row if name != "(index)" and (text := cell_text(row[name])))
    return "r" + digest(json.dumps(cells), 15)


def workspace_of(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2]).parents[1]


def word_of(value: Any) -> str:
    """Return the word that a label with this value was given under."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", (value if isinstance(value, str) else cell_text(value)).strip())


def copy_table(db: Database, old: str, new: str) -> None:
    """Copy the columns that both tables have. An id that the old one has used is never given out again."""
    names = ", ".join(name for name in db.table(new).columns_dict if name in db.table(old).columns_dict)
    db.execute("UPDATE sqlite_sequence SET name = ? WHERE name = ?", [new, old])
    db.execute(f"INSERT INTO {new} ({names}) SELECT {names} FROM {old}")
