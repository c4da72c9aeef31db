"""Opening each page on 200 traces of 50 kB, against 200 short ones."""

import contextlib
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pandas as pd

from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.workspace import Workspace
from tests.benchmarks.processes import measured, run_command
from tests.benchmarks.timed_server import timed_server
from tests.support.app import App, Screen, chromium
from tests.support.specs import numbered_rows, spec_of
from tests.support.traces import trace
from tests.support.workspace import json_lines, labels_of, rows_of

ROWS, VISITS = 200, 9
LANDMARKS = {
    "Rows": "Double-click a cell",
    "Label": "rows labelled",
    "Results": "The true pass rate",
    "Edit": "Try this row",
}
SHOWS = "text => document.body.textContent.includes(text)"
TRACES = [trace(number, 50_000) for number in range(ROWS)]
SIDES = {  # the file's name and text, and the template
    "short rows": ("rows.jsonl", json_lines(numbered_rows(ROWS)), "{{ answer }}"),
    "traces": ("rows.jsonl", json_lines(TRACES), "{{ transcript }}"),
    "traces as pandas saves them": ("rows.csv", pd.DataFrame(TRACES).to_csv(index=False), "{{ transcript }}"),
}


def fill(folder, url, name, text, template):
    """Every row is judged, and half are labelled."""
    with Workspace(folder) as workspace:
        create_spec(workspace, "spec", spec_of(template))
    (folder / name).write_text(text, "utf-8")
    measured(run_command(["spec", str(folder / name)], str(folder), "server/m", url))
    with Workspace(folder) as workspace:
        Draft(workspace, "spec").use_dataset(workspace.dataset_id("rows"))
        labels = labels_of(workspace, "spec")
        for row in rows_of(labels)[::2]:
            labels.give(row, "someone", "pass" if row.position % 3 else "fail")


seconds = defaultdict(list)
with contextlib.ExitStack() as stack:
    url, browser, screens = stack.enter_context(timed_server(0)), stack.enter_context(chromium()), {}
    for side, given in SIDES.items():
        fill(folder := Path(stack.enter_context(tempfile.TemporaryDirectory())), url, *given)
        screens[side] = Screen(browser, stack.enter_context(App(folder)).url)
    for _ in range(1 + VISITS):
        for side, screen in screens.items():
            for page, landmark in LANDMARKS.items():
                started = time.perf_counter()
                screen.page.get_by_test_id("stTopNavLink").filter(has_text=page, visible=True).first.click()
                screen.page.wait_for_function(SHOWS, arg=landmark)
                seconds[page, side].append(time.perf_counter() - started)
                screen.settle()

for page in LANDMARKS:
    first_short, *short = seconds[page, "short rows"]
    for side in SIDES:
        first, *later = seconds[page, side]
        median = statistics.median(later)
        ratios = f"{median / statistics.median(short):.2f}x; first visit {first / first_short:.2f}x"
        print(f"{page}, {side}: {1000 * median:,.0f} ms ({ratios})")
