"""Each provider's route on the wire, against servers that enforce its documented rules."""

import json

import pytest

from judge_workbench import CustomJudge, WorkbenchError
from tests.support.provider import Completion, Provider
from tests.support.specs import LABEL, RATING, SIMPLE, numbered_rows, spec_of

ROLES = [("developer", "Be strict."), ("user", "Example"), ("assistant", "Reply"), ("user", "{{ answer }}")]
SPEC = spec_of(
    [{"role": role, "content": content} for role, content in ROLES],
    {"zeta": {**RATING, "default": 1, "description": "How clear it is"}, "alpha": LABEL},
)
MODELS = {
    "openai/gpt-6-luna": "OPENAI_API_KEY",
    "anthropic/claude-sonnet-5-5": "ANTHROPIC_API_KEY",
    "anthropic/claude-not-known-yet": "ANTHROPIC_API_KEY",
    "gemini/gemini-3.8-flash": "GEMINI_API_KEY",
    "ollama_chat/small": None,
}


def judge_on(model, provider, monkeypatch):
    if MODELS[model]:
        monkeypatch.setenv(MODELS[model], "the-key-of-this-provider")
    return CustomJudge(prompt_spec=SPEC, model=model, api_base=provider.url if "openai" in model else provider.root)


@pytest.mark.parametrize("model", MODELS)
def test_the_route_is_accepted_and_carries_prompt_schema_and_key(model, provider, monkeypatch):
    provider.answer = lambda call: {"zeta": 4, "alpha": "fail"}
    scores = judge_on(model, provider, monkeypatch).score({"answer": "é the row"})
    assert [(score.value, score.label, score.error_message) for score in scores] == [
        (4, None, None),
        (None, "fail", None),
    ]
    (call,) = provider.calls
    wire = json.dumps(call.body, ensure_ascii=False)
    assert all(text in wire for text in ("Be strict.", "é the row", "from 1 to 5): How clear it is"))
    assert wire.index('"zeta": {') < wire.index('"alpha": {')
    assert ("the-key-of-this-provider" in str(call.headers) + call.path) == bool(MODELS[model])


@pytest.mark.parametrize("model", [model for model in MODELS if "not-known" not in model])
def test_each_providers_way_of_saying_cut_off_is_understood(model, provider, monkeypatch):
    provider.answer = lambda call: Completion('{"zeta": 4, "alpha": "fail"}', "length")
    assert judge_on(model, provider, monkeypatch).score({"answer": "a"})[0].error_reason == "cut_off"


def test_ollama_is_told_not_to_truncate_and_only_the_given_address_is_called(provider):
    with Provider(lambda call: {"zeta": 4, "alpha": "fail"}) as chosen:
        CustomJudge(prompt_spec=SPEC, model="ollama_chat/other", api_base=chosen.root).score({"answer": "a"})
    assert chosen.calls[0].body["truncate"] is False
    assert provider.calls == provider.other_requests == []


def test_a_providers_key_never_goes_to_a_server_address(provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-for-openai")
    CustomJudge(prompt_spec=SIMPLE, model="server/m", api_base=provider.url).score({"answer": "a"})
    assert "authorization" not in provider.calls[0].headers
    judge = CustomJudge(prompt_spec=SIMPLE, model="server/m", api_base=provider.url, credential="OPENAI_API_KEY")
    with pytest.raises(WorkbenchError, match="never sent"):
        judge.score({"answer": "a"})


def test_a_known_price_is_counted_and_an_unknown_one_is_not_zero(judge_rows):
    known = judge_rows("run", SIMPLE, numbered_rows(1), model="openai/gpt-6-luna")
    unknown = judge_rows("run", SIMPLE, numbered_rows(1), model="openai/nobody-knows")
    assert known.records[0]["cost"] == pytest.approx(100 * 1e-7 + 20 * 5e-7)
    assert (unknown.records[0]["status"], unknown.records[0]["cost"]) == ("ok", None)
    assert "Cost: unknown" in unknown.err


def test_reasoning_effort_is_sent_and_recorded(judge_rows, provider, workspace):
    judge_rows("run", SIMPLE, numbered_rows(1), "--reasoning-effort", "low", model="openai/gpt-6-luna")
    (run,) = workspace.jobs.recent_runs()
    assert provider.calls[-1].body["reasoning_effort"] == run.plan.settings.reasoning_effort == "low"
    assert (run.ok, run.refused_options) == (1, ["litellm:temperature"])
