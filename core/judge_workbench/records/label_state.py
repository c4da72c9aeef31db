"""Reduces a row's labels to the state that figures depend on. Most rows share theirs, so states can be counted."""

import functools
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..nested import GATHERED
from ..rows.joined import JOINED
from ..rows.keys import changed_cells
from ..spec.values import label_text
from ..stats.draws import Draw, Drawn
from .label import Label

NO_LABELS = "[]"
NO_SUCH_ROW = "null"
Reads = Collection[str] | None  # the columns that a judge reads; None where that is unknown


class RaterLabel(NamedTuple):
    by: str
    word: str
    own_word: str  # given without seeing the other labels; empty if there is none such
    changed: Sequence[str]  # the columns whose cells have changed since
    overruled: bool
    draw: Drawn | None = None

    def is_stale(self, reads: Reads) -> bool:
        return any_read(self.changed, reads)


def columns_read(sources: Iterable[str | None]) -> Reads:
    """Name the columns that the sources may read. A path reads the cell it leads into, whose name may hold dots."""
    paths = [place.split(".") for source in sources if source for place in {source, *source.split(JOINED)}]
    return {".".join(steps[:length]) for steps in paths for length in range(1, len(steps) + 1)} or None


def any_read(changed: Sequence[str], reads: Reads) -> bool:
    if not changed or reads is None:
        return bool(changed)
    gathered = tuple(read.removesuffix("*") for read in reads if read.endswith(GATHERED))
    return any(name in reads or name.startswith(gathered) for name in changed)


def rater_labels(labels: Sequence[Label], row: Mapping[str, Any]) -> list[RaterLabel]:
    given = [label for label in labels if label.word]
    overruled = {pair for label in given for pair in label.settles.items()}
    return [
        RaterLabel(
            label.by,
            label.word,
            label_text(label.before) if label.settles else label.word,
            changed_cells(label.saw, row),
            (label.by, label.mark) in overruled,
            label.draw,
        )
        for label in sorted(given, key=lambda label: label.by)
    ]


def state_of(labels: Sequence[Label], row: Mapping[str, Any] | None) -> str:
    if row is None:
        return NO_SUCH_ROW if any(label.word for label in labels) else NO_LABELS
    return json.dumps(rater_labels(labels, row), separators=(",", ":"))


@functools.lru_cache(4096)
def labels_in_state(state: str) -> Sequence[RaterLabel]:
    stored = (RaterLabel(*parts) for parts in json.loads(state) or ())
    return tuple(given._replace(draw=given.draw and drawn_from_json(given.draw)) for given in stored)


def drawn_from_json(parts: Sequence[Any]) -> Drawn:
    stratum, (side, rows, among) = parts
    return Drawn(stratum, Draw(side, rows, tuple((name, size) for name, size in among)))


def draw_in(state: str) -> Drawn | None:
    """Return how a row came to be labelled, if any of its labels records that."""
    return next((given.draw for given in labels_in_state(state) if given.draw), None)
