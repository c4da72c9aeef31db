"""Gives the one report on a judge. The Results page, the card, `evaluate` and the library only draw or print it."""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..jsontext import listed, to_json
from ..labels.labelling import Labelling, labelled_outputs, labelling_of
from ..records.job import Job
from ..spec.judge import Judge
from ..spec.model import verdict_fields
from ..spec.setup import Side
from ..workspace import Workspace
from . import tuning
from .disagreements import Disagreement, disagreements
from .frame import frame_of
from .gates import GateCheck, check_gates
from .output_report import OutputReport, report_on_output
from .pairs import is_wrong_in_development

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Report:
    """A report says how well a run agrees with the labels of each output, and whether it meets its gates."""

    workspace: Workspace
    judge: Judge
    run: Job
    outputs: Mapping[str, OutputReport]
    gates: Mapping[str, GateCheck]  # by output

    def __repr__(self) -> str:
        lines = [f"{field}: {output.headline}" for field, output in self.outputs.items()]
        return "\n".join([*lines, *self.missed_gates, f"passed: {self.passed}"])

    def __bool__(self) -> bool:
        """Make `assert evaluate(…)` fail where the command would."""
        return self.passed

    @property
    def passed(self) -> bool:
        """Tell whether every gate is met and every row got a verdict, as exit code 0 does."""
        return not self.missed_gates and self.run.ok == self.run.total

    @property
    def missed_gates(self) -> list[str]:
        return [line for check in self.gates.values() for line in check.missed]

    @property
    def gate_warnings(self) -> list[str]:
        unmeasured = [self.unmeasured] if self.unmeasured and self.judge.setup.gates.minimums else []
        return [line for check in self.gates.values() for line in check.warnings] + unmeasured

    @property
    def unmeasured(self) -> str:
        """Name the judge's outputs that the report says nothing of."""
        measured = {output.labelling.field_in(self.run) for output in self.outputs.values()}
        others = [field for field in verdict_fields(self.run.plan.spec) if field not in measured]
        return f"No figure or gate here covers {listed(others)}." if others else ""

    def look_at(self, field: str) -> tuning.TestLooks:
        """Record that an output's figures are being shown, and count the looks at its test rows, with this one."""
        output = self.outputs[field]
        tuning.record_figures(self.workspace, self.run, output.labelling, output.visible)
        return tuning.looks_at_test_rows(self.workspace, self.run, output.labelling.set_id)

    def disagreements(self, field: str, limit: int | None = None) -> list[Disagreement]:
        """Return an output's disagreements among the development rows."""
        output = self.outputs[field]
        return disagreements(self.workspace, output, output.matched.pairs(is_wrong_in_development, limit))

    def to_dict(self) -> dict[str, Any]:
        """Return what `evaluate --json` prints."""
        return dict(json.loads(self._json))

    def to_frame(self) -> "pd.DataFrame":
        """Return a line for each row, with its columns, and each output's verdict beside its label."""
        return self._frame.copy()

    def read_all(self) -> None:
        """Read all that `to_dict` and `to_frame` need, so that the report outlasts its workspace's connection."""
        _ = self._json, self._frame

    @functools.cached_property
    def _json(self) -> str:
        fields = {
            field: output.to_data()
            | {"test_looks": self.look_at(field).times}
            | {"disagreements": [found.to_data() for found in self.disagreements(field)]}
            for field, output in self.outputs.items()
        }
        return to_json({"fields": fields, "missed_gates": self.missed_gates, "gate_warnings": self.gate_warnings})

    @functools.cached_property
    def _frame(self) -> "pd.DataFrame":
        return frame_of(self.workspace, self.run, self.outputs)


def labellings_in_run(workspace: Workspace, judge: Judge, run: Job) -> list[Labelling]:
    """Read the labels of each of the judge's outputs that has any, and that the run has too."""
    dataset = workspace.datasets.require(run.dataset_id)
    found = (labelling_of(workspace, judge, dataset, output) for output in labelled_outputs(workspace, judge, dataset))
    return [labelling for labelling in found if labelling.states and labelling.field_in(run)]


def evaluate_run(
    workspace: Workspace, judge: Judge, run: Job, on: Side | None = None, labellings: Sequence[Labelling] | None = None
) -> Report:
    """Measure a stored run against the judge's labels, or against those given. No call is made.

    `on` chooses the rows of the figures. The gates go by the rows that the setup names for them.
    """
    labellings = labellings_in_run(workspace, judge, run) if labellings is None else labellings
    outputs = {labelling.field: report_on_output(workspace, run, labelling, on) for labelling in labellings}
    gates = {field: check_gates(output, judge.setup.gates) for field, output in outputs.items()}
    return Report(workspace, judge, run, outputs, gates)
