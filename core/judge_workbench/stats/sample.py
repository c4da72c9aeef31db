"""Holds the rows that a statistic rests on, with the groups that they come in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Item = TypeVar("Item", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)


@dataclass(frozen=True)
class Sample(Generic[Item]):
    """A sample lists alike rows once, and alike groups too. A row that is in no group is a group of one."""

    rows: list[Item]
    members: Any  # a sparse matrix: for each kind of group, how many it holds of each row
    groups: Floats  # how many there are of each kind of group
    weighted: Any = None  # `members` with each row at its weight; None where all rows weigh the same
    heaviest: float = 1  # the weight that a row which was not seen is given

    @classmethod
    def independent(cls, counts: Mapping[Item, int]) -> Self:
        members = sparse.eye_array(len(counts), format="csr")
        return cls(list(counts), members, np.array(list(counts.values()), dtype=float))

    @classmethod
    def grouped(cls, counts: Mapping[tuple[Any, Item], int]) -> Self:
        """Make a sample from the count of each pair of group and row. The group None is no group."""
        places: dict[Item, int] = {}
        contents: dict[Hashable, list[tuple[int, int]]] = defaultdict(list)
        kinds: Counter[tuple[tuple[int, int], ...]] = Counter()
        for (group, row), count in counts.items():
            place = places.setdefault(row, len(places))
            if group is None:
                kinds[((place, 1),)] += count
            else:
                contents[group].append((place, count))
        kinds.update(tuple(sorted(content)) for content in contents.values())
        cells = [(line, place, count) for line, kind in enumerate(kinds) for place, count in kind]
        lines, columns, values = np.array(cells, dtype=int).reshape(-1, 3).T
        members = sparse.csr_array((values.astype(float), (lines, columns)), shape=(len(kinds), len(places)))
        return cls(list(places), members, np.array(list(kinds.values()), dtype=float))

    @classmethod
    def of(
        cls, rows: Iterable[Item], groups: Iterable[Hashable] | None = None, weights: Iterable[float] | None = None
    ) -> "Sample[Item]":
        if weights is not None:
            pairs: Sample[Any] = Sample[Any].of(zip(rows, weights, strict=True), groups)
            return pairs.weighed(lambda pair: pair[1]).mapped(lambda pair: pair[0])
        return (
            cls.independent(Counter(rows)) if groups is None else cls.grouped(Counter(zip(groups, rows, strict=True)))
        )

    def mapped(self, convert: Callable[[Item], Other | None]) -> "Sample[Other]":
        """Convert each row, and leave out those that are converted to None."""
        places: dict[Other, int] = {}
        converted = ((index, convert(row)) for index, row in enumerate(self.rows))
        moves = [(index, places.setdefault(row, len(places))) for index, row in converted if row is not None]
        old, new = np.array(moves, dtype=int).reshape(-1, 2).T
        moved = sparse.csr_array((np.ones(len(moves)), (old, new)), (len(self.rows), len(places)))
        members = self.members @ moved
        is_left = np.flatnonzero(members.sum(axis=1))
        weighted = (self.weighted @ moved)[is_left] if self.is_weighted else None
        return Sample(list(places), members[is_left], self.groups[is_left], weighted, self.heaviest)

    def weighed(self, weight_of: Callable[[Item], float]) -> Self:
        """Return the sample with these weights, in place of any that it has. Its counts stay as they are."""
        weights = [weight_of(row) for row in self.rows]
        if np.allclose(weights, 1):
            return replace(self, weighted=None, heaviest=1)
        return replace(self, weighted=self.members @ sparse.diags_array(weights, dtype=float), heaviest=max(weights))

    def joined(self, other: "Sample[Item]") -> "Sample[Item]":
        """Return one sample of both, which have no group in common."""
        members, amounts = (
            sparse.block_diag(parts, format="csr")
            for parts in ((self.members, other.members), (self.amounts, other.amounts))
        )
        weighted = amounts if self.is_weighted or other.is_weighted else None
        groups, heaviest = np.concatenate([self.groups, other.groups]), max(self.heaviest, other.heaviest)
        return Sample([*self.rows, *other.rows], members, groups, weighted, heaviest).mapped(lambda row: row)

    def scaled(self, factor: float) -> Self:
        """Return the sample as if it had that many times as many groups, of the same kinds."""
        return replace(self, groups=self.groups * factor)

    @property
    def is_weighted(self) -> bool:
        return self.weighted is not None

    @property
    def amounts(self) -> Any:
        """Return the weight that each kind of group holds of each row."""
        return self.weighted if self.is_weighted else self.members

    @property
    def weights(self) -> Floats:
        """Return the weight of each row, together with those that are alike."""
        weights: Floats = self.groups @ self.amounts
        return weights

    @property
    def counts(self) -> Counter[Item]:
        return Counter(dict(zip(self.rows, map(round, (self.groups @ self.members).tolist()), strict=True)))

    def count(self, wanted: Callable[[Item], bool]) -> int:
        return sum(count for row, count in self.counts.items() if wanted(row))

    @property
    def n(self) -> int:
        return round(float((self.groups @ self.members).sum()))

    @property
    def group_count(self) -> int:
        return round(float(self.groups.sum()))

    @property
    def group_size(self) -> float:
        """Return the size of the group that the average row is in."""
        sizes = self.members.sum(axis=1)
        return float(self.groups @ sizes**2 / (self.groups @ sizes)) if self.rows else 1.0

    @property
    def unseen_weight(self) -> float:
        """Return the weight of a group that was not seen."""
        return self.group_size * self.heaviest
