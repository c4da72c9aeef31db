"""From a key to its showing in the preview, in Chromium: the editor against a bare page with the same pause."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from core.workspace.workspace import Workspace
from tests.support.app import App, Screen, chromium, free_port, wait_for_port
from tests.support.specs import LABEL, spec_of

ROUNDS, KEYS = 4, 10
BARE = """
import streamlit as st
text = st.text_input("Message 6", live="100ms")
st.html(f'<div class="jw-preview"><div data-rendered-by="server">{text}.</div></div>')
"""
# Both pages are timed alike: to the end of the first frame after the text is there, and after it is the server's.
WATCH = """() => { window.latency = new Promise(done => {
    const block = () => document.querySelector(".jw-preview").lastElementChild, before = block().textContent;
    const until = (key, isThere) => new Promise(painted => new MutationObserver((_, watcher) => {
        if (!isThere()) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => painted(performance.now() - key.timeStamp)));
    }).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true}));
    const hasChanged = () => block().textContent !== before;
    const isServers = () => hasChanged() && block().dataset.renderedBy === "server";
    const start = key => done(Promise.all([until(key, hasChanged), until(key, isServers)]));
    document.addEventListener("keydown", start, {once: true, capture: true});
}); }"""


def fill_workspace(folder):
    roles = ["system", "user", "assistant", "user", "assistant", "user"]
    messages = [{"role": role, "content": "Some words of a rubric. " * 12 + "{{ answer }} "} for role in roles]
    spec = spec_of(messages, {f"field_{n}": {**LABEL, "description": "What it is about."} for n in range(20)})
    rows = ({"answer": f"{n} " + "word " * 200} for n in range(10_000))
    with Workspace(folder) as workspace:
        workspace.create_spec("large", spec)
        workspace.use_dataset("large", workspace.datasets.create("rows", ["answer"], rows).id)


def latencies(page):
    page.get_by_label("Message 6").focus()
    for _ in range(KEYS):
        page.wait_for_timeout(400)
        page.evaluate(WATCH)
        page.keyboard.press("x")
        yield page.evaluate("window.latency")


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
            seen = {side: [] for side in pages}
            for side in [*pages] * ROUNDS:
                seen[side] += latencies(pages[side])
        finally:
            bare.kill()
baseline = statistics.median(painted for painted, _ in seen["bare"])
print(f"bare page {baseline:.0f} ms")
for title, times in zip(
    ("painted by the browser", "the server's rendering"), zip(*seen["editor"], strict=True), strict=True
):
    median = statistics.median(times)
    print(f"editor, {title} {median:.0f} ms: {median / baseline:.2f}x (slowest {max(times):.0f} ms)")
