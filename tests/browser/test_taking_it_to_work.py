import pytest
from playwright.sync_api import expect

from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows
from tests.support.workspace import json_lines

MARKUP = '<img src="/fetched" onerror="document.title = 1"><script>document.title = 1</script>'


@pytest.mark.own_app
def test_two_uploads_are_compared_and_the_result_outlives_a_restart(screen_with, provider, app):
    provider.answer = lambda call: FAIL if "rude" in call.last else PASS
    screen = screen_with(SIMPLE, numbered_rows(3))
    screen.use_server(provider)
    screen.go("Report")
    screen.tab("Compare outputs")
    for nth, (name, rude) in enumerate({"old.jsonl": {30}, "new.jsonl": range(1, 11)}.items()):
        rows = [
            {"id": n, "team": "ab"[n > 10], "answer": f"{'rude' if n in rude else 'kind'} {n}"} for n in range(1, 31)
        ]
        screen.click("Upload", nth=nth)
        screen.upload(name, json_lines(rows))
        screen.click("Use these rows")
    screen.sees("30 rows in both: 41 calls")
    screen.click("Judge both")
    screen.sees("The new version is clearly worse. The pass rate went from 97% to 67%")
    expect(screen.page.locator(".jw-block")).to_contain_text(["answer, beforekind 1", "answer, afterrude 1"])
    screen.choose("Break down by", "team")
    expect(screen.page.locator(".jw-table tbody tr")).to_contain_text(["a10100%0%", "b2095%100%"])
    screen.choose("Passing value", "fail")
    screen.sees("The new version is clearly better")
    expect(screen.field("Dataset").locator("option:checked")).to_have_text("my rows")

    app.restart()
    screen.page.reload()
    screen.ready()
    screen.tab("Compare outputs")
    screen.sees("The new version is clearly better")
    assert len(provider.calls) == 41
    screen.go("Edit")
    screen.fill("Message 1", "Judge it well.")
    screen.go("Report")
    screen.sees("have changed since the last comparison")
    expect(screen.page.get_by_text("The new version is")).to_have_count(0)


def test_export_says_whether_this_judge_was_measured_and_its_card_loads_nothing(
    screen_with, provider, browser, tmp_path
):
    provider.answer = lambda call: {"reasoning": MARKUP, "label": "fail" if number_in(call) % 4 == 0 else "pass"}
    rows = [{"answer": f"{MARKUP} {n}", "gold": ["fail", "pass"][n % 2]} for n in range(1, 21)]
    screen = screen_with(SIMPLE, rows)
    screen.use_server(provider, "measured")
    screen.go("Export")
    screen.sees("This judge has not been measured")
    screen.go("Label")
    screen.click("Take labels from a column")
    screen.choose("Column", "gold")
    screen.click("Take them")
    screen.run()
    from_results = screen.download("Judge card")

    screen.go("Export")
    screen.sees("Run 1 measured this judge, with server/measured, on my rows.")
    assert 'judge_workbench.load("saved_specs/mine.json"' in screen.download("Download")
    screen.click("Save them")
    expect(screen.button("Save them")).to_have_count(0)
    assert "server/measured" in (tmp_path / "saved_specs" / "mine.toml").read_text()
    screen.tab("Fiddler")
    screen.sees("can't send the temperature (0.0)")
    screen.click("Write the description into the prompt")
    screen.sees("Run 1 measured this judge")
    assert "Reply with one JSON object" in screen.download("Download")
    screen.go("Results")
    expect(screen.page.get_by_text("edited since this run")).to_have_count(0)
    screen.go("Export")
    screen.tab("CI")
    screen.sees('A clone won\'t have the rows of "my rows"')
    screen.tab("Files")
    screen.choose("Form", "Judge card")
    (card := tmp_path / "card.html").write_text(screen.download("Download"), "utf-8")
    assert "Not yet: it misses 5 failures in 10." in from_results
    screen.use_server(provider, "other")
    screen.sees("This is not the judge that was measured: run 1 had server/measured.")

    with browser.new_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(card.as_uri())
        expect(page.locator("article dd").first).to_have_text(f"{MARKUP} 2")
        assert (page.title(), requests) == ("Judge card: mine", [card.as_uri()])
        assert page.pdf().startswith(b"%PDF")
