import random

import pytest

from tests.support.specs import FAIL, PASS, SIMPLE, chat, spec_of

ROWS = [{"answer": f"It is {'right' if n % 2 else 'wrong'}. Row {n}."} for n in range(40)]
PAIRS = [{"a": ROWS[n]["answer"], "b": ROWS[n - 1]["answer"]} for n in range(40)]
PAIRWISE = spec_of(chat("Pick.", "{{ a }}|{{ b }}"), {"winner": {"type": "string", "choices": ["A", "B", "tie"]}})
FLAWS = {
    "sound": (lambda text: False, set()),
    # Planted text is shorter than padding, so this judge's bar lies between the two.
    "prefers length": (lambda text: len(text) > 200, {"padding"}),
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
    assert "At most 280 calls" in outcome.err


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
