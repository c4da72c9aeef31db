"""The Label page, at speed."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.specs import RATING, SIMPLE, numbered_rows, spec_of
from tests.support.workspace import labels_of, rows_of, values_of

# Notes which row is in view as each key goes down, before the page's own handler sees it.
WATCH = """() => { window.seen = []; addEventListener("keydown", ({ key }) => {
    window.seen.push([document.querySelector(".jw-card").textContent, key]);
}, true); }"""


def test_fifty_keys_100_ms_apart_all_land_on_the_rows_that_were_shown(screen_with, workspace):
    screen, dice = screen_with(SIMPLE, numbered_rows(120)), random.Random(0)
    screen.label_in_order()
    screen.choose("Order", "at random")
    screen.page.evaluate(WATCH)
    screen.page.keyboard.type("".join(dice.choices("12", k=50)), delay=100)
    screen.sees("50 of 120 rows labelled")
    shown = {int(re.search(r"row (\d+)$", text)[1]): key for text, key in screen.page.evaluate("window.seen")}
    stored = {n: value for n, value in enumerate(values_of(labels_of(workspace, "mine")), 1) if value != "unlabelled"}
    assert (len(shown), list(shown) == sorted(shown)) == (50, False)
    assert stored == {number: {"1": "pass", "2": "fail"}[key] for number, key in shown.items()}


def test_back_skip_a_note_and_the_end_of_the_queue(screen_with, workspace):
    screen = screen_with(spec_of(outputs={"label": {**RATING, "minimum": 0}}), numbered_rows(3))
    screen.label_in_order()
    screen.type("5")
    screen.page.keyboard.press("ArrowLeft")
    screen.type("No, 1 is worse\n0")
    screen.page.keyboard.press("ArrowRight")
    screen.type("344")
    screen.sees("You skipped 1 row.")
    labels = labels_of(workspace, "mine")
    assert (values_of(labels), labels.note(rows_of(labels)[0])) == ([0, "unlabelled", 3], "No, 1 is worse")
    screen.click("Go through them")
    screen.sees("1 of 1 · Row 2")


@pytest.mark.own_app
def test_keys_pressed_while_the_app_is_down_land_and_none_on_a_row_that_never_came(screen_with, workspace, app):
    screen = screen_with(SIMPLE, numbered_rows(60))
    screen.label_in_order()
    app.kill()
    screen.type("2" * 45)
    screen.sees("Waiting for the next rows")
    app.start()
    screen.sees("40 of 60 rows labelled")
    expect(screen.page.locator(".jw-card")).to_contain_text("answer of row 41")
    assert values_of(labels_of(workspace, "mine")) == ["fail"] * 40 + ["unlabelled"] * 20


@pytest.mark.own_app
def test_a_label_is_of_the_text_that_was_shown(screen_with, workspace, app):
    screen = screen_with(SIMPLE, numbered_rows(3))
    screen.label_in_order()
    labels = labels_of(workspace, "mine")
    app.kill()
    screen.type("12")
    workspace.rows.edit(labels.dataset.id, rows_of(labels)[1].id, {"answer": "edited meanwhile"})
    workspace.rows.add(labels.dataset.id, {"answer": "a new first row"}, 1)
    app.start()
    screen.sees("1 of 4 rows labelled")
    assert values_of(labels_of(workspace, "mine")) == ["unlabelled", "pass", "stale", "unlabelled"]


def test_a_number_of_two_digits_and_a_corrected_row_number_are_not_taken_for_keys(screen_with, workspace):
    screen = screen_with(spec_of(outputs={"label": {**RATING, "maximum": 10}}), numbered_rows(4), held_out=[3])
    screen.label_in_order()
    screen.type("10\n")
    screen.retype("Go to row", "3\n")
    screen.sees("That is a test row")
    screen.page.keyboard.press("Backspace")
    screen.type("4\n")
    screen.sees("Row 4: no label yet")
    screen.settle()
    screen.type("7\n")
    screen.sees("2 of 4 rows labelled")
    assert values_of(labels_of(workspace, "mine")) == [10, "unlabelled", "unlabelled", 7]


def test_a_misspelt_variable_hides_no_part_of_the_row_that_is_labelled(screen_with):
    spec = spec_of("{{ question }} {{ answr }}")
    screen = screen_with(spec, [{"question": "Who signs?", "answer": "The manager."}])
    screen.label_in_order()
    screen.sees('No column for "answr"; did you mean "answer"?')
    screen.sees("The manager.")


def test_a_word_in_several_letter_cases_is_asked_about_once(screen_with, workspace):
    words = ["Good", "good", "GOOD", "bad", "Bad"]
    screen = screen_with(SIMPLE, [row | {"grade": word} for row, word in zip(numbered_rows(5), words, strict=True)])
    screen.label_in_order()
    screen.click("Take labels from a column")
    screen.choose("Column", "grade")
    screen.choose('"GOOD" means (3 rows)', "pass", screen.dialog)
    screen.choose('"Bad" means (2 rows)', "fail", screen.dialog)
    screen.click("Take them")
    assert values_of(labels_of(workspace, "mine")) == ["pass"] * 3 + ["fail"] * 2
    expect(screen.page.get_by_role("combobox", name="means")).to_have_count(2)
    screen.choose('"GOOD" means', "fail")
    assert values_of(labels_of(workspace, "mine")) == ["fail"] * 5
