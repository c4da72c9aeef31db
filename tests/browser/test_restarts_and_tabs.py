"""The app is restarted, the page is reloaded, a second tab is open, and Back is pressed."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from judge_workbench.saved_models.model_choice import chosen_model
from judge_workbench.spec.json_spec import spec_to_json
from tests.support.app import SAVED
from tests.support.provider import Provider
from tests.support.specs import PASS, SIMPLE, chat, numbered_rows, saved, spec_of

ROWS = numbered_rows(3)
KEY = "sk-never-to-be-shown"


def contents(spec):
    return [message["content"] for message in spec.prompt_template]


@pytest.mark.own_app
def test_text_stays_in_its_message_through_a_change_of_page_and_a_restart(screen_with, workspace, app):
    screen = screen_with(spec_of([{"role": "user", "content": f"text {n}"} for n in range(1, 7)]), ROWS)
    screen.go("Rows")
    screen.go("Edit")
    screen.type_at_end("Message 2", " before")
    screen.settle()
    app.kill()
    screen.type_at_end("Message 5", " while it was down")
    app.start()
    screen.save()  # the first click that the new server gets
    expected = ["text 1", "text 2 before", "text 3", "text 4", "text 5 while it was down", "text 6"]
    assert contents(saved(workspace)) == expected


def test_typing_outlives_a_reload_straight_after_it_and_so_does_undo(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    screen.type_at_end("Message 1", " Typed.")
    screen.page.reload()
    expect(screen.field("Message 1")).to_have_value("Judge it. Typed.")
    screen.tab("Outputs")
    screen.retype("Name", "why")  # a name is sent on leaving its box, which this one never is
    screen.page.reload()
    expect(screen.preview).to_contain_text('"why" (text)')
    screen.menu("Rename", "renamed")
    screen.click("Undo")
    screen.page.keyboard.press("Control+z")
    screen.sees(SAVED)
    expect(screen.field("Message 1")).to_have_value("Judge it.")


@pytest.mark.own_app
def test_the_sidebar_keeps_each_value_in_its_box_and_a_key_is_used_and_never_shown(
    screen_with, workspace, provider, app
):
    provider.answer = lambda _: PASS
    screen = screen_with(SIMPLE, ROWS)
    received = []
    screen.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    screen.click("Add a model")
    screen.choose("Provider", "OpenAI-compatible server")
    screen.field("Model name").focus()
    screen.type("judge\t")
    screen.page.keyboard.type(provider.url, delay=40)  # while the name's change is being answered
    screen.click("Add the model")
    screen.fill("Key", KEY)
    for row in range(2):
        screen.lines().nth(row).click()
        screen.settle()  # by when the browser has handed its key to the restarted app
        screen.click("Try this row")
        expect(screen.lines().nth(row)).to_contain_text("pass")
        app.restart()
    assert [call.headers["authorization"] for call in provider.calls] == [f"Bearer {KEY}"] * 2
    model = chosen_model(workspace, "judge")
    assert (model.name, model.address) == ("judge", provider.url)
    expect(screen.field("Key")).to_have_attribute("type", "password")
    assert received and not any(KEY.encode() in frame for frame in received)
    assert KEY not in screen.page.content() + screen.page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    screen.set_up(Address=provider.url.replace("127.0.0.1", "localhost"))
    expect(screen.field("Key")).to_have_value("")  # it was pasted for the other address


@pytest.mark.own_app
def test_a_key_that_crosses_a_change_of_address_never_reaches_the_new_one(screen_with, provider, app):
    screen = screen_with(SIMPLE, ROWS)
    with Provider() as other:
        screen.use_server(other, "other")
        screen.use_server(provider)
        app.kill()
        screen.field("Key").fill(KEY)
        screen.field("Key").blur()
        screen.field("Model").select_option(label="server/other")
        app.start()
        screen.click("Try this row")
        screen.sees("Raw reply")
        assert KEY not in str(other.calls[0].headers)
    expect(screen.field("Key")).to_have_value("")


@pytest.mark.own_app
def test_a_long_stop_is_said_and_what_is_typed_during_it_arrives(screen_with, workspace, app):
    screen = screen_with(SIMPLE, ROWS)
    app.kill()
    screen.type_at_end("Message 1", " Before.")
    screen.sees("Waiting for the app")
    expect(screen.page.get_by_text(SAVED)).to_be_hidden()
    screen.sees("Connection error")  # Streamlit's own dialog, which it has no setting to leave out
    screen.page.keyboard.press("Escape")
    expect(screen.field("Message 1")).to_be_focused()
    screen.type(" After.")
    app.start()
    expect(screen.page.get_by_text("Waiting for the app")).to_have_count(0)
    screen.save()
    assert contents(saved(workspace))[0] == "Judge it. Before. After."


@pytest.mark.own_app
def test_a_restart_keeps_what_is_open_and_never_undoes_what_was_pulled_meanwhile(screen_with, workspace, app):
    screen = screen_with(SIMPLE, ROWS)
    screen.choose("Role 1", "developer")
    screen.save()
    screen.next_row()
    screen.click("New")
    screen.fill("Name", "half-way", screen.dialog)
    app.kill()
    workspace.files.write("mine", spec_to_json(spec_of(chat("Pulled."))))
    app.start()
    expect(screen.preview).to_contain_text("Pulled.")
    expect(screen.preview).to_contain_text(ROWS[1]["answer"])
    expect(screen.field("Role 1")).to_have_value("system")
    screen.click("Create")
    expect(screen.page.get_by_role("heading", name="half-way")).to_be_visible()
    assert workspace.drafts.unsaved_names() == []


def test_another_tab_follows_typing_a_rename_and_a_deletion(screen_with, open_screen, workspace):
    first = screen_with(SIMPLE, ROWS)
    second = open_screen(first.page.url)
    first.type_at_end("Message 1", " First.")
    second.field("Message 1").focus()
    second.page.keyboard.press("Control+Home")
    second.page.keyboard.type("Second. ")
    for screen in (first, second):
        expect(screen.field("Message 1")).to_have_value("Second. Judge it. First.")

    first.menu("Rename", "renamed")
    second.type_at_end("Message 2", "!")
    second.sees('"mine" has been renamed to "renamed"')
    second.save()
    assert "spec=renamed" in second.page.url
    assert contents(saved(workspace, "renamed")) == ["Second. Judge it. First.", "{{ answer }}!"]

    first.menu("Delete")
    second.sees("This spec has been deleted")
    assert not {"mine", "renamed"} & set(workspace.spec_names())
    second.click("Bring it back")
    expect(second.field("Message 2")).to_have_value("{{ answer }}!")


def test_back_and_forward_go_through_each_page_and_spec_once(screen_with):
    screen = screen_with(SIMPLE, ROWS)
    screen.go("Export")
    screen.choose("Spec", "pairwise")
    screen.click("New")
    screen.click("Create")
    screen.go("Rows")
    steps = [("/", "my-judge"), ("/export", "pairwise"), ("/export", "mine"), ("/", "mine")]
    for travel, (path, name) in [*((screen.page.go_back, step) for step in steps), (screen.page.go_forward, steps[2])]:
        travel()
        expect(screen.field("Spec")).to_have_value(name)
        expect(screen.page.locator("h1")).to_have_text(name if path == "/" else "Export")
        screen.settle()
        assert urlsplit(screen.page.url)[2:4] == (path, f"spec={name}")


def test_no_request_leaves_the_machine_on_any_page(screen_with, app):
    screen = screen_with(SIMPLE, ROWS)
    for page in ("Rows", "Results", "Label", "Export", "Edit"):
        screen.go(page)
        # A headless browser never asks for the icon, so its address is checked too.
        screen.requests += screen.page.eval_on_selector_all("link[rel~=icon]", "links => links.map(link => link.href)")
    assert [url for url in screen.requests if not re.match(f"(blob:)?{app.url}|data:", url)] == []
