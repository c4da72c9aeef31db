"""`report` with four judges against four runs, and the Report page against Results, on 10,000 rows of 1 kB."""

import contextlib
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from judge_workbench.saved_models.model_choice import ModelChoice, put_choice
from judge_workbench.workspace import Workspace
from tests.benchmarks.processes import WORKBENCH, measured
from tests.benchmarks.timed_server import take_span, timed_server
from tests.support.app import App, Screen, chromium
from tests.support.specs import chat, spec_of
from tests.support.weekly import change_setup
from tests.support.workspace import labels_of, spec_on, store_rows

ROWS, LABELS, ROUNDS, TABS, VISITS = 10_000, 400, 3, 5, 3
JUDGES = ["first", "second", "third", "fourth"]
LANDMARKS = {
    "Results": "document.querySelector('.jw-bars') && document.querySelector('.jw-lines tbody tr')",
    "Report": "document.querySelector('g.role-mark path') && document.querySelector('.st-key-failing-rows tbody tr')",
}


def set_up(folder, url):
    dice, rows = random.Random(0), []
    for number in range(ROWS):
        broken = [name for name in JUDGES if dice.random() < 0.1]
        gold = {name: ("pass", "fail")[(name in broken) != (dice.random() < 0.03)] for name in JUDGES}
        text = " ".join([str(number), *(f"breaks-{name}" for name in broken), "word " * 200])
        rows.append({"answer": text} | (gold if number < LABELS else dict.fromkeys(gold)))
    with Workspace(folder) as workspace:
        dataset = store_rows(workspace, rows)
        put_choice(workspace, "judge", None, ModelChoice("server", "any", url))
        for name in JUDGES:
            spec_on(workspace, name, spec_of(chat(f"Judge {name}.")), dataset)
            labels_of(workspace, name).take_column(name)
            change_setup(workspace, name, {"model": {"name": f"server/{name}"}})


def timed(folder, url, *commands):
    """The whole processes' seconds, and those from each one's first request to its last reply."""
    set_up(folder, url)
    whole, spans = 0, []
    for words in commands:
        whole += measured([*WORKBENCH, *words, "--workspace", str(folder), "--concurrency", "64"])[0]
        spans.append(take_span(url))
    assert sum(calls for calls, _ in spans) == ROWS * len(JUDGES)
    return whole, sum(span for _, span in spans)


def open_page(screen, page):
    screen.go("Export")
    started = time.perf_counter()
    screen.page.get_by_test_id("stTopNavLink").filter(has_text=page, visible=True).first.click()
    screen.page.wait_for_function(f"() => Boolean({LANDMARKS[page]})")
    taken = time.perf_counter() - started
    screen.settle()
    return taken


with contextlib.ExitStack() as stack:
    url, root = stack.enter_context(timed_server(0)), Path(stack.enter_context(tempfile.TemporaryDirectory()))
    singly, together = [], []
    for turn in range(ROUNDS):
        singly.append(timed(root / f"runs-{turn}", url, *(["run", name] for name in JUDGES)))
        together.append(timed(folder := root / f"report-{turn}", url, ["report", "rows", *JUDGES]))
    for place, what in enumerate(("Whole processes", "First request to last reply")):
        runs, report = (statistics.median(times[place] for times in side) for side in (singly, together))
        print(f"{what}: four runs {runs:.1f} s, the report {report:.1f} s ({report / runs:.2f}x)")
    app, browser, seconds = stack.enter_context(App(folder)), stack.enter_context(chromium()), defaultdict(list)
    for tab in range(1 + TABS):  # the first only has the server import what the pages need
        for page in LANDMARKS:
            screen = Screen(browser, f"{app.url}/export?spec=first")
            for visit in range(1 + VISITS):
                seconds[page, bool(tab), "Later visits" if visit else "A tab's first visit"].append(
                    open_page(screen, page)
                )
            screen.page.close()
    for what in ("A tab's first visit", "Later visits"):
        results, report = (1000 * statistics.median(seconds[page, True, what]) for page in LANDMARKS)
        print(f"{what}: Results {results:,.0f} ms, Report {report:,.0f} ms ({report / results:.2f}x)")
