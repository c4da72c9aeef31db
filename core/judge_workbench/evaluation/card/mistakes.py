"""Examples of a judge's mistakes. They are development rows, since a test row that has been read tests nothing."""

from collections.abc import Callable
from typing import NamedTuple

from ...jsontext import as_text
from ...labels.row_labels import labels_on
from ...spec.values import Value
from ...workspace import Workspace
from ..output_report import Evaluation
from ..pairs import LabelledVerdict, Pairing
from ..rounds import agrees

_EXAMPLES_OF_A_KIND = 3
_LONGEST_TEXT = 1_500


class Mistake(NamedTuple):
    row: int
    label: Value
    verdict: Value
    inputs: dict[str, str]
    reason: str
    notes: list[str]  # the raters'


class MistakesOfAKind(NamedTuple):
    title: str
    in_development: int
    examples: list[Mistake]


def mistakes_of(workspace: Workspace, report: Evaluation) -> list[MistakesOfAKind]:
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
            examples = [_mistake(workspace, report, pair) for pair in pairs]
            found.append(MistakesOfAKind(title, report.matched.count(is_of(title)), examples))
    return found


def _mistake(workspace: Workspace, report: Evaluation, pair: LabelledVerdict) -> Mistake:
    (stored,) = workspace.results.at(report.run.id, [pair.position])
    labels = labels_on(workspace, report.labelling, workspace.rows.with_ids([pair.row_id]), "").values()
    notes = [_shortened(f"{label.by}: {label.note}") for on_row in labels for label in on_row.others if label.note]
    inputs = {name: _shortened(as_text(value)) for name, value in stored.result.inputs.items()}
    reason = _shortened(stored.result.reasoning(report.run.plan.spec))
    return Mistake(pair.position, pair.label, pair.verdict, inputs, reason, notes)


def _shortened(text: str) -> str:
    """The end stays, as that is where a conversation has the reply that is judged."""
    if (left_out := len(text) - _LONGEST_TEXT) <= 100:
        return text
    return f"{text[: _LONGEST_TEXT // 2]}\n[… {left_out:,} characters left out …]\n{text[-_LONGEST_TEXT // 2 :]}"
