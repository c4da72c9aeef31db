"""Reads the rows on which the judge and the label differ, with all that someone needs to align the judge."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..spec.values import Value
from ..workspace import Workspace
from .output_report import OutputReport
from .pairs import LabelledVerdict


class Disagreement(NamedTuple):
    row: int
    key: str
    label: Value
    verdict: Value
    inputs: Mapping[str, Any]
    reason: str
    notes: dict[str, str]  # by rater

    def to_data(self) -> dict[str, Any]:
        data = {name: value for name, value in self._asdict().items() if name != "notes"}
        return data | {"note": "\n".join(dict.fromkeys(self.notes.values()))}


def disagreements(workspace: Workspace, report: OutputReport, pairs: Sequence[LabelledVerdict]) -> list[Disagreement]:
    run, keys = report.run, workspace.rows.keys_of([pair.row_id for pair in pairs])
    labels = workspace.labels.index.of_rows(report.labelling.set_id, list(keys.values()))
    results = workspace.results.in_order(run.id, [pair.position for pair in pairs])
    return [
        Disagreement(
            pair.position,
            keys[pair.row_id],
            pair.label,
            pair.verdict,
            stored.result.inputs,
            stored.result.reason(run.plan.spec),
            {label.by: label.note for label in labels[keys[pair.row_id]] if label.note},
        )
        for pair, stored in zip(pairs, results, strict=True)
    ]
