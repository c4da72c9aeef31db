import pytest

from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows


@pytest.fixture
def evaluate(judge_rows):
    def run(labels, *more):
        rows = [row | {"gold": label} for row, label in zip(numbered_rows(len(labels)), labels, strict=True)]
        return judge_rows("evaluate", SIMPLE, rows, "--expect", "label=gold", *more)

    return run


def test_a_judge_that_always_says_pass_is_no_better_than_guessing(evaluate):
    outcome = evaluate(["pass"] * 79 + ["fail"] * 21)
    assert "79% accurate" in outcome.out
    assert "no better than guessing" in outcome.out


def test_failed_and_unlabelled_rows_are_counted_apart(evaluate, provider):
    provider.answer = lambda call: "prose" if number_in(call) == 1 else PASS if number_in(call) <= 10 else FAIL
    report = evaluate(["pass"] * 12 + ["FAIL"] * 8 + [None] * 3, "--json").json["fields"]["label"]
    assert (report["n"], report["failed"], report["unlabelled"]) == (19, 1, 3)
    assert report["accuracy"]["low"] < report["accuracy"]["value"] == 17 / 19 < report["accuracy"]["high"]
    assert report["development"]["n"] + report["test"]["n"] == 19


def test_an_unknown_label_is_named_before_any_call_and_can_be_translated(evaluate, provider):
    outcome = evaluate([1, 0, "unsure"], "--label", "1=pass")
    assert (outcome.status, '"0", "unsure"' in outcome.err, provider.calls) == (2, True, [])
    assert (evaluate(["pass"], "--label", "pass=fial").status, provider.calls) == (2, [])
    translated = evaluate([1, 0], "--label", "1=pass", "--label", "0=fail", "--json")
    assert translated.json["fields"]["label"]["accuracy"]["value"] == 0.5


@pytest.mark.parametrize(
    ("labels", "failing_row", "gate", "status"),
    [
        (["pass"] * 10 + ["fail"] * 10, 0, ("--min-kappa", "0.7"), 0),
        (["pass"] * 10 + ["fail"] * 10, 0, ("--min-kappa", "0.9"), 1),  # too few labels to be sure of so much
        (["pass"] * 12 + ["fail"] * 8, 0, ("--min-kappa", "0.9"), 1),
        (["pass"] * 12 + ["fail"] * 8, 0, ("--min-accuracy", "0.8"), 0),
        (["pass"] * 13 + ["fail"] * 7, 0, ("--min-accuracy", "0.9"), 1),
        (["pass"] * 10, 0, ("--min-kappa", "0"), 1),
        (["pass"] * 10 + ["fail"] * 10, 3, ("--min-accuracy", "0.5"), 1),
    ],
)
def test_gates(evaluate, provider, labels, failing_row, gate, status):
    provider.answer = lambda call: (
        "prose" if number_in(call) == failing_row else PASS if number_in(call) <= 10 else FAIL
    )
    outcome = evaluate(labels, *gate)
    assert (outcome.status, "Gate missed" in outcome.err) == (status, bool(status))


def test_labels_as_pandas_saves_them_are_one_zero_and_none(evaluate):
    outcome = evaluate(
        ["1.0", "0.0", "NA", 1.0, "unsure"], "--label", "1=pass", "--label", "0.0=fail", "--label", "unsure=", "--json"
    )
    report = outcome.json["fields"]["label"]
    assert (report["n"], report["unlabelled"], report["accuracy"]["value"]) == (3, 2, 2 / 3)
    assert '"1" counts as "pass"' in outcome.err


def test_failures_that_got_no_verdict_are_named_in_the_headline(evaluate, provider):
    provider.answer = lambda call: PASS if number_in(call) <= 20 else FAIL if number_in(call) <= 34 else "prose"
    headline = evaluate(["pass"] * 20 + ["fail"] * 20).out.splitlines()[2]
    assert "catches 14 of 14 failures" in headline
    assert "leave out 6 labelled rows with an error, among them 6 failures" in headline
