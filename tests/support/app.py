"""The real app in its own process, and Chromium to drive it."""

import contextlib
import re
import shutil
import socket
import subprocess
import sys
import time

from playwright.sync_api import expect, sync_playwright

from tests.support.reruns import Reruns

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SAVED = re.compile("^saved$")
_PATIENCE_SECONDS = 30
# Streamlit sends a click after the present frame, and a control that has just been drawn may send something in turn.
_IS_AT_REST = """async () => {
    const isAtRest = () => document.querySelector("[data-testid=stApp][data-test-script-state=notRunning]")
        && document.querySelector(".jw-outbox[aria-busy=false]");
    const wasAtRest = isAtRest();
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return Boolean(wasAtRest && isAtRest());
}"""
expect.set_options(timeout=_PATIENCE_SECONDS * 1000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def wait_for_port(port, process):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
            connection.sendall(b"GET / HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
            if connection.recv(1):  # the app also listens for a moment, only to see that the port is free
                return
        time.sleep(0.05)
    raise RuntimeError(f"Nothing came up on port {port}.")


class App:
    def __init__(self, folder, command=(sys.executable, "-P", "-m", "workbench")):
        self.folder, self._command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        self._process = subprocess.Popen([*self._command, "--no-browser", "--port", str(self.port)], cwd=self.folder)
        wait_for_port(self.port, self._process)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


class Screen:
    """A page, in the words that a person would use."""

    def __init__(self, browser, url, **options):
        self.page = browser.new_page(**{"viewport": {"width": 1366, "height": 768}, **options})
        self.preview = self.page.locator(".jw-preview")
        self.dialog = self.page.get_by_role("dialog")
        self.sidebar = self.page.get_by_test_id("stSidebar")
        self.errors, self.requests, self._reruns = [], [], Reruns(self.page)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.ready()

    def ready(self):
        expect(self.sidebar.locator(".st-key-new-model")).to_be_visible()
        self.settle()

    @contextlib.contextmanager
    def asking_for_a_run(self):
        """For a control that doesn't send at once."""
        before = self._reruns.asked
        yield
        self.settle(lambda: self._reruns.asked > before)

    def settle(self, has_begun=lambda: True):
        """Until every change is confirmed, every run that the page asked for has ended, and the result is drawn."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            was_done = has_begun() and self._reruns.are_done
            if self.page.evaluate(_IS_AT_REST) and was_done and self._reruns.are_done:
                return
        raise AssertionError("The page did not come to rest.")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button").filter(has=self.page.get_by_text(name, exact=True))

    def click(self, name, within=None, nth=0):
        self.button(name, within).filter(visible=True).nth(nth).click()
        self.settle()

    def go(self, page):
        link = self.page.get_by_test_id("stTopNavLink").filter(has_text=page, visible=True).first
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        self.settle()

    def label_in_order(self):
        self.go("Label")
        self.choose("Order", "Unlabelled, in order")

    def figure(self, title, text):
        expect(self.page.locator(".jw-bars tr", has_text=title)).to_contain_text(text)

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.settle()

    def field(self, label, within=None):
        return (within or self.page).get_by_label(label, exact=True)

    def fill(self, label, text, within=None, nth=0):
        self.field(label, within).nth(nth).fill(text)
        self.field(label, within).nth(nth).blur()
        self.settle()

    def choose(self, label, option, within=None, nth=0):
        chooser = (within or self.page).get_by_role("combobox", name=label).nth(nth)
        chooser.select_option(element=chooser.locator("option:enabled", has_text=option).first.element_handle())
        self.settle()

    def tick(self, label, within=None, nth=0):
        (within or self.page).get_by_role("checkbox", name=label).nth(nth).click()
        self.settle()

    def type_at_end(self, label, text, nth=0):
        self.field(label).nth(nth).focus()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text)

    def retype(self, label, text, nth=0):
        """Key by key, and without leaving the box."""
        self.field(label).nth(nth).focus()
        self.page.keyboard.press("Control+a")
        self.type(text)

    def type(self, text):
        """Playwright would put a tab into the text, where a person means the key."""
        for part in re.split("(\t)", text):
            self.page.keyboard.press("Tab") if part == "\t" else self.page.keyboard.type(part)

    def save(self):
        self.click("Save")
        self.sees(SAVED)

    def menu(self, action, name=None):
        """Renames, duplicates or deletes the open spec."""
        self.click("More")
        self.page.get_by_role("menuitem", name=action).click()
        if name:
            self.fill("Name", name, self.dialog)
        self.click(action, self.dialog)

    def sees(self, text, within=None):
        expect((within or self.page).get_by_text(text).filter(visible=True).first).to_be_visible()

    def upload(self, name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator("input[type=file]").set_input_files(file)

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(name).filter(visible=True).last.click()
        return download.value.path().read_text("utf-8-sig")

    def use_server(self, provider, model="judge", route="OpenAI-compatible server"):
        self.sidebar.locator(".st-key-new-model button").click()
        self.choose("Provider", route, self.dialog)
        self.fill("Model name", model, self.dialog)
        self.fill("Address", provider.url, self.dialog)
        self.click("Add the model")

    def set_up(self, **boxes):
        """Fills boxes in the model's settings."""
        self.click("Settings")
        for label, text in boxes.items():
            self.fill(label, text, self.dialog)
        self.click("Done")

    def run(self):
        """On every row. It ends on the Results page."""
        self.go("Results")
        self.click("New run")
        self.click("Start", self.dialog)
        self.sees(". Cost: ")
        self.settle()

    def lines(self, table="Rows"):
        return self.page.get_by_role("grid", name=table).locator("tbody tr")

    def next_row(self):
        self.page.keyboard.press("Alt+ArrowDown")
        self.settle()
