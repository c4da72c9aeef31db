"""The Results page's verdict, its next step, and what the page keeps."""

from playwright.sync_api import expect

from judge_workbench.drafts.draft import Draft
from judge_workbench.evaluation.report import evaluate_run
from tests.support.provider import Completion, Status
from tests.support.specs import FAIL, LABEL, PASS, RATING, REASONING, SIMPLE, chat, number_in, numbered_rows, spec_of
from tests.support.workspace import edit_spec, labels_of, rows_of, store_rows

PRICE = "Price, $ for a million tokens in and out"


def labelled_rows(count, every=2):
    return [row | {"id": n, "gold": "pass" if n % every else "fail"} for n, row in enumerate(numbered_rows(count), 1)]


def rightly(call):
    return PASS if number_in(call) % 2 else FAIL


def test_the_verdict_covers_the_output_out_of_view_and_its_step_lists_that_ones_misses(
    screen_with, workspace, provider
):
    provider.answer = lambda call: (
        rightly(call) | {"tone": "pass" if number_in(call) % 4 else "fail", "reasoning": "Because."}
    )
    spec = spec_of(chat("Judge it."), {"reasoning": REASONING, "label": LABEL, "tone": LABEL})
    screen = screen_with(spec, labelled_rows(64), held_out=range(33, 65))
    for output in ("label", "tone"):
        labels_of(workspace, "mine", output).take_column("gold")
    Draft(workspace, "mine").change(lambda now: now.with_setup({"gates": {"min_caught": 0.8}}))
    screen.use_server(provider)
    screen.run()
    screen.sees("Not yet for tone: it misses 5 failures in 10.")
    screen.figure("Failures caught", "100%")
    screen.click("Read 8 development rows that it missed")
    screen.figure("Failures caught", "50%")
    screen.sees("8 rows, and 8 hidden test rows")
    detail = screen.page.locator(".st-key-fill-results-detail")
    expect(detail.get_by_text("this is the answer of row 2")).to_be_in_viewport(ratio=1)
    expect(detail.get_by_text("Because.")).to_have_count(1)


def test_the_label_page_draws_flagged_rows_and_results_weighs_them(screen_with, workspace, provider):
    provider.answer = lambda call: PASS if number_in(call) % 10 else FAIL
    screen = screen_with(SIMPLE, labelled_rows(200))
    screen.use_server(provider)
    screen.run()
    screen.go("Label")
    screen.type("12" * 10)
    screen.sees("20 of 200 rows labelled")
    labels = labels_of(workspace, "mine")
    drawn = [(label.draw.stratum, label.draw.draw.among) for row in rows_of(labels) for label in labels.on_row(row)]
    assert sorted(drawn) == [
        (stratum, (("flagged", 20), ("other", 180))) for stratum in ("flagged", "other") for _ in range(10)
    ]
    screen.go("Results")
    screen.sees("so the figures weigh the labels")


def test_the_person_says_how_rows_of_unknown_origin_were_picked(screen_with, workspace, provider):
    provider.answer = lambda call: FAIL if number_in(call) % 4 == 0 and number_in(call) <= 196 else PASS
    screen, labels = screen_with(SIMPLE, labelled_rows(400, every=4)), labels_of(workspace, "mine")
    for row in rows_of(labels)[3:196:4] + rows_of(labels)[199:220:4] + rows_of(labels)[:176:4]:
        labels.give(row, "tester", row.data["gold"])
    screen.use_server(provider)
    screen.run()
    screen.figure("Failures caught", "54%")
    screen.click("Say how they were picked")
    screen.choose("Rows were picked", "By this judge")
    screen.click("Done")
    screen.sees("Not yet: it misses 5 failures in 10.")
    draft = Draft(workspace, "mine")
    assert evaluate_run(workspace, draft.judge, workspace.jobs.recent_runs()[0]).conclusion.standing == "not yet"


def test_a_model_that_stops_has_its_cause_and_resume_and_models_that_tie_are_both_best(
    screen_with, workspace, provider
):
    stopped = {"second"}
    provider.answer = lambda call: (
        Status(401, "The key has run out.")
        if call.body["model"] in stopped
        else Completion(f'{{"reasoning": "r", "label": "{rightly(call)["label"]}"}}')
    )
    screen = screen_with(SIMPLE, labelled_rows(20))
    labels_of(workspace, "mine").take_column("gold")
    for model, price in (("first", "1, 1"), ("second", "2, 2")):
        screen.use_server(provider, model)
        screen.set_up(**{PRICE: price})
    screen.click("Run all 20")
    screen.tick("Also with")
    screen.click("Start")
    screen.sees("Run 2, server/second: Stopped.")
    stopped.clear()
    screen.click("Resume")
    expect(screen.lines("Runs").filter(has_text="agrees most")).to_have_count(2)
    expect(screen.lines("Runs").filter(has_text="partial")).to_have_count(0)
    expect(screen.lines("Runs").filter(has_text="best value")).to_contain_text("server/first")
    screen.set_up(**{PRICE: "0.5, 0.5"})
    expect(screen.lines("Runs").filter(has_text="best value")).to_contain_text(["server/second"])
    screen.sees("Run 2 against")
    screen.click("Open run 2")
    expect(screen.field("Run").locator("option:checked")).to_contain_text("Run 2")


def test_every_broken_row_can_be_reached(screen_with, workspace, provider):
    provider.answer = lambda call: PASS if "worse" in call.text else rightly(call)
    screen = screen_with(SIMPLE, labelled_rows(120))
    labels_of(workspace, "mine").take_column("gold")
    screen.use_server(provider)
    screen.run()
    edit_spec(Draft(workspace, "mine"), lambda _: spec_of(chat("Judge it worse.")))
    screen.run()
    screen.tab("Compare runs")
    screen.sees("Broken: 60")
    screen.click("Next page")
    expect(screen.page.locator(".jw-table td:first-child")).to_have_text([str(n) for n in range(102, 121, 2)])


def test_the_tab_the_probes_rows_and_a_comparison_outlast_a_reload_and_another_dataset(
    screen_with, workspace, provider
):
    before = [{"id": n, "text": f"row {n}", "answer": "a reference"} for n in range(1, 9)]
    provider.answer, screen = rightly, screen_with(SIMPLE, before)
    store_rows(workspace, [row | {"text": f"row {2 * row['id'] + 1}"} for row in before], "after")
    draft = Draft(workspace, "mine")
    draft.change(lambda now: now.with_setup_on(draft.dataset.id, {"columns": {"answer": "text"}}))
    screen.use_server(provider)
    screen.go("Results")
    screen.tab("Probes")
    screen.fill("Rows", "7")
    screen.page.reload()
    screen.ready()
    expect(screen.field("Rows")).to_have_value("7")
    screen.go("Report")
    screen.tab("Compare outputs")
    screen.choose("Old version", "my rows")
    screen.choose("New version", "after")
    screen.choose("Match rows by", "id")
    screen.click("Judge both")
    screen.sees("The pass rate went from 50% to 100%")
    screen.choose("Dataset", "after")
    screen.sees("The pass rate went from 50% to 100%")
    screen.page.reload()
    screen.sees("The pass rate went from 50% to 100%")


def test_the_exported_test_waits_for_the_passing_value(screen_with):
    screen = screen_with(spec_of(outputs={"toxic": {"type": "string", "choices": ["yes", "no"]}}), numbered_rows(2))
    screen.go("Export")
    screen.choose("Form", "A pytest test")
    screen.sees('Say which value of "toxic" passes')
    screen.choose("Passing value", "no")
    screen.sees('scores["toxic"].label == "no"')


def test_the_next_steps_lead_to_a_ratings_pass_to_the_test_rows_and_to_their_disputes(screen_with, workspace, provider):
    provider.answer = lambda call: {"score": 1 + number_in(call) % 5}
    screen = screen_with(spec_of(chat("Rate it."), {"score": RATING}), numbered_rows(60), held_out=range(21, 61))
    labels = labels_of(workspace, "mine", "score")
    for row in rows_of(labels)[:20]:
        labels.give(row, "tester", 1 + row.position % 5)
    Draft(workspace, "mine").change(lambda now: now.with_setup({"gates": {"min_caught": 0.8, "on": "test"}}))
    screen.use_server(provider)
    screen.run()
    screen.click("Say which value passes")
    screen.fill("Passing value", "3", screen.dialog)
    screen.click("Done")
    screen.click("Label the 40 other test rows")
    screen.sees("1 of 40 · Test row")
    for row in rows_of(labels)[20:]:
        labels.give(row, "tester", 1 + row.position % 5)
        labels.give(row, "reviewer", 1 + (row.position + (row.position > 30)) % 5)
    screen.tick("Include the 40 test rows")
    screen.go("Results")
    screen.click("Settle the disagreements")
    screen.sees("1 of 30 · Test row 31")
