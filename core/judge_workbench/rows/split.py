"""Decides the side that a row first falls on: development rows may be read and tuned on; test rows are held out."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..jsontext import as_text, digest
from ..spec.setup import Side
from .keys import cell_text
from .paths import value_at

TEST_SHARE = 0.3
SIDES = ("development", "test")


def is_held_out(identity: str) -> bool:
    """Decide a side by a hash of the row's key or group, so that all who store the same file get the same split."""
    return int(digest(identity, 8), 16) < TEST_SHARE * 2**32


def is_on(side: Side, held_out: bool) -> bool:
    return side in ("all", SIDES[held_out])


def group_key(row: Mapping[str, Any], column: str | None) -> str | None:
    """Return the key of the row's group, or None if it has none. Letter case and spacing don't tell groups apart."""
    text = " ".join(cell_text(value_at(row, column)).casefold().split()) if column else ""
    return digest(text, 16) if text else None


def text_read(row: Mapping[str, Any], sources: Iterable[str]) -> str:
    """Return the text that splits a row with no lasting key. Scripts rely on the split, so this must not change."""
    texts = [text for source in set(sources) if (text := as_text(value_at(row, source)).strip())]
    prose = [text for text in texts if " " in text or not text.isascii()]
    return "\0".join(sorted(prose or texts))
