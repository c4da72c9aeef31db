import pickle

import pandas as pd
import pytest

from judge_workbench import WorkbenchError, load
from tests.support.specs import PASS, SIMPLE, chat, spec_of
from tests.support.workspace import commit, git, json_lines

SETUP = """
[model]
name = "server/measured"
temperature = 0.3
max_tokens = 77

[columns]
answer = "output.text"
"""
TRACE = {"answer": "the reference", "output": {"text": "the app's reply"}}


@pytest.fixture
def saved(tmp_path):
    def save(setup=SETUP, spec=SIMPLE):
        (path := tmp_path / "saved_specs" / "mine.json").parent.mkdir(exist_ok=True)
        path.write_text(spec.model_dump_json(exclude_none=True))
        path.with_suffix(".toml").write_text(setup)
        return path

    return save


def test_a_loaded_judge_sends_just_what_the_command_sent(saved, cli, provider, tmp_path):
    judge, row = load(saved(), api_base=provider.url), TRACE
    assert not (tmp_path / ".judge-workbench").exists()
    (tmp_path / "rows.jsonl").write_text(json_lines([row]))
    assert cli("run", "mine", "rows.jsonl", "--api-base", provider.url).status == 0
    judge.score(row)
    judge.score_frame(pd.DataFrame([row]))
    measured, *others = (call.body for call in provider.calls)
    assert others == [measured, measured]
    assert (measured["model"], measured["temperature"], measured["max_tokens"]) == ("measured", 0.3, 77)
    assert provider.calls[0].last == "the app's reply"


@pytest.mark.parametrize(
    ("source", "row", "judged"),
    [
        ("output.text", {"answer": "by its own name"}, "by its own name"),
        ("output.text", {"answer": "the reference", "output": {"error": "none came"}}, None),
        ("output.text", {"answer": "the reference", "output": None}, None),
        ("answer.text", {"answer": "by its own name"}, "by its own name"),
        ("answer.text", {"answer": {"text": "inside"}}, "inside"),
        ("answer.text", {"answer": {"error": "none came"}}, None),
        ("Reply", {"answer": "the reference", "reply": "in another case"}, "in another case"),
        ("reply", {"other": "text"}, None),
        ("reply", {"id": 2, "answer": "the reference of a row with no reply"}, None),
        ("rpely", {"answer": "the reference", "reply": "beside a slip"}, None),
    ],
)
def test_a_row_of_the_setups_shape_never_falls_back_on_another_column(saved, provider, source, row, judged):
    judge = load(saved(SETUP.replace("output.text", source)), api_base=provider.url)
    score = judge.score(row)[1]
    assert [call.last for call in provider.calls] == ([judged] if judged else [])
    assert score.error_reason == (None if judged else "missing_input")


def test_a_column_with_another_variables_name_is_not_read_for_both(saved, provider):
    setup = 'model.name = "server/m"\ncolumns = { answer = "output", reference = "answer" }'
    judge = load(saved(setup, spec_of(chat("Judge it.", "{{ answer }} {{ reference }}"))), api_base=provider.url)
    for row in ({"answer": "mine", "reference": "gold"}, {"output": "mine", "answer": "gold"}):
        judge.score(row)
        judge.score_frame(pd.DataFrame([row | {"id": 1}]))
    assert [call.last for call in provider.calls] == ["mine gold"] * 4


def test_an_optional_path_is_read_however_late_in_a_frame_it_first_leads_somewhere(saved, provider, tmp_path):
    spec = spec_of(chat("Judge it.", "{{ answer }} {{ docs }}"), inputs={"answer": {}, "docs": {}})
    judge = load(saved('columns.docs = "meta.docs"', spec), model="server/m", api_base=provider.url, cache=tmp_path)
    judge.score_frame(pd.DataFrame([{"answer": "a", "meta": {}}] * 1_000 + [{"answer": "a", "meta": {"docs": "d"}}]))
    assert {call.last for call in provider.calls} == {"a ", "a d"}


def test_columns_that_the_app_finds_by_itself_are_found_here_too(saved, provider):
    spec = spec_of(chat("Judge it.", "{{ transcript }} / {{ user_name }}"))
    judge = load(saved("", spec), model="server/m", api_base=provider.url)
    row = {"User Name": "someone", "messages": [{"role": "user", "content": "Hello there"}]}
    judge.score(row)
    judge.score_frame(pd.DataFrame([row]))
    assert ["Hello there" in call.last and call.last.endswith("/ someone") for call in provider.calls] == [True, True]


def test_a_keyword_overrides_the_setup_and_leaves_the_rest(saved, provider):
    overrides = {"model": "server/other", "temperature": None, "columns": {"answer": "answer"}}
    load(saved(), api_base=provider.url, **overrides).score(TRACE)
    (call,) = provider.calls
    assert (call.body["model"], call.body["max_tokens"], call.last) == ("other", 77, "the reference")
    assert "temperature" not in call.body


def test_a_score_carries_the_reason_also_where_it_is_no_output(saved, provider):
    spec = spec_of(outputs={"label": SIMPLE.output_fields["label"]}, llm_response_fields=SIMPLE.output_fields)
    provider.answer = lambda _: PASS | {"reasoning": "It is polite."}
    (score,) = load(saved(spec=spec), api_base=provider.url).score(TRACE)
    assert (score.label, score.reasoning) == ("pass", "It is polite.")


def test_the_cache_answers_the_same_request_only_and_holds_no_key(saved, provider, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_SERVER_API_KEY", "a-secret-key")
    options = {"api_base": provider.url, "cache": tmp_path / "new" / "cache"}
    first = load(saved(), **options).score(TRACE)
    assert pickle.loads(pickle.dumps(load(saved(), **options))).score(TRACE) == first
    assert len(provider.calls) == 1
    (file,) = options["cache"].glob("*.json")
    assert "a-secret-key" not in file.read_text()
    load(saved(), temperature=1, **options).score(TRACE)
    load(saved(spec=spec_of(chat("Judge it well."))), **options).score(TRACE)
    assert len(provider.calls) == 3


@pytest.mark.parametrize("damage", ["", "[]", '{"text": 3}', "<<<<<<< HEAD"])
def test_a_damaged_reply_in_the_cache_is_asked_for_again(saved, provider, tmp_path, damage):
    judge = load(saved(), api_base=provider.url, cache=tmp_path / "cache")
    first = judge.score(TRACE)
    next((tmp_path / "cache").glob("*.json")).write_text(damage)
    assert (judge.score(TRACE), judge.score(TRACE), len(provider.calls)) == (first, first, 2)


def test_an_unreadable_reply_is_not_cached(saved, provider, tmp_path):
    provider.answer = lambda _: "prose"
    load(saved(), api_base=provider.url, cache=tmp_path / "cache").score(TRACE)
    assert list((tmp_path / "cache").glob("*.json")) == []


@pytest.mark.parametrize("folder", [".judge-cache", "."])
def test_git_sees_no_cached_reply_and_still_sees_the_projects_files(saved, provider, tmp_path, folder):
    (tmp_path / ".gitignore").write_text("*.log")
    (tmp_path / "own.json").write_text("{}")
    (tmp_path / "own.log").write_text("")
    spec = saved()
    commit(tmp_path)
    before = git(tmp_path, "ls-files")
    load(spec, api_base=provider.url, cache=tmp_path / folder).score(TRACE)
    commit(tmp_path)
    assert len(list((tmp_path / folder).glob("?" * 32 + ".json"))) == 1
    assert (git(tmp_path, "ls-files"), "own.json" in before) == (before, True)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ("", "mine.toml names no model"),
        (SETUP, r"needs its address \(api_base\)"),
        (SETUP.replace("answer =", "anwser ="), 'mine.toml, line 8: the spec has no variable "anwser"'),
        ('[model]\napi_base = "http://127.0.0.1:1"', "holds no address"),
    ],
)
def test_a_setup_that_cannot_be_used_says_why(saved, setup, words):
    with pytest.raises(WorkbenchError, match=words):
        load(saved(setup))


def test_a_wrong_path_or_keyword_says_what_to_give(saved, tmp_path):
    with pytest.raises(WorkbenchError, match=r"saved_specs/mine\.json"):
        load("mine")
    with pytest.raises(WorkbenchError, match="No such file"):
        load(tmp_path / "none.json")
    with pytest.raises(TypeError, match='takes no "modle"'):
        load(saved(), modle="m")
    with pytest.raises(WorkbenchError, match="cache's folder"):
        load(saved(), model="local/m", cache=saved())
