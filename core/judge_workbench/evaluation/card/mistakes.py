"""Picks examples of a judge's mistakes from the development rows, since a test row once read tests nothing."""

from collections.abc import Callable
from typing import NamedTuple

from ...jsontext import as_text
from ...workspace import Workspace
from ..disagreements import Disagreement, disagreements
from ..output_report import OutputReport
from ..pairs import Pairing
from ..rounds import agrees

_EXAMPLES_OF_A_KIND = 3
_LONGEST_TEXT = 1_500


class MistakesOfAKind(NamedTuple):
    title: str
    in_development: int
    examples: list[Disagreement]


def mistakes_of(workspace: Workspace, report: OutputReport) -> list[MistakesOfAKind]:
    output, passing = report.labelling.output_in(report.run), report.passing

    def kind_of(row: Pairing) -> str | None:
        if row.held_out or not row.cell or agrees(row.label, row.verdict, output):
            return None
        if not passing or passing.passes(row.label) == passing.passes(row.verdict):
            return "Other disagreements" if passing else "Disagreements"
        return "False alarms" if passing.passes(row.label) else "Failures that it let through"

    def is_of(title: str) -> Callable[[Pairing], bool]:
        return lambda row: kind_of(row) == title

    found = []
    for title in ("Failures that it let through", "False alarms", "Other disagreements", "Disagreements"):
        if pairs := report.matched.pairs(is_of(title), _EXAMPLES_OF_A_KIND):
            examples = list(map(_abridged, disagreements(workspace, report, pairs)))
            found.append(MistakesOfAKind(title, report.matched.count(is_of(title)), examples))
    return found


def _abridged(found: Disagreement) -> Disagreement:
    return found._replace(
        inputs={name: _shortened(as_text(value)) for name, value in found.inputs.items()},
        reason=_shortened(found.reason),
        notes={by: _shortened(note) for by, note in found.notes.items()},
    )


def _shortened(text: str) -> str:
    """Cut the middle out of a long text. The end stays, as a conversation has the reply that is judged there."""
    if (left_out := len(text) - _LONGEST_TEXT) <= 100:
        return text
    return f"{text[: _LONGEST_TEXT // 2]}\n[… {left_out:,} characters left out …]\n{text[-_LONGEST_TEXT // 2 :]}"
