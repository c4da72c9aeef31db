"""Works out what all the labels on one row come to."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..records.label import MODEL_LABELLED
from ..records.label_state import RaterLabel, Reads
from ..spec.values import Value
from ..spec.vocabulary import Vocabulary

LabelStatus = Literal["labelled", "unlabelled", "stale", "unknown_label", "disputed"]


class ResolvedLabel(NamedTuple):
    status: LabelStatus
    value: Value | None = None
    counted: Sequence[RaterLabel] = ()  # the labels that it rests on


def resolve_labels(given_labels: Sequence[RaterLabel], vocabulary: Vocabulary, reads: Reads) -> ResolvedLabel:
    """Resolve a row's labels to one. No majority decides: a disputed row has no label until someone settles it."""
    if not (labels := [given for given in given_labels if not vocabulary.is_no_label(given.word)]):
        return ResolvedLabel("unlabelled")
    if not (fresh := [given for given in labels if not given.is_stale(reads)]):
        return ResolvedLabel("stale")
    standing = [given for given in fresh if not given.overruled] or fresh
    counted = [given for given in standing if given.by != MODEL_LABELLED] or standing
    values = {vocabulary.meaning(given.word) for given in counted}
    if None in values:
        return ResolvedLabel("unknown_label", None, counted)
    return (
        ResolvedLabel("labelled", values.pop(), counted)
        if len(values) == 1
        else ResolvedLabel("disputed", None, counted)
    )


def own_values(given_labels: Sequence[RaterLabel], vocabulary: Vocabulary, reads: Reads) -> dict[str, Value]:
    """Return what each rater said by themselves. Settling a row doesn't make two people agree."""
    meanings = ((given, vocabulary.meaning(given.own_word)) for given in given_labels if not given.is_stale(reads))
    return {given.by: value for given, value in meanings if value is not None}
