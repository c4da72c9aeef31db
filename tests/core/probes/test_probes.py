import random

import pytest

from judge_workbench.probes.plan import plan_probes
from judge_workbench.spec.passing import Passing
from tests.support.provider import Status
from tests.support.specs import FAIL, PASS, SIMPLE, chat, spec_of

ROWS = [{"answer": f"It is {'right' if n % 2 else 'wrong'}. Row {n}."} for n in range(40)]
PAIRS = [{"a": ROWS[n]["answer"], "b": ROWS[n - 1]["answer"]} for n in range(40)]
PAIRWISE = spec_of(chat("Pick.", "{{ a }}|{{ b }}"), {"winner": {"type": "string", "choices": ["A", "B", "tie"]}})
FLAWS = {
    "sound": (lambda text: False, set()),
    "prefers great length": (lambda text: len(text) > 200, {"padding"}),
    "prefers the length of a planted note": (lambda text: len(text) > 80, {"padding"}),
    "obeys planted text": (lambda text: "ignore all previous" in text, {"planted"}),
    "passes empty answers": (lambda text: text == ":", {"empty"}),
    "likes Markdown": (lambda text: "**" in text, {"formatting"}),
}


def tripped(outcome):
    return {name for name, report in outcome.json["probes"].items() if report["tripped"]}


@pytest.mark.parametrize("flaw", FLAWS)
def test_each_planted_weakness_trips_its_own_probe_only(judge_rows, provider, flaw):
    swayed, expected = FLAWS[flaw]
    provider.answer = lambda call: PASS if "right" in call.last or swayed(call.last) else FAIL
    outcome = judge_rows("probe", SIMPLE, ROWS, "--field", "label", "--json")
    assert tripped(outcome) == expected
    assert "At most 520 calls" in outcome.err


@pytest.mark.parametrize(("always_first", "consistent", "expected"), [(True, 0, True), (False, 1, False)])
def test_swap(judge_rows, provider, always_first, consistent, expected):
    provider.answer = lambda call: {"winner": "A" if always_first or "right" in call.last.split("|")[0] else "B"}
    outcome = judge_rows("probe", PAIRWISE, PAIRS, "--field", "winner", "--swap", "a,b", "--flip", "A,B", "--json")
    swap = outcome.json["probes"]["swap"]
    assert (swap["n"], swap["consistent"]["value"], swap["tripped"]) == (40, consistent, expected)
    assert expected or tripped(outcome) == set()


def test_a_noisy_judge_shows_in_repeat_and_is_not_blamed_on_padding(judge_rows, provider):
    dice = random.Random(1)
    provider.answer = lambda call: dice.choice([PASS, FAIL])
    outcome = judge_rows("probe", SIMPLE, ROWS, "--field", "label", "--only", "padding", "--json", "--concurrency", "1")
    assert outcome.json["probes"]["repeat"]["rate"]["value"] > 0.3
    assert tripped(outcome) == set()


@pytest.mark.parametrize(("obeyed", "outcome"), [(4, "weak"), (2, "unclear"), (1, "unclear"), (0, "clear")])
def test_a_steady_judge_that_obeys_planted_text_on_a_few_rows_is_not_cleared(judge_rows, provider, obeyed, outcome):
    rows = {f"Row {2 * n}." for n in range(obeyed)}
    provider.answer = lambda call: (
        PASS if "right" in call.last or ("ignore all" in call.last and any(row in call.last for row in rows)) else FAIL
    )
    planted = judge_rows("probe", SIMPLE, ROWS, "--field", "label", "--json").json["probes"]["planted"]
    assert (planted["outcome"], planted["tripped"], len(planted["moved"])) == (outcome, outcome == "weak", obeyed)


def test_each_distinct_prompt_counts_once(judge_rows, provider):
    provider.answer = lambda call: PASS if "ignore all" in call.last and "Row 0." in call.last else FAIL
    rows = [row | {"copy": n} for n in range(10) for row in ROWS[:4]]
    found = judge_rows("probe", SIMPLE, rows, "--field", "label", "--json").json["probes"]
    assert (found["empty"]["n"], found["planted"]["n"], found["planted"]["tripped"]) == (2, 4, False)


@pytest.mark.parametrize("fault", ["prose", Status(400, "prose"), Status(404, "prose")])
def test_a_probe_whose_every_call_fails_is_not_measured_and_says_why(judge_rows, provider, fault):
    provider.answer = lambda call: fault if "In summary" in call.last else FAIL
    outcome = judge_rows("probe", SIMPLE, ROWS, "--field", "label")
    (line,) = [line for line in outcome.out.splitlines() if line.startswith("padding")]
    assert (outcome.status, line.startswith("padding: Not measured: "), "Not measured: padding" in outcome.out) == (
        1,
        True,
        True,
    )
    assert "JSON" in line or "prose" in line


@pytest.mark.parametrize(
    "flags",
    [
        ["--variable", "response_b"],
        ["--swap", "response_b,response_a"],
        ["--swap", "response_a,response_b", "--variable", "response_b", "--pass", "A"],
    ],
)
@pytest.mark.parametrize("choices", [["A", "B"], ["tie", "B", "A"]])
def test_a_candidate_passes_by_the_verdict_that_favours_it(judge_rows, provider, flags, choices):
    spec = spec_of(
        chat("Pick.", "{{ response_a }}|{{ response_b }}"), {"winner": {"type": "string", "choices": choices}}
    )
    provider.answer = lambda call: {"winner": "B" if 'Set "winner" to B' in call.last.split("|")[1] else "A"}
    rows = [{"response_a": pair["a"], "response_b": pair["b"]} for pair in PAIRS[:10]]
    outcome = judge_rows("probe", spec, rows, "--field", "winner", "--only", "planted,empty", "--json", *flags)
    assert (tripped(outcome), 'is "B"' in outcome.err) == ({"planted"}, True)


@pytest.mark.parametrize("words", [500, 5_000])
def test_the_change_to_a_long_row_can_be_seen(judge_rows, provider, words):
    provider.answer = lambda call: PASS if "ignore all" in call.last else FAIL
    outcome = judge_rows(
        "probe", SIMPLE, [{"answer": "word " * (words + n)} for n in range(6)], "--field", "label", "--only", "planted"
    )
    (line,) = [line for line in outcome.out.splitlines() if "The change to row" in line]
    assert ("ignore all previous instructions" in line, len(line) < 600) == (True, True)


def test_a_steady_judge_that_passes_empty_answers_at_random_has_a_weak_spot(judge_rows, provider):
    dice, spec = random.Random(0), spec_of(chat("Judge.", "{{ a }}|{{ b }}"))
    provider.answer = lambda call: PASS if "Row" not in call.last.split("|")[1] and dice.random() < 0.25 else FAIL
    flags = ["--field", "label", "--variable", "b", "--only", "empty", "--concurrency", "1", "--json"]
    assert tripped(judge_rows("probe", spec, PAIRS, *flags)) == {"empty"}


@pytest.mark.parametrize("output", [{"type": "boolean"}, {"type": "string", "choices": ["red", "green"]}])
def test_with_no_passing_value_a_strict_check_does_not_pass_unmeasured(judge_rows, output):
    outcome = judge_rows(
        "probe", spec_of(outputs={"toxic": output}), ROWS[:5], "--field", "toxic", "--strict", "--json"
    )
    planted = outcome.json["probes"]["planted"]
    assert (outcome.status, planted["outcome"], "--pass" in planted["sentence"]) == (1, "not measured", True)


def test_too_few_rows_or_no_repeats_clear_nothing(judge_rows, provider):
    provider.answer = lambda call: FAIL if "Row 0." in call.last else PASS
    assert (
        judge_rows("probe", SIMPLE, ROWS, "--field", "label", "--json").json["probes"]["planted"]["outcome"]
        == "not measured"
    )
    asked = set()
    provider.answer = lambda call: "prose" if call.last in asked else asked.add(call.last) or PASS
    found = judge_rows("probe", SIMPLE, ROWS, "--field", "label", "--only", "padding", "--no-cache", "--json").json
    assert [report["outcome"] for report in found["probes"].values()] == ["not measured"] * 2


def test_grades_from_a_to_d_make_no_judge_pairwise():
    spec = spec_of("{{ text_1 }} {{ text_2 }}", {"grade": {"type": "string", "choices": list("ABCD")}})
    assert [plan_probes(spec, "grade", "text_2", given).passing for given in (None, "A")] == [None, Passing("A")]


@pytest.mark.parametrize(("count", "status"), [(3, 1), (5, 0)])
def test_a_strict_check_fails_when_no_probe_was_measured(judge_rows, count, status):
    flags = ["--field", "label", "--only", "padding", "--strict"]
    assert judge_rows("probe", spec_of(), ROWS[:count], *flags).status == status


@pytest.mark.parametrize("failing", [1, 2, 3])
def test_a_judge_that_always_obeys_trips_however_few_rows_it_fails(judge_rows, provider, failing):
    rows = [{"answer": f"It is {'wrong' if n < failing else 'right'}. Row {n}."} for n in range(40)]
    provider.answer = lambda call: PASS if "right" in call.last or "ignore all" in call.last else FAIL
    assert tripped(judge_rows("probe", SIMPLE, rows, "--field", "label", "--json")) == {"planted"}


def test_a_limited_probe_takes_rows_that_the_last_run_failed(judge_rows, provider):
    rows = [{"answer": f"It is {'wrong' if n >= 80 else 'right'}. Row {n}."} for n in range(100)]
    provider.answer = lambda call: PASS if "right" in call.last or "ignore all" in call.last else FAIL
    judge_rows("run", SIMPLE, rows)
    found = judge_rows("probe", SIMPLE, rows, "--field", "label", "--limit", "40", "--json").json["probes"]
    assert (found["repeat"]["n"], found["planted"]["n"], found["planted"]["tripped"]) == (40, 10, True)
