"""Weighs labels whose origin is not recorded. They count as random unless their rows' verdicts say otherwise."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from ..spec.model import OutputField
from ..spec.passing import Passing
from ..spec.setup import Picked
from ..spec.values import is_numeric
from ..stats.intervals import gap
from ..stats.sample import Sample
from .pairs import Pairing

_COMMON = 0.05  # of the rows
Rows = Sample[Pairing]
KindOf = Callable[[Any], Hashable]  # sorts verdicts into the few kinds that a person might pick rows by


def readings_of(rows: Rows, output: OutputField, passing: Passing | None, picked: Picked | None) -> dict[Picked, Rows]:
    """Return the rows as they weigh if picked at random, or by their verdicts, or both where that is in doubt."""
    judged = _judged(rows)
    has_unknown_origin = any(row.cell and not row.is_drawn for row in judged.rows)
    if picked == "random" or not has_unknown_origin or all(row.cell for row in judged.rows):
        return {"random": rows}
    kind_of = _kinds(judged, output, passing)
    if picked == "verdict":
        return {"verdict": _by_verdict(rows, judged, kind_of)}
    kinds = sorted({kind_of(row.verdict) for row in judged.rows}, key=str)
    tested = kinds[1:] if len(kinds) == 2 else kinds  # of two kinds, one's share settles the other's
    unweighted = judged.weighed(lambda _: 1)
    if any(_stands_out(unweighted, kind_of, kind, len(kinds) - 1) for kind in tested):
        return {"random": rows, "verdict": _by_verdict(rows, judged, kind_of)}
    return {"random": rows}


def _judged(rows: Rows) -> Rows:
    """Keep the rows that have a verdict, and either a label that counts or none."""
    return rows.mapped(lambda row: row if row.cell or row.apart == "unlabelled" else None)


def _kinds(judged: Rows, output: OutputField, passing: Passing | None) -> KindOf:
    if passing:
        return passing.passes
    if not is_numeric(output):
        return lambda verdict: verdict
    middle = statistics.fmean([row.verdict for row in judged.rows], list(judged.counts.values()))
    return lambda verdict: bool(verdict > middle)


def _stands_out(judged: Rows, kind_of: KindOf, kind: Hashable, tests: int) -> bool:
    """Tell whether the rows of unknown origin have clearly more or fewer of a verdict than the rest.

    A draw changes what is left, so they must differ both from all the other rows and from the unlabelled ones.
    """

    def differs(rows: Rows) -> bool:
        sides = rows.mapped(lambda row: (bool(row.cell and not row.is_drawn), kind_of(row.verdict) == kind))
        return (found := gap(sides, tests)) is not None and not found.holds(0)

    return differs(judged) and differs(judged.mapped(lambda row: None if row.is_drawn else row))


def _by_verdict(rows: Rows, judged: Rows, kind_of: KindOf) -> Rows:
    """Weigh the labelled rows so that each kind of verdict has the share that it has among all the rows."""
    everywhere, labelled = Counter[Hashable](), dict[Hashable, float]()
    for row, count in judged.counts.items():
        everywhere[kind := kind_of(row.verdict)] += count
        if row.cell:
            labelled[kind] = labelled.get(kind, 0) + count * row.weight
    factors = {kind: everywhere[kind] / judged.n * sum(labelled.values()) / weight for kind, weight in labelled.items()}

    def factor(row: Pairing) -> float:
        """Weigh a row that can't be measured as the heaviest, since it may have been picked from any kind."""
        return factors[kind_of(row.verdict)] if row.cell else max(factors.values()) if row.doubt else 1

    return rows.weighed(lambda row: row.weight * factor(row))


def unlabelled_verdict(rows: Rows, output: OutputField, passing: Passing | None) -> Any:
    """Return a verdict of a common kind that no labelled row has, or None. No weight can make up for that."""
    judged = _judged(rows)
    kind_of, unseen = _kinds(judged, output, passing), defaultdict[Hashable, Counter[Any]](Counter)
    seen = {kind_of(row.verdict) for row in judged.rows if row.cell}
    for row, count in judged.counts.items():
        if (kind := kind_of(row.verdict)) not in seen:
            unseen[kind][row.verdict] += count
    common = [verdicts for verdicts in unseen.values() if verdicts.total() >= _COMMON * judged.n]
    return min(verdict for verdicts in common for verdict in verdicts) if common else None
