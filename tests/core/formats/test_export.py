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
from judge_workbench.formats.importing import import_specs
from judge_workbench.formats.python_export import spec_to_python
from judge_workbench.formats.standalone import spec_to_standalone
from judge_workbench.rows.mapping import map_columns
from judge_workbench.rows.source import Source
from judge_workbench.rows.table import read_table
from judge_workbench.spec.json_spec import spec_from_json, spec_to_json, to_fiddler_json
from judge_workbench.spec.model import to_document
from judge_workbench.spec.spec_files import starter_names
from judge_workbench.store.samples import sample_rows
from tests.support.fiddler_server import fiddler_server
from tests.support.provider import Status, first_values, in_turn
from tests.support.specs import FAIL, FAITHFULNESS, PASS, SIMPLE, any_spec, in_order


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


def test_a_program_for_the_sdk_runs_here_with_only_its_import_changed(provider, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    provider.answer = lambda call: {"is_faithful": "not_faithful"}
    program = (
        spec_to_python(ExportedJudge(FAITHFULNESS))
        .replace("#   ", "")
        .replace("{...}", "dict(query='q', docs='d', answer='a')")
    )
    namespace = {}
    exec(program.replace("from fiddler_evals import", "from judge_workbench import"), namespace)
    assert [(score.name, score.label, score.status) for score in namespace["scores"]] == [("label", "no", "SUCCESS")]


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


@pytest.mark.parametrize("model", ["openai/gpt-6-luna", "openai/judge", "server/judge"])
def test_standalone_copes_with_a_refused_temperature_and_retries(standalone, provider, model):
    refusal, busy = Status(400, "'temperature' does not support 0"), Status(429, "busy", {"retry-after-ms": "600"})
    others = in_turn(busy, Status(500), PASS, FAIL)
    provider.answer = lambda call: refusal if "temperature" in call.body else others(call)
    assert [standalone(model, api_key="none") for _ in range(2)] == [PASS, FAIL]
    assert sum("temperature" in call.body for call in provider.calls) <= 1
    assert provider.calls[-3].time - provider.calls[-4].time >= 0.6


@pytest.mark.parametrize("model", ["openai/judge", "server/judge"])
def test_standalone_does_not_retry_when_the_credit_is_used_up(standalone, provider, model):
    provider.answer = lambda call: Status(429, body={"error": {"message": "Pay up", "code": "insufficient_quota"}})
    with pytest.raises(Exception, match="Pay up"):
        standalone(model, api_key="none")
    assert len(provider.calls) == 1


def test_standalone_sends_a_server_what_we_send_and_no_providers_key(standalone, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-for-openai")
    standalone("server/judge")
    CustomJudge(prompt_spec=SIMPLE, model="server/judge", api_base=provider.url).score({"answer": "a"})
    theirs, ours = provider.calls
    assert (theirs.path, theirs.body, "sk-only" in str(theirs.headers)) == (ours.path, ours.body, False)
