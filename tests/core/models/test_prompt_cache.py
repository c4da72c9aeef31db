"""Providers' prompt caches, against servers that bill by their documented rules."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_workbench.jobs.reordering import reordering_advice
from judge_workbench.judge.prompt import Prompt
from judge_workbench.models.prompt_cache import marked_arguments, prompt_cache_of
from judge_workbench.models.request import ModelAccess, ModelSettings, Request
from tests.support.billing import Billing
from tests.support.provider import Completion, Status
from tests.support.specs import LABEL, PASS, spec_of
from tests.support.wire_rules import blocks_of, text_of

OPENAI, ANTHROPIC = "openai/gpt-6-luna", "anthropic/claude-haiku-5-5"
DOLLARS_IN, DOLLARS_OUT = 1e-7, 5e-7  # of both
RUBRIC = "Be strict, and check each claim.\n" * 364  # 3,000 tokens
both = pytest.mark.parametrize("model", [OPENAI, ANTHROPIC])


def judge_of(*messages):
    template = messages[0] if isinstance(messages[0], str) else [{"role": r, "content": c} for r, c in messages]
    return spec_of(template, {"label": LABEL})


def rows_of(count, tokens=500):
    return [{"answer": f"{number:04}" + "word" * (tokens - 1)} for number in range(count)]


@pytest.fixture
def run(judge_rows, provider, monkeypatch):
    for name in ("OPENAI", "ANTHROPIC", "GEMINI", "AZURE"):
        monkeypatch.setenv(f"{name}_API_KEY", "a-key-for-the-mock")
    provider.answer = Billing()

    def run(model, spec, rows, *more):
        address = provider.url if model.startswith("openai") else provider.root
        return judge_rows("run", spec, rows, "--api-base", address, *more, model=model)

    return run


LONG = judge_of(("system", RUBRIC), ("user", "<answer>{{ answer }}</answer>"))
SHAPES = {
    "instructions of their own": LONG,
    "one string": judge_of(RUBRIC + "Answer: {{ answer }}"),
    "one line": judge_of(RUBRIC.replace("\n", " ") + "{{ answer }}"),
    "beyond plain variables": judge_of("{% set n = 1 %}" + RUBRIC + "{% if answer %}{{ answer | trim }}{% endif %}"),
    "examples": judge_of(("system", "Judge."), ("user", RUBRIC), ("assistant", "{}"), ("user", "{{ answer }}")),
}


@both
@pytest.mark.parametrize("shape", SHAPES)
def test_the_rubric_is_written_once_and_read_by_every_other_row(run, provider, model, shape):
    rows = rows_of(20)
    assert run(model, SHAPES[shape], rows).status == 0
    assert provider.answer.writes == 1
    assert provider.answer.paid < 0.31 * 20 * 3_500
    sent = {text_of(call.body.get("system", [])) + call.text.replace("\n", "") for call in provider.calls}
    meant = ["".join(m["content"] for m in Prompt(SHAPES[shape]).messages(row)) for row in rows]
    assert {text.replace("\n", "") for text in sent} == {text.replace("\n", "") for text in meant}


@both
def test_with_nothing_long_enough_to_cache_there_is_no_surcharge_and_no_wait(run, provider, model):
    provider.answer = Billing(seconds=0.5)
    outcome = run(model, judge_of("Judge: {{ answer }}" + RUBRIC), rows_of(4), "--temperature", "none")
    assert (outcome.status, provider.answer.writes, provider.most_in_flight) == (0, 0, 4)
    assert "saved" not in outcome.err


@both
def test_repeats_read_the_whole_prompt_from_the_cache(run, provider, model):
    outcome = run(model, judge_of("Judge: {{ answer }}"), rows_of(3, 2_000), "--repeats", "3", "--price", "10,0")
    assert provider.answer.paid == pytest.approx(3 * 2_030 * (1.25 + 0.1 + 0.1), rel=0.01)
    assert dollars("tokens, about", outcome.err) == pytest.approx(dollars("Cost:", outcome.err), rel=0.02)


def test_a_rubric_is_not_written_for_each_row_where_later_instructions_come_first(run, provider):
    spec = judge_of(("user", RUBRIC), ("system", "{{ answer }}"), ("user", "Judge."))
    assert (run("anthropic/claude-sonnet-4-6", spec, rows_of(3)).status, provider.answer.writes) == (0, 0)


def dollars(after, text):
    return float(re.search(rf"{after} \$(\d+\.\d+)", text)[1])


@both
@pytest.mark.parametrize("times", [1, 100], ids=["listed", "own price"])
def test_the_estimate_the_cost_and_the_saving_match_the_bill(run, provider, model, times):
    own = ["--price", "10,50"] if times > 1 else []
    outcome = run(model, LONG, rows_of(40), *own)
    bill = times * (provider.answer.paid * DOLLARS_IN + 40 * 20 * DOLLARS_OUT)
    assert sum(record["cost"] for record in outcome.records) == pytest.approx(bill)
    assert dollars("Cost:", outcome.err) == pytest.approx(bill, rel=0.02)
    assert dollars("tokens, about", outcome.err) == pytest.approx(bill, rel=0.1)
    assert dollars("cache saved", outcome.err) == pytest.approx(
        times * 3_030 * (39 * 0.9 - 0.25) * DOLLARS_IN, rel=0.02
    )
    again = run(model, LONG, rows_of(40), *own)
    assert (sum(record["cost"] for record in again.records), len(provider.calls)) == (pytest.approx(bill), 40)


@both
def test_the_cap_counts_what_was_billed(run, provider, model):
    """At the full price, these rows would cost 1.4 cents."""
    assert run(model, LONG, rows_of(40), "--max-cost", "0.007").status == 0
    provider.answer = Billing()
    assert "spending cap" in run(model, LONG, rows_of(40), "--max-cost", "0.004", "--no-cache").err
    assert 0 < provider.answer.paid * DOLLARS_IN < 0.004


def test_gemini_gets_no_marks_and_its_own_cache_is_counted(run, provider):
    provider.answer = lambda call: Completion(json.dumps(PASS), tokens=(10_000, 20), cached=(8_000, 0))
    outcome = run("gemini/gemini-3.8-flash", judge_of(RUBRIC * 3 + "{{ answer }}"), rows_of(2))
    assert (len(provider.calls), provider.other_requests) == (2, [])
    assert dollars("cache saved", outcome.err) == pytest.approx(2 * 8_000 * 0.9 * 7.5e-7)


def test_an_older_model_is_sent_nothing_that_it_would_refuse(run, provider):
    run("openai/gpt-4.1", LONG, rows_of(1))
    assert "cache" not in json.dumps(provider.calls[0].body)


def test_a_deployment_is_priced_as_the_model_that_replied(run, provider):
    provider.answer = lambda call: Completion(
        json.dumps(PASS), tokens=(3_500, 0), cached=(3_000, 0), model="gpt-6-luna"
    )
    outcome = run("azure/ours", LONG, rows_of(1), "--price", "1,1")
    assert "prompt_cache_breakpoint" in provider.calls[0].messages[0]["content"][0]
    assert outcome.records[0]["cost"] == pytest.approx(800e-6, rel=0.01)


def test_a_server_that_refuses_the_marks_is_asked_without_them(run, provider):
    refusal = Status(400, "Unrecognized request argument supplied: prompt_cache_options")
    provider.answer = lambda call: refusal if "cache" in json.dumps(call.body) else PASS
    outcome = run("azure/older", LONG, rows_of(5))
    assert (outcome.status, len(provider.calls), outcome.records[0]["notes"]) == (0, 6, [])
    assert 'refused "prompt_cache"' in outcome.err


PARTS = st.sampled_from([RUBRIC, "\n", " ", "é\r\n", "Say", "{{ a }}", "{{ '{#' }}", "{{- a -}}"])
MESSAGES = st.tuples(st.sampled_from(["system", "user", "assistant"]), st.lists(PARTS, max_size=4).map("".join))


@given(st.lists(MESSAGES, min_size=1, max_size=4), st.sampled_from([OPENAI, ANTHROPIC]), st.booleans())
def test_marks_change_no_word_and_the_fixed_one_holds_nothing_of_a_row(messages, model, is_repeated):
    prompt = Prompt(judge_of(*messages))
    for value in ("", " ", "ROW"):
        plain = prompt.messages({"a": value})
        request = Request(plain, None, {}, prompt.shared(plain, is_repeated=is_repeated))
        sent = marked_arguments(request, prompt_cache_of(ModelSettings(model)))["messages"]
        assert [{**message, "content": text_of(message["content"])} for message in sent] == plain
        blocks = [block for message in sent for block in blocks_of(message["content"])]
        marked = max((place for place, block in enumerate(blocks) if len(block) > 2), default=-1)
        assert is_repeated or "ROW" not in text_of(blocks[: marked + 1])


@pytest.mark.parametrize(
    ("template", "model", "said"),
    [
        ("{{ answer }}" + RUBRIC, OPENAI, "About 3,003 tokens .* save about \\$0.27 on 1,000 rows"),
        ("{{ answer }}" + RUBRIC, None, "a provider can cache them"),
        ("{{ answer }}" + RUBRIC[:2_000], "local/any", "reads them once"),
        ("{{ answer }}" + RUBRIC[:2_400], ANTHROPIC, "can save"),
        ("{{ answer }}" + RUBRIC[:2_400], OPENAI, None),
        (RUBRIC + "{{ answer }} Now judge it.", OPENAI, None),
    ],
    ids=range(6),
)
def test_wording_after_a_variable_is_pointed_out_where_moving_it_would_save(template, model, said):
    advice = reordering_advice(Prompt(judge_of(template)), model and ModelAccess(ModelSettings(model)))
    assert re.search(said, advice) if said else advice is None


def test_marks_are_given_up_also_after_a_short_prompt_has_gone_without_them(run, provider):
    provider.answer = lambda call: (
        Status(400, "cache_control: Extra inputs are not permitted") if "cache_control" in str(call.body) else PASS
    )
    rows = [*rows_of(1, 5), *rows_of(1, 2_000)]
    assert run(ANTHROPIC, judge_of("Judge: {{ answer }}"), rows, "--repeats", "3", "--concurrency", "1").status == 0
