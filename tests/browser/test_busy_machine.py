"""On a busy machine a tab hears late that the page has changed, and goes on asking about the old one."""

import contextlib
import threading

import pytest
from playwright.sync_api import expect

from judge_workbench.drafts.draft import Draft
from tests.support.provider import wait_until
from tests.support.specs import PASS, SIMPLE, chat, numbered_rows, spec_of
from tests.support.workspace import edit_spec

LONGER_THAN_A_POLL_MS = 2_600


class SlowLine:
    """It can hold back what the app sends to the tab."""

    def __init__(self, screen):
        self._screen, self._held = screen, None
        screen.page.route_web_socket("**/stream", self._connect)
        screen.page.reload()
        screen.ready()

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(lambda m: socket.send(m) if self._held is None else self._held.append(m))

    @contextlib.contextmanager
    def held(self):
        self._held = []
        yield
        self._screen.page.wait_for_timeout(LONGER_THAN_A_POLL_MS)
        while self._held:
            self._socket.send(self._held.pop(0))
        self._held = None
        self._screen.page.wait_for_timeout(LONGER_THAN_A_POLL_MS)


@pytest.fixture
def screen(screen_with):
    return screen_with(SIMPLE, numbered_rows(3))


def test_a_new_spec_opens_from_another_page(screen):
    line = SlowLine(screen)
    screen.go("Label")
    screen.click("New")
    with line.held():
        screen.button("Create").click()
    expect(screen.field("Message 1")).to_have_value("")


def test_several_models_start_and_their_runs_are_shown(screen, provider):
    line, released = SlowLine(screen), threading.Event()
    provider.answer = lambda call: released.wait(60) and PASS
    for model in ("one", "two"):
        screen.use_server(provider, model)
    screen.click("Run all 3")
    screen.tick("Also with")
    with line.held():
        screen.button("Start").click()
    screen.sees("Compare runs")
    released.set()
    expect(screen.lines("Runs")).to_have_count(2)


def test_a_late_poll_that_finds_news_does_not_go_back_to_the_old_page(screen, workspace):
    line = SlowLine(screen)
    screen.go("Label")
    screen.click("New")
    with line.held():
        screen.button("Create").click()
        # Playwright passes the tab's messages on only while it is being called.
        wait_until(lambda: screen.page.wait_for_timeout(20) or "my-judge" in workspace.spec_names())
        screen.page.wait_for_timeout(700)
        edit_spec(Draft(workspace, "my-judge"), lambda _: spec_of(chat("From another tab.")))
    expect(screen.field("Message 1")).to_have_value("From another tab.")
