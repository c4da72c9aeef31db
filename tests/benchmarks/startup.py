"""The commands that call no model, against importing litellm. The median of five rounds."""

import statistics
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.processes import WORKBENCH, measured, write_inputs

with tempfile.TemporaryDirectory() as folder:
    spec, rows = write_inputs(Path(folder), 100)
    sides = {
        "import litellm": [sys.executable, "-c", "import litellm"],
        "check": [*WORKBENCH, "check", spec],
        "render": [*WORKBENCH, "render", spec, rows],
        "export": [*WORKBENCH, "export", spec, "--to", "python"],
        "--help": [*WORKBENCH, "--help"],
    }
    medians = {name: statistics.median(measured(command)[0] for _ in range(5)) for name, command in sides.items()}
for name, seconds in medians.items():
    print(f"{name:16} {seconds:5.2f} s, {seconds / medians['import litellm']:.2f}x")
