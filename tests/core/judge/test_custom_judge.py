import asyncio
import inspect
import pickle
import threading
import time

import fiddler_evals
import pandas as pd
import pytest

import judge_workbench
from judge_workbench import CustomJudge, ScoreStatus, WorkbenchError
from tests.support.provider import Status, slowly
from tests.support.specs import FAIL, LABEL, PASS, RATING, SIMPLE, number_in, spec_of


@pytest.fixture
def judge(provider):
    return CustomJudge(prompt_spec=SIMPLE, model="server/m", api_base=provider.url)


def test_the_public_names_are_these():
    assert judge_workbench.__all__ == [
        *("CustomJudge", "CustomJudgeSpec", "Findings", "InputFieldSpec", "Message", "OutputField"),
        "OutputFieldTransform",
        "Report",
        "Score",
        "ScoreStatus",
        "WorkbenchError",
        "evaluate",
        "load",
        "report",
    ]


def test_every_argument_of_the_sdks_class_is_accepted():
    theirs = inspect.signature(fiddler_evals.CustomJudge).parameters.values()
    assert {p.name for p in theirs if p.kind != p.VAR_KEYWORD} <= set(inspect.signature(CustomJudge).parameters)


def test_one_score_for_each_output_in_order(provider):
    outputs = {"n": RATING, "ok": {"type": "boolean"}, "label": LABEL}
    judge = CustomJudge("{{ answer }}", outputs, model="server/m", api_base=provider.url, score_name_prefix="v2")
    scores = [(score.name, score.value, score.label) for score in judge.score(inputs={"answer": "a"})]
    assert scores == [("v2_n", 5.0, None), ("v2_ok", 1.0, None), ("v2_label", None, "pass")]


def test_a_failure_is_never_a_zero(judge, provider):
    provider.answer = lambda call: "prose"
    score = judge.score({"answer": "a"})[1]
    assert (score.status, score.value, score.label) == (ScoreStatus.FAILED, None, None)
    assert 'did you mean "anwser"' in judge.score({"anwser": "a"})[0].error_message
    assert len(provider.calls) == 1


def test_a_spec_with_errors_or_given_twice_is_refused():
    with pytest.raises(WorkbenchError, match="not both"):
        CustomJudge("x", prompt_spec=SIMPLE, model="m")
    with pytest.raises(WorkbenchError, match="line 1"):
        CustomJudge(prompt_spec=spec_of("{{"), model="m")


def test_a_frame_is_scored_concurrently_with_its_index_kept_and_failures_in_a_column(judge, provider):
    together = threading.Barrier(3)

    def answer(call):
        together.wait(30)
        return [PASS, "prose", FAIL][number_in(call)]

    provider.answer = answer
    frame = pd.DataFrame({"text": ["row 0", "row 1", "row 2"], "label": [1, 2, 3]}, index=["z", "a", "z"])
    scored = judge.score_frame(frame, columns={"answer": "text"})
    pd.testing.assert_frame_equal(scored[["text", "label"]], frame)
    assert scored["judge_label"].tolist() == ["pass", pd.NA, "fail"]
    assert scored["error"].notna().tolist() == [False, True, False]


def test_a_missing_cell_is_never_sent_as_nan(judge, provider):
    judge.score_frame(pd.DataFrame({"answer": [float("nan")]}))
    assert provider.calls[0].last == ""


def test_it_works_inside_a_running_event_loop(judge):
    async def notebook():
        scores = await judge.ascore({"answer": "a"})
        return scores[1].label, judge.score_frame(pd.DataFrame({"answer": ["a"]}))["label"][0]

    assert asyncio.run(notebook()) == ("pass", "pass")


def test_a_judge_pickles_without_its_key(provider, monkeypatch):
    monkeypatch.setenv("MY_KEY", "a-very-secret-key")
    judge = CustomJudge(prompt_spec=SIMPLE, model="server/m", api_base=provider.url, credential="MY_KEY")
    judge.score({"answer": "a"})
    assert b"a-very-secret-key" not in pickle.dumps(judge)
    pickle.loads(pickle.dumps(judge)).score({"answer": "a"})
    assert provider.calls[1].headers["authorization"] == "Bearer a-very-secret-key"


def test_a_frames_columns_may_be_nested_and_a_slip_is_refused(judge, provider):
    frame = pd.DataFrame({"output": [{"text": "nested"}]})
    judge.score_frame(frame, columns={"answer": "output.text"})
    for slip in ({"answer": "output.txet"}, {"answer": "output", "anwser": "output"}):
        with pytest.raises(WorkbenchError):
            judge.score_frame(frame, columns=slip)
    assert [call.last for call in provider.calls] == ["nested"]


def test_what_a_judge_has_learned_of_its_model_lasts_from_call_to_call(provider):
    refusal = Status(400, "Unsupported value: 'temperature' does not support 0")
    provider.answer = lambda call: refusal if "temperature" in call.body else PASS
    judge = CustomJudge(prompt_spec=SIMPLE, model="server/m", api_base=provider.url)
    judge.score({"answer": "a"})
    for same in (judge, pickle.loads(pickle.dumps(judge))):
        assert same.score({"answer": "a"})[1].label == "pass"
    assert ["temperature" in call.body for call in provider.calls] == [True, False, False, False]


def test_a_judges_rate_lasts_from_call_to_call(provider):
    judge = CustomJudge(prompt_spec=SIMPLE, model="server/m", api_base=provider.url, requests_per_minute=300)
    started = time.monotonic()
    for _ in range(4):
        judge.score({"answer": "a"})
    assert provider.calls[-1].time - started >= 0.6


def test_ollama_gets_one_call_at_a_time_from_calls_that_are_awaited_together(provider):
    provider.answer = slowly(lambda call: PASS)
    judge = CustomJudge(prompt_spec=SIMPLE, model="ollama_chat/judge", api_base=provider.root)

    async def together():
        return await asyncio.gather(*(judge.ascore({"answer": "a"}) for _ in range(6)))

    assert ([scores[1].label for scores in asyncio.run(together())], provider.most_in_flight) == (["pass"] * 6, 1)


def test_a_row_of_a_frame_is_scored_like_a_dict_and_a_text_is_refused(judge, provider):
    assert judge.score(pd.DataFrame({"answer": ["one"], "n": [1]}).iloc[0]) == judge.score({"answer": "one"})
    assert [call.last for call in provider.calls] == ["one", "one"]
    with pytest.raises(WorkbenchError, match="must be a dict"):
        judge.score("one")
