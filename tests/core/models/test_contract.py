"""What every HTTP back end must do: the direct one and litellm's are held to the same tests."""

import json
import socket
import threading

import pytest

from tests.support.provider import DROP, Completion, Status, in_turn
from tests.support.specs import LABEL, PASS, RATING, SIMPLE, number_in, numbered_rows, spec_of

SECRET = "sk-test-0123456789abcdef"


@pytest.fixture(params=["server/judge", "openai/judge"])
def model(request):
    return request.param


@pytest.fixture
def run(judge_rows, model):
    return lambda count=1, *more, spec=SIMPLE: judge_rows("run", spec, numbered_rows(count), *more, model=model)


def test_the_request_meets_strict_rules_and_carries_the_settings(run, provider):
    spec = spec_of(outputs={"z": {**RATING, "default": 3}, "a": LABEL})
    outcome = run(1, "--temperature", "0.5", "--max-tokens", "77", spec=spec)
    (call,) = provider.calls
    assert outcome.records[0]["outputs"] == {"z": 5, "a": "pass"}
    assert (list(call.schema["properties"]), call.body["temperature"], call.body["max_tokens"]) == (["z", "a"], 0.5, 77)


@pytest.mark.parametrize(
    ("option", "on_the_wire", "message"),
    [
        ("temperature", '"temperature"', "Unsupported value: 'temperature' does not support 0"),
        ("response_format", '"response_format"', "'response_format' of type 'json_schema' is not supported"),
        ("bounds", '"minimum"', "Invalid schema for response_format: 'minimum' is not permitted"),
    ],
)
def test_a_refused_option_is_dropped_once_for_the_run_and_recorded(run, provider, option, on_the_wire, message):
    provider.answer = lambda call: Status(400, message) if on_the_wire in json.dumps(call.body) else {"n": 2}
    outcome = run(4, "--concurrency", "1", spec=spec_of(outputs={"n": RATING}))
    assert (outcome.status, len(provider.calls)) == (0, 5)
    assert f'refused "{option}"' in outcome.err
    assert option in outcome.records[3]["notes"][0]


def test_retry_after_is_waited_for(run, provider):
    busy = Status(429, "slow down", {"Retry-After": "1"})
    provider.answer = in_turn(busy, busy, PASS)
    assert [record["outputs"] for record in run().records] == [PASS]
    first, second, third = (call.time for call in provider.calls)
    assert min(second - first, third - second) >= 1


@pytest.mark.parametrize(
    "fault", [DROP, Status(500, "No memory for context size 8192"), Status(429, "Too many tokens, please wait")]
)
def test_a_passing_fault_is_retried(run, provider, fault):
    provider.answer = in_turn(fault, PASS)
    assert (run().status, len(provider.calls)) == (0, 2)


def test_a_call_that_hangs_times_out(run, provider):
    released = threading.Event()
    provider.answer = lambda call: released.wait(30) and PASS
    outcome = run(1, "--timeout", "0.2")
    released.set()
    assert outcome.records[0]["error"]["kind"] == "timeout"


def test_a_refused_key_stops_the_run_early_and_is_stored_nowhere(run, provider, model, monkeypatch, tmp_path):
    variable = "JUDGE_SERVER_API_KEY" if model.startswith("server") else "OPENAI_API_KEY"
    (tmp_path / ".env").write_text(f"{variable}={SECRET}\n")
    provider.answer = lambda call: Status(401, f"Incorrect key: {call.headers['authorization']}")
    outcome = run(200)
    assert (outcome.status, outcome.err.count(variable)) == (1, 1)
    assert provider.calls[0].headers["authorization"] == f"Bearer {SECRET}"
    assert len(provider.calls) <= 8
    stored = b"".join(path.read_bytes() for path in (tmp_path / ".judge-workbench").glob("*.db*"))
    assert b"Incorrect key" in stored
    assert SECRET not in outcome.out + outcome.err + stored.decode("latin-1")


def test_nothing_listening_stops_the_run_with_one_message(run):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        outcome = run(50, "--api-base", f"http://127.0.0.1:{silent.getsockname()[1]}/v1")
    assert (outcome.status, outcome.err.count("Start the server")) == (1, 1)


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (Status(400, "This model's maximum context length is 8192 tokens."), "prompt_too_long"),
        (Completion(json.dumps(PASS), "length"), "cut_off"),
        (Completion(None, refusal="I will not"), "refusal"),
        (Status(403, "Flagged by a filter"), "forbidden"),
        ("just prose", "unreadable_reply"),
    ],
)
def test_one_bad_row_fails_alone_and_is_not_cached(run, provider, answer, kind):
    provider.answer = lambda call: answer if number_in(call) == 2 else PASS
    outcome = run(4)
    assert [record["error"] and record["error"]["kind"] for record in outcome.records] == [None, kind, None, None]
    assert "3 of 3 scored pass, 1 error" in outcome.err
    provider.answer = lambda call: PASS
    assert (run(4).status, len(provider.calls)) == (0, 5)
