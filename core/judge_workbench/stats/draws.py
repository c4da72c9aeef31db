"""Draws rows to label at random within strata, and weighs the labels so that they stand for all the rows.

Each draw takes from the rows that the earlier ones left. Its weights are those of Farquhar, Gal and Rainforth's
levelled estimator (2021), taken a whole draw at a time. They all come to 1 once every row has a label.
"""

import hashlib
import itertools
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple, TypeVar

Row = TypeVar("Row", bound=Hashable)
Sizes = tuple[tuple[str, int], ...]  # each stratum's name and its number of rows, sorted

FROM_A_REPORT = "report"  # stands in for the side where a person picked the row, which gives it no weight


class Draw(NamedTuple):
    side: str  # of the split
    rows: int  # that this side had, labelled or not
    among: Sizes  # those that were waiting when the draw began


class Drawn(NamedTuple):
    """This says how a row came to be labelled."""

    stratum: str
    draw: Draw


def draw_from(strata: Mapping[Row, str], side: str, rows: int, earlier: Mapping[Drawn, int]) -> dict[Row, Drawn]:
    """Draw from a side's waiting rows, each with its stratum. An earlier draw that has left just these goes on."""
    waiting = Counter(strata.values())
    going_on = (
        draw
        for draw, taken in _by_draw(earlier).items()
        if (draw.side, draw.rows) == (side, rows) and Counter(dict(draw.among)) - taken == waiting
    )
    draw = next(going_on, Draw(side, rows, tuple(sorted(waiting.items()))))
    kinds = {stratum: Drawn(stratum, draw) for stratum in waiting}
    return {row: kinds[stratum] for row, stratum in strata.items()}


def in_turns(drawn: Mapping[Row, Drawn], seed: str) -> list[Row]:
    """Order the rows so that each turn has one from each stratum, in an order that gives no stratum away.

    The order is the same for one seed and draw, so that a person who comes back goes on where they were.
    """
    salts = {kind: f"{seed} {kind.draw} " for kind in set(drawn.values())}
    chance = {row: hashlib.sha256(f"{salts[kind]}{row}".encode()).digest() for row, kind in drawn.items()}
    strata = defaultdict(list)
    for row in sorted(drawn, key=chance.__getitem__):
        strata[drawn[row].stratum].append(row)
    turns = ([row for row in turn if row is not None] for turn in itertools.zip_longest(*strata.values()))
    return [row for turn in turns for row in sorted(turn, key=lambda row: chance[row][-8:])]


def weights_of(labelled: Mapping[Drawn, int], unlabelled: Mapping[tuple[str, int], int]) -> dict[Drawn, float]:
    """Weigh each kind of drawn row, where one that was picked at random weighs 1.

    `unlabelled` is by each side's name and size. A draw with no label from one of its strata gets no weights.
    """
    draws = _by_draw(labelled)
    left = {draw: max(0, sum(dict(draw.among).values()) - taken.total()) for draw, taken in draws.items()}
    weights = {}
    for draw, taken in draws.items():
        if taken.keys() == (sizes := Counter(dict(draw.among))).keys():
            # Rows that were added since were not in this draw, so it counts only what draws of the same rows have left.
            of_the_same_rows = (left[other] for other in draws if (other.side, other.rows) == (draw.side, draw.rows))
            at_most = unlabelled.get((draw.side, draw.rows), sum(unlabelled.values()))  # the side may have changed
            still_waiting = min(at_most, *of_the_same_rows) / max(left[draw], 1)
            for stratum, count in taken.items():
                stands_for = (sizes[stratum] / sizes.total()) / (count / taken.total())
                weights[Drawn(stratum, draw)] = 1 + still_waiting * (stands_for - 1)
    return weights


def _by_draw(labelled: Mapping[Drawn, int]) -> dict[Draw, Counter[str]]:
    draws: dict[Draw, Counter[str]] = defaultdict(Counter)
    for (stratum, draw), count in labelled.items():
        draws[draw][stratum] += count
    return draws
