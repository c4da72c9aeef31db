import json
import re
import threading
import time

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.jobs import engine, runner
from judge_workbench.models.caller import require_usable
from judge_workbench.models.catalog import current_models, listed_price, retirement_warning
from judge_workbench.models.providers import PROVIDERS
from judge_workbench.models.request import Limits, ModelAccess, ModelSettings, Price
from judge_workbench.saved_models.model_choice import change_model, change_price, chosen_model
from tests.support.provider import DROP, Completion, Status, in_turn, slowly, wait_until
from tests.support.specs import PASS, SIMPLE, number_in, numbered_rows
from tests.support.workspace import stored_run

PRICE = Price(2.5, 10)
PRICED = ["--price", "2.5,10"]


class Billing:
    """Answers as a provider would: a token for four bytes, and no more tokens out than were allowed."""

    def __init__(self, tokens_out=20):
        self.bills, self._tokens_out = [], tokens_out

    def __call__(self, call):
        allowed = call.body.get("max_tokens") or call.body.get("max_completion_tokens") or self._tokens_out
        tokens = len(call.text.encode()) // 4, min(allowed, self._tokens_out)
        self.bills.append(PRICE.of(*tokens))
        return Completion(json.dumps(PASS), "length" if allowed < self._tokens_out else "stop", tokens=tokens)


@pytest.mark.parametrize("model", ["server/judge", "openai/judge"])
@pytest.mark.parametrize("tokens_out", [20, 3_000])
def test_a_cap_holds_with_short_rows_first_and_many_in_flight(judge_rows, provider, model, tokens_out):
    rows = numbered_rows(2) + [{"answer": f"{number} " + "word " * 2_000} for number in range(300)]
    provider.answer = slowly(billing := Billing(tokens_out))
    outcome = judge_rows("run", SIMPLE, rows, "--max-cost", "0.1", "--concurrency", "256", *PRICED, model=model)
    assert 0.03 < sum(billing.bills) <= 0.1
    assert (outcome.status, "(--max-cost)" in outcome.err) == (1, True)
    assert {record["status"] for record in outcome.records} == {"ok"}  # no row is cut off for the cap's sake


def test_a_cap_counts_what_was_spent_before_and_a_higher_one_resumes(judge_rows, provider):
    def run(cap):
        return judge_rows("run", SIMPLE, numbered_rows(30), "--max-cost", cap, *PRICED).status

    provider.answer = billing = Billing()
    assert (run(0.005), run(0.005), 0 < sum(billing.bills) <= 0.005) == (1, 1, True)
    assert (run(1), len(provider.calls)) == (0, 30)


def test_a_cap_holds_for_a_probe(judge_rows, provider):
    provider.answer = billing = Billing()
    outcome = judge_rows("probe", SIMPLE, numbered_rows(20), "--field", "label", "--max-cost", "0.02", *PRICED)
    assert (outcome.status, len(billing.bills) > 20, sum(billing.bills) <= 0.02) == (1, True, True)


def test_a_price_that_is_given_makes_estimates_and_costs_work(judge_rows):
    refused = judge_rows("run", SIMPLE, numbered_rows(1), "--max-cost", "1")
    assert (refused.status, "(--price)" in refused.err) == (2, True)
    assert "about $0." in judge_rows("run", SIMPLE, numbered_rows(9), "--dry-run", *PRICED).err
    assert judge_rows("run", SIMPLE, numbered_rows(1), *PRICED).records[0]["cost"] == PRICE.of(100, 20)


@pytest.mark.parametrize("text", ["0.5,2", "$0.50 / $2", " 0.5  2 ", "0.5, 2.0"])
def test_a_price_is_read_as_people_type_it(text):
    assert Price.from_text(text) == (0.5, 2)


@pytest.mark.parametrize("text", ["2", "0,5 2,0", "-1, 2", "nan, 1", "free"])
def test_a_price_that_is_unclear_is_refused(text):
    with pytest.raises(WorkbenchError, match="A price is"):
        Price.from_text(text)


def test_a_cap_is_kept_until_it_has_a_price_and_can_be_used(workspace, provider):
    for part, value in {"route": "server", "name": "judge", "address": provider.url}.items():
        change_model(workspace, "judge", None, part, value)
    change_model(workspace, "judge", None, "max_cost", 1)
    with pytest.raises(WorkbenchError, match="needs a price"):
        require_usable(chosen_model(workspace, "judge").access(workspace, None))
    change_price(workspace, "server/judge", "1, 2")
    require_usable(access := chosen_model(workspace, "judge").access(workspace, None))
    assert (access.price, access.limits.max_cost) == ((1, 2), 1)


@pytest.mark.parametrize("stops", [1, 2])
def test_calls_in_flight_at_a_stop_are_kept_or_else_counted(workspace, provider, stops):
    run, released = stored_run(workspace, provider, 20), threading.Event()
    provider.answer = lambda call: released.wait(60) and PASS
    future = engine.start(workspace, run, ModelAccess(run.plan.settings, Limits(concurrency=4), price=PRICE))
    wait_until(lambda: provider.in_flight == 4)
    for _ in range(stops):
        workspace.jobs.request_stop(run.id)
    if stops == 1:
        threading.Timer(4 * runner.POLL_SECONDS, released.set).start()
    future.result()
    released.set()
    run = workspace.jobs.get(run.id)
    assert (run.ok, run.dropped_calls, len(provider.calls)) == ((4, 0, 4) if stops == 1 else (0, 4, 4))
    assert run.paid >= 4 * PRICE.of(100, 20)


@pytest.mark.parametrize("provider_name", PROVIDERS)
def test_the_models_on_offer_are_not_retiring(provider_name):
    offered = [ModelSettings(f"{provider_name}/{name}") for name in current_models(provider_name)]
    assert len(offered) >= 2
    assert not any(map(retirement_warning, offered))


def test_a_model_with_a_retirement_date_is_warned_of(judge_rows):
    outcome = judge_rows("run", SIMPLE, numbered_rows(1), "--dry-run", model="openai/gpt-4o")
    assert "retired on 2027-01-14" in outcome.err


def test_a_cap_holds_over_resumes_of_a_run_that_began_with_no_price(judge_rows, provider):
    provider.answer = in_turn(PASS, Status(401))
    judge_rows("run", SIMPLE, numbered_rows(200), "--concurrency", "1")
    provider.answer = billing = Billing()
    for _ in range(3):
        judge_rows("run", SIMPLE, numbered_rows(200), "--max-cost", "0.01", *PRICED)
    assert 0.005 < sum(billing.bills) <= 0.01


@pytest.mark.parametrize("model", ["server/judge", "openai/judge"])
@pytest.mark.parametrize("ending", [lambda: DROP, lambda: time.sleep(1) or PASS], ids=["dropped", "timed out"])
def test_a_cap_holds_when_calls_are_billed_in_full_and_never_answered(judge_rows, provider, model, ending):
    billing = Billing(10**6)
    provider.answer = lambda call: PASS if number_in(call) == 1 else billing(call) and ending()
    outcome = judge_rows(
        "run", SIMPLE, numbered_rows(40), "--max-cost", "0.1", "--timeout", "0.5", *PRICED, model=model
    )
    assert (0.05 < sum(billing.bills) <= 0.1, "may be spent" in outcome.err) == (True, True)


def test_a_cap_counts_the_calls_that_were_in_flight_at_a_kill(command, provider):
    arguments = ["run", SIMPLE, numbered_rows(40), "--max-cost", "0.1", "--max-tokens", "900", *PRICED]
    billing, killed = Billing(900), threading.Event()
    provider.answer = lambda call: (billing(call), number_in(call) == 1 or killed.wait(60))[0]
    with command(*arguments) as process:
        wait_until(lambda: len(billing.bills) >= 8)
        process.kill()
    killed.set()
    assert (command(*arguments).wait(), sum(billing.bills) <= 0.1) == (1, True)


def test_a_caps_token_limit_does_not_crowd_the_prompt_out_of_a_small_context(judge_rows, provider):
    billing, full = Billing(1_100), Status(400, "This model's maximum context length is 4096 tokens.")
    provider.answer = lambda call: full if call.body.get("max_tokens", 0) > 4_000 else billing(call)
    assert judge_rows("run", SIMPLE, numbered_rows(20), "--max-cost", "5", *PRICED).status == 0


def shown_cost(outcome):
    return float(re.search(r"Cost: \$([\d.]+)\.", outcome.err)[1])


@pytest.mark.parametrize(
    ("model", "flags"),
    [("server/judge", PRICED), ("openai/judge", PRICED), ("openai/gpt-6-sol", []), ("groq/judge", PRICED)],
)
def test_tokens_that_only_the_total_holds_count_under_the_cap(judge_rows, provider, monkeypatch, model, flags):
    monkeypatch.setenv("GROQ_API_KEY", "none")
    choice = {"index": 0, "message": {"role": "assistant", "content": json.dumps(PASS)}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 1_010}
    provider.answer = lambda call: Status(200, body={"model": call.body["model"], "choices": [choice], "usage": usage})
    outcome = judge_rows("run", SIMPLE, numbered_rows(100), "--max-cost", "0.05", *flags, model=model)
    billed = len(provider.calls) * (PRICE if flags else listed_price(ModelSettings(model))).of(100, 910)
    assert (0 < billed <= 0.05, shown_cost(outcome)) == (True, pytest.approx(billed, abs=1e-4))


def test_a_long_prompt_is_estimated_and_reserved_at_the_price_for_long_prompts(judge_rows, provider):
    rows, model = [{"answer": f"{number} " + "word " * 96_000} for number in range(8)], "anthropic/claude-haiku-5-5"
    provider.answer = slowly(lambda call: Completion(json.dumps(PASS), tokens=(120_000, 20)))
    outcome = judge_rows("run", SIMPLE, rows, "--max-cost", "0.4", model=model)
    billed = len(provider.calls) * Price(0.5, 2.5).of(120_000, 20)
    assert "about $0.48" in outcome.err
    assert (0 < billed <= 0.4, shown_cost(outcome)) == (True, pytest.approx(billed, abs=0.01))


@pytest.mark.parametrize(
    ("model", "tokens", "price"),
    [
        ("anthropic/claude-haiku-5-5", 100_000, (0.1, 0.5)),
        ("anthropic/claude-haiku-5-5", 100_001, (0.5, 2.5)),
        ("dashscope/qwen-flash", 0, (0.05, 0.4)),
        ("dashscope/qwen-flash", 300_000, (0.25, 2)),
    ],
)
def test_each_way_that_litellm_lists_a_dearer_long_prompt_is_read(model, tokens, price):
    assert listed_price(ModelSettings(model), tokens) == pytest.approx(price)


@pytest.mark.parametrize(
    ("model", "body"),
    [
        (
            "gemini/judge",
            {
                "candidates": [{"content": {"role": "model"}, "finishReason": "MALFORMED_RESPONSE"}],
                "usageMetadata": {"promptTokenCount": 100, "thoughtsTokenCount": 900, "totalTokenCount": 1_000},
            },
        ),
        *(
            (model, {"choices": [{"finish_reason": "error"}], "usage": {"prompt_tokens": 100, "total_tokens": 1_000}})
            for model in ("server/judge", "openai/judge")
        ),
    ],
    ids=["gemini", "server", "openai"],
)
def test_a_failure_that_is_billed_is_counted_and_tried_only_three_times(judge_rows, provider, model, body):
    provider.answer = lambda call: Status(200, body=body)
    outcome = judge_rows("run", SIMPLE, numbered_rows(1), *PRICED, model=model)
    assert (len(provider.calls), shown_cost(outcome)) == (3, pytest.approx(3 * PRICE.of(100, 900), abs=1e-4))
    judge_rows("run", SIMPLE, numbered_rows(50), "--max-cost", "0.1", *PRICED, model=model)
    assert (len(provider.calls) - 3) * PRICE.of(100, 900) <= 0.1
