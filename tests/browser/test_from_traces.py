"""From traces and no spec to judges, and a reading that answers several questions."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from judge_workbench.drafts.draft import Draft
from judge_workbench.labels.notes import fine_marks, noted_rows
from tests.support.specs import LABEL, RATING, numbered_rows, spec_of
from tests.support.traces import letting_agents_trace
from tests.support.workspace import json_lines, labels_of, rows_of, store_rows, values_of

TRACES = [letting_agents_trace(number) for number in range(1, 71)]


def answer(call):
    fields = call.schema["properties"]
    if "failure_modes" in fields:
        return {"failure_modes": "Rude: The assistant is curt."}
    if "failure_mode" in fields:
        return {"failure_mode": "Rude"}
    if "instructions" in fields:
        return {"instructions": "Look for a curt reply."}
    sought = "Stop asking" if "curt" in call.messages[0]["content"] else "Sunday"
    return {"reasoning": "r", "quote": "", "label": "fail" if sought in call.last else "pass"}


def read_every_row(screen):
    card, seen = screen.page.locator(".jw-card"), []
    for number in range(1, 71):
        screen.sees(f"{number} of 70 ·")
        seen.append(text := card.inner_text())
        screen.type("no viewings on Sunday\n" if "Sunday" in text else "Rude, 1 of many\n" if "Stop" in text else " ")
    return [re.search(r"flat (\d+)", text)[1] for text in seen]


def test_from_seventy_traces_and_no_spec_to_two_measured_judges_with_each_row_read_once(
    app, open_screen, workspace, provider
):
    provider.answer, screen = answer, open_screen(app.url)
    screen.click("Read your own traces")
    screen.upload("week1.jsonl", json_lines(TRACES))
    screen.click("Store the rows")
    assert len(set(read_every_row(screen))) == 70
    screen.sees("70 of 70 rows read")

    screen.tab("Notes 22")
    sundays = screen.lines("Notes").filter(has_text="Sunday")
    sundays.first.click()
    screen.field("New failure mode").fill("Offers a closed day")
    screen.page.keyboard.press("Enter")
    screen.sees("Offers a closed day · 1 row")
    for index in range(1, 8):
        sundays.nth(index).click()
        screen.page.get_by_role("checkbox", name="Offers a closed day").click()  # before its state has arrived
    screen.sees("Offers a closed day · 8 rows")
    screen.click("Do the same for 6 more rows with this note")
    screen.sees("Offers a closed day · 14 rows")
    screen.click("Make a judge")
    screen.sees('The judge "offers-a-closed-day" is made')
    assert provider.calls == []

    screen.use_server(provider)
    screen.click("Let a model propose groups")
    screen.sees("Rude · 8 rows")
    screen.click("Accept")
    screen.click("Make a judge")
    expect(screen.button("Open its judge")).to_have_count(2)

    for name, failures in (("offers-a-closed-day", 14), ("rude", 8)):
        assert Counter(values_of(labels_of(workspace, name))) == {
            "pass": 48,
            "fail": failures,
            "unlabelled": 22 - failures,
        }
        screen.choose("Spec", name)
        screen.run()
        screen.figure("Failures caught", "100%")
    assert not Draft(workspace, "faithfulness").unsaved


@pytest.mark.own_app
def test_a_dataset_with_no_spec_outlasts_a_reload_a_restart_and_back(app, open_screen, workspace):
    dataset, screen = store_rows(workspace, TRACES[:5], "week1"), open_screen(app.url)
    screen.go("Label")
    screen.choose("Dataset", "week1")
    screen.choose("Order", "in order")
    screen.type("first\n")
    screen.settle()
    screen.page.reload()
    screen.sees("1 of 5 rows read")
    screen.sees("1 of 4 · Row 2")
    screen.settle()
    app.kill()
    screen.type("second\n ")
    app.start()
    screen.sees("3 of 5 rows read")
    assert [row.text for row in noted_rows(workspace, dataset)] == ["first", "second"]
    for page, words in (("Edit", "No spec is open."), ("Rows", "Double-click a cell")):
        screen.go(page)
        screen.sees(words)
    screen.choose("Spec", "pairwise")
    screen.page.go_back()
    expect(screen.page.get_by_role("heading", name="week1")).to_be_visible()
    assert (open_screen(app.url).page.url.endswith("?dataset=week1"), Draft(workspace, "faithfulness").unsaved) == (
        True,
        False,
    )


def test_one_reading_answers_every_question_and_space_passes_the_rest(screen_with, workspace):
    screen = screen_with(spec_of(outputs={"a": LABEL, "b": LABEL, "stars": RATING}), numbered_rows(3))
    screen.label_in_order()
    screen.type("125")
    screen.type("2wrong day 2\n 4")
    screen.page.keyboard.press("Shift+ArrowDown")
    screen.type("2")
    screen.sees("2 of 3 rows labelled")
    a, b, stars = (labels_of(workspace, "mine", output) for output in ("a", "b", "stars"))
    assert list(map(values_of, (a, b, stars))) == [
        ["pass", "fail", "unlabelled"],
        ["fail", "pass", "fail"],
        [5, 4, "unlabelled"],
    ]
    assert [one.note(rows_of(one)[1]) for one in (a, b)] == ["wrong day 2", ""]


def test_passing_one_of_several_questions_does_not_mark_the_row_fine(screen_with, workspace):
    screen = screen_with(spec_of(outputs={"a": LABEL, "b": LABEL}), numbered_rows(2))
    screen.label_in_order()
    screen.type(" ")
    screen.choose("Ask", "mine: b")
    screen.type(" ")
    screen.sees("2 of 2 rows labelled")
    labels = labels_of(workspace, "mine", "b")
    assert [mark.key for mark in fine_marks(workspace, labels.dataset)] == [rows_of(labels)[0].key]


def test_the_keyboard_shows_the_whole_row_and_scrolls_it(screen_with):
    screen = screen_with(spec_of(), [{"answer": "Line\n" * 200, "channel": "by pigeon"}])
    screen.label_in_order()
    card = screen.page.locator(".jw-card")
    expect(card).not_to_contain_text("by pigeon")
    for key in ("+", "ArrowDown", "PageDown"):
        screen.page.keyboard.press(key)
    assert 400 < card.evaluate("card => card.scrollTop") < 700
    screen.page.keyboard.press("End")
    expect(card.get_by_text("by pigeon")).to_be_in_viewport()


def test_an_arguments_name_stays_on_one_line(screen_with):
    screen = screen_with(spec_of("{{ transcript }}"), TRACES[:1])
    screen.label_in_order()
    assert screen.page.get_by_text("property_reference").bounding_box()["height"] < 30


def test_uploads_are_appended_searched_and_kept_out_and_no_starter_takes_them(app, open_screen, workspace):
    screen = open_screen(f"{app.url}/rows")
    screen.click("New dataset")
    files = [
        {"name": f"{name}.jsonl", "mimeType": "text/plain", "buffer": json_lines(TRACES[at : at + 10]).encode()}
        for name, at in (("week", 0), ("more", 10))
    ]
    screen.page.locator("input[type=file]").set_input_files(files)
    screen.sees("Read 20 rows")
    screen.click("Store the rows")
    dataset = workspace.datasets.get(workspace.datasets.id_of("week"))
    assert (dataset.count, Draft(workspace, "faithfulness").unsaved) == (20, False)
    screen.tick("test row")
    screen.page.get_by_placeholder("Search", exact=True).fill("on sunday")
    screen.sees("Found in 4 rows.")

    workspace.rows.remove(dataset.id, [row.id for row in workspace.rows.page(dataset.id, 1, 2)])
    screen.sees("18 rows")
    screen.click("Update")
    screen.upload("all.jsonl", json_lines(TRACES[:25]))
    screen.tick("Keep the 2 deleted rows out")
    screen.click("Update the rows")
    screen.sees("23 rows")
    screen.click("Update")
    screen.upload("next.jsonl", json_lines(TRACES[25:30]))
    screen.choose("How", "Append")
    screen.click("Append the rows")
    screen.click("Manage")
    screen.tab("Deleted rows")
    screen.click("Bring back all 2")
    assert [row.data for row in workspace.rows.all(dataset.id)] == TRACES[:30]


def test_a_folder_is_uploaded_and_nested_rows_are_offered(app, open_screen, tmp_path_factory):
    folder, screen = tmp_path_factory.mktemp("exports"), open_screen(app.url)
    for name in ("a.json", "b.json", "notes.txt"):
        (folder / name).write_text(json_lines([{"results": {"rows": [{"output": name}] * 2}}]))
    screen.click("Read your own traces")
    screen.tick("Choose a folder instead")
    screen.page.locator("input[type=file]").set_input_files(folder)
    screen.sees('notes.txt".')
    screen.choose("Sheet", "results.rows")
    screen.sees("Read 4 rows")
    expect(screen.field("Dataset name")).to_have_value(folder.name)
