"""The figures against scikit-learn's and SciPy's, and what is said of them."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from judge_workbench.evaluation import agreement_sentences as sentences
from judge_workbench.evaluation import comparison_sentences as comparison
from judge_workbench.evaluation.agreement import agreement_data, measure
from judge_workbench.spec.passing import Passing
from judge_workbench.stats import planning
from judge_workbench.stats.agreement import Cell
from judge_workbench.stats.intervals import mean, share
from judge_workbench.stats.paired import Difference, RowGain
from judge_workbench.stats.pass_rate import corrected_pass_rate
from judge_workbench.stats.probes import Trial, p_of_moving, p_of_passing
from judge_workbench.stats.sample import Sample
from judge_workbench.stats.text import percent, signed
from tests.support.specs import RATING

BOOLEAN = {"type": "boolean"}


def cells_of(labels, verdicts, groups=None):
    return Sample.of(map(Cell, np.asarray(labels).tolist(), np.asarray(verdicts).tolist()), groups)


def counted_cells(caught, missed, false_alarms, passed):
    counts = {(False, False): caught, (False, True): missed, (True, False): false_alarms, (True, True): passed}
    return Sample.independent({Cell(*cell): count for cell, count in counts.items() if count})


def difference(fixed, broken, n):
    return Difference(Sample.of(map(RowGain, [1] * fixed + [-1] * broken + [0] * (n - fixed - broken))), None)


def test_class_figures_match_scikit_learn():
    dice = np.random.default_rng(1)
    labels = dice.choice(list("abc"), 90, p=[0.6, 0.3, 0.1])
    verdicts = np.where(dice.random(90) < 0.7, labels, dice.choice(list("abc"), 90))
    found = measure(cells_of(labels, verdicts), {"type": "string", "choices": list("abc")})
    precision, recall, _, _ = metrics.precision_recall_fscore_support(labels, verdicts)
    assert found.accuracy.value == pytest.approx(metrics.accuracy_score(labels, verdicts))
    assert found.kappa.value == pytest.approx(metrics.cohen_kappa_score(labels, verdicts))
    assert [figures.precision.value for figures in found.classes.values()] == pytest.approx(precision)
    assert [figures.recall.value for figures in found.classes.values()] == pytest.approx(recall)


def test_number_figures_match_scikit_learn_even_with_an_unused_step():
    dice = np.random.default_rng(2)
    labels, verdicts = dice.choice([1, 2, 5], 60), dice.choice([1, 2, 4, 5], 60)
    found = {name: figure.value for name, figure in measure(cells_of(labels, verdicts), RATING).figures.items()}
    weighted = metrics.cohen_kappa_score(labels, verdicts, labels=range(1, 6), weights="quadratic")
    assert found["weighted_kappa"] == pytest.approx(weighted)
    assert found["mae"] == pytest.approx(metrics.mean_absolute_error(labels, verdicts))
    assert found["spearman"] == pytest.approx(stats.spearmanr(labels, verdicts).statistic)


@pytest.mark.parametrize(("count", "n"), [(0, 12), (46, 85), (30, 30)])
def test_a_share_of_independent_rows_has_the_exact_interval_by_either_way(count, n):
    rows, exact = Sample.of([True] * count + [False] * (n - count)), stats.binomtest(count, n).proportion_ci()
    assert (share(rows).low, share(rows).high) == pytest.approx(exact)
    drawn = mean(rows.mapped(float), 0, 1)
    assert (drawn.low, drawn.high) == pytest.approx(exact, abs=0.01)


def test_copies_of_a_row_in_its_group_add_no_certainty():
    rows = [True] * 15 + [False] * 5
    once, copied = share(Sample.of(rows)), share(Sample.of(rows * 10, list(range(20)) * 10))
    assert (copied.n, copied.low, copied.high) == pytest.approx((200, once.low, once.high), abs=0.01)


def test_the_order_of_the_rows_changes_no_figure():
    dice = np.random.default_rng(3)
    rows = np.column_stack([dice.integers(1, 6, (2, 90)).T, dice.integers(0, 30, 90)])
    first, second = (measure(cells_of(*order.T[:2], order[:, 2].tolist()), RATING) for order in (rows, rows[::-1]))
    assert agreement_data(first) == agreement_data(second)


def test_twenty_right_out_of_twenty_leaves_doubt():
    found = measure(counted_cells(10, 0, 0, 10), BOOLEAN)
    assert (found.accuracy.value, found.kappa.value) == (1, 1)
    assert max(found.accuracy.low, found.kappa.low) < 0.9


@pytest.mark.parametrize(
    ("labels", "words"), [([], "nothing to compare"), ([True, False], "Add more rows"), ([True] * 30, "only one class")]
)
@pytest.mark.parametrize("output", [BOOLEAN, RATING])
def test_thin_labels_are_said_in_words(labels, words, output):
    found = measure(cells_of(labels, labels), output, Passing(True))
    assert (words in sentences.summary(found), found.finding in ("too few labels", "one class")) == (True, True)
    assert "nan" not in str(agreement_data(found)).lower()


def test_the_summary_leads_with_the_failures_caught_or_else_with_the_class_that_is_missed_most():
    cells = counted_cells(46, 39, 33, 282)
    assert sentences.summary(measure(cells, BOOLEAN, Passing(True))).startswith(
        "The judge catches 46 of 85 failures, or 54% (43% to 65%), "
        "with 33 false alarms on 315 passing rows, or 10% (7% to 14%). It is 82% accurate"
    )
    assert sentences.summary(measure(cells, BOOLEAN)).startswith("The judge finds 46 of 85 rows labelled false")


def test_a_judge_that_misses_many_rare_failures_is_not_strong_whatever_its_kappa():
    found = measure(counted_cells(130, 70, 0, 3800), BOOLEAN, Passing(True))
    assert (found.kappa.low > 0.6, found.finding) == (True, "misses failures")


@pytest.mark.parametrize(("by", "words"), [(2, "2.00 too high"), (-2, "2.00 too low")])
@pytest.mark.parametrize("output", [{"type": "number"}, {"type": "integer", "minimum": 1, "maximum": 10}])
def test_a_judge_that_is_always_off_by_the_same_has_its_offset_named(by, words, output):
    labels = np.array([3, 4, 5, 6, 7, 8] * 10)
    found = measure(cells_of(labels, labels + by), output)
    assert (words in sentences.summary(found), found.finding, found.figures["offset"].value) == (True, "offset", by)
    scattered = measure(cells_of(labels, labels + [0, 1, 0, -1, 0] * 12), output)
    assert ("offset" in sentences.summary(scattered), scattered.finding) == (False, "strong")


def test_the_true_rate_is_corrected_widens_with_either_sample_and_is_withheld_for_chance():
    def rate(labelled, unlabelled, verdicts=(True,) * 9 + (False,) * 8 + (True,) * 3):
        labels = ([True] * 10 + [False] * 10) * labelled + [None] * 4 * unlabelled
        return corrected_pass_rate(cells_of(labels, verdicts * labelled + (True, True, True, False) * unlabelled))

    large = rate(50, 500)
    assert large.value == pytest.approx((0.75 - 0.3) / (0.9 - 0.3))
    assert all(small.high - small.low > 1.5 * (large.high - large.low) for small in (rate(3, 500), rate(50, 10)))
    assert rate(50, 500, (True, False) * 10) == "no better than chance"


def test_a_comparisons_words_and_interval_agree_with_each_other_and_with_the_exact_test():
    for fixed, broken in np.ndindex(16, 16):
        found = difference(fixed, broken, 300)
        low, high = (float(end) for end in comparison.figures(found).split("(")[1].rstrip(").").split(" to "))
        assert ("better:" in comparison.summary(found), "worse:" in comparison.summary(found)) == (low > 0, high < 0)
        p_value = stats.binomtest(fixed, fixed + broken).pvalue if fixed + broken else 1
        assert (found.outcome != "unclear") == (p_value < 0.05) or abs(p_value - 0.05) < 0.01


def test_rounding_makes_nothing_zero_or_whole():
    assert [signed(value, 0) for value in (-0.04, 0.3, 0, -0.0, 12.4)] == ["-0.04", "+0.3", "0", "0", "+12"]
    assert list(map(percent, (0, 0.0002, 0.005, 0.5, 0.995, 0.99997, 1))) == [
        *("0%", "0.02%", "0.5%", "50%", "99.5%", "99.997%", "100%")
    ]


def test_the_permutation_test_gives_the_chances_that_can_be_counted_by_hand():
    steady, turned = Trial(False, [False] * 3), Trial(True, [False] * 3)
    assert p_of_passing([turned] * 4 + [steady] * 36, bool) == pytest.approx(1 / 4**4)
    assert p_of_passing([Trial(True, [True, False, False])] * 3, bool) == pytest.approx(1 / 2**3)
    assert p_of_moving([Trial(9.5, [1.0, 1.2, 1.1, 1.4])] * 2, is_numeric=True) == pytest.approx(1 / 5**2)
    assert p_of_moving([], is_numeric=False) == 1


@pytest.mark.parametrize(("n", "gain"), [(5, 0.9), (30, 0.2), (120, 0.1)])
def test_the_chance_of_confirming_a_gain_is_how_often_the_exact_test_does(n, gain):
    shares = [gain + planning.BROKEN_SHARE, planning.BROKEN_SHARE, 1 - gain - 2 * planning.BROKEN_SHARE]
    fixed, broken, _ = np.random.default_rng(0).multinomial(n, shares, 20_000).T
    confirmed = np.mean(stats.binom.cdf(broken, fixed + broken, 0.5) < 0.025)
    assert planning.chance_of_confirming(n, gain) == pytest.approx(confirmed, abs=0.015)


def test_a_tie_on_few_rows_asks_for_more_and_one_on_many_does_not():
    assert "more labels would show whether it is as close" in comparison.summary(difference(2, 2, 12))
    assert "would hardly settle it" in comparison.summary(difference(20, 20, 2000))
    assert difference(21, 20, 2000).rules_out(0)


@pytest.mark.filterwarnings("error")
def test_huge_scores_overflow_nothing():
    labels = np.arange(1, 21) * 1e160
    found = measure(cells_of(labels, labels * 1.1), {"type": "number"})
    assert all(np.isfinite([one.low, one.high]).all() for one in found.figures.values())
