"""From a key, and from a click on a row, to its showing in the preview. In Chromium, against a bare page."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from judge_workbench.saved_models.model_choice import change_model
from judge_workbench.workspace import Workspace
from tests.support.app import App, Screen, chromium, free_port, wait_for_port
from tests.support.provider import Provider
from tests.support.specs import LABEL, spec_of
from tests.support.workspace import labels_of, run_on, run_to_the_end, spec_on, store_rows

ROUNDS, KEYS = 4, 10
BARE = """
import streamlit as st
text = st.text_input("Message 6", live="100ms")
st.session_state.clicks = st.session_state.get("clicks", 0) + st.button("Another row")
st.html(f'<div class="jw-preview"><div data-rendered-by="server">{text}. {st.session_state.clicks}</div></div>')
"""
# Both pages are timed alike: to the end of the first frame after the text is there, and after it is the server's.
WATCH = """event => { window.latency = new Promise(done => {
    const block = () => document.querySelector(".jw-preview").lastElementChild, before = block().textContent;
    const until = (key, isThere) => new Promise(painted => new MutationObserver((_, watcher) => {
        if (!isThere()) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => painted(performance.now() - key.timeStamp)));
    }).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true}));
    const hasChanged = () => block().textContent !== before;
    const isServers = () => hasChanged() && block().dataset.renderedBy === "server";
    const start = key => done(Promise.all([until(key, hasChanged), until(key, isServers)]));
    document.addEventListener(event, start, {once: true, capture: true});
}); }"""


def fill_workspace(folder):
    """Every row is labelled and judged, and one in ten is wrong."""
    roles = ["system", "user", "assistant", "user", "assistant", "user"]
    messages = [{"role": role, "content": "Some words of a rubric. " * 12 + "{{ answer }} "} for role in roles]
    spec = spec_of(messages, {f"field_{n}": {**LABEL, "description": "What it is about."} for n in range(20)})
    rows = ({"answer": f"{n} " + "word " * 200, "gold": "pass" if n % 10 else "fail"} for n in range(10_000))
    with Workspace(folder) as workspace, Provider() as provider:
        draft = spec_on(workspace, "large", spec, store_rows(workspace, rows))
        for part, value in (("route", "server"), ("name", "judge"), ("address", provider.url)):
            change_model(workspace, "judge", draft, part, value)
        labels_of(workspace, "large", "field_0").take_column("gold")
        assert run_to_the_end(workspace, run_on(workspace, provider, draft.dataset, "large", spec)).ok == 10_000


def latencies(page):
    page.get_by_label("Message 6").focus()
    for _ in range(KEYS):
        page.wait_for_timeout(400)
        page.evaluate(WATCH, "keydown")
        page.keyboard.press("x")
        yield page.evaluate("window.latency")


def clicks(page, side):
    for turn in range(KEYS):
        page.wait_for_timeout(400)
        page.evaluate(WATCH, "click")
        rows = page.get_by_role("grid").locator("tbody tr")
        (page.get_by_role("button", name="Another row") if side == "bare" else rows.nth(1 + turn % 3)).click()
        yield page.evaluate("window.latency")
    if side == "editor":
        rows.first.click()


with tempfile.TemporaryDirectory() as name:
    folder, port = Path(name), free_port()
    fill_workspace(folder)
    (folder / "bare.py").write_text(BARE)
    settings = f"server.port={port} server.address=127.0.0.1 server.headless=true runner.postScriptGC=false"
    settings += " browser.gatherUsageStats=false logger.hideWelcomeMessage=true server.fileWatcherType=none"
    command = [sys.executable, "-m", "streamlit", "run", "bare.py", *(f"--{item}" for item in settings.split())]
    with subprocess.Popen(command, cwd=folder) as bare, App(folder) as editor, chromium() as browser:
        try:
            wait_for_port(port, bare)
            pages = {"bare": browser.new_page(), "editor": Screen(browser, editor.url).page}
            pages["bare"].goto(f"http://127.0.0.1:{port}")
            seen, clicked = ({side: [] for side in pages} for _ in range(2))
            for side in [*pages] * ROUNDS:
                seen[side] += latencies(pages[side])
                clicked[side] += clicks(pages[side], side)
        finally:
            bare.kill()
for what, times in {"A key": seen, "Choosing a row": clicked}.items():
    baseline = statistics.median(painted for painted, _ in times["bare"])
    print(f"{what}: bare page {baseline:.0f} ms")
    titles = ("painted by the browser", "the server's rendering")
    for title, own in zip(titles, zip(*times["editor"], strict=True), strict=True):
        median = statistics.median(own)
        print(f"  editor, {title} {median:.0f} ms: {median / baseline:.2f}x (slowest {max(own):.0f} ms)")
