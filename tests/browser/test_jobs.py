import json
import sys
import threading

import pytest
from playwright.sync_api import expect

from tests.support.app import App
from tests.support.provider import Completion, Provider, Status
from tests.support.specs import PASS, SIMPLE, number_in, numbered_rows


def start_run(screen):
    screen.go("Results")
    screen.click("New run")
    screen.click("Start", screen.dialog)


def close_dialog(screen):
    screen.dialog.press("Escape")
    expect(screen.dialog).to_have_count(0)
    screen.settle()


def test_a_corrected_address_or_token_limit_is_offered_for_a_new_run(screen_with, provider):
    screen = screen_with(SIMPLE, numbered_rows(4))
    provider.answer = lambda call: Completion(json.dumps(PASS), "stop" if "max_tokens" in call.body else "length")
    with Provider(lambda call: Status(404)) as wrong:
        screen.use_server(wrong)
        start_run(screen)
        screen.sees("Check its name (Model name, under Settings)")
    screen.set_up(Address=provider.url)
    screen.click("Resume")
    screen.sees(wrong.url, screen.dialog)
    screen.click("Start anew with the new settings")
    screen.sees("4 rows: 0 scored, 4 errors")
    screen.sees("Raise it (Token limit, under Settings)")

    screen.set_up(**{"Token limit": "900"})
    screen.click("Retry errors")
    screen.click("Start anew with the new settings")
    screen.sees("4 rows: 4 scored")
    assert [call.body.get("max_tokens") for call in provider.calls] == [None] * 4 + [900] * 4


def test_results_and_retries_show_while_the_run_goes_on(screen_with, provider):
    fixed = threading.Event()
    down = Status(500, "The engine is down", {"Retry-After": "2"})
    provider.answer = lambda call: PASS if number_in(call) <= 3 or fixed.is_set() else down
    screen = screen_with(SIMPLE, numbered_rows(5))
    screen.use_server(provider)
    start_run(screen)
    screen.sees("The last cause: HTTP 500: The engine is down")
    screen.sees("3 of 3 scored pass")
    fixed.set()
    screen.sees("5 rows: 5 scored")


@pytest.mark.own_app
def test_a_cap_needs_a_price_and_a_try_outlives_a_restart(screen_with, provider, app, open_screen):
    screen = screen_with(SIMPLE, numbered_rows(3))
    screen.use_server(provider)
    screen.click("Run all 3")
    screen.fill("Spending cap, $", "0.5", screen.dialog)
    screen.click("Start")
    screen.sees("A spending cap needs a price", screen.dialog)
    close_dialog(screen)
    screen.click("Try this row")
    screen.sees("Judge: pass. because")

    app.restart()
    screen = open_screen(app.url)
    screen.tab("Raw reply")
    screen.sees('"reasoning": "because"')
    screen.click("Run all 3")
    screen.fill("Price, $ for a million tokens in and out", "100, 500", screen.dialog)
    screen.fill("Spending cap, $", "5", screen.dialog)
    screen.click("Start", screen.dialog)
    screen.go("Results")
    screen.sees("1 from the cache. Cost: $0.0400.")


def test_a_commands_cap_is_not_dropped_unasked(screen_with, provider, cli):
    screen = screen_with(SIMPLE, numbered_rows(30))
    screen.use_server(provider)
    screen.save()
    assert cli("run", "mine", "--max-cost", "0.005", "--price", "2.5,10").status == 1
    screen.go("Results")
    screen.click("Resume")
    screen.sees("Its cap was $0.005", screen.dialog)
    assert len(provider.calls) < 30
    screen.click("Go on with no cap")
    screen.sees("30 rows: 30 scored")


def test_a_spec_is_drafted_from_a_description_by_a_slow_model(screen_with, provider):
    released = threading.Event()
    draft = {"columns": "answer", "choices": "polite, rude", "instructions": "Is it polite?"}
    provider.answer = lambda call: released.wait(60) and draft
    screen = screen_with(SIMPLE, numbered_rows(3))
    screen.use_server(provider)
    screen.click("New")
    screen.tab("Describe it")
    screen.fill("What should it judge?", "Politeness")
    screen.button("Draft it").click()
    expect(screen.button("Stop", screen.dialog)).to_be_visible()
    released.set()
    screen.click("Create", screen.dialog)
    expect(screen.preview).to_contain_text("Is it polite?")


REPORTS_A_SHORTER_PATH = """
import pathlib, runpy, sys
class Path(list):
    def remove(self, folder):
        pathlib.Path("removed").write_text(folder)
        super().remove(folder)
sys.path = Path(sys.path)
runpy.run_module("workbench", run_name="__main__")
"""


def test_drawing_a_page_leaves_the_import_path_alone_since_a_job_may_be_importing(open_screen, tmp_path):
    (tmp_path / "launcher.py").write_text(REPORTS_A_SHORTER_PATH)  # a file, since Streamlit treats -c differently
    with App(tmp_path, (sys.executable, "-P", "launcher.py")) as app:
        open_screen(app.url).go("Export")
        assert not (tmp_path / "removed").exists()


def test_the_cap_may_be_typed_before_the_price(screen_with, provider):
    screen = screen_with(SIMPLE, numbered_rows(3))
    screen.use_server(provider)
    screen.click("Run all 3")
    screen.fill("Spending cap, $", "0.5", screen.dialog)
    screen.fill("Price, $ for a million tokens in and out", "1, 2", screen.dialog)
    screen.click("Start")
    screen.sees("Judge: pass. because")
