"""Whole processes, timed, on rows of 1 kB."""

import compileall
import json
import os
import subprocess
import sys

import judge_workbench
import workbench
from tests.support.specs import SIMPLE

WORKBENCH = [sys.executable, "-m", "workbench"]
# A child's peak memory starts from its parent's, so the parent has to be small.
_LAUNCHER = """import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
OFFLINE = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true"}

# As pip does for every other side. Under PYTHONDONTWRITEBYTECODE, ours alone would be compiled at each start.
for package in (judge_workbench, workbench):
    compileall.compile_dir(package.__path__[0], quiet=1)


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
    done = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command], capture_output=True, env=os.environ | OFFLINE, check=True
    )
    seconds, peak = map(float, done.stdout.split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)
