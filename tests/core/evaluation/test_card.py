import re
from html.parser import HTMLParser

import pytest

from tests.support.provider import Status
from tests.support.specs import RATING, SIMPLE, chat, number_in, spec_of

MARKUP = '</dd></pre><script>alert(1)</script><img src="x" onerror="alert(1)">&amp; {{ 7 * 7 }}'
ROWS = [{"answer": f"row {n}", "gold": "fail" if n % 3 == 0 else "pass"} for n in range(1, 61)]


class Card(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self._texts = set(), set(), []
        self.feed(path.read_text("utf-8"))
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self._texts.append(data)


def fails_even_rows(call):
    number = number_in(call) if call.last[-1].isdigit() else 1
    return {"reasoning": f"Reason {number}.", "label": "fail" if number % 2 == 0 else "pass"}


@pytest.fixture
def evaluate(judge_rows, provider, tmp_path):
    provider.answer = fails_even_rows

    def run(*flags, spec=SIMPLE, rows=ROWS, **model):
        outcome = judge_rows("evaluate", spec, rows, "--expect", "label=gold", "--report", "card.html", *flags, **model)
        return outcome, Card(tmp_path / "card.html")

    return run


def test_the_card_has_the_commands_figures_also_when_a_gate_is_missed(evaluate, provider):
    outcome, card = evaluate("--json", "--min-caught", "0.9", "--max-tokens", "50")
    assert outcome.status == 1
    for words in (
        outcome.json["verdict"],
        outcome.json["next_step"],
        outcome.json["missed_gates"][0],
        "Failures caught 50% (27% to 73%) needs 90%",
        "Labelled fail 10 10 Labelled pass 20 20",
        "Model server/judge",
        "temperature 0, max tokens 50",
        "System Judge it.",
        "User {{ answer }}",
        'The rows\' column "gold". Who filled it in is not recorded. 60',
    ):
        assert words in card.text
    assert str(provider.server_port) not in card.text


def test_its_mistakes_are_of_both_kinds_with_their_reasons_and_none_is_a_test_row(evaluate):
    outcome, card = evaluate("--json")
    shown = re.findall(
        r"Row (\d+): labelled (\w+), judged \w+ answer row \1 The judge's reason. Reason \1\.", card.text
    )
    assert [label for _, label in shown] == ["fail"] * 3 + ["pass"] * 3
    development = {one["row"] for one in outcome.json["fields"]["label"]["disagreements"]}
    assert {int(row) for row, _ in shown} <= development
    assert len(development) < 30


def test_it_has_the_probes_of_this_very_judge_only(evaluate, judge_rows):
    assert "has none for this prompt" in evaluate()[1].text
    judge_rows("probe", SIMPLE, ROWS, "--field", "label", "--limit", "20")
    assert re.search(r"Weak spots: .*empty.* run on 20 rows", evaluate()[1].text)
    for other in (evaluate(model="server/other"), evaluate(spec=spec_of(chat("Judge it well.")))):
        assert "Weak spot" not in other[1].text


def test_a_providers_error_does_not_reach_it(evaluate, judge_rows, provider):
    provider.answer = lambda call: Status(400, "internal.example") if call.last == ":" else fails_even_rows(call)
    assert "internal.example" in judge_rows("probe", SIMPLE, ROWS, "--field", "label", "--limit", "10").out
    card = evaluate()[1]
    assert ("run on 10 rows" in card.text, "internal.example" in card.text) == (True, False)


def test_text_from_rows_models_and_specs_stays_text(evaluate, provider):
    provider.answer = lambda call: {"reasoning": f"{MARKUP} \ud83d", "label": "pass"}
    rows = [row | {"answer": MARKUP + row["answer"]} for row in ROWS]
    _, card = evaluate(spec=spec_of(chat(MARKUP)), rows=rows, model=f"server/{MARKUP}")
    assert not card.tags & {"script", "img", "a", "link", "iframe"}
    assert not card.attributes & {"src", "href", "onerror"}
    for before in ("answer ", "reason. ", "System ", "Model server/"):
        assert before + MARKUP in card.text


def test_a_long_text_keeps_its_ends(evaluate):
    card = evaluate(rows=[row | {"answer": "start " + "x" * 50_000 + row["answer"]} for row in ROWS])[1]
    assert re.search(r"start x+ \[… 48,5\d\d characters left out …\] x+row \d", card.text)
    assert len(card.text) < 20_000


def test_asking_for_the_development_rows_shows_nothing_of_the_test_rows(evaluate):
    text = evaluate("--on", "development")[1].text
    assert ("Held-out test rows" in text, "The test rows have not been looked at" in text) == (False, True)


def test_a_number_and_too_few_labels_each_get_a_card(evaluate, provider):
    assert "Can't tell yet: only 4 rows" in evaluate(rows=ROWS[:4])[1].text
    provider.answer = lambda call: {"label": int(call.last.split()[1]) % 5 + 1}
    rows = [row | {"gold": min(5, n % 5 + 2)} for n, row in enumerate(ROWS, 1)]
    text = evaluate(spec=spec_of(outputs={"label": RATING}), rows=rows)[1].text
    assert ("Mean absolute error 0.80" in text, "Disagreements (3 of" in text, "--pass" in text) == (True, True, False)


@pytest.mark.parametrize("name", ["card.pdf", "no folder/card.html"])
def test_a_card_that_cannot_be_written_is_found_before_any_call(judge_rows, provider, name):
    outcome = judge_rows("evaluate", SIMPLE, ROWS, "--expect", "label=gold", "--report", name)
    assert (outcome.status, "--report" in outcome.err, provider.calls) == (2, True, [])


def test_it_opens_with_the_verdict_and_the_next_step_and_gives_a_figure_once(evaluate):
    outcome, card = evaluate("--json", "--min-caught", "0.8")
    assert f"{outcome.json['verdict']} {outcome.json['next_step']} Figures" in card.text
    assert card.text.count("50% (27% to 73%)") == 1


def test_a_run_with_no_verdict_claims_no_agreement(evaluate, provider):
    provider.answer = lambda _: "prose"
    text = evaluate()[1].text
    assert ("60 got an error (unreadable reply)" in text, "disagrees with no label" in text) == (True, False)
