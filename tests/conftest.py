import contextlib
import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from judge_workbench.workspace import Workspace
from tests.support.environment import isolate
from tests.support.provider import Provider
from tests.support.workspace import json_lines
from workbench.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


SLOW = ("tests/browser/", "tests/docs/", "test_local.py", "test_ollama.py", "test_cluster.py", "test_error_rates.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Besides those marked so, a test is slow if it needs a browser, a real model or a command's own process."""
    for item in items:
        is_slow = "command" in item.fixturenames or any(part in item.nodeid for part in SLOW)
        if is_slow and not item.get_closest_marker("journey"):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("JUDGE_WORKBENCH_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch, tmp_path_factory):
    """No test may find a real key or address, or leave one behind from a `.env` file."""
    before = dict(os.environ)
    isolate(monkeypatch, tmp_path_factory)
    yield
    for name in set(os.environ) - set(before):
        del os.environ[name]


@pytest.fixture
def provider(monkeypatch, no_real_provider):
    with Provider() as server:
        monkeypatch.setenv("OLLAMA_API_BASE", server.root)  # or litellm would fall back on Ollama's usual port
        yield server


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path) as opened:
        yield opened


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def arguments_for(provider, tmp_path):
    """Of a command that takes a spec, rows and a model, which is the loopback provider."""

    def arguments(command, spec, rows, *more, model="server/judge"):
        texts = {"spec.json": spec.model_dump_json(exclude_none=True), "rows.jsonl": json_lines(rows)}
        for name, text in texts.items():
            (tmp_path / "written").write_text(text, "utf-8")
            (tmp_path / "written").replace(tmp_path / name)  # another command may be reading it
        return [command, *texts, "--model", model, "--api-base", provider.url, *more]

    return arguments


@pytest.fixture
def judge_rows(cli, arguments_for):
    """Runs that command in this process."""
    return lambda *arguments, **model: cli(*arguments_for(*arguments, **model))


@pytest.fixture
def command(arguments_for, tmp_path):
    """Starts that command as a process of its own."""
    with contextlib.ExitStack() as started:

        def start(*arguments, **model):
            words = [sys.executable, "-m", "workbench", *arguments_for(*arguments, **model)]
            process = started.enter_context(subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
            started.callback(process.kill)
            return process

        yield start
