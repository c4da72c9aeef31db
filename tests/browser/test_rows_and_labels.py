"""Rows, labels and setups through the pages."""

import re

from playwright.sync_api import expect

from judge_workbench.drafts.draft import Draft
from tests.support.app import App
from tests.support.specs import FAIL, PASS, SIMPLE, numbered_rows, spec_of
from tests.support.workspace import commit, git, json_lines, labels_of, rows_of, store_rows, undated, values_of

TICK, BEFORE_LAST, LAST = 38, 400, 1000  # across the grid


def click_cell(screen, x, line):
    grid = screen.page.get_by_test_id("stDataFrame")
    expect(grid.locator("canvas").first).to_be_visible()
    grid.click(position={"x": x, "y": 46 + 31 * line})  # under the last row, this adds one
    screen.settle()


def type_in_cell(screen, x, line, text):
    click_cell(screen, x, line)
    if not screen.page.locator(".gdg-input").count():
        screen.page.keyboard.press("Enter")
    screen.page.locator(".gdg-input").fill(text)
    with screen.asking_for_a_run():  # the grid waits a moment before it sends an edit
        screen.page.keyboard.press("Enter")


def stored(workspace):
    return [row.data for row in workspace.rows.all(Draft(workspace, "mine").dataset.id)]


def test_rows_are_edited_added_deleted_and_brought_back_in_the_grid(screen_with, workspace):
    screen = screen_with(SIMPLE, numbered_rows(2))
    screen.go("Rows")
    type_in_cell(screen, LAST, 0, "first edit")
    type_in_cell(screen, LAST, 1, "second edit")
    click_cell(screen, LAST, 2)
    screen.page.keyboard.press("Escape")
    assert len(stored(workspace)) == 2
    type_in_cell(screen, LAST, 2, "a new row")
    screen.sees(re.compile("^3 rows"))
    rows = [{"answer": text} for text in ("first edit", "second edit", "a new row")]
    assert stored(workspace) == rows
    click_cell(screen, TICK, 1)
    screen.click("Delete 1 row")
    assert stored(workspace) == rows[::2]
    screen.click("Bring back 1 row")
    assert stored(workspace) == rows


def test_two_tabs_that_edit_different_cells_of_one_row_keep_both(screen_with, open_screen, app, workspace):
    first = screen_with(SIMPLE, [{"answer": "a", "other": "a"}, {"answer": "b", "other": "b"}])
    first.go("Rows")
    type_in_cell(first, LAST, 1, "before")
    second = open_screen(f"{app.url}/rows?spec=mine")
    type_in_cell(second, LAST, 0, "second tab")
    first.sees("Show changes made elsewhere")
    type_in_cell(first, BEFORE_LAST, 0, "first tab")
    assert stored(workspace) == [{"answer": "first tab", "other": "second tab"}, {"answer": "b", "other": "before"}]


def test_a_column_is_turned_round_an_experts_sheet_is_merged_and_a_disagreement_is_settled(screen_with, workspace):
    spec = spec_of(outputs={"label": {"type": "string", "choices": ["yes", "no"]}})
    screen = screen_with(spec, [row | {"hallucinated": n % 2} for n, row in enumerate(numbered_rows(3))])
    screen.label_in_order()
    screen.click("Take labels from a column")
    screen.choose("Column", "hallucinated", screen.dialog)
    expect(screen.field('"1" means (1 row)')).to_have_value("yes")
    screen.click("Turn it round")
    screen.click("Take them")
    labels = labels_of(workspace, "mine")
    assert values_of(labels) == ["yes", "no", "yes"]

    screen.click("Sheet for an expert")
    keys = [line.partition(",")[0] for line in screen.download("Blank sheet, CSV").splitlines()[1:]]
    screen.tab("Merge one back")
    screen.upload("back.csv", f"your_label;row_key;your_note\nYES;{keys[1]};It is fine\nyes;{keys[0]};\n")
    screen.fill("Whose labels are they?", "expert")
    screen.sees("For expert: 2 new")
    assert values_of(labels) == ["yes", "no", "yes"]
    screen.click("Merge them")
    screen.click("Settle them")
    screen.sees("1 of 1 · Row 2")
    screen.sees("It is fine")
    screen.page.keyboard.press("1")
    screen.sees("3 of 3 rows labelled")
    assert values_of(labels) == ["yes"] * 3
    screen.go("Results")
    expect(screen.page.locator("tr", has_text="column hallucinated and expert")).to_contain_text("50%")


def test_fixing_a_label_and_undoing_that_gives_the_label_as_it_was(screen_with, workspace, provider):
    screen = screen_with(SIMPLE, numbered_rows(6))
    labels = labels_of(workspace, "mine")
    row = rows_of(labels)[3]
    screen.use_server(provider)
    screen.run()
    screen.label_in_order()
    screen.fill("Go to row", "4")
    screen.field("Note").press_sequentially("Too curt")
    screen.click("fail")
    [before] = labels.on_row(row)
    screen.go("Edit")
    screen.click("pass")
    screen.page.mouse.down(click_count=2)  # of a double click; the list has grown, and row 5 is under the pointer
    screen.page.mouse.up(click_count=2)
    screen.settle()
    assert (labels.reading(row).value, labels.note(row)) == ("pass", "")
    screen.click("Undo", screen.page.locator(".jw-control-card"))
    [after] = labels.on_row(row)
    assert (undated(after), labels.note(row)) == (undated(before), "Too curt")
    assert after.at > before.at  # so that the undo also stands after a merge


def test_what_is_labelled_in_the_app_gives_the_same_figures_and_gates_in_a_clone(
    app, open_screen, provider, cli, tmp_path_factory
):
    rows = [{"id": n, "ticket": f"ticket {n // 2}", "text": row["answer"]} for n, row in enumerate(numbered_rows(12))]
    provider.answer = lambda call: FAIL if int(re.search(r"row (\d+)", call.text)[1]) % 4 == 0 else PASS
    commit(app.folder)
    screen = open_screen(app.url)
    for page in ("Rows", "Label", "Results", "Export", "Edit"):
        screen.go(page)
    assert git(app.folder, "status", "--porcelain") == ""
    screen.click("New")
    screen.field("Name", screen.dialog).press_sequentially("mine\n{{ reply }}")
    screen.settle()
    screen.go("Rows")
    screen.click("New dataset")
    screen.upload("support.jsonl", json_lines(rows))
    expect(screen.field("Group column")).to_have_value("ticket")
    screen.click("Store the rows")
    screen.choose("Column for reply", "text")
    screen.label_in_order()
    for number in range(1, 13):
        screen.sees(f"Row {number}: no label yet")
        screen.page.keyboard.press("1" if number % 2 else "2")
    screen.sees("12 of 12 rows labelled")
    screen.go("Rows")
    screen.click("Update")
    screen.upload("later.jsonl", json_lines([row | {"source": "chat"} for row in rows[:0:-1]]))
    screen.sees("0 new, 0 changed, 1 gone, 11 unchanged")
    screen.click("Update the rows")
    screen.click("Share")
    screen.click("Share the rows")
    screen.use_server(provider)
    screen.run()
    screen.figure("Accuracy", "73%")
    screen.click("Gates")
    screen.fill("Least failures caught", "0.8")
    screen.click("Done")
    screen.sees("The share of failures caught is 0.5, below 0.8")
    screen.save()

    commit(app.folder)
    git(app.folder, "clone", "-q", ".", clone := tmp_path_factory.mktemp("clone"))
    outcome = cli("evaluate", "mine", "--workspace", clone, "--api-base", provider.url)
    assert (outcome.status, "73% accurate on 11 labelled rows" in outcome.out) == (1, True)
    assert "The share of failures caught is 0.5, below 0.8" in outcome.err
    with App(clone) as theirs:
        screen = open_screen(theirs.url)
        expect(screen.preview).to_contain_text("answer of row")
        expect(screen.field("Model", screen.sidebar)).to_contain_text("server/judge")
        screen.go("Results")
        screen.figure("Accuracy", "73%")
        screen.page.goto("about:blank")
    assert git(clone, "status", "--porcelain") == ""


def test_the_grid_makes_room_for_a_warning_so_that_its_pages_stay_in_view(screen_with):
    screen = screen_with(spec_of("{{ answer }} {{ a }} {{ b }} {{ c }} {{ d }}"), numbered_rows(500))
    screen.go("Rows")
    screen.sees("Choose one above.")
    expect(screen.button("Next page")).to_be_in_viewport(ratio=1)
    expect(screen.page.get_by_test_id("stDataFrame")).to_be_in_viewport(ratio=1)


def test_a_label_column_that_was_edited_by_hand_is_taken_again(screen_with, workspace):
    rows = [row | {"id": n, "gold": "pass"} for n, row in enumerate(numbered_rows(2))]
    screen = screen_with(SIMPLE, rows)
    store_rows(workspace, rows, "my rows", key="id")
    labels_of(workspace, "mine").take_column("gold")
    dataset = labels_of(workspace, "mine").dataset
    workspace.rows.edit(dataset.id, workspace.rows.at(dataset.id, 1).id, {"gold": "fail"})
    screen.sees('The column "gold" has changed in 1 row')
    screen.label_in_order()
    screen.click("Take them again")
    screen.click("Take them", screen.dialog)
    assert values_of(labels_of(workspace, "mine")) == ["fail", "pass"]
    expect(screen.button("Take them again")).to_have_count(0)
