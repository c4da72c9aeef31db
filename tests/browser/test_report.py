import re
import threading

import pytest
from playwright.sync_api import expect

from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.saved_models.model_choice import ModelChoice, put_choice
from tests.support import weekly
from tests.support.provider import wait_until
from tests.support.specs import spec_of
from tests.support.weekly import JUDGES, passing, week
from tests.support.workspace import json_lines, labels_of, store_rows


@pytest.fixture
def screen(workspace, provider, app, open_screen):
    provider.answer = weekly.answer
    weekly.set_up_judges(workspace)
    put_choice(workspace, "judge", None, ModelChoice("server", "any", provider.url))
    return open_screen(f"{app.url}/report?spec=handoff")


def click_bar(screen, chart, nth):
    """The last layer of a chart takes the clicks."""
    marks = screen.page.get_by_test_id("stVegaLiteChart").nth(chart).locator("g.role-mark").last.locator("path")
    with screen.asking_for_a_run():
        marks.nth(nth).click()


def downloaded(screen, name):
    screen.click("Download")
    text = screen.download(name)
    screen.page.keyboard.press("Escape")
    return text


def test_from_an_upload_to_a_failing_row_that_joins_its_judges_dataset(screen, workspace, provider, cli):
    screen.click("Upload")
    screen.upload("week2.jsonl", json_lines(rows := week(200)))
    screen.click("Use these rows")
    screen.click("Judge the rows")
    screen.sees("800 calls", screen.dialog)
    screen.click("Start")
    printed = cli("report", "week2", *sorted(JUDGES), "--by", "channel", "--json").json
    screen.sees(printed["verdict"])
    screen.sees("facts misses its gates. It misses 5 failures in 10.")
    handoff = printed["judges"]["handoff"]["label"]
    screen.sees(f"{handoff['pass_rate']['value']:.0%} (about {handoff['corrected']['value']:.0%} true)")
    assert (len(provider.calls), workspace.drafts.unsaved_names()) == (800, [])

    screen.choose("Break down by", "channel")
    screen.sees(re.compile(r'On handoff .* "sms" passes clearly less often'))
    click_bar(screen, 0, 1)
    screen.sees("handoff, by channel")
    click_bar(screen, 1, 0)
    failing = [row for row in rows if row["channel"] == "sms" and not passing([row], "handoff")]
    screen.sees(f"{len(failing)} rows")
    expect(screen.lines("Failing rows")).to_contain_text([row["answer"] for row in failing[:20]])
    assert printed["verdict"] in downloaded(screen, "A page to share")
    assert len(downloaded(screen, "Every row's verdicts, as CSV").splitlines()) == 201

    screen.lines("Failing rows").nth(1).click()
    screen.sees(f"Row {failing[1]['id']}")
    screen.choose("Label for handoff", "Label: pass")
    labels = labels_of(workspace, "handoff")
    added = workspace.rows.at(labels.dataset.id, 101)
    assert (added.data["answer"], labels.reading(added).value) == (failing[1]["answer"], "pass")
    assert labels.own(added, labels.on_row(added)[0].by).draw.stratum == "flagged"
    screen.sees(f"Row {failing[1]['id']}")
    expect(screen.button("Judge the rows")).to_have_count(0)
    screen.go("Edit")
    expect(screen.field("Dataset").locator("option:checked")).to_have_text("aligned")
    screen.go("Report")
    screen.sees(printed["verdict"])

    screen.choose("Break down by", "sent")
    screen.sees("handoff, by sent, per day")
    click_bar(screen, 1, 2)
    expect(screen.field("Slice").locator("option:checked")).to_have_text("4 Mar 2026")
    screen.choose("Period", "week")
    screen.page.reload()
    screen.ready()
    screen.sees("handoff, by sent, per week")


def test_one_bar_one_stop_and_one_resume(screen, provider):
    released = threading.Event()
    provider.answer = lambda call: (len(provider.calls) < 130 or released.wait(60)) and weekly.answer(call)
    screen.click("Judge the rows")
    screen.click("Start")
    wait_until(lambda: len(provider.calls) >= 130)
    screen.sees(" of 300, 0 errors")
    screen.go("Rows")
    screen.sees("Judging with facts, handoff, tone", screen.sidebar)
    expect(screen.button("Stop")).to_have_count(1)
    screen.click("Stop")
    screen.sees("in flight can be kept")
    released.set()
    screen.go("Report")
    screen.sees("Stopped. 300 calls")
    assert len(provider.calls) < 150
    screen.click("Resume")
    screen.sees("62% of 100 rows pass every judge")
    assert len(provider.calls) == 300


def test_a_judge_that_cant_be_reported_is_named_with_the_fix(screen, workspace, provider):
    create_spec(workspace, "toxic", spec_of(outputs={"toxic": {"type": "boolean"}}))
    store_rows(workspace, [{"reply": "hello"}], "other")
    screen.page.reload()
    screen.ready()
    screen.sees("toxic has no pass rate until you say")
    expect(screen.button("Judge the rows")).to_have_count(0)
    expect(screen.page.get_by_text("Say which value")).to_have_count(0)
    screen.choose("Passing value", "false")
    expect(screen.button("Judge the rows")).to_have_count(1)
    screen.page.get_by_role("button", name="Remove toxic").click()
    screen.settle()
    screen.choose("Dataset", "other")
    screen.sees('tone: No column for "answer"')
    expect(screen.page.get_by_text("toxic: No column")).to_have_count(0)
    assert (provider.calls, labels_of(workspace, "handoff").dataset.name) == ([], "aligned")
    for name in JUDGES:
        screen.choose(f"{name} reads answer from", "reply")
    screen.click("Judge the rows")
    screen.click("Start")
    screen.sees("100% of 1 row")
    screen.sees("facts misses its gates")
    assert workspace.drafts.unsaved_names() == ["toxic"]


def test_the_judges_stay_as_they_are_when_only_some_have_errors_to_retry(screen, workspace, app, open_screen):
    store_rows(workspace, [{"answer": "garbles-tone"}, {"answer": "breaks-facts"}, {"answer": "fine"}], "week")
    screen.page.reload()
    screen.ready()
    screen.choose("Dataset", "week")
    for _ in range(2):
        screen.click("Judge the rows")
        screen.click("Start")
        screen.sees("33% of 3 rows pass every judge")
    open_screen(f"{app.url}/report?spec=tone").sees("33% of 3 rows pass every judge")
