import json
import shutil
import socket
import subprocess
import sys

import pytest

from judge_workbench.formats.exported_judge import ExportedJudge
from judge_workbench.formats.python_export import spec_to_python
from tests.support.provider import Completion, Status
from tests.support.specs import FAITHFULNESS, PASS, SIMPLE, numbered_rows, spec_of


@pytest.fixture
def files(tmp_path):
    (tmp_path / "saved_specs").mkdir()
    (tmp_path / "saved_specs" / "mine.json").write_text(SIMPLE.model_dump_json())
    (tmp_path / "typo.json").write_text(spec_of("{{ anwser }}").model_dump_json())
    (tmp_path / "bad.json").write_text(spec_of("{{", {}).model_dump_json())
    (tmp_path / "judge.py").write_text(spec_to_python(ExportedJudge(FAITHFULNESS)))
    (tmp_path / "rows.csv").write_text("Answer;q;docs\n007;why;d\n;how;d\n")


@pytest.mark.usefixtures("files")
class TestWithFiles:
    def test_check_reports_every_spec_and_every_problem(self, cli):
        outcome = cli("check", "mine", "bad.json", "judge.py", "pairwise")
        assert outcome.status == 1
        assert [line.split(": ")[1] for line in outcome.out.splitlines()] == ["ok", "error", "error", "ok", "ok"]

    @pytest.mark.parametrize("setup", ["[model", "modle.name = 'x'", "columns.gone = 'x'", "outputs.label.pass = 'so'"])
    def test_check_does_not_say_ok_of_a_spec_with_a_faulty_setup(self, cli, tmp_path, setup):
        (tmp_path / "saved_specs" / "mine.toml").write_text(setup)
        outcome = cli("check", "mine")
        assert (outcome.status, outcome.out, "mine.toml" in outcome.err) == (2, "", True)

    def test_render_maps_columns_and_fails_only_the_row_that_lacks_an_input(self, cli):
        outcome = cli("render", "judge.py", "rows.csv", "--map", "query=q")
        first, second = outcome.records
        assert (first["row"], first["messages"][1]["content"]) == (1, "Question: why\nDocuments: d\nAnswer: 007")
        assert (outcome.status, second["error"]["kind"]) == (1, "missing_input")

    def test_what_is_rendered_is_what_is_sent(self, cli, provider):
        rendered = cli("render", "mine", "rows.csv", "--limit", "1").records[0]["messages"]
        outcome = cli("run", "mine", "rows.csv", "--limit", "1", "--model", "server/m", "--api-base", provider.url)
        assert [call.messages for call in provider.calls] == [rendered]
        contract = {"row": 1, "status": "ok", "inputs": {"answer": "007"}, "error": None}
        assert contract.items() <= outcome.records[0].items()

    def test_export_prints_the_spec_and_nothing_else(self, cli):
        assert cli("export", "judge.py", "--to", "json").json == json.loads(FAITHFULNESS.model_dump_json())

    @pytest.mark.parametrize(
        ("command", "words"),
        [
            ("run typo.json rows.csv", 'did you mean "Answer"'),
            ("run bad.json rows.csv", "can't run"),
            ("run nowhere rows.csv", "neither a file nor a saved spec"),
            ("run mine nowhere.csv", "No such file"),
            ("run mine rows.csv --map answer=nothing", "no column"),
            ("run mine rows.csv --out rows.csv", "overwrite"),
            ("run mine rows.csv --out x.pdf", ".xlsx"),
            ("run mine rows.csv --limit 0", "--limit"),
            ("run mine rows.csv --max-cost 1", "needs a price"),
            ("run mine rows.csv --api-base http://me:secret@127.0.0.1/", "password"),
            ("evaluate mine rows.csv --expect reasoning=q", "not an output with choices"),
            ("probe mine rows.csv --field label --swap answer,other", "no variable"),
        ],
    )
    def test_bad_input_exits_2_in_a_line_or_two_before_any_call(self, cli, provider, command, words):
        name, *rest = command.split()
        outcome = cli(name, "--model", "server/m", "--api-base", provider.url, *rest)
        assert (outcome.status, outcome.out, provider.calls) == (2, "", [])
        assert words in outcome.err
        assert len(outcome.err.splitlines()) <= 2

    @pytest.mark.parametrize("command", ["check mine", "render mine rows.csv", "export mine --to standalone"])
    def test_quick_commands_load_nothing_heavy(self, tmp_path, command):
        program = "import sys; from workbench.cli.main import main; main(); print(*sys.modules)"
        done = subprocess.run([sys.executable, "-c", program, *command.split()], cwd=tmp_path, capture_output=True)
        loaded = set(done.stdout.decode().splitlines()[-1].split())
        assert "judge_workbench.spec.model" in loaded
        assert not loaded & {"litellm", "pandas", "scipy", "numpy", "streamlit", "aiohttp"}


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("--port", taken.getsockname()[1], "--no-browser")
    assert (outcome.status, "is in use" in outcome.err) == (2, True)


@pytest.mark.parametrize("out", ["no such folder/out.csv", "taken.csv", "rows.jsonl/out.csv"])
@pytest.mark.parametrize("command_and_flags", [["run"], ["improve", "--expect", "label=gold"]])
def test_an_out_that_cannot_be_written_is_found_before_any_call(judge_rows, provider, tmp_path, out, command_and_flags):
    (tmp_path / "taken.csv").mkdir()
    name, *flags = command_and_flags
    outcome = judge_rows(name, SIMPLE, [row | {"gold": "pass"} for row in numbered_rows(60)], *flags, "--out", out)
    assert (outcome.status, out.partition("/")[0] in outcome.err, provider.calls) == (2, True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file that is locked while it runs")
def test_an_out_that_another_program_holds_is_found_before_any_call(judge_rows, provider, tmp_path):
    """Linux guards a running program's file as Windows does a sheet that is open in Excel."""
    with subprocess.Popen([shutil.copy(shutil.which("cat"), tmp_path / "out.csv")], stdin=subprocess.PIPE):
        outcome = judge_rows("run", SIMPLE, numbered_rows(1), "--out", "out.csv")
    assert (outcome.status, "If another program has it open" in outcome.err, provider.calls) == (2, True, [])


def test_a_reader_that_has_gone_is_no_success_and_no_error(command, capfd):
    process = command("run", SIMPLE, numbered_rows(1))
    process.stdout.close()
    assert (process.wait(), "pipe" in capfd.readouterr().err) == (141, False)


@pytest.mark.parametrize(
    "flags", [["run"], ["evaluate", "--expect", "label=gold"], ["probe", "--field", "label", "--json"]]
)
def test_no_control_character_of_a_reply_reaches_the_terminal(judge_rows, provider, flags):
    text = "\x9b2J \x1b[2J \x7f \x9d"
    reply = Completion(json.dumps(PASS | {"reasoning": text}), model=text)
    provider.answer = lambda call: Status(400, text) if call.last.endswith(" 1") else reply
    outcome = judge_rows(
        flags[0], SIMPLE, [row | {"gold": "fail", "more": text} for row in numbered_rows(20)], *flags[1:]
    )
    assert "2J" in outcome.out + outcome.err
    assert not set("\x9b\x1b\x7f\x9d") & set(outcome.out + outcome.err)


@pytest.mark.parametrize(
    "in_address", ["sk-live-0123456789abcdef", "3f2b8c1e-7a4d-4e9b-b6c2-91d05e7fa834", "${GATEWAY_KEY}"]
)
def test_a_key_in_the_path_of_the_address_is_sent_and_not_stored(
    judge_rows, provider, tmp_path, monkeypatch, in_address
):
    key = in_address.replace("${GATEWAY_KEY}", "open-sesame")
    monkeypatch.setenv("GATEWAY_KEY", key if "$" in in_address else "")
    provider.answer = lambda call: Status(400, f"No route {call.path}") if call.last.endswith("2") else PASS
    outcome = judge_rows("run", SIMPLE, numbered_rows(2), "--api-base", f"{provider.root}/{in_address}/v1")
    stored = b"".join(path.read_bytes() for path in (tmp_path / ".judge-workbench").glob("*.db*")).decode("latin-1")
    assert (provider.calls[0].path, "No route" in stored) == (f"/{key}/v1/chat/completions", True)
    assert key not in stored + outcome.out + outcome.err
