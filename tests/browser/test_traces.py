"""Traces on the pages: conversations, trees, mapping by clicking, and the warning about empty sources."""

import json

from playwright.sync_api import expect

from judge_workbench.drafts.draft import Draft
from judge_workbench.rows.paths import value_at
from tests.support.specs import spec_of
from tests.support.traces import OPENAI, trace
from tests.support.workspace import labels_of, values_of


def pick(screen, variable, path):
    screen.tab(variable)
    screen.field(path, screen.dialog).click()
    screen.settle()


def test_200_long_traces_are_mapped_previewed_labelled_and_run_with_nothing_cut(screen_with, workspace, provider, cli):
    rows = [trace(number, 50_000) for number in range(1, 201)]
    whole = [value_at(row, "input.@transcript") for row in rows]
    screen = screen_with(spec_of("{{ chat }}\nVersion {{ version }}: {{ answer }}"), rows)
    screen.go("Rows")
    screen.click("Pick")
    pick(screen, "chat", "input.@transcript")
    pick(screen, "version", "meta.app.version")
    screen.field("Inside input.messages").click()
    screen.field("Inside input.messages.-1").click()
    pick(screen, "answer", "input.messages.-1.content")
    screen.click("Done")
    screen.go("Edit")
    screen.next_row()
    expect(screen.preview.locator("mark")).to_have_text([whole[1], "2", "The end of trace 2"])

    screen.label_in_order()
    card = screen.page.locator(".jw-card")
    expect(card.locator(".jw-turn")).to_have_count(len(rows[0]["input"]["messages"]))
    card.get_by_role("button", name="Unfold all").click()
    assert card.inner_text().count("Snow is due.") == whole[0].count("Snow is due.") > 3_000
    card.get_by_role("button", name="Fold").click()
    for number in range(1, 201):
        expect(card.locator(".jw-turn").last).to_have_text(f"assistantThe end of trace {number}")
        screen.type("12"[number % 2])
    screen.sees("200 of 200 rows labelled")
    assert values_of(labels_of(workspace, "mine")) == ["fail", "pass"] * 100

    screen.use_server(provider)
    screen.run()
    screen.sees("200 scored")
    sent = sorted(call.last.partition("\nVersion 2")[0] for call in provider.calls)
    assert sent == sorted(whole)
    expect(screen.page.locator(".st-key-fill-results-detail .jw-turn").last).to_contain_text("The end of trace 1")
    screen.save()
    assert cli("render", "mine", "--limit", "1").records[0]["messages"][0]["content"].startswith(whole[0])


def test_a_cell_is_a_tree_or_a_conversation_and_its_text_stays_text(screen_with):
    hostile = '<img src="http://127.0.0.1:1/a.png"> **b**'
    written = '{ "2": 12345678901234567890,  "1": {"deep": ["' + "x" * 700 + '"]} }'
    row = {"tree": written, "chat": [*OPENAI, {"role": "user", "content": hostile}], "long": "y" * 150_000 + "end"}
    screen = screen_with(spec_of("{{ tree }} {{ chat }} {{ long }}"), [row])
    screen.click("Send a transcript")
    expect(screen.preview).to_contain_text("Assistant calls weather")
    screen.label_in_order()
    tree, chat, long = (screen.page.locator(".jw-cell").nth(index) for index in range(3))
    expect(tree.locator(".jw-key")).to_have_text(["2", "1"])
    expect(tree.locator(".jw-constant")).to_have_text("12345678901234567890")
    tree.locator("summary").click()
    expect(tree.locator(".jw-key")).to_have_text(["2", "1", "deep"])
    tree.get_by_role("button", name="As text").click()
    assert tree.locator("> div").last.text_content() == written
    expect(chat.locator(".jw-speaker")).to_have_text(["system", "user", "assistant", "tool", "assistant", "user"])
    expect(chat.locator(".jw-turn").nth(3)).to_contain_text("Result of weather -4 °C")
    screen.sees(hostile, chat)
    long.get_by_role("button", name="Show the other 50,003 characters").click()
    assert (long.locator("> div").last.text_content(), chat.locator("img").count()) == (row["long"], 0)


def test_a_mostly_empty_source_holds_up_the_first_round_and_shows_before_a_run(screen_with, provider):
    screen = screen_with(
        spec_of("{{ answer }} {{ docs }}"), [{"answer": f"a{n}", "docs": [1] * (n == 0)} for n in range(5)]
    )
    warning = '"docs" is empty in 4 of 5 rows.'
    screen.sees(warning)
    screen.use_server(provider)
    screen.click("Run all 5")
    screen.sees(warning, screen.dialog)
    screen.page.keyboard.press("Escape")
    screen.click("Run 5 rows")
    screen.sees(warning, screen.dialog)
    assert provider.calls == []
    screen.click("Start", screen.dialog)
    screen.sees("The last round judged 5 rows")
    screen.type_at_end("Message 1", " again")
    screen.page.keyboard.press("Control+Enter")
    screen.settle()
    expect(screen.dialog).to_have_count(0)
    expect(screen.page.locator(".st-key-round")).to_have_count(0)
    screen.sees("The last round judged 5 rows")
    assert len(provider.calls) == 10


def test_a_conversation_is_edited_in_its_own_dialog_and_broken_json_is_refused(screen_with, workspace):
    screen = screen_with(spec_of("{{ transcript }}"), [{"chat": OPENAI[:2]}, {"chat": OPENAI}])
    screen.go("Rows")
    screen.click("Open a row")
    screen.click("Next row")
    screen.sees("Result of", screen.dialog)
    screen.tab("Edit")
    screen.fill("Cell", json.dumps(OPENAI[1:])[:-1])
    screen.click("Done")
    screen.sees("not valid JSON", screen.dialog)
    screen.fill("Cell", json.dumps(OPENAI[1:]))
    screen.click("Done")
    stored = workspace.rows.all(Draft(workspace, "mine").dataset.id)
    assert [row.data["chat"] for row in stored] == [OPENAI[:2], OPENAI[1:]]


def test_a_request_and_its_response_are_picked_and_labelled_as_one_conversation(screen_with):
    screen = screen_with(spec_of("{{ chat }}"), [{"input": OPENAI[:-1], "output": f"Reply {n}"} for n in range(1, 6)])
    screen.go("Rows")
    screen.click("Pick")
    pick(screen, "chat", "input + output.@transcript")
    screen.sees("Assistant: Reply", screen.page.locator(".st-key-source-value"))
    screen.click("Done")
    screen.label_in_order()
    expect(screen.page.locator(".jw-card .jw-turn").last).to_contain_text("Reply")
