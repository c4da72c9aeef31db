"""Gives the one report on a judge. The Results page, the card, `evaluate` and the library only draw or print it."""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..jsontext import listed, quoted, to_json
from ..labels.failure_modes import noted_without_a_label
from ..labels.labelling import Labelling, labelled_outputs, labelling_of
from ..records.job import Job
from ..rows.split import is_on
from ..spec.judge import Judge
from ..spec.model import verdict_fields
from ..spec.setup import Side
from ..workspace import Workspace
from . import shortfalls, tuning
from .conclusion import Conclusion, NextStep, Shortfall, conclude
from .disagreements import Disagreement, disagreements
from .frame import frame_of
from .gates import check_gates, usual_limits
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
    shortfalls: Sequence[Shortfall]  # against its gates or, if it has none, against what is usual

    def __repr__(self) -> str:
        lines = [f"{field}: {output.headline}" for field, output in self.outputs.items()]
        return "\n".join([self.verdict, *lines, *self.missed_gates, f"passed: {self.passed}"])

    def __bool__(self) -> bool:
        """Make `assert evaluate(…)` fail where the command would."""
        return self.passed

    @property
    def passed(self) -> bool:
        """Tell whether every gate is met and every row got a verdict, as exit code 0 does."""
        return not self.missed_gates and self.run.ok == self.run.total

    @property
    def verdict(self) -> str:
        """Return the sentence that the Results page, the card and the command open with."""
        return self.conclusion.sentence

    @property
    def conclusion(self) -> Conclusion:
        if self.shortfalls:
            return conclude(self.shortfalls, names_the_output=len(verdict_fields(self.judge.spec)) > 1)
        setup = self.judge.setup
        checked = [output for field, output in self.outputs.items() if setup.gates_of(field) or not setup.has_gates]
        fields = [output.field for output in checked]
        named = f" for {listed(fields, 3)}" if len(fields) < len(verdict_fields(self.judge.spec)) else ""
        rows = sides.pop() if len(sides := set(map(shortfalls.on_the_rows, checked))) == 1 else ""
        if setup.model.name not in (None, model := self.run.plan.settings.model):
            rows += f", but with {model}, which is not its setup's model"
        if setup.has_gates:
            step = NextStep("probe", "Check the probes, and export it.")
            return Conclusion("good", f"It meets its gates{named}{rows}.", step)
        step = NextStep("set gates", "Set gates, to hold it to that.")
        return Conclusion("good", f"It agrees well with the labels{named}{rows}.", step)

    @property
    def missed_gates(self) -> list[str]:
        ranked = sorted(self.shortfalls, key=lambda shortfall: shortfall.rank)
        return [shortfall.line for shortfall in ranked] if self.judge.setup.has_gates else []

    @property
    def gate_warnings(self) -> list[str]:
        """List what a reader should know besides. None of it is left out of the verdict."""
        if not self.judge.setup.has_gates:
            return []
        lines, missed = [], {shortfall.field for shortfall in self.shortfalls}
        for field, output in self.outputs.items():
            if not self.judge.setup.gates_of(field):
                lines.append(f"No gate covers {quoted(field)}.")
                continue
            if field not in missed:
                lines += [one.line for one in shortfalls.unmeasured(output, output.matched.on(output.lead).doubts)]
            if tuned := output.about_tuning(output.lead):
                lines.append(f"{field}: {tuned} For an honest check, gate on the test rows (--on).")
        return [*lines, *filter(None, [self.unmeasured])]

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
        verdict = {"passed": self.passed, "verdict": self.verdict, "next_step": self.conclusion.step.text}
        gates = {"missed_gates": self.missed_gates, "gate_warnings": self.gate_warnings}
        return to_json(verdict | {"fields": fields, "misquoted": self.run.misquoted} | gates)

    @functools.cached_property
    def _frame(self) -> "pd.DataFrame":
        return frame_of(self.workspace, self.run, self.outputs)


def labellings_on(workspace: Workspace, judge: Judge, dataset_id: int) -> list[Labelling]:
    """Read the labels of each of the judge's outputs that has any."""
    dataset = workspace.datasets.require(dataset_id)
    found = (labelling_of(workspace, judge, dataset, output) for output in labelled_outputs(workspace, judge, dataset))
    return [labelling for labelling in found if labelling.states]


def evaluate_run(
    workspace: Workspace, judge: Judge, run: Job, on: Side | None = None, labellings: Sequence[Labelling] | None = None
) -> Report:
    """Measure a stored run against the judge's labels, or against those given. No call is made.

    `on` chooses the rows of the figures and of the gates, in place of the setup.
    """
    expected = [field for field in verdict_fields(judge.spec) if judge.setup.output(field).gates.limits]
    if labellings is None:
        labellings = labellings_on(workspace, judge, run.dataset_id)
        expected += judge.outputs_with_named_sets()
    outputs = {one.field: report_on_output(workspace, run, one, on) for one in labellings if one.field_in(run)}
    dataset = workspace.datasets.require(run.dataset_id)
    found = [
        *shortfalls.of_the_judge(judge, run, dataset),
        *shortfalls.of_the_run(run),
        *shortfalls.of_the_rows(dataset),
    ]
    for field in dict.fromkeys([*(labelling.field for labelling in labellings), *expected]):
        if judge.setup.has_gates and not judge.setup.gates_of(field):
            continue
        if field in outputs:
            noted = noted_without_a_label(workspace, dataset, outputs[field].labelling)
            if count := sum(is_on(outputs[field].lead, row.held_out) for row in noted):
                found.append(shortfalls.noted_for_something_else(field, count))
            found += _shortfalls_of(outputs[field], judge.setup.gates_of(field))
        elif any(labelling.field == field for labelling in labellings):
            found.append(shortfalls.not_in_the_run(field))
        else:
            found.append(shortfalls.without_labels(field))
    return Report(workspace, judge, run, outputs, found if found or outputs else [shortfalls.without_labels(None)])


def _shortfalls_of(output: OutputReport, gates: Mapping[str, float]) -> list[Shortfall]:
    if gates:
        return check_gates(output, gates)
    return [*check_gates(output, usual_limits(output.leading)), *filter(None, [shortfalls.far_from_the_labels(output)])]
