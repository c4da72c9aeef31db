import json
import socket
import subprocess
import sys

import pytest

from core.formats.python_export import spec_to_python
from tests.support.specs import FAITHFULNESS, SIMPLE, spec_of


@pytest.fixture
def files(tmp_path):
    (tmp_path / "saved_specs").mkdir()
    (tmp_path / "saved_specs" / "mine.json").write_text(SIMPLE.model_dump_json())
    (tmp_path / "typo.json").write_text(spec_of("{{ anwser }}").model_dump_json())
    (tmp_path / "bad.json").write_text(spec_of("{{", {}).model_dump_json())
    (tmp_path / "judge.py").write_text(spec_to_python(FAITHFULNESS))
    (tmp_path / "rows.csv").write_text("Answer;q;docs\n007;why;d\n;how;d\n")


@pytest.mark.usefixtures("files")
class TestWithFiles:
    def test_check_reports_every_spec_and_every_problem(self, cli):
        outcome = cli("check", "mine", "bad.json", "judge.py", "pairwise")
        assert outcome.status == 1
        assert [line.split(": ")[1] for line in outcome.out.splitlines()] == ["ok", "error", "error", "ok", "ok"]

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
        assert "core.spec.model" in loaded
        assert not loaded & {"litellm", "pandas", "scipy", "numpy", "streamlit", "aiohttp"}


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("--port", taken.getsockname()[1], "--no-browser")
    assert (outcome.status, "is in use" in outcome.err) == (2, True)
