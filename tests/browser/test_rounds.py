"""Edit, see the wrong rows, and run them again, on one screen."""

import threading

import pytest
from playwright.sync_api import expect

from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows
from tests.support.workspace import labels_of, values_of

PRICE = "Price, $ for a million tokens in and out"


def every_tenth_fails_if_told(call):
    verdict = FAIL if "Tenths fail" in call.text and number_in(call) % 10 == 0 else PASS
    return verdict | {"reasoning": f"reason {number_in(call)}."}


@pytest.fixture
def after_a_run(screen_with, workspace, provider):
    def open_on(count, held_out=()):
        provider.answer = every_tenth_fails_if_told
        rows = [row | {"gold": "pass" if n % 10 else "fail"} for n, row in enumerate(numbered_rows(count), 1)]
        for position in held_out:
            rows[position - 1]["answer"] = f"held out, as row {position}"
        screen = screen_with(SIMPLE, rows, held_out)
        labels_of(workspace, "mine").take_column("gold")
        screen.use_server(provider)
        screen.click(f"Run all {count}")
        screen.click("Start")
        screen.sees("Run 1 caught 0 of")
        screen.settle()
        provider.calls.clear()
        return screen

    return open_on


def test_a_round_is_one_key_and_runs_the_wrong_rows_and_as_many_right_ones(after_a_run, provider):
    screen = after_a_run(400, held_out=range(1, 400, 4))
    screen.sees("Wrong 40")
    address, entries = screen.page.url, screen.page.evaluate("history.length")
    screen.type_at_end("Message 1", " Tenths fail.")
    screen.page.keyboard.press("Control+Enter")
    screen.sees("Fixed 40")
    screen.sees("The last round judged 80 rows")
    numbers = {number_in(call) for call in provider.calls}
    assert (len(provider.calls), len(numbers), {n for n in numbers if n % 4 == 1}) == (80, 80, set())
    assert {call.messages[0]["content"].partition("\n")[0] for call in provider.calls} == {"Judge it. Tenths fail."}
    assert (screen.page.url, screen.page.evaluate("history.length"), screen.dialog.count()) == (address, entries, 0)
    expect(screen.field("Message 1")).to_be_focused()
    screen.sees("Judge: fail. reason 10.")
    screen.sees("Run 1, before your edits, caught 0 of 40 failures")
    screen.go("Results")
    screen.sees("the judge has been edited since this run")
    screen.choose("Figures for", "All labelled rows")
    screen.figure("Accuracy", "90%")


def test_verdicts_arrive_one_by_one_and_typing_goes_on(after_a_run, provider):
    screen, released = after_a_run(30), threading.Event()
    provider.answer = lambda call: (number_in(call) == 10 or released.wait(60)) and FAIL
    screen.type_at_end("Message 1", " Fail.")
    screen.page.keyboard.press("Control+Enter")
    screen.sees("Fixed 1")
    screen.type(" More.")
    released.set()
    screen.sees("Broken 3")
    expect(screen.field("Message 1")).to_have_value("Judge it. Fail. More.")


def test_a_round_asks_only_above_the_cost_that_was_agreed_to(after_a_run, provider):
    screen = after_a_run(30)
    screen.set_up(**{PRICE: "1000, 1000"})
    screen.type_at_end("Message 1", " One.")
    screen.page.keyboard.press("Control+Enter")
    screen.sees("Running the 3 wrong, and 3 right takes 6 calls", screen.dialog)
    assert provider.calls == []
    screen.fill("Ask before a round above, $", "5")
    screen.click("Start")
    screen.sees("The last round judged 6 rows")
    screen.type_at_end("Message 1", " Tenths fail.")
    screen.page.keyboard.press("Control+Enter")
    screen.sees("Fixed 3")
    assert (len(provider.calls), screen.dialog.count()) == (12, 0)


def test_a_label_is_changed_in_the_list_by_key_and_not_by_a_digit_typed_elsewhere(after_a_run, workspace):
    screen = after_a_run(30)
    screen.page.get_by_role("heading", name="mine").click()
    screen.type("1")
    screen.lines().first.click()
    screen.page.keyboard.press("ArrowDown")
    screen.type("1nIt is fine\n")
    screen.sees("Wrong 2")
    screen.settle()
    expect(screen.preview).to_contain_text("answer of row 20")
    labels = labels_of(workspace, "mine")
    assert values_of(labels)[9::10] == ["fail", "pass", "fail"]
    assert labels.note(row := workspace.rows.at(labels.dataset.id, 20)) == "It is fine"
    screen.field("Note").fill("No, it is not")
    screen.click("fail")
    assert (labels.reading(row).value, labels.note(row)) == ("fail", "No, it is not")


@pytest.mark.own_app
def test_another_rows_verdict_and_prompt_show_with_no_help_from_the_server(after_a_run, app):
    screen = after_a_run(30)
    screen.tab("Inputs")
    app.kill()
    screen.lines().last.click()
    screen.sees("reason 30.")
    expect(screen.preview.locator("mark")).to_have_text("this is the answer of row 30")


def test_a_verdict_names_its_model_once_another_is_chosen(screen_with, provider):
    screen = screen_with(SIMPLE, numbered_rows(3))
    screen.use_server(provider)
    screen.click("Try this row")
    screen.sees("Judge: pass. because")
    screen.use_server(provider, "other")
    screen.sees("Judge: pass. (by server/judge)")
    screen.choose("Model", "server/judge")
    screen.sees("Judge: pass. because")


def test_test_rows_are_on_no_page_until_they_are_asked_for(after_a_run):
    screen, hidden = after_a_run(20, held_out=[1, 10]), "held out, as row"
    screen.tab("All 18")
    for page in ("Edit", "Label", "Results", "Rows"):
        screen.go(page)
        if page == "Label":
            screen.choose("Order", "Every row")
        expect(screen.page.locator("body")).to_contain_text("answer of row 2")
        expect(screen.page.locator("body")).not_to_contain_text(hidden)
        if page != "Edit":
            screen.tick("the 2 test rows")
            if page == "Label":
                screen.click("Back")
            expect(screen.page.locator("body")).to_contain_text(hidden)


def test_ctrl_z_takes_back_a_label_before_the_prompt_and_another_page_names_what_was_undone(after_a_run, workspace):
    screen = after_a_run(30)
    labels = labels_of(workspace, "mine")
    screen.type_at_end("Message 1", " Keep me.")
    screen.lines().first.click()
    for key in ("1", "ArrowDown"):
        screen.page.keyboard.press(key)
    screen.sees("Wrong 2")
    screen.page.keyboard.press("Control+z")
    screen.sees("Wrong 3")
    screen.sees("reason 10.")
    assert values_of(labels)[9] == "fail"
    expect(screen.field("Message 1")).to_have_value("Judge it. Keep me.")
    screen.go("Label")
    screen.click("Undo")
    screen.sees("That changed the spec: Messages.")


def test_a_run_that_is_stopped_on_the_edit_page_is_resumed_there(screen_with, provider):
    screen, released = screen_with(SIMPLE, numbered_rows(200)), threading.Event()
    provider.answer = lambda call: (number_in(call) < 3 or released.wait(60)) and PASS
    screen.use_server(provider)
    screen.click("Run all 200")
    screen.click("Start")
    screen.click("Stop")
    released.set()
    screen.sees("Stopped.")
    screen.click("Resume")
    screen.sees("Label some rows, and the wrong ones are listed here.")
    assert len(provider.calls) == 200


def test_a_restored_prompt_shows_its_own_wrong_rows_and_its_notice_leaves_the_buttons_in_view(after_a_run):
    screen = after_a_run(30)
    for number, edit in ((2, " Tenths fail."), (3, " Really.")):
        screen.type_at_end("Message 1", edit + "\nA long prompt." * 20)
        screen.click("Run all 30")
        screen.click("Start")
        screen.sees(f"Run {number} caught 3 of")
    screen.go("Results")
    screen.tab("Compare runs")
    screen.lines("Runs").last.click()
    screen.settle()
    screen.click("Restore run 1's prompt")
    screen.sees("Run 1 caught 0 of")
    screen.sees("Wrong 3")
    expect(screen.page.locator(".st-key-beside")).to_be_in_viewport(ratio=1)
    screen.go("Rows")
    expect(screen.page.get_by_text("This is the prompt of run 1")).to_have_count(0)


def test_an_edit_that_is_undone_or_deleted_takes_its_verdicts_with_it(after_a_run, provider):
    screen = after_a_run(30)
    provider.answer = lambda call: FAIL if "All fail" in call.text else every_tenth_fails_if_told(call)
    screen.type_at_end("Message 1", " Tenths fail.")
    screen.page.keyboard.press("Control+Enter")
    screen.sees("judged 6 rows and left 0 wrong")
    screen.type(" All fail now.")
    screen.page.keyboard.press("Control+Enter")
    screen.sees("judged 20 rows and left 20 wrong")
    screen.click("Undo")
    screen.sees("judged 6 rows and left 0 wrong")
    screen.sees("Wrong 0")
    screen.click("Redo")
    screen.sees("Wrong 20")
    screen.type_at_end("Message 1", "")
    for _ in " All fail now.":
        screen.page.keyboard.press("Backspace")
    screen.type(" Be kind.")
    screen.settle()
    screen.sees("Wrong 0")
    screen.sees("Fixed 3")


def test_a_stopped_run_can_be_resumed_after_a_row_has_been_tried(after_a_run, provider):
    screen, released = after_a_run(60), threading.Event()
    provider.answer = lambda call: released.wait(60) and PASS
    screen.type_at_end("Message 1", " Again.")
    screen.click("Run all 60")
    screen.click("Start")
    screen.click("Stop")
    screen.sees("Stopping, once the")  # or the run could reach the row that is tried, whose reply would then be cached
    released.set()
    screen.sees("Stopped.")
    provider.answer = lambda call: PASS | {"reasoning": "It was tried."}
    screen.page.get_by_role("tab", name="All").click()
    screen.settle()
    screen.lines().last.click()
    screen.click("Try this row")
    screen.sees("It was tried.")
    screen.click("Resume")
    screen.sees("Run 2 caught 0 of")
