"""One output's whole report, as the Trust page and `evaluate` both give it, and the gates for CI."""

from dataclasses import asdict, dataclass
from typing import Any

from core.jsontext import counted
from core.spec.values import Value
from core.store.runs import Run
from core.trust.agreement import FEWEST_LABELS, TITLES, Agreement, measure
from core.trust.labelling import Labelling
from core.trust.pairs import Matched, Pair, match
from core.trust.pass_rate import PassRate, likely_passing, true_pass_rate
from core.workspace.workspace import Workspace


@dataclass(frozen=True)
class Evaluation:
    field: str
    matched: Matched
    overall: Agreement
    development: Agreement
    test: Agreement
    pass_rate: PassRate | None

    @property
    def disagreements(self) -> list[Pair]:
        """Development rows only: a test row that has been read is no longer held out."""
        return [pair for pair in self.matched.pairs if pair.label != pair.verdict and not pair.held_out]

    def split_lines(self) -> list[str]:
        lines = []
        for title, part in (("Development rows", self.development), ("Held-out test rows", self.test)):
            main = ("mae", "spearman") if "mae" in part.figures else ("accuracy", "kappa")
            figures = ", ".join(f"{TITLES[name]} {part.shown(name)}" for name in main)
            lines.append(
                f"{title}, n = {part.n:,}: {figures if part.n >= FEWEST_LABELS else 'too few labels to tell'}."
            )
        return lines

    def to_data(self) -> dict[str, Any]:
        return {
            **self.overall.to_data(),
            **self.matched.counts(),
            "development": self.development.to_data(),
            "test": self.test.to_data(),
            "pass_rate": self.pass_rate and asdict(self.pass_rate),
            "disagreements": [{"row": p.position, "label": p.label, "verdict": p.verdict} for p in self.disagreements],
        }

    def missed_gates(self, min_accuracy: float | None, min_kappa: float | None) -> list[str]:
        """Gates look at all labelled rows. Rows left out, or an undefined figure, miss them too."""
        kappa = "weighted_kappa" if "weighted_kappa" in self.overall.figures else "kappa"
        gates = {name: least for name, least in (("accuracy", min_accuracy), (kappa, min_kappa)) if least is not None}
        missed = []
        for name, least in gates.items():
            if (figure := self.overall.figures.get(name)) is None:
                missed.append(f"{self.field}: {TITLES[name]} is undefined, so it can't be shown to reach {least:g}.")
            elif figure.value < least:
                missed.append(f"{self.field}: {TITLES[name]} is {figure.value:.4g}, below {least:g}.")
        if gates and (left_out := self.matched.apart["failed"] + self.matched.apart["not_run"]):
            missed.append(f"{self.field}: {counted(left_out, 'row')} got no verdict, and the figures leave them out.")
        return missed


def evaluate(workspace: Workspace, run: Run, labelling: Labelling, passing: Value | None = None) -> Evaluation:
    """Makes no call: it reads the stored verdicts and the labels as they are now."""
    output = labelling.output_in(run)
    matched = match(workspace, run, labelling)
    passing = likely_passing(output) if passing is None else labelling.as_then(run, passing)
    return Evaluation(
        labelling.field,
        matched,
        overall=measure(matched.pairs, output),
        development=measure([pair for pair in matched.pairs if not pair.held_out], output),
        test=measure([pair for pair in matched.pairs if pair.held_out], output),
        pass_rate=None if passing is None else true_pass_rate(matched.pairs, matched.unlabelled_verdicts, passing),
    )
