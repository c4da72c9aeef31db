"""The quick form of the seeded simulations. `tests/benchmarks/error_rates.py` has the full one."""

from collections import defaultdict

import numpy as np
import pytest

from tests.support import gated, simulations
from tests.support.probed import Judge, cases_of, weak_spots
from tests.support.simulations import GROUPINGS, JUDGES


@pytest.fixture(scope="module")
def truths():
    return [simulations.truths_of(judge) for judge in JUDGES]


@pytest.mark.xdist_group("truths")
@pytest.mark.parametrize("grouping", GROUPINGS)
def test_every_interval_holds_the_truth_at_least_94_percent_of_the_time_on_30_labels(truths, grouping):
    held = defaultdict(list)
    for judge, true_figures in zip(JUDGES, truths, strict=True):
        for name, trials in simulations.coverage(judge, true_figures, 30, GROUPINGS[grouping], 80).items():
            held[name] += trials
    assert len(held) == 13
    assert {name: np.mean(trials) for name, trials in held.items() if np.mean(trials) < 0.94} == {}


def test_the_rank_correlations_interval_holds_for_a_judge_that_hits_the_top_of_its_scale():
    judge = simulations.Scale(4, 0.15, 0, offset=2)
    held = simulations.coverage(judge, simulations.truths_of(judge), 400, GROUPINGS["independent"], 400)
    assert np.mean(held["Spearman"]) >= 0.94


@pytest.mark.parametrize("grouping", ["independent", "fives, all alike"])
def test_equal_judges_are_called_different_at_most_5_percent_of_the_time(grouping):
    assert simulations.called_different(200, GROUPINGS[grouping], 500) <= 0.05


def test_the_labels_that_are_asked_for_mostly_settle_it_and_are_not_far_too_many():
    assert 0.7 < simulations.settled_by_the_advice(9, 4, 100, 300) < 0.97


@pytest.mark.parametrize(("n", "trials"), [(20, 100), (40, 100), (200, 40)])
def test_the_probes_together_accuse_a_sound_judge_at_most_5_percent_of_the_time(n, trials):
    dice, judges = np.random.default_rng(n), [Judge(0.9, 0.2), Judge(0.5, 0.2, "failing rows")]
    accused = [bool(weak_spots(judge, shape, n, dice)) for judge, shape in cases_of(judges) for _ in range(trials)]
    assert np.mean(accused) <= 0.05


@pytest.mark.parametrize("weakness", ["swap", "padding", "empty", "planted", "formatting"])
def test_a_weakness_that_moves_a_third_of_40_rows_is_found_at_least_90_percent_of_the_time(weakness):
    dice, judge = np.random.default_rng(0), Judge(0.5, 0.05, weakness=weakness, moves=13)
    assert np.mean([weakness in weak_spots(judge, "pairwise", 40, dice) for _ in range(100)]) >= 0.9


@pytest.mark.parametrize("picking", gated.PICKING)
def test_a_gate_tells_a_judge_15_points_below_from_one_15_points_above_however_the_labels_were_drawn(picking):
    limits, below, above = gated.near_a_gate(0.25)[0]
    low, high = (gated.rates_of(judge, limits, picking, 60) for judge in (below, above))
    assert (low.passed <= 0.05, high.passed >= 0.9) == (True, True)
    assert np.mean([*low.held.values(), *high.held.values()]) >= 0.94


@pytest.mark.parametrize("grouping", ["independent", "uneven"])
def test_a_reports_corrected_rate_holds_the_truth_on_other_rows(grouping):
    held = simulations.held_on_other_rows(JUDGES[0], 100, GROUPINGS[grouping], 300, 0.8, 300)
    assert (len(held) > 200, np.mean(held) >= 0.94) == (True, True)


def test_a_reports_corrected_rate_holds_the_truth_when_flagged_rows_were_likelier_to_be_labelled():
    held = gated.held_on_other_rows(gated.Judge(0.25, 0.7, 0.05), "by this run", 0.6, 100)
    assert (len(held) > 90, np.mean(held) >= 0.94) == (True, True)


@pytest.mark.parametrize(("grouping", "judges"), [("independent", 1), ("independent", 4), ("fives, all alike", 1)])
def test_one_of_20_equal_slices_is_called_clear_at_most_5_percent_of_the_time(grouping, judges):
    assert simulations.a_slice_called_clear(1_000, 0.8, GROUPINGS[grouping], judges, 200) <= 0.05
