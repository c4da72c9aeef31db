"""`run` on 10,000 and on 100,000 rows against a server that answers at once, then the pages on each."""

import tempfile
import time
from pathlib import Path

from core.trust.labelling import take_column
from core.workspace.workspace import Workspace
from tests.benchmarks.processes import measured, run_command, write_inputs
from tests.benchmarks.timed_server import timed_server
from tests.support.app import App, Screen, chromium
from tests.support.specs import SIMPLE


def page_seconds(folder):
    """On a second visit, when the imports are done, with every row labelled."""
    with Workspace(folder) as workspace:
        (dataset,) = workspace.datasets.all()
        workspace.create_spec("spec", SIMPLE)
        workspace.use_dataset("spec", dataset.id)
        take_column(workspace, "spec", dataset, "label", "gold")
    landmarks = {
        "Rows": "Double-click a cell",
        "Results": "Sent as user",
        "Trust": "development rows.",
        "Edit": "Try this row",
    }
    seconds = {}
    with App(folder) as app, chromium() as browser:
        screen = Screen(browser, app.url)
        for page, landmark in [*landmarks.items()] * 2:
            started = time.perf_counter()
            screen.page.get_by_test_id("stTopNavLink").filter(has_text=page, visible=True).first.click()
            screen.page.wait_for_function("text => document.body.textContent.includes(text)", arg=landmark)
            seconds[page] = time.perf_counter() - started
            screen.settle()
    return ", ".join(f"{page} {taken:.1f} s" for page, taken in seconds.items())


figures = []
for count in (10_000, 100_000):
    with tempfile.TemporaryDirectory() as name, timed_server(0) as url:
        seconds, memory = measured(run_command(write_inputs(Path(name), count), name, "server/m", url))
        figures.append((seconds, memory))
        print(f"{count:,} rows: {seconds:.1f} s, {memory:.0f} MB. Pages: {page_seconds(Path(name))}")
print(
    "Ten times the rows: {:.1f}x the time, {:.2f}x the memory".format(*(b / a for a, b in zip(*figures, strict=True)))
)
