from judge_workbench.evaluation import comparison_sentences as sentences
from judge_workbench.evaluation.comparison import compare_pairs
from judge_workbench.evaluation.pairs import LabelledVerdict
from tests.support.specs import RATING

BOOLEAN = {"type": "boolean"}


def compared(before, after, label=True, output=BOOLEAN, groups=()):
    sides = (
        [LabelledVerdict(n, n, False, label, verdict) for n, verdict in enumerate(side)] for side in (before, after)
    )
    return compare_pairs(*sides, output, dict(enumerate(groups)))


def test_a_comparison_names_its_rows():
    found = compared([False] * 8 + [True] * 22, [True] * 30)
    assert (found.on("all").outcome, [row.after.row_id for row in found.fixed]) == ("better", list(range(8)))


def test_rows_that_newly_fail_are_broken():
    for found in (
        compared([True] * 100, [None] * 60 + [True] * 40),
        compared([3] * 100, [None] * 60 + [3] * 40, 3, RATING),
    ):
        assert (found.on("all").outcome, len(found.broken)) == ("worse", 60)
        assert "0 before, and 60 after" in sentences.figures(found.on("all"))


def test_a_run_cannot_win_by_failing_on_the_rows_that_it_would_get_wrong():
    assert compared([False] * 10 + [True] * 20, [None] * 10 + [True] * 20).on("all").gain.value == 0


def test_fixing_two_groups_is_not_fixing_eight_rows():
    found = compared([False] * 8 + [True] * 32, [True] * 40, groups=[n // 4 for n in range(40)]).on("all")
    assert (found.outcome, "more labels would settle it" in sentences.summary(found)) == ("unclear", True)
