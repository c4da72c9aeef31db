"""Holds the recipes of the stored formats, as the migrations need them. Unlike the program's own, they never change."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any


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
