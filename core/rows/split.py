"""The split between development rows, which may be read and tuned on, and held-out test rows."""

import functools
import hashlib
import re
from collections.abc import Mapping
from typing import Any

from core.jsontext import as_text

TEST_SHARE = 0.3
_ABOUT_THE_ROW = re.compile(
    r"(^|[\W_])(id|uuid|notes?|label|gold|rating|score|verdict|date|timestamp|at)$", re.IGNORECASE
)


def is_held_out(row: Mapping[str, Any]) -> bool:
    """Decided by the row's own prose, without what people add to it or make anew: ids, labels, notes, dates.

    So the split doesn't move when rows are added, reordered or annotated, and copies of a row fall on one side.
    """
    texts = {name: text for name, value in row.items() if (text := as_text(value).strip())}
    own = [text for name, text in texts.items() if _is_content(name)] or list(texts.values())
    if not any(map(_is_prose, own)):  # then a column such as `note` is what is being judged
        own = list(filter(_is_prose, texts.values())) or own
    prose = list(filter(_is_prose, own)) or own
    digest = hashlib.sha256("\0".join(sorted(prose)).encode("utf-8", "replace")).digest()
    return int.from_bytes(digest[:4]) < TEST_SHARE * 2**32


def _is_prose(text: str) -> bool:
    return " " in text or not text.isascii()


@functools.lru_cache(4096)
def _is_content(column: str) -> bool:
    return not _ABOUT_THE_ROW.search(column)
