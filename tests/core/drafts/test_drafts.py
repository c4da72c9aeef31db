import json

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.drafts import properties
from judge_workbench.drafts.draft import Conflict, Draft
from judge_workbench.drafts.properties import Property
from judge_workbench.drafts.spec_list import create_spec, id_of_spec, rename_spec
from judge_workbench.spec import edits
from judge_workbench.spec.json_spec import spec_from_json, spec_to_json
from judge_workbench.workspace import Workspace
from tests.support.specs import FAITHFULNESS
from tests.support.workspace import edit_spec


def say(text):
    return edits.put(("prompt_template", 0, "content"), text)


def said(spec):
    return spec.prompt_template[0]["content"]


@pytest.fixture
def draft(workspace):
    create_spec(workspace, "mine", FAITHFULNESS)
    return Draft(workspace, "mine")


def test_a_draft_survives_a_restart_as_unsaved_and_leaves_the_file_alone(draft, workspace):
    edit_spec(draft, say("new"))
    with Workspace(workspace.folder) as again:
        reopened = Draft(again, "mine")
        assert (said(reopened.spec), reopened.unsaved) == ("new", True)
    assert spec_from_json(workspace.files.read("mine")) == FAITHFULNESS


def test_unfinished_json_is_kept_but_cannot_be_saved(draft, workspace):
    draft.change(lambda now: now.with_json('{"prompt_template": '))
    reopened = Draft(workspace, "mine")
    assert (reopened.text, reopened.spec) == ('{"prompt_template": ', FAITHFULNESS)
    with pytest.raises(WorkbenchError, match="Line 1"):
        reopened.save()


def test_a_burst_of_typing_is_one_undo_step(draft):
    for text in ("n", "ne", "new"):
        edit_spec(draft, say(text), typing_in="message")
    draft.undo()
    assert (draft.spec, draft.unsaved) == (FAITHFULNESS, False)
    draft.redo()
    assert said(draft.spec) == "new"


def test_each_save_is_a_version(draft, workspace):
    for text in ("one", "two"):
        edit_spec(draft, say(text))
        draft.save()
    versions = [said(spec_from_json(version.text)) for version in workspace.versions.of(id_of_spec(workspace, "mine"))]
    assert (versions, draft.unsaved) == (["two", "one", "Judge faithfulness."], False)


def test_a_file_that_changed_meanwhile_is_replaced_only_on_request_and_is_kept(draft, workspace):
    edit_spec(draft, say("mine"))
    workspace.files.write("mine", theirs := spec_to_json(say("theirs")(FAITHFULNESS)))
    with pytest.raises(Conflict) as conflict:
        draft.save()
    assert conflict.value.on_disk == workspace.files.read("mine") == theirs
    draft.save(over=theirs)
    assert said(spec_from_json(workspace.files.read("mine"))) == "mine"
    assert theirs in [version.text for version in workspace.versions.of(id_of_spec(workspace, "mine"))]


def test_two_tabs_share_one_draft_and_one_undo(draft, workspace):
    other = Draft(workspace, "mine")
    edit_spec(draft, say("first tab"))
    edit_spec(other, edits.put(("inputs", "docs", "title"), "second tab"))
    draft.save()
    saved = spec_from_json(workspace.files.read("mine"))
    assert (said(saved), saved.inputs["docs"]["title"]) == ("first tab", "second tab")
    draft.undo()
    assert (said(draft.spec), draft.spec.inputs) == ("first tab", FAITHFULNESS.inputs)


def test_undo_survives_a_restart_and_a_rename_of_the_spec(draft, workspace):
    edit_spec(draft, say("new"))
    rename_spec(workspace, "mine", "renamed")
    with Workspace(workspace.folder) as again:
        reopened = Draft(again, "renamed")
        reopened.undo()
        assert (reopened.id, reopened.spec, reopened.can_redo) == (draft.id, FAITHFULNESS, True)


def test_a_tab_follows_a_rename_and_never_brings_the_old_name_back(draft, workspace):
    rename_spec(workspace, "mine", "renamed")
    edit_spec(draft, say("new"))
    draft.save()
    assert (workspace.spec_names(), said(spec_from_json(workspace.files.read("renamed")))) == (["renamed"], "new")


def test_a_deleted_spec_comes_back_only_on_request_and_with_what_was_typed(draft, workspace):
    Draft(workspace, "mine").delete()
    edit_spec(draft, say("typed afterwards"))
    with pytest.raises(WorkbenchError, match="deleted"):
        draft.save()
    assert workspace.spec_names() == []
    draft.bring_back()
    assert (spec_from_json(workspace.files.read("mine")), said(draft.spec)) == (FAITHFULNESS, "typed afterwards")


def test_restoring_a_version_leaves_unsaved_work_in_both_undo_and_the_history(draft, workspace):
    edit_spec(draft, say("unsaved"))
    draft.restore(workspace.versions.of(id_of_spec(workspace, "mine"))[0])
    assert draft.spec == FAITHFULNESS
    draft.undo()
    assert said(draft.spec) == "unsaved"
    draft.redo()
    draft.restore(workspace.versions.of(id_of_spec(workspace, "mine"))[0])
    assert said(draft.spec) == "unsaved"


@pytest.mark.parametrize("way", ["save over it", "delete it"])
@pytest.mark.parametrize("padding", [0, 2_000_000], ids=["Latin-1", "too large"])
def test_a_file_that_cannot_be_read_is_never_destroyed(draft, workspace, way, padding):
    theirs = spec_to_json(say("Café")(FAITHFULNESS))
    edit_spec(draft, say("mine"))
    workspace.files.path("mine").write_bytes(data := theirs.encode("latin-1") + b" " * padding)
    with pytest.raises(Conflict) as conflict:
        draft.save()
    draft.save(over=conflict.value.on_disk) if way == "save over it" else draft.delete()
    kept = workspace.versions.of(id_of_spec(workspace, "mine"))[1]
    assert (workspace.folder / kept.note.split()[-1]).read_bytes() == data
    assert kept.text == ("" if padding else theirs)


def test_a_changed_file_is_followed_while_only_the_setup_is_unsaved(draft, workspace):
    draft.change(lambda now: now.with_setup({"outputs": {"label": {"labels": "team"}}}))
    workspace.files.write("mine", spec_to_json(say("pulled")(FAITHFULNESS)))
    draft.follow_file()
    assert (said(draft.spec), draft.document.label_set("label"), draft.unsaved) == ("pulled", "team", True)


def test_a_save_that_fails_midway_leaves_the_old_file(draft, workspace, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    edit_spec(draft, say("new"))
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(WorkbenchError, match="No space"):
        draft.save()
    assert [path.name for path in workspace.files.folder.iterdir()] == ["mine.json"]
    assert (spec_from_json(workspace.files.read("mine")), draft.unsaved) == (FAITHFULNESS, True)


def test_a_broken_file_is_listed_with_its_error_and_repaired_in_place(draft, workspace):
    workspace.files.write("broken", "{\n oops")
    assert workspace.spec_names() == ["broken", "mine"]
    assert (workspace.file_error("mine"), workspace.file_error("broken")[:6]) == (None, "Line 2")
    broken = Draft(workspace, "broken")
    broken.change(lambda now: now.with_json(spec_to_json(FAITHFULNESS)))
    broken.save()
    assert workspace.file_error("broken") is None


def test_unknown_keys_survive_an_edit_and_a_save(workspace):
    workspace.files.write(
        "x", '{"prompt_template": "a", "output_fields": {"f": {"type": "string", "enum": []}}, "by": 1}'
    )
    draft = Draft(workspace, "x")
    edit_spec(draft, edits.put(("prompt_template",), "b"))
    draft.save()
    saved = json.loads(workspace.files.read("x"))
    assert saved == {"prompt_template": "b", "output_fields": {"f": {"type": "string", "enum": []}}, "by": 1}


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "..", "", "/abs", "con", "MINE", "x" * 300])
def test_a_name_cannot_leave_the_folder_or_take_anothers(draft, workspace, name):
    with pytest.raises(WorkbenchError):
        create_spec(workspace, name, FAITHFULNESS)
    with pytest.raises(WorkbenchError):
        create_spec(workspace, "other", FAITHFULNESS) or rename_spec(workspace, "other", name)
    assert sorted(path.name for path in workspace.folder.rglob("*.json")) == ["mine.json", "other.json"]


@pytest.mark.parametrize("indent", [2, None])
def test_words_typed_beside_unfinished_json_are_in_it_once_it_is_fixed(draft, indent):
    broken = (
        json.dumps(json.loads(draft.text), indent=indent, ensure_ascii=False).replace('"user"', '"assistant"') + "x"
    )
    draft.change(lambda now: now.with_json(broken))
    at, words = Property(draft.document.keys_in("prompt_template")[0], "content"), said(draft.spec) + ' "More".\n'
    draft.change(lambda now: properties.write(now, at, words))
    draft.change(lambda now: now.with_json(now.text.removesuffix("x")))
    assert (said(draft.spec), '"assistant"' in draft.text, draft.text_error) == (words, True, None)


def test_a_pulled_rename_is_followed_with_the_history_and_unsaved_work_and_a_copy_is_not_taken_for_it(draft, workspace):
    draft.duplicate("copy")
    edit_spec(draft, say("unsaved"))
    workspace.files.rename("mine", "pulled")
    Draft(workspace, "pulled")
    assert (draft.has_lost_its_file, draft.new_name()) == (True, "pulled")
    draft.follow_rename()
    draft.save()
    assert (Draft(workspace, "pulled").id, workspace.spec_names()) == (draft.id, ["copy", "pulled"])
    assert said(spec_from_json(workspace.files.read("pulled"))) == "unsaved"
    assert workspace.files.setup("pulled").output("label").labels == "mine/label"
