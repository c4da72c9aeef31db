"""Nothing typed is lost, moved, or put on a neighbour."""

import random
import string

from playwright.sync_api import expect

from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.spec.json_spec import spec_to_json
from judge_workbench.spec.spec_files import starter_names
from tests.support.app import SAVED
from tests.support.specs import SIMPLE, chat, numbered_rows, saved, spec_of

ROWS = numbered_rows(3)


def test_fast_typing_and_a_click_straight_after_it(screen_with, workspace):
    screen, dice = screen_with(SIMPLE, ROWS), random.Random(0)
    text = "".join(dice.choices(string.ascii_letters + " ", k=200))
    screen.field("Message 1").focus()
    screen.page.keyboard.press("Control+Home")
    for start in range(0, 200, 8):  # in bursts, so that reruns begin and end in the middle of the typing
        screen.page.keyboard.type(text[start : start + 7], delay=4)
        screen.page.keyboard.type(text[start + 7], delay=dice.choice([4, 110, 160]))
    expect(screen.preview).to_contain_text(text + "Judge it.")
    expect(screen.field("Message 1")).to_have_value(text + "Judge it.")

    screen.type_at_end("Message 1", " Saved at once.")
    screen.click("Save")
    screen.sees(SAVED)
    assert saved(workspace).prompt_template[0]["content"] == text + "Judge it. Saved at once."

    screen.type_at_end("Message 1", " Exported.")
    screen.go("Export")
    screen.tab("Fiddler")
    assert "Exported." in screen.download("Download")

    screen.go("Edit")
    screen.type_at_end("Message 1", " By key.")
    screen.page.keyboard.press("Control+s")
    screen.settle()
    screen.sees(SAVED)
    assert saved(workspace).prompt_template[0]["content"].endswith(" Exported. By key.")


def test_a_half_typed_template_keeps_the_last_preview_and_a_fix_corrects_a_mistake(screen_with):
    screen = screen_with(SIMPLE, ROWS)
    screen.type_at_end("Message 2", "\n{{ ans")
    screen.page.keyboard.press("Escape")
    screen.sees("Message 2: line 2")
    expect(screen.page.get_by_role("alert").filter(has_text="line 2")).to_have_count(1)
    expect(screen.preview).to_contain_text(ROWS[0]["answer"])
    screen.fill("Message 2", "Look: {answer}")
    screen.click("Double the braces")
    screen.next_row()
    expect(screen.preview).to_contain_text("Look: " + ROWS[1]["answer"])
    screen.click("Undo")
    expect(screen.field("Message 2")).to_have_value("Look: {answer}")
    screen.click("Redo")
    screen.tab("JSON")
    screen.fill("Spec as JSON", screen.field("Spec as JSON").input_value().replace("Look", "See"))
    screen.tab("Messages")
    expect(screen.field("Message 2")).to_have_value("See: {{ answer }}")


def test_a_long_preview_shows_the_place_being_edited_and_stays_there(screen_with):
    screen = screen_with(spec_of(chat("A line of the rubric.\n" * 60)), ROWS)
    expect(screen.preview.locator("mark")).not_to_be_in_viewport()
    screen.type_at_end("Message 2", " at the foot")
    expect(screen.preview.locator("mark")).to_be_in_viewport()
    screen.next_row()
    expect(screen.preview.get_by_text(ROWS[1]["answer"])).to_be_in_viewport()


def test_a_template_that_never_ends_is_refused_and_the_editor_goes_on(screen_with):
    screen = screen_with(SIMPLE, ROWS)
    screen.fill("Message 1", "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}")
    screen.sees("more than 2 s")
    screen.fill("Message 1", "Fixed.")
    expect(screen.preview).to_contain_text("Fixed.")


def test_moving_and_removing_the_middle_one_puts_no_value_on_a_neighbour(screen_with, workspace):
    messages = [{"role": role, "content": name} for role, name in zip(["system", "user"] * 2, "abcd", strict=True)]
    screen = screen_with(spec_of(messages, {name: {"type": "string", "description": name} for name in "abcd"}), ROWS)
    for tab, label, noun in (("Messages", "Message 2", "message"), ("Outputs", "Description", "field")):
        screen.tab(tab)
        second = screen.field(label).nth(int(tab == "Outputs"))
        second.fill("b typed")
        screen.click(f"Move {noun} down", nth=1)
        second.fill("c typed, and removed")
        screen.click(f"Remove {noun}", nth=1)
        expect(second).to_have_value("b typed")
    screen.click("Save")
    spec = saved(workspace)
    assert spec.prompt_template == [messages[0], {"role": "user", "content": "b typed"}, messages[3]]
    assert [(name, f["description"]) for name, f in spec.output_fields.items()] == [
        ("a", "a"),
        ("b", "b typed"),
        ("d", "d"),
    ]


def test_a_draft_survives_a_switch_and_a_reload_and_does_not_bleed(screen_with, workspace):
    create_spec(workspace, "twin", SIMPLE)
    screen = screen_with(SIMPLE, ROWS)
    screen.type_at_end("Message 1", " Only mine.")
    screen.choose("Spec", "twin")
    expect(screen.field("Message 1")).to_have_value("Judge it.")
    screen.choose("Spec", "mine (unsaved)")
    screen.go("Rows")
    screen.go("Edit")
    assert "spec=mine" in screen.page.url
    screen.page.reload()
    expect(screen.field("Message 1")).to_have_value("Judge it. Only mine.")
    screen.sees("unsaved changes")
    assert (workspace.drafts.unsaved_names(), saved(workspace), saved(workspace, "twin")) == (["mine"], SIMPLE, SIMPLE)


def test_a_file_changed_meanwhile_gets_a_choice_and_the_history_restores_it(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    screen.fill("Message 1", "From the editor")
    workspace.files.path("mine").write_bytes(spec_to_json(spec_of(chat("From the café"))).encode("latin-1"))
    screen.click("Save")
    expect(screen.dialog.locator("del")).to_have_text("café")
    expect(screen.dialog.locator("ins")).to_have_text("editor")
    screen.click("Save mine over it")
    assert saved(workspace).prompt_template[0]["content"] == "From the editor"
    screen.type_at_end("Message 1", ", unsaved")
    screen.click("History")
    screen.choose("Version", "as found in the file", screen.dialog)
    screen.click("Restore")
    expect(screen.field("Message 1")).to_have_value("From the café")
    screen.click("Undo")
    expect(screen.field("Message 1")).to_have_value("From the editor, unsaved")


def test_specs_can_be_repaired_imported_renamed_duplicated_and_deleted(screen_with, workspace):
    workspace.files.write("torn", SIMPLE.model_dump_json()[:-1])
    screen = screen_with(SIMPLE, ROWS)
    screen.choose("Spec", "torn (broken)")
    screen.sees("not valid JSON")
    screen.type_at_end("Spec as JSON", "}")
    expect(screen.preview).to_contain_text("Judge it.")
    screen.click("Save")
    screen.click("New")
    screen.tab("Import")
    screen.fill("Or paste it", "CustomJudge('Pasted {{ x }}', {'ok': {'type': 'boolean'}})")
    screen.click("Create")
    expect(screen.preview).to_contain_text("Pasted")
    screen.menu("Rename", "renamed")
    screen.menu("Duplicate", "copy")
    assert "copy" in workspace.files.names()
    screen.menu("Delete")
    assert sorted(set(workspace.files.names()) - set(starter_names())) == ["mine", "renamed", "torn"]
    assert saved(workspace, "torn") == SIMPLE
