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


class Drawn(NamedTuple):
    """This says how a row came to be labelled. The rows of one draw have the same `among`."""

    stratum: str
    among: Sizes  # the rows that were waiting when the draw began


def draw_from(strata: Mapping[Row, str], earlier: Mapping[Drawn, int]) -> dict[Row, Drawn]:
    """Draw from the waiting rows, each with its stratum. An earlier draw that has left just these rows goes on."""
    waiting = Counter(strata.values())
    going_on = (among for among, taken in _by_draw(earlier).items() if Counter(dict(among)) - taken == waiting)
    among = next(going_on, tuple(sorted(waiting.items())))
    return {row: Drawn(stratum, among) for row, stratum in strata.items()}


def in_turns(drawn: Mapping[Row, Drawn], seed: str) -> list[Row]:
    """Order the rows so that each turn has one from each stratum, in an order that gives no stratum away.

    The order is the same for one seed and draw, so that a person who comes back goes on where they were.
    """
    salts = {draw: f"{seed} {draw.among} " for draw in set(drawn.values())}
    chance = {row: hashlib.sha256(f"{salts[draw]}{row}".encode()).digest() for row, draw in drawn.items()}
    strata = defaultdict(list)
    for row in sorted(drawn, key=chance.__getitem__):
        strata[drawn[row].stratum].append(row)
    turns = ([row for row in turn if row is not None] for turn in itertools.zip_longest(*strata.values()))
    return [row for turn in turns for row in sorted(turn, key=lambda row: chance[row][-8:])]


def weights_of(labelled: Mapping[Drawn, int], unlabelled: int) -> dict[Drawn, float]:
    """Weigh each kind of drawn row, where one that was picked at random weighs 1.

    A draw with no label from one of its strata can't stand for that stratum, and so gets no weights.
    """
    draws = _by_draw(labelled)
    left = {among: max(0, sum(dict(among).values()) - taken.total()) for among, taken in draws.items()}
    unlabelled = min([unlabelled, *left.values()])  # rows that were added since were in no draw
    weights = {}
    for among, taken in draws.items():
        sizes = Counter(dict(among))
        if taken.keys() == sizes.keys():
            still_waiting = unlabelled / left[among] if left[among] else 0
            for stratum, count in taken.items():
                stands_for = (sizes[stratum] / sizes.total()) / (count / taken.total())
                weights[Drawn(stratum, among)] = 1 + still_waiting * (stands_for - 1)
    return weights


def _by_draw(labelled: Mapping[Drawn, int]) -> dict[Sizes, Counter[str]]:
    draws: dict[Sizes, Counter[str]] = defaultdict(Counter)
    for (stratum, among), count in labelled.items():
        draws[among][stratum] += count
    return draws
