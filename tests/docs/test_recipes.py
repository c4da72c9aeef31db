"""The recipes, as the manual has them, against the real libraries. Each runs in a process of its own."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.docs import PROJECT, write_files
from tests.support.specs import PASS

RUDE = {"reasoning": "It is curt.", "label": "fail"}


@pytest.fixture
def python(provider, tmp_path):
    write_files(PROJECT / "docs" / "library.md", tmp_path)
    provider.answer = lambda call: RUDE if "manual" in call.last else PASS
    (tmp_path / "core").mkdir()
    (tmp_path / "core" / "__init__.py").write_text("raise RuntimeError('the project has its own core')")

    def run(*arguments, **variables):
        quiet = {"MLFLOW_DISABLE_TELEMETRY": "true", "DO_NOT_TRACK": "true", "OPENAI_BASE_URL": provider.url}
        environment = os.environ | quiet | variables
        return subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


def fail_on_the_rude_reply(provider):
    provider.answer = lambda call: "prose" if "manual" in call.last else PASS


def test_pytest_fails_the_rude_reply_with_the_reason_and_pays_once(python, provider):
    for _ in range(2):
        done = python("-m", "pytest", "-q", "test_replies.py")
        assert ("1 failed, 1 passed" in done.stdout, "AssertionError: It is curt." in done.stdout) == (True, True)
    assert len(provider.calls) == 2


@pytest.mark.parametrize(("judge_fails", "mean"), [(False, "0.5"), (True, "1.0")])
def test_mlflow_records_verdicts_and_counts_no_failure_as_one(python, provider, tmp_path, judge_fails, mean):
    pytest.importorskip("sqlalchemy", reason="needs the extra `test-recipes`")
    if judge_fails:
        fail_on_the_rude_reply(provider)
    program = (tmp_path / "with_mlflow.py").read_text() + (
        "for trace in mlflow.search_traces(run_id=result.run_id, return_type='list'):\n"
        "    print([(one.rationale, bool(one.error)) for one in trace.info.assessments])"
    )
    done = python("-c", program, MLFLOW_TRACKING_URI=f"sqlite:///{tmp_path}/mlflow.db")
    assert done.returncode == 0, done.stderr
    recorded = {mean, "[('r', False)]", "[(None, True)]" if judge_fails else "[('It is curt.', False)]"}
    assert recorded <= set(done.stdout.splitlines())


class Langfuse(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.answer({"data": []})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.endswith("/scores"):
            self.server.scores += json.loads(body)
        self.answer({"successes": [], "errors": []})

    def answer(self, body):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.mark.parametrize("judge_fails", [False, True])
def test_langfuse_is_sent_each_verdict_with_its_reason_and_none_for_a_failure(python, provider, judge_fails):
    pytest.importorskip("langfuse", reason="needs the extra `test-recipes`")
    if judge_fails:
        fail_on_the_rude_reply(provider)
    with ThreadingHTTPServer(("127.0.0.1", 0), Langfuse) as server:
        server.scores = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        done = python("with_langfuse.py", LANGFUSE_BASE_URL=address, LANGFUSE_PUBLIC_KEY="p", LANGFUSE_SECRET_KEY="s")
        server.shutdown()
    assert done.returncode == 0, done.stderr
    scores = sorted((score["name"], score["value"], score["comment"]) for score in server.scores)
    assert scores == ([] if judge_fails else [("polite", "fail", "It is curt.")]) + [("polite", "pass", "r")]


def test_the_promptfoo_assertion_passes_no_row_that_the_judge_failed_on(python, provider):
    program = "import polite; print([polite.get_assert(text, {})['pass'] for text in ('Thanks', 'The manual')])"
    judged = python("-c", program).stdout
    fail_on_the_rude_reply(provider)
    assert judged == python("-c", program).stdout == "[True, False]\n"
