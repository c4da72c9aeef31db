"""1,024 rows, 64 in flight, against a server that answers in 250 ms. The median of three rounds."""

import statistics
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import rivals
from tests.benchmarks.processes import measured, run_command, write_inputs
from tests.benchmarks.timed_server import take_span, timed_server

ROWS, ROUNDS = 1024, 3

with tempfile.TemporaryDirectory() as folder, timed_server(0.25) as url:
    inputs, seen = write_inputs(Path(folder), ROWS), {}
    for turn in range(ROUNDS):
        sides = {
            name: [sys.executable, rivals.__file__, name, inputs[1], url]
            for name in ("aiohttp_loop", "autoevals_loop", "litellm_loop")
        }
        sides |= {
            model: run_command(inputs, f"{folder}/{turn}/{model}", model, url)
            for model in ("server/m", "openai/gpt-4o")
        }
        for name, command in sides.items():
            whole, _ = measured(command)
            calls, span = take_span(url)
            assert calls == ROWS
            seen.setdefault(name, []).append((span, whole))

medians = {name: [statistics.median(column) for column in zip(*rounds, strict=True)] for name, rounds in seen.items()}
for name, (span, whole) in medians.items():
    print(f"{name:16} first request to last reply {span:6.2f} s, whole process {whole:6.2f} s")
for ours, theirs in (("server/m", "aiohttp_loop"), ("server/m", "autoevals_loop"), ("openai/gpt-4o", "litellm_loop")):
    span, whole = (a / b for a, b in zip(medians[ours], medians[theirs], strict=True))
    print(f"{ours} over {theirs}: {span:.2f}x, whole process {whole:.2f}x")
