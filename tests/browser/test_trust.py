import threading

from playwright.sync_api import expect

from core.rows.split import is_held_out
from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows


def even_rows_fail_if_told(call):
    if "instructions" in call.schema["properties"]:
        return {"instructions": "Even rows fail."}
    return FAIL if "Even rows fail" in call.text and call.last[-1] in "02468" else PASS


def test_label_run_edit_run_and_read_which_rows_were_fixed(screen_with, provider):
    provider.answer, rows = even_rows_fail_if_told, numbered_rows(14)
    screen = screen_with(SIMPLE, rows)
    screen.use_server(provider)
    screen.go("Trust")
    screen.tab("Label")
    for number in range(1, 15):
        screen.sees(f"Row {number} of 14: no label yet")
        screen.page.keyboard.press("1" if number % 2 else "2")
    screen.sees("14 of 14 rows labelled")
    screen.tab("Agreement")
    screen.run("Run")
    screen.go("Trust")
    screen.sees("50% accurate on 14 labelled rows, which is no better than guessing")
    screen.click("Open in the editor")
    fixed = [n for n, row in enumerate(rows, 1) if n % 2 == 0 and not is_held_out(row)]
    expect(screen.preview.locator("mark")).to_have_text(rows[fixed[0] - 1]["answer"])
    screen.fill("Message 1", "Even rows fail.")
    screen.run()
    screen.go("Trust")
    screen.tab("Compare")
    screen.sees("The change made the judge better: it fixed 7 and broke 0 of 14")
    expect(screen.page.locator("table").first.locator("td:first-child")).to_have_text(list(map(str, fixed)))
    expect(screen.page.locator("ins").first).to_contain_text("Even")


def test_labels_from_a_column_then_probes_and_both_ways_of_mending(screen_with, provider):
    provider.answer = even_rows_fail_if_told
    screen = screen_with(SIMPLE, [row | {"good": n % 2} for n, row in enumerate(numbered_rows(60), 1)])
    screen.use_server(provider)
    screen.run()
    screen.go("Trust")
    screen.tab("Label")
    screen.choose("Take labels from a column", "good")
    screen.click("Take them")
    screen.choose('"1" means', "pass")
    screen.choose('"0" means', "fail")
    screen.tab("Agreement")
    screen.button("Fix the label: pass").first.dblclick(delay=150)  # the second press must not reach the next row
    screen.settle()
    screen.sees("52% accurate on 60 labelled rows")
    assert len(provider.calls) == 60

    screen.tab("Probes")
    screen.click("Run the probes")
    screen.sees("Weak spots: empty.")

    screen.tab("Improve")
    screen.tick("labelled fail")
    screen.click("Show the change")
    expect(screen.page.locator(".jw-diff")).to_contain_text("[assistant]")
    screen.click("Discard")
    screen.click("Search")
    screen.sees("Better on the held-out test rows")
    screen.click("Accept into the editor")
    expect(screen.field("Message 1")).to_have_value("Even rows fail.")


def test_probes_outlive_a_reload_and_can_be_stopped_from_any_page(screen_with, open_screen, provider, app):
    released = threading.Event()
    provider.answer = lambda _: released.wait(60) and PASS
    screen = screen_with(SIMPLE, numbered_rows(12))
    screen.use_server(provider)
    screen.go("Trust")
    screen.tab("Probes")
    screen.click("Run the probes")
    expect(screen.button("Stop")).to_have_count(1)
    screen = open_screen(app.url)
    screen.sees("Probing mine:", screen.sidebar)
    screen.click("Stop", screen.sidebar)
    screen.sees("Stopping…")
    released.set()
    screen.go("Trust")
    screen.tab("Probes")
    screen.sees("Stopped. The replies so far are cached.")
    assert len(provider.calls) <= 12

    screen.click("Run the probes")
    screen.sees("Weak spots: empty.")
    screen.page.reload()
    screen.ready()
    screen.tab("Probes")
    screen.sees("Weak spots: empty.")


def test_a_run_outlives_its_tab_and_can_be_stopped_and_resumed(screen_with, open_screen, provider, app):
    released = threading.Event()
    provider.answer = lambda call: (number_in(call) <= 5 or released.wait(60)) and PASS
    screen = screen_with(SIMPLE, numbered_rows(40))
    screen.use_server(provider)
    screen.click("Run all 40")
    screen.sees("40 calls")
    screen.click("Start")
    screen.sees("5 of 40")
    screen.page.goto("about:blank")
    screen = open_screen(f"{app.url}/results")
    screen.click("Stop")
    screen.page.wait_for_timeout(600)  # the run looks for a stop four times a second
    released.set()
    screen.sees("Stopped. 40 rows: 13 scored")
    screen.click("Resume")
    screen.sees("40 rows: 40 scored")
    assert len(provider.calls) == 40
