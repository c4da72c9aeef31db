"""Whole processes, timed, on rows of 1 kB."""

import json
import os
import subprocess
import sys
import time

from tests.support.specs import SIMPLE

WORKBENCH = [sys.executable, "-m", "workbench"]
_OFFLINE = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true"}


def write_inputs(folder, count):
    (folder / "spec.json").write_text(SIMPLE.model_dump_json())
    with (folder / "rows.jsonl").open("w") as file:
        for number in range(count):
            print(
                json.dumps({"answer": f"{number} " + "word " * 200, "gold": ("pass", "fail")[number % 5 == 0]}),
                file=file,
            )
    return [str(folder / "spec.json"), str(folder / "rows.jsonl")]


def run_command(inputs, workspace, model, url):
    return [
        *WORKBENCH,
        "run",
        *inputs,
        "--workspace",
        workspace,
        "--model",
        model,
        "--api-base",
        url,
        "--concurrency",
        "64",
    ]


def measured(command):
    """Seconds, and the peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | _OFFLINE)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
