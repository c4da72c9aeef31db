"""`evaluate` in a fresh clone, where each of 30 or 300 raters has labelled the same 200 rows."""

import random
import tempfile
from pathlib import Path

from judge_workbench.workspace import Workspace
from tests.benchmarks.processes import WORKBENCH, measured
from tests.benchmarks.timed_server import timed_server
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import json_lines, labels_of, rows_of, spec_on, store_rows


def seconds_with(raters, url):
    with tempfile.TemporaryDirectory() as folder:
        with Workspace(Path(folder)) as workspace:
            spec_on(workspace, "spec", SIMPLE, dataset := store_rows(workspace, numbered_rows(200)))
            rows, dice = rows_of(labels_of(workspace, "spec")), random.Random(0)
            for rater in range(raters):
                lines = (
                    {"key": row.key, "value": ("pass", "fail")[(row.position % 2) ^ (dice.random() < 0.1)]}
                    for row in rows
                )
                (path := workspace.labels.path(dataset, "spec/label", f"rater {rater}")).parent.mkdir(
                    parents=True, exist_ok=True
                )
                path.write_text(json_lines(lines))
        return measured(
            [*WORKBENCH, "evaluate", "spec", "--workspace", folder, "--model", "server/m", "--api-base", url]
        )[0]


with timed_server(0) as url:
    few, many = (seconds_with(raters, url) for raters in (30, 300))
print(f"30 raters: {few:.1f} s; 300 raters: {many:.1f} s ({many / few:.1f}x)")
