"""Names, choices and problems in the editor's forms."""

from playwright.sync_api import expect

from tests.support.specs import RATING, SIMPLE, chat, numbered_rows, saved, spec_of
from tests.support.workspace import labels_of, meanings_in

ROWS = numbered_rows(3)


def test_typing_goes_on_straight_through_a_rename_by_tab_or_by_click(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    screen.tab("Outputs")
    screen.retype("Name", "why\t")
    screen.field("Description").first.focus()
    screen.page.keyboard.type("Typed while the rename goes through.", delay=15)
    screen.retype("Name", "verdict", nth=1)
    screen.field("Description").nth(1).click()
    screen.page.keyboard.type("So is this, after a click.", delay=15)
    screen.retype("Choice 1", "good")
    screen.field("Add a choice").nth(1).click()
    screen.page.keyboard.type("unsure\nother, none\n")
    screen.retype("Choice 2", "bad")
    screen.click("Move choice up", nth=1)
    screen.click("Remove choice", nth=3)
    screen.save()
    assert saved(workspace).output_fields == {
        "why": {"type": "string", "description": "Typed while the rename goes through."},
        "verdict": {
            "type": "string",
            "choices": ["bad", "good", "unsure", "none"],
            "description": "So is this, after a click.",
        },
    }


def test_a_refused_name_stays_in_its_box_with_the_reason_or_is_reported(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    screen.tab("Outputs")
    screen.retype("Name", "label\n")
    screen.sees('There is already a field called "label"')
    expect(screen.field("Name").first).to_have_value("label")
    screen.page.keyboard.press("Control+s")
    screen.sees("Saved, without a value that was refused")
    screen.page.keyboard.press("Escape")
    expect(screen.field("Name").first).to_have_value("reasoning")
    expect(screen.page.locator(".jw-control-error:not(:empty)")).to_have_count(0)
    screen.click("Add field")
    expect(screen.field("Name").nth(2)).to_be_focused()
    screen.page.keyboard.type("tone\n")
    screen.save()
    assert list(saved(workspace).output_fields) == ["reasoning", "label", "tone"]


def test_replaced_choices_ask_what_the_labels_mean(screen_with, workspace):
    screen = screen_with(SIMPLE, [{"answer": "a", "gold": "pass"}, {"answer": "b", "gold": "fail"}])
    labels_of(workspace, "mine").take_column("gold")
    screen.tab("Outputs")
    screen.retype("Choice 2", "unsafe\n")
    screen.sees('"fail" counts as "unsafe"')
    screen.click("Remove choice")
    screen.fill("Add a choice", "safe", nth=1)
    screen.click("Match them")
    screen.choose('"pass" means', "unsafe")
    screen.choose('"pass" means', "(not said)")
    screen.field('"pass" means').select_option("safe")
    screen.click("Done")
    screen.sees("no problems")
    screen.label_in_order()
    screen.choose("Order", "Every row")
    screen.sees('column gold: "safe"')
    screen.page.keyboard.press("1")
    screen.sees('you said "unsafe"')
    screen.save()
    labelling = labels_of(workspace, "mine").labelling()
    assert meanings_in(labelling) == {"pass": "safe", "fail": "unsafe", "unsafe": "unsafe"}


def test_the_count_of_problems_and_the_buttons_stay_in_view_and_uncovered(screen_with):
    screen = screen_with(spec_of(chat("A line of the rubric.\n" * 90, "{{ answer | upper }}")), ROWS)
    screen.sees("no problems")
    screen.type_at_end("Message 2", " {x}")
    count = screen.page.locator(".jw-badge", has_text="1 problem")
    screen.save()
    for part in (count, screen.button("Double the braces"), screen.button("Try this row")):
        expect(part).to_be_in_viewport(ratio=0.99)
    for name in ("Undo", "History", "Save"):
        is_on_top = """button => {
            const { x, y, width, height } = button.getBoundingClientRect();
            return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
        assert screen.button(name).evaluate(is_on_top)
    screen.go("Export")
    expect(count).to_be_in_viewport()
    screen.tab("Fiddler")
    screen.sees("Message 2: This uses Jinja beyond")


def test_a_run_does_not_start_while_a_box_holds_a_refused_value(screen_with, provider):
    screen = screen_with(SIMPLE, ROWS)
    screen.use_server(provider)
    screen.click("Run all 3")
    screen.retype("Spending cap, $", "0,50")
    screen.click("Start")
    screen.sees('takes a number of at least 0.01, not "0,50"', screen.dialog)
    assert provider.calls == []


def test_pass_at_is_the_threshold_of_the_map(screen_with, workspace):
    screen = screen_with(spec_of(outputs={"stars": RATING}), ROWS)
    screen.tab("Outputs")
    screen.click("Add a pass/fail output")
    screen.choose("Pass at", "4 or more")
    screen.fill("Maximum", "6")
    screen.save()
    screen.page.reload()
    screen.ready()
    screen.tab("Model reply")
    expect(screen.field("Pass at")).to_have_value("4")
    outputs = saved(workspace).output_fields
    assert (outputs["stars"]["maximum"], [*outputs["verdict"]["transform"]["value_map"].values()]) == (
        6,
        ["fail"] * 3 + ["pass"] * 3,
    )
