"""Finds the slices of a breakdown whose pass rate differs clearly from that of the other rows."""

from collections import Counter
from typing import Literal

import numpy as np

from .intervals import TAIL, gap
from .sample import Sample

Direction = Literal["lower", "higher"]
Sliced = Sample[tuple[str, bool]]  # each row's slice, and whether it passes


def comparisons_in(rows: Sliced) -> int:
    """Count the comparisons that a breakdown makes. Of two slices, each is just the other's rest."""
    count = len({name for name, _ in rows.rows})
    return count if count > 2 else max(count - 1, 0)


def standing_out(rows: Sliced, tests: int) -> dict[str, Direction]:
    """Test each slice against the rest by Fisher's exact test, with the 5% shared among that many tests.

    Rows in groups must also differ by the interval that allows for the groups.
    """
    from scipy.stats import hypergeom  # slow to load

    counts, sizes = rows.counts, Counter[str]()
    for (name, _), count in counts.items():
        sizes[name] += count
    if len(sizes) < 2:
        return {}
    passes, rows_in = np.array([(counts[name, True], size) for name, size in sizes.items()]).T
    chance = hypergeom(rows_in.sum(), passes.sum(), rows_in)
    tails = zip(sizes, chance.cdf(passes), chance.sf(passes - 1), strict=True)
    found: dict[str, Direction] = {
        name: "lower" if as_few < as_many else "higher"
        for name, as_few, as_many in tails
        if min(as_few, as_many) < TAIL / tests
    }
    if rows.group_count == rows.n:
        return found
    return {name: direction for name, direction in found.items() if _differs_by_groups(rows, name, tests)}


def _differs_by_groups(rows: Sliced, name: str, tests: int) -> bool:
    found = gap(rows.mapped(lambda row: (row[0] == name, row[1])), tests)
    return found is not None and not found.holds(0)
