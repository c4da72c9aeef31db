"""`run`, storing a label, and opening each page, on 1,000 and on 100,000 labelled rows."""

import contextlib
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.workspace import Workspace
from tests.benchmarks.processes import measured, run_command, write_inputs
from tests.benchmarks.timed_server import timed_server
from tests.support.app import App, Screen, chromium
from tests.support.specs import SIMPLE
from tests.support.workspace import labels_of

SMALL, LARGE = COUNTS = (1_000, 100_000)
LABELS, VISITS, KEYS = 200, 9, 20
LANDMARKS = {
    "Rows": "Double-click a cell",
    "Label": "rows labelled",
    "Results": "The true pass rate",
    "Edit": "Try this row",
}
SHOWS = "text => document.body.textContent.includes(text)"
HAS_TITLE = "text => document.querySelector('.jw-control-deck h2').textContent.startsWith(text)"
seconds = defaultdict(list)  # by what was timed and the number of rows


@contextlib.contextmanager
def timed(what, count):
    started = time.perf_counter()
    yield
    seconds[what, count].append(time.perf_counter() - started)


def labelled_workspace(folder, count, url):
    """Every row has a label in the file that the timed ones are added to."""
    with Workspace(folder) as workspace:
        create_spec(workspace, "spec", SIMPLE)
    _, rows = write_inputs(folder, count)
    taken, memory = measured(run_command(["spec", rows], str(folder), "server/m", url))
    print(f"`run` on {count:,} rows: {taken:.1f} s, {memory:.0f} MB")
    with Workspace(folder) as workspace:
        Draft(workspace, "spec").use_dataset(workspace.dataset_id("rows"))
        (labels := labels_of(workspace, "spec")).take_column("gold")
        workspace.machine.put_labeller("someone")
        of_column, of_person = (
            workspace.labels.path(labels.dataset, labels.label_set, by) for by in ("column gold", "someone")
        )
        of_column.rename(of_person)
        with timed("Reading the label file anew, as after a pull", count):
            labels.labelling()


def store_a_label(workspace, count, turn):
    labels, row = (
        labels_of(workspace, "spec"),
        workspace.rows.at(workspace.dataset_id("rows"), 1 + turn * count // LABELS),
    )
    with timed("Storing a label", count):
        labels.give(row, "someone", "pass" if row.data["gold"] == "fail" else "fail")


def open_pages(screen, count, visit):
    for page, landmark in LANDMARKS.items():
        with timed(f"{page}, {'later visits' if visit else 'first visit'}", count):
            screen.page.get_by_test_id("stTopNavLink").filter(has_text=page, visible=True).first.click()
            screen.page.wait_for_function(SHOWS, arg=landmark)
        screen.settle()


def press_a_key(screen, count, turn):
    with timed("A label key, until the next row shows", count):
        screen.page.keyboard.press("2")
        screen.page.wait_for_function(HAS_TITLE, arg=f"{turn + 2} of ")
    screen.settle()


with contextlib.ExitStack() as stack:
    url, browser = stack.enter_context(timed_server(0)), stack.enter_context(chromium())
    folders = {count: Path(stack.enter_context(tempfile.TemporaryDirectory())) for count in COUNTS}
    for count, folder in folders.items():
        labelled_workspace(folder, count, url)
    workspaces = {count: stack.enter_context(Workspace(folder)) for count, folder in folders.items()}
    screens = {count: Screen(browser, stack.enter_context(App(folder)).url) for count, folder in folders.items()}
    for visit in range(1 + VISITS):  # the sizes take turns, and a label is stored between visits
        for count in COUNTS:
            open_pages(screens[count], count, visit)
            labels = labels_of(workspaces[count], "spec")
            labels.settle(workspaces[count].rows.at(labels.dataset.id, count - visit), "someone", "fail")
    for screen in screens.values():
        screen.go("Label")
        screen.choose("Order", "Every row")
    for turn in range(KEYS):
        for count in COUNTS:
            press_a_key(screens[count], count, turn)
    for screen in screens.values():
        screen.page.close()
    for turn in range(LABELS):
        for count in COUNTS:
            store_a_label(workspaces[count], count, turn)

for what in dict.fromkeys(what for what, _ in seconds):
    small, large = (1000 * statistics.median(seconds[what, count]) for count in COUNTS)
    print(f"{what}: {small:,.1f} ms with {SMALL:,} rows, {large:,.1f} ms with {LARGE:,} ({large / small:.2f}x)")
