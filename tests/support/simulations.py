"""Made-up judges whose true figures are known, and how often the statistics are right about them."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from judge_workbench.stats import agreement, paired
from judge_workbench.stats.agreement import Cell
from judge_workbench.stats.intervals import Statistic
from judge_workbench.stats.pass_rate import corrected_on_other_rows, corrected_pass_rate
from judge_workbench.stats.sample import Sample
from judge_workbench.stats.slices import comparisons_in, standing_out

POPULATION = 200_000  # the truth is a figure's value on so many rows
UNLABELLED = 300


class Grouping(NamedTuple):
    sizes: tuple[int, ...]  # each is as likely as the next
    likeness: float  # the chance that a row shares a throw of the dice with its group


GROUPINGS = {
    "independent": Grouping((1,), 0),
    "fours, half alike": Grouping((4,), 0.7),
    "fives, all alike": Grouping((5,), 1),
    "uneven": Grouping((1, 1, 1, 2, 3, 5, 12), 0.85),
}


class Rows:
    def __init__(self, dice, n, grouping):
        self._dice, self._likeness = dice, grouping.likeness
        self.groups = np.repeat(np.arange(n), dice.choice(grouping.sizes, n))[:n]

    def throw(self):
        """From 0 to 1 for each row."""
        own, shared, choice = self._dice.random((3, len(self.groups)))
        return np.where(choice < self._likeness, shared[self.groups], own)

    def sample(self, values):
        return Sample.of(values, self.groups.tolist())

    def cells(self, labels, verdicts):
        return self.sample(map(Cell, labels.tolist(), verdicts.tolist()))


class PassOrFail(NamedTuple):
    passing: float  # the share of rows that truly pass
    caught: float
    false_alarms: float
    span = None

    def labels(self, rows):
        return rows.throw() < self.passing

    def verdicts(self, rows, labels):
        return rows.throw() >= np.where(labels, self.false_alarms, self.caught)

    def figures(self, cells):
        return {
            "caught": agreement.caught(cells, bool),
            "false alarms": agreement.false_alarms(cells, bool),
            **Classes.figures(self, cells),
        }


class Classes(NamedTuple):
    shares: tuple[float, ...]
    guessing: float  # how often it gives any class at random
    span = None

    def labels(self, rows):
        return np.searchsorted(np.cumsum(self.shares), rows.throw())

    def verdicts(self, rows, labels):
        return np.where(rows.throw() < self.guessing, (rows.throw() * len(self.shares)).astype(int), labels)

    def figures(self, cells):
        return {
            "accuracy": agreement.accuracy(cells),
            "majority baseline": agreement.majority_share(cells),
            "precision": agreement.precision(cells, 0),
            "recall": agreement.recall(cells, 0),
            "kappa": agreement.kappa(cells),
        }


class Scale(NamedTuple):
    span: int
    scatter: float  # as a share of the span
    wild: float  # how often it gives the opposite end
    skew: float = 1
    offset: int = 0

    def labels(self, rows):
        return np.round(rows.throw() ** self.skew * self.span)

    def verdicts(self, rows, labels):
        near = np.clip(
            np.round(labels + self.offset + (2 * rows.throw() - 0.8) * self.scatter * self.span), 0, self.span
        )
        return np.where(rows.throw() < self.wild, np.where(labels > self.span / 2, 0, self.span), near)

    def figures(self, cells):
        return {
            "mean absolute error": agreement.mean_absolute_error(cells, self.span),
            "offset": agreement.offset(cells, self.span),
            "Spearman": agreement.spearman(cells),
            "weighted kappa": agreement.weighted_kappa(cells),
        }


JUDGES = [
    PassOrFail(0.5, 0.85, 0.15),
    PassOrFail(0.8, 0.55, 0.1),
    PassOrFail(0.9, 0.7, 0.03),
    PassOrFail(0.3, 0.97, 0.03),
    Classes((1 / 3, 1 / 3, 1 / 3), 0.4),
    Scale(4, 0.25, 0),
    Scale(4, 0.15, 0.04, skew=0.3),
    Scale(4, 0.15, 0, offset=2),
    Scale(100, 0.4, 0),
    Scale(100, 0.05, 0.03),
]


def figures_of(judge, dice, n, grouping):
    """Every interval that the product gives, on new rows."""
    rows = Rows(dice, n, grouping)
    labels = judge.labels(rows)
    verdicts = judge.verdicts(rows, labels)
    edited = np.where(rows.throw() < 0.3, labels, judge.verdicts(rows, labels))
    sides = zip(labels.tolist(), verdicts.tolist(), edited.tolist(), strict=True)
    gains = rows.sample(paired.row_gain(Cell(label, old), Cell(label, new), judge.span) for label, old, new in sides)
    figures = judge.figures(rows.cells(labels, verdicts)) | {"gain": paired.mean_gain(gains, judge.span)}
    if isinstance(judge, PassOrFail):
        rows = Rows(dice, n + max(n, UNLABELLED), grouping)
        labels = judge.labels(rows)
        known = np.where(np.arange(len(labels)) < n, labels, None)
        figures["true pass rate"] = corrected_pass_rate(rows.cells(known, judge.verdicts(rows, labels)))
    return {name: figure for name, figure in figures.items() if isinstance(figure, Statistic)}


def truths_of(judge):
    figures = figures_of(judge, np.random.default_rng(0), POPULATION, GROUPINGS["independent"])
    return {name: figure.value for name, figure in figures.items()}


def coverage(judge, truths, n, grouping, trials, seed=0):
    """For each figure, whether its interval held the truth, in each trial that gave one."""
    dice, held = np.random.default_rng([n + seed, *grouping.sizes]), defaultdict(list)
    for _ in range(trials):
        for name, figure in figures_of(judge, dice, n, grouping).items():
            held[name].append(figure.holds(truths[name]))
    return held


def called_different(n, grouping, trials):
    """How often two judges that are equally good are said to differ."""
    dice, judge, outcomes = np.random.default_rng(n), PassOrFail(0.5, 0.8, 0.2), []
    for _ in range(trials):
        labels = judge.labels(rows := Rows(dice, n, grouping))
        before, after = ((judge.verdicts(rows, labels) == labels).astype(float) for _ in range(2))
        outcomes.append(paired.Difference(rows.sample(map(paired.RowGain, (after - before).tolist())), None).outcome)
    return 1 - outcomes.count("unclear") / trials


def settled_by_the_advice(fixed, broken, n, trials):
    """How often a comparison is settled by as many more labels as were asked for, if its figures are the truth."""

    def difference(counts):
        return paired.Difference(
            Sample.independent(dict(zip(map(paired.RowGain, (1, -1, 0)), counts, strict=True))), None
        )

    counts = np.array([fixed, broken, n - fixed - broken])
    added = np.random.default_rng(n).multinomial(difference(counts).more_to_settle.more, counts / n, trials)
    return np.mean([difference(counts + more).outcome == "better" for more in added])


def held_on_other_rows(judge, labels, grouping, new_rows, truth, trials):
    """Whether a report's corrected rate held the new rows' true rate, in each trial that gave one."""
    dice, later, held = np.random.default_rng([labels, new_rows]), judge._replace(passing=truth), []
    for _ in range(trials):
        known = judge.labels(old := Rows(dice, labels, grouping))
        verdicts = later.verdicts(new := Rows(dice, new_rows, grouping), later.labels(new))
        found = corrected_on_other_rows(old.cells(known, judge.verdicts(old, known)), new.sample(verdicts.tolist()))
        held += [found.holds(truth)] if isinstance(found, Statistic) else []
    return held


def a_slice_called_clear(n, passing, grouping, judges, trials):
    """How often any of 20 equal slices stands out, for any judge or for all together. A group lies in one slice."""
    dice, found = np.random.default_rng([n, judges]), 0
    for _ in range(trials):
        rows = Rows(dice, n, grouping)
        passes = [rows.throw() < passing for _ in range(judges)]
        passes += [np.all(passes, axis=0)] if judges > 1 else []
        samples = [rows.sample(zip(map(str, rows.groups % 20), one.tolist(), strict=True)) for one in passes]
        tests = sum(map(comparisons_in, samples))
        found += any(standing_out(sample, tests) for sample in samples)
    return found / trials
