"""How often the intervals, comparisons and probes are wrong about made-up judges whose truth is known.

Intervals: ten judges, with two or three classes or a scale, are each measured on 30, 100 and 400 labels. The rows are
independent, or in groups of four, of five, or of 1 to 12, whose rows are partly or wholly alike.

Reports: the four judges with two classes then judge 50 or 1,000 new rows, of which 60% or 95% truly pass. Slices are
tried on 200 and 2,000 rows, with one judge and with four.

Probes: a sound judge passes half or nine tenths of the rows, with 5% or 20% noise. That falls on all rows, on the
failing ones, or on a few that are a coin toss. A pairwise judge that errs only towards the first candidate is left
out, because that is a real bias.

Gates: the product's own draws, weights and gates are used. The gates are 0.8 and 0.6 caught, 0.2 false alarms, 0.8
accuracy and 0.6 kappa, one at a time.
"""

import functools
import itertools
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from tests.support import gated, simulations
from tests.support.probed import SPECS, Judge, cases_of, weak_spots
from tests.support.simulations import GROUPINGS, JUDGES

TRIALS = 2_000
PROBE_TRIALS = 500
GATE_TRIALS = 400
SLICE_TRIALS = 1_000
FIRST_TRIALS = 400  # for an interval; a case that falls short in these is measured anew, with TRIALS
TARGET = 0.94
LABELS = (30, 100, 400)
FEWEST_INTERVALS = 100  # for a case to count, where a figure is often undefined or withheld
SOUND = [
    Judge(passing, noise, noisy)
    for passing, noise, noisy in itertools.product((0.5, 0.9), (0.05, 0.2), ("all rows", "failing rows", "some rows"))
]


def coverage_of(judge):
    truths, found = simulations.truths_of(judge), []
    for n, (title, grouping) in itertools.product(LABELS, GROUPINGS.items()):
        held = simulations.coverage(judge, truths, n, grouping, FIRST_TRIALS)
        if short := [name for name, one in held.items() if len(one) >= FEWEST_INTERVALS and np.mean(one) < TARGET]:
            print(f"Measuring anew: {[(name, float(np.mean(held[name]))) for name in short]} at {n}, {title}, {judge}")
            held = simulations.coverage(judge, truths, n, grouping, TRIALS, seed=1)
        found += [(name, title, n, judge, np.mean(one)) for name, one in held.items() if len(one) >= FEWEST_INTERVALS]
    return found


def how_often(wanted, n, case):
    dice, (judge, shape) = np.random.default_rng(n), case
    found = (weak_spots(judge, shape, n, dice) for _ in range(PROBE_TRIALS))
    return np.mean([wanted in spots if wanted else bool(spots) for spots in found])


def intervals(pool):
    cases = defaultdict(list)
    for name, grouping, n, judge, held in itertools.chain.from_iterable(pool.map(coverage_of, JUDGES)):
        cases[name, grouping != "independent"].append((held, n, grouping, str(judge)))
    for (name, is_grouped), found in sorted(cases.items()):
        rates, (lowest, *where) = [case[0] for case in found], min(found)
        print(f"{name}{', grouped' if is_grouped else ''}: mean {np.mean(rates):.1%}, lowest {lowest:.1%} at {where}")


def comparisons():
    rates = [simulations.called_different(n, one, TRIALS) for n in LABELS for one in GROUPINGS.values()]
    print(f"Equal judges called different: at most {max(rates):.1%}")
    rates = [simulations.settled_by_the_advice(*case, TRIALS) for case in ((4, 0, 30), (9, 4, 100), (30, 20, 400))]
    print(f"Settled by the labels asked for: {min(rates):.0%} to {max(rates):.0%}")


def probes(pool):
    for n in (20, 40, 200):
        rates = list(pool.map(functools.partial(how_often, None, n), cases_of(SOUND)))
        print(f"A sound judge accused, {n} rows: mean {np.mean(rates):.1%}, highest {max(rates):.1%}")
    for weakness in ("swap", "padding", "empty", "planted", "formatting"):
        shapes = ["pairwise"] if weakness == "swap" else SPECS
        cases = itertools.product([Judge(passing, 0.05, weakness=weakness, moves=13) for passing in (0.5, 0.9)], shapes)
        rates = list(pool.map(functools.partial(how_often, weakness, 40), cases))
        print(f"{weakness}, moving 13 of 40 rows: found at least {min(rates):.1%}")


def rates_near_a_gate(case):
    picking, failing, (limits, below, above) = case

    def rates(judge):
        found = gated.rates_of(judge, limits, picking, GATE_TRIALS)
        if min(found.held.values()) >= TARGET:
            return found
        print(f"Measuring anew: {found.held} for {judge}, {picking}")
        return gated.rates_of(judge, limits, picking, TRIALS, seed=1)

    low, high = rates(below), rates(above)
    return low.passed, high.passed, min([*low.held.values(), *high.held.values()]), f"{limits} at {failing:.0%} failing"


def gates(pool):
    for picking in gated.PICKING:
        cases = [(picking, failing, case) for failing in (0.1, 0.25) for case in gated.near_a_gate(failing)]
        found = list(pool.map(rates_near_a_gate, cases))
        below, above, held = max(found), min(found, key=lambda one: one[1]), min(found, key=lambda one: one[2])
        print(f"{picking}: below passes {below[0]:.1%} ({below[3]}), above {above[1]:.1%} ({above[3]})")
        print(f"  an interval holds at least {held[2]:.1%} ({held[3]})")
    for failing, picking in itertools.product((0.1, 0.25), ("in order", "by this run")):
        judge, limits = gated.Judge(failing, 0.95, 0.03), {"min_caught": 0.8, "min_kappa": 0.6}
        passed = gated.rates_of(judge, limits, picking, GATE_TRIALS, labels=150, is_split=True).passed
        print(f"A good judge on 150 labels {picking}, at {failing:.0%} failing, passes {passed:.1%}")


def held_in_a_report(held):
    """`held` gives the trials' results. A case that falls short is measured on more."""
    if len(found := held(FIRST_TRIALS)) >= FEWEST_INTERVALS and np.mean(found) < TARGET:
        print(f"Measuring anew: {np.mean(found):.1%} at {held.args}")
        found = held(TRIALS)
    return (np.mean(found), str(held.args)) if len(found) >= FEWEST_INTERVALS else None


def reports(pool):
    judges, truths = [judge for judge in JUDGES if isinstance(judge, simulations.PassOrFail)], (0.6, 0.95)
    cases = {
        title: [
            functools.partial(simulations.held_on_other_rows, judge, labels, grouping, rows, truth)
            for judge, labels, rows, truth in itertools.product(judges, LABELS, (50, 1_000), truths)
        ]
        for title, grouping in GROUPINGS.items()
    }
    cases["labels drawn in any way"] = [
        functools.partial(gated.held_on_other_rows, gated.Judge(0.25, 0.8, 0.05), picking, truth)
        for picking, truth in itertools.product(gated.PICKING, truths)
    ]
    for title, some in cases.items():
        lowest, where = min(filter(None, pool.map(held_in_a_report, some)))
        print(f"A report's corrected rate, {title}: lowest {lowest:.1%} at {where}")
    for title, grouping in GROUPINGS.items():
        sliced = [(n, passing, grouping, count) for n in (200, 2_000) for passing in (0.5, 0.9) for count in (1, 4)]
        rates = pool.map(simulations.a_slice_called_clear, *zip(*sliced, strict=True), [SLICE_TRIALS] * len(sliced))
        print(f"One of 20 equal slices called clear, {title}: at most {max(rates):.1%}")


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        reports(workers)
        gates(workers)
        probes(workers)
        comparisons()
        intervals(workers)
