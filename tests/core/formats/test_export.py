import json
import runpy
import subprocess
import sys

import fiddler_evals
import pytest
from hypothesis import given

from judge_workbench import CustomJudge, CustomJudgeSpec
from judge_workbench.drafts.starters import starter_spec
from judge_workbench.formats.exported_judge import ExportedJudge
from judge_workbench.formats.fiddler import differences_in_fiddler
from judge_workbench.formats.importing import import_specs
from judge_workbench.formats.python_export import spec_to_python
from judge_workbench.formats.standalone import spec_to_standalone
from judge_workbench.jsontext import as_text
from judge_workbench.judge.result import read_reply
from judge_workbench.models.request import Reply
from judge_workbench.rows.mapping import map_columns
from judge_workbench.rows.source import Source
from judge_workbench.rows.table import read_table
from judge_workbench.spec.description import with_description
from judge_workbench.spec.json_spec import spec_from_json, spec_to_json, to_fiddler_json
from judge_workbench.spec.model import to_document
from judge_workbench.spec.spec_files import starter_names
from judge_workbench.store.samples import sample_rows
from tests.support.fiddler_server import ID, fiddler_server
from tests.support.provider import Status, first_values, in_turn
from tests.support.specs import FAIL, FAITHFULNESS, PASS, RATING, SIMPLE, any_spec, in_order, mapped, spec_of


def executed(source):
    namespace = {}
    exec(source, namespace)
    return namespace["spec"]


def samples(starter):
    table = read_table(Source.from_path(sample_rows(starter)))
    return map(map_columns(starter_spec(starter), table.columns + table.paths, {}).inputs, table)


@given(any_spec)
def test_any_spec_comes_back_equal_from_json(spec):
    assert in_order(spec_from_json(spec_to_json(spec))) == in_order(spec)


@given(any_spec)
def test_any_spec_comes_back_equal_from_python_run_against_the_real_sdk(spec):
    theirs = executed(spec_to_python(ExportedJudge(spec)))
    assert type(theirs) is fiddler_evals.CustomJudgeSpec
    assert in_order(CustomJudgeSpec.model_validate(theirs.model_dump())) == in_order(spec)


@given(any_spec)
def test_any_spec_comes_back_equal_from_python_that_is_only_read(spec):
    assert in_order(import_specs(spec_to_python(ExportedJudge(spec)), "x.py").choose(None)) == in_order(spec)


def test_python_is_written_as_a_person_would():
    assert spec_to_python(ExportedJudge(FAITHFULNESS)).split("\n\n")[1].splitlines()[:4] == [
        "spec = CustomJudgeSpec(",
        "    prompt_template=[",
        '        Message(role="system", content="Judge faithfulness."),',
        "        Message(",
    ]


def test_a_spec_that_was_built_for_the_sdk_scores_here_with_only_its_import_changed(provider):
    provider.answer = lambda call: {"is_faithful": "not_faithful"}
    program = spec_to_python(ExportedJudge(FAITHFULNESS)).replace("from fiddler_evals", "from judge_workbench")
    judge = CustomJudge(prompt_spec=executed(program), model="server/judge", api_base=provider.url)
    scores = judge.score(inputs={"query": "q", "docs": "d", "answer": "a"})
    assert [(score.name, score.label, score.status) for score in scores] == [("label", "no", "SUCCESS")]


def test_under_the_sdks_evaluate_the_judge_gets_the_tasks_output(tmp_path):
    (tmp_path / "mine.py").write_text(spec_to_python(ExportedJudge(FAITHFULNESS)))
    with fiddler_server(items=[{"query": "q", "docs": "d"}]) as server:
        program = f"""import fiddler_evals, mine
fiddler_evals.init(url={server.url!r}, token="none", validate=False)
dataset = fiddler_evals.Dataset.get_by_id({ID!r})
result = mine.run_experiment(dataset, lambda inputs, extras, metadata: {{"answer": inputs["query"] + "!"}})
print(result.results[0].scores[0].label)"""
        done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1:] == ["yes"], done.stderr
    assert [one["inputs"] for one in server.posted if "inputs" in one] == [{"query": "q", "docs": "d", "answer": "q!"}]


def test_each_way_in_which_fiddlers_judge_differs_is_named():
    setup = {"model": {"reasoning_effort": "low", "max_tokens": 9}, "columns": {"answer": "chat.@transcript"}}
    judge = ExportedJudge(spec_of("{{ answer | trim }}")).changed(setup)
    words = ["description", "temperature (0.0)", "effort (low)", "limit (9)", 'transcript in "answer"', "Jinja"]
    assert [word for word in words if word not in spec_to_python(judge)] == []
    assert (
        differences_in_fiddler(ExportedJudge(with_description(SIMPLE)).changed({"model": {"temperature": "none"}}))
        == []
    )


@pytest.mark.parametrize("starter", starter_names())
def test_fiddler_json_is_what_the_real_sdk_posts(starter):
    spec = starter_spec(starter)
    with fiddler_server() as server:
        fiddler_evals.init(url=server.url, token="none", validate=False)
        judge = fiddler_evals.CustomJudge(prompt_spec=executed(spec_to_python(ExportedJudge(spec))), model="m")
        judge.score(inputs=dict.fromkeys(to_document(spec)["inputs"], "x"))
    posted, ours = server.posted[-1]["parameters"]["prompt_spec"], json.loads(to_fiddler_json(spec))
    assert json.dumps(posted, sort_keys=True) == json.dumps(ours, sort_keys=True)
    assert list(posted["output_fields"]) == list(ours["output_fields"])


@pytest.mark.parametrize("starter", starter_names())
def test_standalone_sends_the_same_request_and_gives_the_same_outputs(starter, provider, tmp_path):
    def varied(call):
        turn, fields = len(call.text), call.schema["properties"].items()
        return first_values(call) | {name: f["enum"][turn % len(f["enum"])] for name, f in fields if "enum" in f}

    provider.answer, spec = varied, starter_spec(starter)
    (tmp_path / "judge.py").write_text(spec_to_standalone(ExportedJudge(spec)), "utf-8")
    standalone = runpy.run_path(str(tmp_path / "judge.py"))["score"]
    judge = CustomJudge(prompt_spec=spec, model="openai/judge", api_base=provider.url)
    for row in samples(starter):
        theirs = standalone(row, "openai/judge", api_base=provider.url, api_key="none")
        ours = {score.name: score.value if score.label is None else score.label for score in judge.score(row)}
        assert theirs == ours
        assert provider.calls[-1].body == provider.calls[-2].body


def test_standalone_runs_from_a_shell_without_this_project(provider, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    for package in ("judge_workbench", "workbench", "fiddler_evals"):
        (tmp_path / f"{package}.py").write_text("raise ImportError")
    (tmp_path / "judge.py").write_text(spec_to_standalone(ExportedJudge(FAITHFULNESS)))
    (tmp_path / "rows.csv").write_text("query,docs,answer\nq,d,a\nq,d,\n")
    command = [sys.executable, "judge.py", "rows.csv", "--model", "openai/judge", "--api-base", provider.url]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert [json.loads(line)["outputs"] for line in done.stdout.splitlines()] == [{"label": "yes"}, {}]
    assert done.returncode == 1


@pytest.fixture
def standalone(provider, tmp_path):
    (tmp_path / "judge.py").write_text(spec_to_standalone(ExportedJudge(SIMPLE)), "utf-8")
    score = runpy.run_path(str(tmp_path / "judge.py"))["score"]
    return lambda model, **options: score({"answer": "a"}, model, api_base=provider.url, **options)


def test_standalone_finds_an_optional_column_as_we_do_and_says_who_makes_a_transcript(tmp_path):
    judge = ExportedJudge(spec_of("{{ the_ref }}|{{ transcript }}", inputs={"the_ref": {}, "transcript": {}}))
    (tmp_path / "judge.py").write_text(spec_to_standalone(judge), "utf-8")
    render = runpy.run_path(str(tmp_path / "judge.py"))["render"]
    assert render({"The Ref": "r", "transcript": "t"})[0]["content"].startswith("r|t")
    with pytest.raises(ValueError, match="no value for 'transcript'"):
        render({"messages": [{"role": "user", "content": "Hi"}]})
    assert 'The transcript in "transcript"' in spec_to_python(judge)


def test_standalone_is_a_page_beside_its_spec():
    head, _, rest = spec_to_standalone(ExportedJudge(SIMPLE)).partition("# The model, and")
    assert len((head + rest[rest.index("def as_text") :]).splitlines()) <= 125


NUMBER = {"type": "number", "minimum": 0, "maximum": 10}
ODD_NAMES = {name: {"type": "boolean"} for name in ("json", "class", "is ok", "_x", "model_config", "field_1", "bool")}


@pytest.mark.parametrize(
    ("spec", "accepted", "refused"),
    [
        (SIMPLE, [PASS], [{"label": "pass"}, PASS | {"label": " Pass "}, json.dumps(FAIL)[:-1] + ', "label": "pass"}']),
        (spec_of(outputs={"n": RATING | {"default": 2}}), [{"n": 3}, {}], [{"n": "+3"}, {"n": 6}, {"n": True}]),
        (spec_of(outputs={"n": NUMBER}), [{"n": 0.5}, {"n": 3}], [{"n": ".5"}, '{"n": NaN}', {"n": -1}]),
        (spec_of(outputs=ODD_NAMES), [dict.fromkeys(ODD_NAMES, True) | {"json": False}], [{"json": True}]),
        (mapped({"type": "boolean"}, {"True": "PASS", "false": "fail"}), [{"said": True}, {"said": False}], []),
        (mapped(NUMBER, {"1.0": "pass", "0.5": "fail"}), [{"said": 1}, {"said": 0.5}], [{"said": 2}]),
        (mapped(NUMBER, {}, NUMBER | {"maximum": 5}), [{"said": 4.5}], [{"said": 6}]),
        (mapped({"type": "string"}, {}), [{"said": "pass"}], [{"said": "maybe"}]),
    ],
    ids=range(8),
)
def test_standalone_reads_a_strict_reply_as_we_do_and_refuses_any_other(tmp_path, spec, accepted, refused):
    (tmp_path / "judge.py").write_text(spec_to_standalone(ExportedJudge(spec)), "utf-8")
    read = runpy.run_path(str(tmp_path / "judge.py"))["read"]
    for text in map(json.dumps, accepted):
        assert read(text) == read_reply(spec, Reply(text)).outputs != {}
    for reply in refused:
        with pytest.raises((ValueError, KeyError)):
            read(as_text(reply))


@pytest.mark.parametrize("model", ["openai/gpt-6-luna", "openai/judge", "server/judge"])
def test_standalone_copes_with_a_refused_temperature_and_retries(standalone, provider, model):
    refusal, busy = Status(400, "'temperature' does not support 0"), Status(429, "busy", {"retry-after": "1"})
    others = in_turn(busy, Status(500), FAIL)
    provider.answer = lambda call: refusal if "temperature" in call.body else others(call)
    assert standalone(model, api_key="none") == FAIL
    assert provider.calls[-2].time - provider.calls[-3].time >= 1


@pytest.mark.parametrize("model", ["openai/judge", "server/judge"])
def test_standalone_does_not_retry_when_the_credit_is_used_up(standalone, provider, model):
    provider.answer = lambda call: Status(429, body={"error": {"message": "Pay up", "code": "insufficient_quota"}})
    with pytest.raises(Exception, match="Pay up"):
        standalone(model, api_key="none")
    assert len(provider.calls) == 1


def test_standalone_sends_a_server_what_we_send_and_no_providers_key(provider, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-for-openai")
    spec = spec_of([{"role": "developer", "content": "Judge it."}, {"role": "user", "content": "{{ answer }}"}])
    (tmp_path / "judge.py").write_text(spec_to_standalone(ExportedJudge(spec)), "utf-8")
    runpy.run_path(str(tmp_path / "judge.py"))["score"]({"answer": "a"}, "server/judge", api_base=provider.url)
    CustomJudge(prompt_spec=spec, model="server/judge", api_base=provider.url).score({"answer": "a"})
    theirs, ours = provider.calls
    assert (theirs.path, theirs.body, "sk-only" in str(theirs.headers)) == (ours.path, ours.body, False)
