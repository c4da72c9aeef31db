"""Suggests a key column and a group column. The person decides."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from .empty_sources import is_empty
from .keys import DatasetColumns, cell_text
from .source import Row

_CELLS_LOOKED_AT = 100_000
_KEY_NAME = re.compile(r"(.*[\W_])?(id|uuid|key)", re.IGNORECASE)
_GROUP_NAME = re.compile(r"question|query|prompt|conversation|session|thread|dialog|ticket|group", re.IGNORECASE)
_FEWEST_GROUPS = 5
_LARGEST_MEAN_GROUP = 25  # beyond that it is a category, such as a model's name or a label
_LARGEST_SHARE = 1 / 3  # a commoner value is a filler, such as "none" on every passing row
_SHORTEST_PROSE = 20


def likely_columns(rows: Iterable[Row], columns: Sequence[str]) -> DatasetColumns:
    values: dict[str, Counter[int]] = {name: Counter() for name in columns}
    lengths, count = Counter[str](), 0
    for row in itertools.islice(rows, _CELLS_LOOKED_AT // max(len(columns), 1)):
        count += 1
        for name, value in row.items():
            if name in values and not is_empty(value):
                values[name][hash(text := cell_text(value))] += 1
                lengths[name] += len(text)

    def plainly_repeats(name: str) -> bool:
        groups = len(values[name])
        shared = sum(size for size in values[name].values() if size > 1)
        is_subject = _GROUP_NAME.search(name) or _KEY_NAME.fullmatch(name) or lengths[name] >= _SHORTEST_PROSE * count
        if max(values[name].values(), default=0) > _LARGEST_SHARE * count:
            return False
        return bool(is_subject) and 2 * shared >= count and groups >= max(_FEWEST_GROUPS, count / _LARGEST_MEAN_GROUP)

    keys = [name for name in columns if _KEY_NAME.fullmatch(name) and len(values[name]) == count > 0]
    groups = sorted(filter(plainly_repeats, columns), key=lambda name: not _GROUP_NAME.search(name))
    return DatasetColumns(min(keys, key=len, default=None), next(iter(groups), None))
