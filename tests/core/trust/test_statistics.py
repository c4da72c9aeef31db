"""The figures against scikit-learn's, and seeded simulations of how often the intervals hold the truth."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from core.trust import intervals
from core.trust.agreement import measure
from core.trust.comparison import compare_pairs
from core.trust.pairs import Pair
from core.trust.pass_rate import true_pass_rate
from tests.support.specs import RATING

BOOLEAN = {"type": "boolean"}
TRIALS = 600
# The share of rows that truly pass, and how often the judge passes those and the others.
JUDGES = [(0.5, 0.85, 0.15), (0.8, 0.95, 0.3), (0.3, 0.97, 0.03)]


def pairs_of(labels, verdicts):
    rows = zip(np.asarray(labels).tolist(), np.asarray(verdicts).tolist(), strict=True)
    return [Pair(n, n, False, label, verdict) for n, (label, verdict) in enumerate(rows)]


def judged(dice, labels, caught, mistaken):
    return dice.random(len(labels)) < np.where(labels, caught, mistaken)


def holds(statistic, truth):
    return statistic.low <= truth <= statistic.high


def test_class_figures_match_scikit_learn():
    dice = np.random.default_rng(1)
    labels = dice.choice(list("abc"), 90, p=[0.6, 0.3, 0.1])
    verdicts = np.where(dice.random(90) < 0.7, labels, dice.choice(list("abc"), 90))
    found = measure(pairs_of(labels, verdicts), {"type": "string", "choices": list("abc")})
    precision, recall, _, _ = metrics.precision_recall_fscore_support(labels, verdicts)
    assert found.figures["accuracy"].value == pytest.approx(metrics.accuracy_score(labels, verdicts))
    assert found.figures["kappa"].value == pytest.approx(metrics.cohen_kappa_score(labels, verdicts))
    assert [figures.precision.value for figures in found.classes.values()] == pytest.approx(precision)
    assert [figures.recall.value for figures in found.classes.values()] == pytest.approx(recall)


def test_number_figures_match_scikit_learn_even_with_an_unused_step():
    dice = np.random.default_rng(2)
    labels, verdicts = dice.choice([1, 2, 5], 60), dice.choice([1, 2, 4, 5], 60)
    found = {name: f.value for name, f in measure(pairs_of(labels, verdicts), RATING).figures.items()}
    weighted = metrics.cohen_kappa_score(labels, verdicts, labels=range(1, 6), weights="quadratic")
    assert found["weighted_kappa"] == pytest.approx(weighted)
    assert found["mae"] == pytest.approx(metrics.mean_absolute_error(labels, verdicts))
    assert found["spearman"] == pytest.approx(stats.spearmanr(labels, verdicts).statistic)


@pytest.mark.parametrize("n", [50, 200])
@pytest.mark.parametrize(("share", "caught", "mistaken"), JUDGES)
def test_intervals_hold_the_truth_at_least_92_percent_of_the_time(n, share, caught, mistaken):
    accuracy, raw = share * caught + (1 - share) * (1 - mistaken), share * caught + (1 - share) * mistaken
    chance = share * raw + (1 - share) * (1 - raw)
    dice, held = np.random.default_rng(n), {"accuracy": [], "kappa": [], "rate": []}
    for _ in range(TRIALS):
        labels, others = dice.random(n) < share, dice.random(500) < share
        verdicts = judged(dice, labels, caught, mistaken)
        table = np.bincount(2 * labels + verdicts, minlength=4).reshape(2, 2).astype(float)
        held["accuracy"].append(holds(intervals.proportion(int(table.trace()), n), accuracy))
        held["kappa"].append(holds(intervals.kappa(table), (accuracy - chance) / (1 - chance)))
        rate = true_pass_rate(pairs_of(labels, verdicts), judged(dice, others, caught, mistaken).tolist(), True)
        held["rate"] += [holds(rate.corrected, share)] if rate.corrected else []
    coverage = {name: round(float(np.mean(hits)), 3) for name, hits in held.items()}
    print(coverage)
    assert len(held["rate"]) > 0.9 * TRIALS
    assert min(coverage.values()) >= 0.92


@pytest.mark.parametrize("n", [50, 200])
def test_two_equal_judges_are_called_different_at_most_6_percent_of_the_time(n):
    dice, different = np.random.default_rng(n), []
    for _ in range(TRIALS):
        labels = dice.random(n) < 0.5
        before, after = (pairs_of(labels, judged(dice, labels, 0.8, 0.2)) for _ in range(2))
        different.append(compare_pairs(before, after, BOOLEAN).outcome != "unclear")
    print(np.mean(different))
    assert np.mean(different) <= 0.06


def test_twenty_right_out_of_twenty_leaves_doubt():
    labels = [True, False] * 10
    figures = measure(pairs_of(labels, labels), BOOLEAN).figures
    assert (figures["accuracy"].value, figures["kappa"].value) == (1, 1)
    assert max(figures["accuracy"].low, figures["kappa"].low) < 0.9


@pytest.mark.parametrize(
    ("labels", "words"), [([], "nothing to compare"), ([True, False], "Too few"), ([True] * 30, "only one class")]
)
def test_thin_labels_are_said_in_words(labels, words):
    found = measure(pairs_of(labels, labels), BOOLEAN)
    assert (words in found.sentence, found.standing) == (True, "unknown")
    assert "nan" not in str(found.to_data()).lower()


def test_the_true_rate_is_corrected_widens_with_either_sample_and_is_withheld_for_chance():
    def rate(labelled, unlabelled, verdicts=(True,) * 9 + (False,) * 8 + (True,) * 3):
        pairs = pairs_of(([True] * 10 + [False] * 10) * labelled, verdicts * labelled)
        return true_pass_rate(pairs, [True, True, True, False] * unlabelled, True).corrected

    large = rate(50, 500)
    assert large.value == pytest.approx((0.75 - 0.3) / (0.9 - 0.3))
    assert all(small.high - small.low > 1.5 * (large.high - large.low) for small in (rate(3, 500), rate(50, 10)))
    assert rate(50, 500, (True, False) * 10) is None


def test_a_comparison_names_its_rows_and_a_run_cannot_win_by_failing():
    labels = [True] * 30
    before = pairs_of(labels, [False] * 8 + [True] * 22)
    better = compare_pairs(before, pairs_of(labels, labels), BOOLEAN)
    assert (better.outcome, [row.after.row_id for row in better.fixed]) == ("better", list(range(8)))
    assert better.p_value == pytest.approx(2 / 2**8)
    assert compare_pairs(before, pairs_of(labels, [True] * 20 + [None] * 10), BOOLEAN).outcome == "unclear"
