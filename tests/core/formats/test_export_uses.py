"""The exports that put a saved judge to work. Each is run as its reader would run it."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from judge_workbench.evaluation.readiness import exported_judge
from judge_workbench.formats.exporting import EXPORT_FORMS
from judge_workbench.saved_models.model_choice import ModelChoice
from tests.support.specs import FAIL, LABEL, PASS, RATING, REASONING, SIMPLE, chat, spec_of
from tests.support.workspace import json_lines, spec_on, store_rows

AWKWARD_MODEL = 'server/a "b" $(touch gone) `c`\nraise SystemExit'
SETUP = 'dataset = "rows"\n[model]\nname = "server/measured"\nmax_tokens = 77\n[columns]\nanswer = "output.text"\n'
ROWS = [{"id": n, "output": {"text": ["good", "bad"][n % 2]}, "gold": ["pass", "fail"][n % 2]} for n in range(24)]


@pytest.fixture
def export(cli, provider, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_URL", provider.url)
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))

    def write(form, *flags, spec=SIMPLE, setup=SETUP):
        (tmp_path / "saved_specs").mkdir(exist_ok=True)
        (tmp_path / "saved_specs" / "my judge.json").write_text(spec.model_dump_json(exclude_none=True))
        (tmp_path / "saved_specs" / "my judge.toml").write_text(setup)
        outcome = cli("export", "my judge", "--to", form, *flags)
        assert outcome.status == 0, outcome.err
        (file := tmp_path / EXPORT_FORMS[form].file_name_for("my judge")).write_text(outcome.out, "utf-8")
        return file

    return write


@pytest.mark.parametrize("form", ["library", "pytest", "ci", "python", "standalone"])
def test_each_export_that_is_code_names_the_setups_model(export, form):
    text = export(form).read_text("utf-8")
    assert "server/measured" in text
    assert "gpt-6" not in text


@pytest.mark.parametrize("template", ["{{ answer }}", "{{ answer }} {{ input.question }}"])
def test_the_python_export_runs_as_it_is(export, provider, capsys, template):
    runpy.run_path(export("library", spec=spec_of(template)))
    assert "reasoning: because\nlabel: pass" in capsys.readouterr().out
    assert provider.calls[0].body["max_tokens"] == 77


@pytest.mark.parametrize(
    ("output", "passing", "good", "bad"),
    [
        (LABEL, "", "pass", "fail"),
        (RATING, 'pass = "at most 2"', 2, 3),
        ({"type": "boolean"}, "pass = false", False, True),
    ],
)
def test_the_pytest_export_fails_with_the_judges_reason(export, provider, tmp_path, output, passing, good, bad):
    file = export(
        "pytest", spec=spec_of(outputs={"why": REASONING, "v": output}), setup=f"{SETUP}[outputs.v]\n{passing}"
    )
    runs = []
    for reply in ("prose", {"why": "It is rude.", "v": bad}, {"why": "", "v": good}):
        provider.answer = lambda _, reply=reply: reply
        runs.append(subprocess.run(["pytest", "-q", file], cwd=tmp_path, capture_output=True, text=True))
        for cached in (tmp_path / ".judge-cache").iterdir():
            cached.unlink()
    assert [run.returncode for run in runs] == [1, 1, 0]
    assert "AssertionError: It is rude." in runs[1].stdout


@pytest.mark.slow
def test_the_ci_export_stops_a_bad_judge_and_a_worse_app(export, cli, provider, tmp_path):
    script = export("ci")
    (tmp_path / "rows.jsonl").write_text(json_lines(ROWS))
    (tmp_path / "worse.jsonl").write_text(json_lines(row | {"output": {"text": "bad"}} for row in ROWS))
    cli("rows", "add", "rows.jsonl", "--key", "id")
    cli("labels", "import", "rows", "rows.jsonl", "--set", "my judge/label", "--column", "gold", "--by", "rater")

    def status(*files):
        return subprocess.run(["sh", script, *files], cwd=tmp_path, capture_output=True).returncode

    assert status() == 1
    cli("prune", "--clear-cache")
    provider.answer = lambda call: FAIL if call.last == "bad" else PASS
    assert [status(), status("worse.jsonl", "rows.jsonl"), status("rows.jsonl", "worse.jsonl")] == [0, 0, 1]
    assert "It meets its gates." in (tmp_path / "judge-card.html").read_text()


def test_a_models_name_stays_text_in_every_export(export, provider, tmp_path):
    for form in ("library", "python", "standalone"):
        runpy.run_path(export(form, "--model", AWKWARD_MODEL))
    (tmp_path / "judge-workbench").write_text('#!/bin/sh\nprintf "%s" "$3"')
    (tmp_path / "judge-workbench").chmod(0o755)
    script = export("ci", "--model", AWKWARD_MODEL)
    done = subprocess.run(
        ["/bin/sh", script], cwd=tmp_path, env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == (f"--model={AWKWARD_MODEL}", "")
    assert [call.body["model"] for call in provider.calls] == [AWKWARD_MODEL.removeprefix("server/")]


def test_the_standalone_script_has_the_setups_model_settings_and_columns(export, provider):
    score = runpy.run_path(export("standalone"))["score"]
    score({"answer": "the reference", "output": '{"text": "the reply"}'}, api_base=provider.url)
    score({"answer": "by its own name"}, api_base=provider.url)
    assert [(call.body["model"], call.body["max_tokens"], call.last) for call in provider.calls] == [
        ("measured", 77, "the reply"),
        ("measured", 77, "by its own name"),
    ]
    with pytest.raises(ValueError, match="no value for 'answer'"):
        score({"answer": "the reference", "output": {}}, api_base=provider.url)


def test_the_standalone_script_never_sends_a_conversation_in_place_of_its_transcript(export, provider):
    score = runpy.run_path(export("standalone", setup=SETUP.replace("output.text", "answer.@transcript")))["score"]
    with pytest.raises(ValueError, match="@transcript"):
        score({"answer": [{"role": "user", "content": "Hi"}]}, api_base=provider.url)
    score({"answer": "User: Hi"}, api_base=provider.url)
    assert [call.last for call in provider.calls] == ["User: Hi"]


def test_an_export_that_loads_the_files_needs_them_and_the_others_do_not(cli, export, tmp_path):
    assert "Save it in the app first" in cli("export", "faithfulness", "--to", "pytest").err
    assert export("json", setup="not toml").read_text().startswith("{")
    assert cli("export", "my judge", "--to", "library").status == 2


def test_the_standalone_script_gives_another_model_none_of_the_setups_settings(export, provider):
    spec, setup = spec_of(chat("Judge it.", "{{ answer }}{{ docs }}")), f'{SETUP}docs = ""'
    score = runpy.run_path(export("standalone", spec=spec, setup=setup))["score"]
    score({"answer": "mine"}, model="server/other", api_base=provider.url)
    (call,) = provider.calls
    assert (call.last, call.body["temperature"], "max_tokens" in call.body) == ("mine", 0, False)


def test_the_apps_ci_script_compares_by_the_datasets_own_key(workspace):
    draft = spec_on(workspace, "mine", SIMPLE, store_rows(workspace, [{"trace id": 1, "answer": "a"}], key="trace id"))
    script = EXPORT_FORMS["ci"].write(exported_judge(workspace, draft, ModelChoice()))
    assert "--key='trace id'" in script


def test_the_commands_ci_script_compares_by_the_key_of_the_shared_rows(export, cli, workspace):
    store_rows(workspace, [{"trace id": 1, "answer": "a"}], key="trace id")
    cli("rows", "share", "rows")
    assert "--key='trace id'" in export("ci").read_text()
