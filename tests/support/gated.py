"""Made-up judges and labellers for the gates, with no database: the product's own draws, weights and checks."""

from collections import Counter
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from judge_workbench.evaluation import tuning
from judge_workbench.evaluation.agreement import measure_rows
from judge_workbench.evaluation.gates import check_gates
from judge_workbench.evaluation.output_report import OutputReport
from judge_workbench.evaluation.pairs import LabelledRun, Pairing
from judge_workbench.evaluation.pass_rate import true_rate_elsewhere
from judge_workbench.spec.passing import Passing
from judge_workbench.stats.draws import draw_from, in_turns, weights_of
from judge_workbench.stats.intervals import Statistic
from judge_workbench.stats.sample import Sample

_OUTPUT, _PASSING = {"type": "boolean"}, Passing(value=True)
_LABELLING = SimpleNamespace(field="ok", picked=None, output_in=lambda _: _OUTPUT, passing_in=lambda _: _PASSING)
_GROWING = "with rows added between two draws"
# For each way of picking, the strata of each draw in turn. None stands for rows whose labels record nothing.
PICKING = {
    "in order": [None],
    "at random, before any run": ["none"],
    "by this run": ["this run"],
    "by an earlier prompt": ["earlier prompt"],
    "where it is unsure": ["unsure"],
    "in five draws": ["none", "earlier prompt", "earlier prompt", "unsure", "this run"],
    _GROWING: ["this run", "this run"],
}


class Judge(NamedTuple):
    failing: float  # the share of the rows
    caught: float
    false_alarms: float

    @property
    def truths(self):
        flagged = self.failing * self.caught + (1 - self.failing) * self.false_alarms
        accuracy = self.failing * self.caught + (1 - self.failing) * (1 - self.false_alarms)
        by_chance = self.failing * flagged + (1 - self.failing) * (1 - flagged)
        kappa = (accuracy - by_chance) / (1 - by_chance)
        return {"caught": self.caught, "false_alarms": self.false_alarms, "accuracy": accuracy, "kappa": kappa}


def near_a_gate(failing):
    """Each gate, with a judge 15 points on the wrong side of it and one 15 points on the right side."""

    def with_kappa(kappa):  # it flags as many rows as fail
        return Judge(failing, kappa + (1 - kappa) * failing, (1 - kappa) * failing)

    return [
        ({"min_caught": 0.8}, Judge(failing, 0.65, 0.03), Judge(failing, 0.95, 0.03)),
        ({"min_caught": 0.6}, Judge(failing, 0.45, 0.03), Judge(failing, 0.75, 0.03)),
        ({"max_false_alarms": 0.2}, Judge(failing, 0.9, 0.35), Judge(failing, 0.9, 0.05)),
        ({"min_accuracy": 0.8}, Judge(failing, 0.65, 0.35), Judge(failing, 0.95, 0.05)),
        ({"min_kappa": 0.6}, with_kappa(0.45), with_kappa(0.75)),
    ]


def report_on(judge, picking, dice, rows=2_000, labels=400, *, is_split=False):
    fails, held_out = dice.random(rows) < judge.failing, dice.random(rows) < 0.3 * is_split
    flagged = dice.random(rows) < np.where(fails, judge.caught, judge.false_alarms)
    strata = {
        "none": np.zeros(rows, bool),
        "this run": flagged,
        "earlier prompt": np.where(dice.random(rows) < 0.5, flagged, dice.random(rows) < np.where(fails, 0.5, 0.1)),
        "unsure": dice.random(rows) < np.where(flagged == fails, 0.05, 0.5),
    }
    labelled = {}
    for turn, by in enumerate(draws := PICKING[picking]):
        size = labels // len(draws) + 20 if picking == _GROWING and not turn else rows
        waiting = [row for row in range(size) if row not in labelled]
        drawn = draw_from({row: str(strata[by][row]) for row in waiting}, "", size, _counted(labelled)) if by else {}
        order = in_turns(drawn, str(dice.random())) if by else waiting
        labelled |= {row: drawn.get(row) for row in order[: labels // len(draws)]}
    weights = weights_of(_counted(labelled), {("", rows): rows - len(labelled)})

    def pairing(row):
        side, verdict, draw = bool(held_out[row]), not flagged[row], labelled.get(row)
        if row not in labelled:
            return Pairing(side, None, verdict, "unlabelled")
        return Pairing(side, not fails[row], verdict, weight=weights.get(draw, 1), is_drawn=draw in weights)

    pairings = Counter(map(pairing, range(rows)))
    matched = LabelledRun({}, pairings, None, lambda: Sample.independent(pairings))
    is_tuned = is_split and tuning.shows_in(matched, _OUTPUT, _PASSING)
    lead = "test" if is_tuned else "all"
    readings = {side: measure_rows(matched.on(side), None, _LABELLING) for side in [lead]}
    return OutputReport(_LABELLING, None, matched, readings, None, lead, is_tuned, _PASSING, None, [], [])


def _counted(labelled):
    return Counter(filter(None, labelled.values()))


class Rates(NamedTuple):
    passed: float
    held: dict  # how often each figure's interval held the truth


def rates_of(judge, limits, picking, trials, seed=0, **sizes):
    dice, passed, held = np.random.default_rng(seed), 0, Counter()
    for _ in range(trials):
        report = report_on(judge, picking, dice, **sizes)
        passed += not check_gates(report, limits)
        figures = {name: getattr(report.leading, name) for name in judge.truths}
        held.update({name: bool(one and one.holds(judge.truths[name])) for name, one in figures.items()})
    return Rates(passed / trials, {name: count / trials for name, count in held.items()})


def held_on_other_rows(judge, picking, truth, trials, labels=150):
    """Whether the corrected rate of 2,000 new rows held their true rate, in each trial that gave one."""
    dice, held = np.random.default_rng(0), []
    for _ in range(trials):
        report = report_on(judge, picking, dice, labels=labels)
        passes = int(dice.binomial(2_000, truth * (1 - judge.false_alarms) + (1 - truth) * (1 - judge.caught)))
        verdicts = Sample.independent({True: passes, False: 2_000 - passes})
        found = true_rate_elsewhere(report.readings[report.lead], _PASSING, verdicts)
        held += [found.holds(truth)] if isinstance(found, Statistic) else []
    return held
