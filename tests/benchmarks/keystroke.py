"""From a key to its showing in the preview, in Chromium: the editor against a bare page with the same debounce."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from core.workspace.workspace import Workspace
from tests.support.app import App, Screen, chromium, free_port, wait_for_port
from tests.support.specs import LABEL, spec_of
from workbench import app

ROUNDS, KEYS = 4, 10
SCRIPT = f"<script>{Path(app.__file__).with_name('live_typing.js').read_text()}</script>"
BARE = f"""
import streamlit as st
st.html({SCRIPT!r}, unsafe_allow_javascript=True)
st.html('<div class="jw-preview">' + st.text_area("Message 6", key="live-0") + ".</div>")
"""
WATCH = """() => { window.latency = new Promise(done => {
    const text = () => document.querySelector(".jw-preview").textContent, before = text();
    document.addEventListener("keydown", key => new MutationObserver((_, watcher) => {
        if (text() !== before) { watcher.disconnect(); done(performance.now() - key.timeStamp); }
    }).observe(document.body, {subtree: true, childList: true, characterData: true}), {once: true});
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
medians = {side: statistics.median(values) for side, values in seen.items()}
print(
    f"bare page {medians['bare']:.0f} ms, editor {medians['editor']:.0f} ms: {medians['editor'] / medians['bare']:.2f}x"
)
