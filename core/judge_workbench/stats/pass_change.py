"""Measures how the pass rate changed between two versions of the same rows."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

from .intervals import Share, share
from .paired import Difference, RowGain
from .sample import Sample

_FAR = 0.25


class BeforeAndAfter(NamedTuple):
    before: bool
    after: bool


@dataclass(frozen=True)
class PassChange:
    rows: Sample[BeforeAndAfter]

    @functools.cached_property
    def before(self) -> Share | None:
        return share(self.rows.mapped(lambda row: row.before))

    @functools.cached_property
    def after(self) -> Share | None:
        return share(self.rows.mapped(lambda row: row.after))

    @property
    def has_fallen_far(self) -> bool:
        """Tell whether the rate fell by too much to let pass, even if there are too few rows or groups to be sure."""
        if not (self.before and self.after and self.difference.gain):
            return False
        row_by_row = Difference(Sample.independent(self.difference.rows.counts), None)
        has_halved = self.after.count <= self.before.count / 2 and row_by_row.outcome == "worse"
        return has_halved or self.difference.gain.value <= -_FAR

    @functools.cached_property
    def difference(self) -> Difference:
        """Return the paired difference, in which only the rows whose verdict moved speak for a change."""
        return Difference(self.rows.mapped(lambda row: RowGain(row.after - row.before)), None)
