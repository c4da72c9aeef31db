"""Other tabs and other programs change things, and names are used again."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from judge_workbench.datasets.sharing import share, stop_sharing
from judge_workbench.drafts.draft import Draft
from judge_workbench.spec.json_spec import spec_to_json
from tests.support.app import SAVED
from tests.support.specs import SIMPLE, chat, numbered_rows, saved, spec_of
from tests.support.workspace import commit, git, json_lines, labels_of, rows_of, values_of

ROWS = numbered_rows(3)


def label_first_row(workspace):
    labels = labels_of(workspace, "mine")
    labels.give(rows_of(labels)[0], "one", "fail")


def test_a_pulled_change_is_announced_and_undo_says_that_it_takes_it_back(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    screen.type_at_end("Message 1", " Mine.")
    screen.save()
    workspace.files.write("mine", spec_to_json(spec_of(chat("Pulled."))))
    screen.sees("are reloaded: Messages.")
    screen.click("Undo")
    screen.sees("Undo took back a change that came from the file, as by a git pull: Messages.")
    screen.click("Redo")
    screen.sees(SAVED)
    expect(screen.field("Message 1")).to_have_value("Pulled.")


def test_a_file_that_is_removed_or_renamed_is_said_and_followed_with_its_labels(screen_with, workspace):
    screen, files = screen_with(SIMPLE, ROWS), workspace.files
    label_first_row(workspace)
    files.path("mine").unlink()
    screen.sees("mine.json has been removed")
    expect(screen.page.get_by_text(SAVED)).to_have_count(0)
    screen.save()
    files.write_setup("mine", 'dataset = "my rows"\n')
    files.rename("mine", "theirs")
    screen.sees('seems to be called "theirs" now')
    screen.label_in_order()
    screen.click("Go on under that name")
    screen.save()
    assert (workspace.spec_names().count("mine"), values_of(labels_of(workspace, "theirs"))[0]) == (0, "fail")


def test_words_typed_while_another_tab_breaks_the_json_are_kept(screen_with, workspace, open_screen, app):
    screen, other = screen_with(SIMPLE, ROWS), open_screen(f"{app.url}/?spec=mine")
    other.tab("JSON")
    screen.type_at_end("Message 1", " One.")
    screen.settle()
    other.type_at_end("Spec as JSON", "x")
    other.settle()
    screen.page.keyboard.type(" Two, typed slowly across the redraw.", delay=70)
    screen.sees("not a spec yet")
    screen.settle()
    expect(other.field("Spec as JSON")).to_have_value(re.compile(r'One. Two, typed slowly across the redraw."'))
    screen.click("Discard that text")
    screen.save()
    assert saved(workspace).prompt_template[0]["content"] == "Judge it. One. Two, typed slowly across the redraw."


def test_a_new_spec_under_a_deleted_ones_name_asks_about_its_labels(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    label_first_row(workspace)
    for answer, label_set in (("Start with no labels", "mine_2/label"), ("Count those labels", "mine/label")):
        screen.menu("Delete")
        screen.click("New", screen.sidebar)
        screen.retype("Name", "mine\n")
        screen.sees("has left labels", screen.dialog)
        screen.click(answer)
        screen.sees(SAVED)
        assert Draft(workspace, "mine").document.label_set("label") == label_set


def test_deleting_a_dataset_names_its_copies_and_other_rows_under_its_name_are_asked_about(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    label_first_row(workspace)
    share(workspace, "my rows")
    stop_sharing(workspace, Draft(workspace, "mine").dataset)
    screen.go("Rows")
    screen.click("Manage")
    screen.tab("Delete")
    screen.sees(".judge-workbench/replaced/my rows-", screen.dialog)
    screen.tick("Delete the dataset")
    screen.click("Delete", screen.dialog)
    assert list(workspace.folder.glob(".judge-workbench/replaced/*.jsonl")) == []
    screen.click("Add its rows")
    screen.upload("other.jsonl", json_lines([{"answer": "unrelated"}]))
    screen.sees("labels of a deleted dataset", screen.dialog)
    screen.click("Start with no labels")
    screen.sees("The earlier labels are now in labels/my rows (2).")


def test_an_uploads_encoding_is_named_and_can_be_changed(screen_with, workspace):
    screen, text = screen_with(SIMPLE, ROWS), "Спасибо за ожидание. Ваш возврат уже в пути, и скоро придёт."
    screen.go("Rows")
    screen.click("New dataset")
    file = {"name": "saved.csv", "mimeType": "text/csv", "buffer": f"id;answer\n1;{text}\n".encode("cp1251")}
    screen.page.locator("input[type=file]").set_input_files(file)
    screen.sees("1251", screen.dialog)
    screen.choose("Encoding", "1252", screen.dialog)
    screen.click("Store the rows")
    assert rows_of(labels_of(workspace, "mine"))[0].data["answer"] == text.encode("cp1251").decode("cp1252")


@pytest.mark.own_app
def test_an_address_that_came_with_the_folder_is_used_only_once_it_is_accepted(screen_with, workspace, provider):
    screen = screen_with(SIMPLE, ROWS)
    screen.use_server(provider)
    commit(workspace.folder)
    git(workspace.folder, "add", "-f", ".judge-workbench/workbench.db")
    shutil.rmtree(Path(os.environ["XDG_CONFIG_HOME"], "judge-workbench"))
    screen.page.reload()
    screen.ready()
    screen.click("Try this row")
    screen.sees("so nothing is sent there")
    assert provider.calls == []
    screen.click("Send my rows and key there")
    screen.click("Try this row")
    screen.sees("Raw reply")
    assert len(provider.calls) == 1
