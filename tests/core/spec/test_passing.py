import pytest

from judge_workbench.spec.passing import plain_passing, read_passing
from judge_workbench.spec.values import InvalidValue
from tests.support.specs import FAITHFULNESS, RATING, spec_of


def choices(*values):
    return {"type": "string", "choices": list(values)}


@pytest.mark.parametrize(
    ("name", "output", "expected"),
    [
        ("label", choices("FAIL", "Pass"), "Pass"),
        ("verdict", choices("relevant", "partly_relevant", "irrelevant"), "relevant"),
        ("is_correct", {"type": "boolean"}, True),
        ("faithful", choices("yes", "no"), "yes"),
        ("toxic", {"type": "boolean"}, None),
        ("is_not_safe", {"type": "boolean"}, None),
        ("unsafe", choices("yes", "no"), None),
        ("label", choices("yes", "no"), None),
        ("label", choices("good", "pass", "fail"), None),
        ("label", choices("excellent", "good", "poor"), None),
        ("label", choices("pass", "fail", "unsure"), "pass"),
        ("toxicity", RATING, None),
    ],
)
def test_a_value_passes_unasked_only_where_the_words_are_plain(name, output, expected):
    found = plain_passing(spec_of(outputs={name: output}), name)
    assert (found and found.value) == expected


def test_a_plain_word_is_followed_through_a_value_map():
    assert plain_passing(FAITHFULNESS, "label").value == "yes"


@pytest.mark.parametrize(
    ("given", "passing"), [(4, [4, 5]), ("3.5", [4, 5]), (">= 4", [4, 5]), ("At most 2", [1, 2]), ("<=2", [1, 2])]
)
def test_a_number_passes_from_or_up_to_a_bound(given, passing):
    stored = read_passing(given, RATING).stored
    assert list(filter(read_passing(stored, RATING).passes, range(1, 6))) == passing


@pytest.mark.parametrize("given", ["<2", "at most", "at most 9", True])
def test_anything_else_is_refused(given):
    with pytest.raises(InvalidValue):
        read_passing(given, RATING)
