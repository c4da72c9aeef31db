"""How well verdicts agree with labels: a plain sentence, and the figures behind it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import numpy as np

from core.jsontext import counted, quoted
from core.spec.model import OutputField
from core.spec.values import is_numeric, key_text, possible_values
from core.trust import intervals
from core.trust.intervals import Statistic, percent
from core.trust.pairs import Pair

FEWEST_LABELS = 10
STRONG = 0.6  # kappa or rank correlation, where the whole interval lies above it
Standing = Literal["unknown", "poor", "fair", "strong"]
TITLES = {
    "accuracy": "Accuracy",
    "baseline": "Always guessing the majority",
    "kappa": "Cohen's kappa",
    "mae": "Mean absolute error",
    "spearman": "Spearman's correlation",
    "weighted_kappa": "Weighted kappa",
}


@dataclass(frozen=True)
class ClassFigures:
    labelled: int
    judged: int
    precision: Statistic | None
    recall: Statistic | None

    def shown(self) -> list[str]:
        """Precision and recall, each with the number of rows that it rests on."""
        figures = ((self.precision, self.judged), (self.recall, self.labelled))
        return [f"{figure.percent()} of {n:,}" if figure else "no such rows" for figure, n in figures]


@dataclass
class Agreement:
    n: int
    sentence: str = ""
    standing: Standing = "unknown"
    figures: dict[str, Statistic | None] = field(default_factory=dict)
    classes: dict[str, ClassFigures] = field(default_factory=dict)
    confusion: Counter[tuple[Any, Any]] = field(default_factory=Counter)  # by label and verdict

    def shown(self, name: str) -> str:
        if (figure := self.figures.get(name)) is None:
            return "undefined"
        return figure.percent() if name in ("accuracy", "baseline") else figure.decimal()

    def to_data(self) -> dict[str, Any]:
        cells = self.confusion.items()
        return {
            "n": self.n,
            "summary": self.sentence,
            **{name: figure and asdict(figure) for name, figure in self.figures.items()},
            "classes": {name: asdict(figures) for name, figures in self.classes.items()},
            "confusion": [{"label": label, "verdict": verdict, "count": count} for (label, verdict), count in cells],
        }


def measure(pairs: Sequence[Pair], output: OutputField) -> Agreement:
    agreement = Agreement(len(pairs), confusion=Counter((pair.label, pair.verdict) for pair in pairs))
    agreement.figures["accuracy"] = intervals.proportion(sum(p.label == p.verdict for p in pairs), len(pairs))
    if is_numeric(output):
        _measure_numbers(agreement, pairs, output)
    else:
        _measure_classes(agreement, output)
    labels = {label for label, _ in agreement.confusion}
    if not pairs:
        agreement.sentence = "No row has both a label and a verdict, so there is nothing to compare."
    elif len(pairs) < FEWEST_LABELS:
        agreement.sentence = (
            f"Too few labels to tell: only {counted(len(pairs), 'row')} can be compared. "
            f"Label at least {FEWEST_LABELS}; about 50 give a useful answer."
        )
    elif len(labels) == 1:
        agreement.sentence = (
            f"Every label is {quoted(labels.pop())}, so with only one class a good judge can't be told from one that "
            "always says so. Label some rows of another kind."
        )
    else:
        agreement.standing, agreement.sentence = (_on_numbers if is_numeric(output) else _on_classes)(agreement)
    return agreement


def _table(agreement: Agreement, values: Sequence[Any]) -> intervals.Floats:
    cells = [[agreement.confusion[label, verdict] for verdict in values] for label in values]
    return np.array(cells, dtype=float).reshape(len(values), len(values))


def _measure_classes(agreement: Agreement, output: OutputField) -> None:
    seen = {value for cell in agreement.confusion for value in cell}
    values = [value for value in possible_values(output) or [] if value in seen]
    table = _table(agreement, values)
    labelled, judged = table.sum(axis=1).astype(int).tolist(), table.sum(axis=0).astype(int).tolist()
    agreement.figures["baseline"] = intervals.proportion(max(labelled, default=0), agreement.n)
    agreement.figures["kappa"] = intervals.kappa(table)
    for value, as_label, as_verdict in zip(values, labelled, judged, strict=True):
        both = agreement.confusion[value, value]
        precision, recall = intervals.proportion(both, as_verdict), intervals.proportion(both, as_label)
        agreement.classes[key_text(value)] = ClassFigures(as_label, as_verdict, precision, recall)


def _measure_numbers(agreement: Agreement, pairs: Sequence[Pair], output: OutputField) -> None:
    labels, verdicts = [float(pair.label) for pair in pairs], [float(pair.verdict) for pair in pairs]
    errors = [abs(label - verdict) for label, verdict in zip(labels, verdicts, strict=True)]
    agreement.figures["mae"] = intervals.mean(errors, spread(labels + verdicts), floor=0) if pairs else None
    agreement.figures["spearman"] = intervals.spearman(labels, verdicts)
    values = sorted({*labels, *verdicts})
    # Weighted kappa is for a scale with steps: whole numbers, or the few targets of a value map.
    steps = output["type"] == "integer" or bool("transform" in output and output["transform"]["value_map"])
    if steps and len(values) <= 101:
        distances = np.subtract.outer(values, values) ** 2
        agreement.figures["weighted_kappa"] = intervals.kappa(_table(agreement, values), distances)


def spread(values: Sequence[float]) -> float:
    return (max(values) - min(values)) or 1.0


def _on_classes(agreement: Agreement) -> tuple[Standing, str]:
    accuracy, baseline, kappa = (agreement.figures[name] for name in ("accuracy", "baseline", "kappa"))
    assert accuracy and baseline and kappa
    majority = max(agreement.classes, key=lambda name: agreement.classes[name].labelled)
    opening = f"The judge is {percent(accuracy.value)} accurate on {agreement.n:,} labelled rows"
    guessing = f"always saying {quoted(majority)} would score {percent(baseline.value)}"
    if kappa.value <= 0 or (kappa.low <= 0 and accuracy.value <= baseline.value):
        return "poor", f"{opening}, which is no better than guessing: {guessing}."
    if kappa.low <= 0:
        return "poor", f"{opening}, but these labels can't show that it beats guessing: {guessing}. Label more rows."
    if kappa.low >= STRONG:
        return "strong", f"{opening}, and agrees strongly with the labels: {guessing}."
    if accuracy.value <= baseline.value:
        return "poor", f"{opening}. Its verdicts do follow the labels somewhat, but {guessing}."
    doubt = "More labels would show how much better." if kappa.value >= STRONG else "It still often disagrees."
    return "fair", f"{opening}, which is better than guessing: {guessing}. {doubt}"


def _on_numbers(agreement: Agreement) -> tuple[Standing, str]:
    mae, rank = agreement.figures["mae"], agreement.figures["spearman"]
    assert mae
    opening = f"The judge is off by {mae.value:.2f} on average over {agreement.n:,} labelled rows"
    if rank is None:
        return "poor", f"{opening}, and gives every row the same value, which is no better than guessing."
    if rank.low <= 0:
        return "poor", f"{opening}, and these labels can't show that it ranks rows better than guessing."
    if rank.low >= STRONG:
        return "strong", f"{opening}, and ranks them much as the labels do."
    return "fair", f"{opening}, and ranks them better than guessing, though not reliably as the labels do."
