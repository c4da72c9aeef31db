"""The split between development rows, which may be read and tuned on, and held-out test rows."""

import hashlib
from collections.abc import Mapping
from typing import Any

from core.jsontext import as_text

TEST_SHARE = 0.3
_LONGER_THAN_A_LABEL = 20


def is_held_out(row: Mapping[str, Any]) -> bool:
    """Decided by the row's own longer texts.

    So the split doesn't move when rows are added or reordered, columns are renamed, or an id or a label
    changes, and copies of a row fall on the same side.
    """
    texts = sorted(as_text(value).strip() for value in row.values() if value is not None)
    deciding = [text for text in texts if len(text) > _LONGER_THAN_A_LABEL] or texts
    digest = hashlib.sha256("\0".join(deciding).encode("utf-8", "replace")).digest()
    return int.from_bytes(digest[:4]) < TEST_SHARE * 2**32
