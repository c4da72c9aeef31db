"""The Results page: which run it shows, its table, and several models."""

from playwright.sync_api import expect

from judge_workbench.drafts.draft import Draft
from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows
from tests.support.workspace import labels_of, run_on, run_to_the_end, spec_on, store_rows, values_of


def even_rows_fail(call):
    return (PASS if number_in(call) % 2 else FAIL) | {"reasoning": f"reason {number_in(call)}."}


def labelled_rows(count):
    return [row | {"gold": "pass" if n % 2 else "fail"} for n, row in enumerate(numbered_rows(count), 1)]


def test_the_table_sorts_every_page_as_numbers_follows_any_cell_and_downloads_what_it_shows(screen_with, provider):
    provider.answer = even_rows_fail
    rows = [row | {"size": str(n * 7 % 131)} for n, row in enumerate(numbered_rows(130), 1)]
    screen = screen_with(SIMPLE, rows, held_out=[2])
    screen.use_server(provider)
    screen.run()
    screen.lines("Results").nth(4).locator("td").nth(2).click()
    screen.sees("reasoning reason 6.")
    for first in (["1", "2", "3"], ["130", "129", "128"]):
        screen.page.get_by_role("button", name="size").click()
        expect(screen.lines("Results").locator("td:nth-child(5)").nth(2)).to_have_text(first[2])
    screen.choose("Show", "label: fail")
    screen.fill("Search", "row 2")
    screen.click("Download")
    with screen.page.expect_download() as download:
        screen.button("CSV").filter(visible=True).first.click()
    shown = download.value.path().read_text("utf-8-sig").splitlines()[1:]
    assert [line.partition(",")[0] for line in shown] == ["28", "26", "24", "22", "20"]
    assert len(screen.download("CSV").splitlines()) == 131


def test_only_this_specs_runs_on_this_dataset_are_offered(screen_with, open_screen, workspace, provider, app):
    screen = screen_with(SIMPLE, numbered_rows(3))
    first, second = Draft(workspace, "mine").dataset, store_rows(workspace, numbered_rows(5), "second")
    gone = spec_on(workspace, "gone", SIMPLE, first)
    for name, dataset in (("mine", first), ("mine", second), ("gone", first)):
        run_to_the_end(workspace, run_on(workspace, provider, dataset, name))
    gone.delete()
    screen = open_screen(f"{app.url}/results?spec=mine")
    options = screen.field("Run").locator("option:enabled")
    expect(options).to_contain_text(["Run 1 on my rows"])
    expect(options).to_have_count(1)
    screen.choose("Dataset", "second")
    expect(options).to_contain_text(["Run 2 on second"])
    screen.tab("Compare runs")
    expect(screen.lines("Runs")).to_have_count(2)
    screen.tick("Other specs")
    screen.lines("Runs").filter(has_text="of gone").click()
    screen.click("Open run 3 on its dataset")
    before = Draft(workspace, "mine").revision
    screen.click("Open in the editor")
    screen.sees("The spec of this run has been deleted")
    assert Draft(workspace, "mine").revision == before


def test_a_limited_run_gives_no_figure_and_its_limit_is_not_carried_over(screen_with, workspace, provider):
    provider.answer = even_rows_fail
    screen = screen_with(SIMPLE, labelled_rows(30))
    labels_of(workspace, "mine").take_column("gold")
    screen.use_server(provider)
    screen.go("Results")
    screen.click("New run")
    screen.fill("First rows", "20")
    screen.click("Start")
    screen.sees("10 labelled rows have no verdict in this run")
    expect(screen.page.locator("body")).not_to_contain_text("100%")
    screen.click("Run what is missing")
    expect(screen.field("First rows")).to_have_value("")
    screen.click("Start")
    screen.figure("Accuracy", "100%")
    screen.lines("Results").first.click()
    for key in ("2", "ArrowDown", "1", "ArrowDown", "2"):
        screen.page.keyboard.press(key)
    screen.figure("Accuracy", "90%")


def test_several_models_run_in_one_go_and_the_cheapest_that_is_as_good_is_marked(screen_with, workspace, provider):
    mistakes = {"dear": 0, "cheap": 2, "cheapest": 30}
    provider.answer = lambda call: PASS if number_in(call) <= mistakes[call.body["model"]] else even_rows_fail(call)
    screen = screen_with(SIMPLE, labelled_rows(40))
    labels_of(workspace, "mine").take_column("gold")
    for model, price in (("cheap", "2, 2"), ("cheapest", "1, 1"), ("dear", "9, 9")):
        screen.use_server(provider, model)
        screen.set_up(**{"Price, $ for a million tokens in and out": price})
    screen.click("Run all 40")
    screen.tick("Also with", nth=0)
    screen.tick("Also with", nth=1)
    screen.click("Start")
    screen.sees("server/cheap (run 1) is the cheapest")
    expect(screen.lines("Runs").filter(has_text="best value")).to_contain_text("19 of 200 of 200.950$0.24")
    assert len(provider.calls) == 120


def test_a_mistyped_path_is_named_with_the_nearest_and_the_grids_toolbar_is_whole(screen_with):
    screen = screen_with(SIMPLE, [{"output": {"text": "a"}}])
    screen.go("Rows")
    screen.choose("Column for answer", "Another path")
    screen.type("output.txet\n")
    screen.sees('There is no column "output.txet". Did you mean "output.text"?')
    screen.page.get_by_test_id("stDataFrame").hover()
    expect(screen.page.get_by_role("button", name="Fullscreen")).to_be_in_viewport(ratio=0.99)


def test_coming_back_from_the_table_of_runs_leaves_one_list_of_runs(screen_with, provider):
    screen = screen_with(SIMPLE, numbered_rows(5))
    screen.use_server(provider)
    screen.run()
    for _ in range(3):
        screen.tab("Compare runs")
        screen.tab("Run")
        screen.click("New run")
        screen.click("Start", screen.dialog)
        screen.sees(". Cost: ")
        expect(screen.page.get_by_role("combobox", name="Run", exact=True)).to_have_count(1, timeout=3_000)


def test_a_relabelled_row_keeps_its_place_so_that_the_next_label_reaches_the_next_row(screen_with, workspace, provider):
    screen = screen_with(SIMPLE, labelled_rows(8))
    (labels := labels_of(workspace, "mine")).take_column("gold")
    screen.use_server(provider)
    screen.run()
    screen.choose("Show", "Wrong rows")
    screen.lines("Results").nth(2).click()
    screen.page.keyboard.press("1")
    screen.sees("3 rows")
    screen.page.keyboard.press("ArrowDown")
    screen.page.keyboard.press("1")
    screen.settle()
    assert values_of(labels)[1::2] == ["fail", "fail", "pass", "pass"]


def test_an_earlier_run_says_which_rows_have_moved_changed_or_gone(screen_with, workspace, provider):
    rows = [row | {"id": n} for n, row in enumerate(numbered_rows(3), 1)]
    screen = screen_with(SIMPLE, rows)
    store_rows(workspace, rows, "my rows", key="id")
    screen.use_server(provider)
    screen.run()
    store_rows(workspace, [rows[1], rows[0] | {"answer": "other"}], "my rows", key="id")
    screen.sees("This row has been edited since the run, and this is its earlier text. The dataset now has it as row 2")
    screen.next_row()
    screen.sees("The dataset now has it as row 1.")
    screen.next_row()
    screen.sees("This row has been deleted since the run.")
