"""From a key on the Label page to the next row, among 10,000 rows: with six questions, against one."""

import contextlib
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from judge_workbench.workspace import Workspace
from tests.support.app import App, Screen, chromium
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import spec_on, store_rows

ROWS, TURNS = 10_000, 30
SIDES = {"one question": (1, "2"), "six questions, the last key": (6, "111112"), "six questions, Space": (6, " ")}
# To the end of the first frame after the row has changed.
WATCH = """() => { window.latency = new Promise(done => document.addEventListener("keydown", key => {
    const card = document.querySelector(".jw-card"), before = card.textContent;
    new MutationObserver((_, watcher) => {
        if (card.textContent === before) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - key.timeStamp)));
    }).observe(card, {subtree: true, childList: true});
}, {once: true, capture: true})); }"""


def fill(folder, questions):
    with Workspace(folder) as workspace:
        dataset = store_rows(workspace, numbered_rows(ROWS))
        for number in range(questions):
            spec_on(workspace, f"judge-{number}", SIMPLE, dataset)


def press(screen, keys):
    """Returns the milliseconds until the next row is painted, and until the labels are stored."""
    screen.page.keyboard.type(keys[:-1])
    screen.settle()
    screen.page.evaluate(WATCH)
    started = time.perf_counter()
    screen.page.keyboard.type(keys[-1])
    painted = screen.page.evaluate("window.latency")
    screen.page.wait_for_function("document.querySelector('.jw-outbox[aria-busy=false]')")
    return painted, 1000 * (time.perf_counter() - started)


times = defaultdict(list)
with contextlib.ExitStack() as stack:
    browser, screens = stack.enter_context(chromium()), {}
    for side, (questions, _) in SIDES.items():
        fill(folder := Path(stack.enter_context(tempfile.TemporaryDirectory())), questions)
        screens[side] = Screen(browser, f"{stack.enter_context(App(folder)).url}/label")
    for side in [*SIDES] * TURNS:
        times[side].append(press(screens[side], SIDES[side][1]))
        screens[side].settle()
medians = {side: list(map(statistics.median, zip(*found, strict=True))) for side, found in times.items()}
for side, own in medians.items():
    parts = zip(("painted", "stored"), own, medians["one question"], strict=True)
    print(f"{side}: " + ", ".join(f"{what} {ms:.0f} ms ({ms / base:.2f}x)" for what, ms, base in parts))
