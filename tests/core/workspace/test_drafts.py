import json

import pytest

from core import WorkbenchError
from core.formats.json_spec import spec_from_json, spec_to_json
from core.spec import edits
from core.trust.labelling import stored_labelling
from core.workspace.draft import Conflict, Draft
from core.workspace.workspace import Workspace
from tests.support.specs import FAITHFULNESS


def say(text):
    return edits.put(("prompt_template", 0, "content"), text)


def said(spec):
    return spec.prompt_template[0]["content"]


@pytest.fixture
def draft(workspace):
    workspace.create_spec("mine", FAITHFULNESS)
    return Draft(workspace, "mine")


def test_a_draft_survives_a_restart_as_unsaved_and_leaves_the_file_alone(draft, workspace):
    draft.apply(say("new"))
    with Workspace(workspace.folder) as again:
        reopened = Draft(again, "mine")
        assert (said(reopened.spec), reopened.unsaved) == ("new", True)
    assert spec_from_json(workspace.files.read("mine")) == FAITHFULNESS


def test_unfinished_json_is_kept_but_cannot_be_saved(draft, workspace):
    draft.set_text('{"prompt_template": ')
    reopened = Draft(workspace, "mine")
    assert (reopened.text, reopened.spec) == ('{"prompt_template": ', FAITHFULNESS)
    with pytest.raises(WorkbenchError, match="Line 1"):
        reopened.save()


def test_a_burst_of_typing_is_one_undo_step(draft):
    for text in ("n", "ne", "new"):
        draft.apply(say(text), typing_in="message")
    draft.undo()
    assert (draft.spec, draft.unsaved) == (FAITHFULNESS, False)
    draft.redo()
    assert said(draft.spec) == "new"


def test_each_save_is_a_version(draft, workspace):
    for text in ("one", "two"):
        draft.apply(say(text))
        draft.save()
    versions = [said(spec_from_json(version.text)) for version in workspace.records.versions("mine")]
    assert (versions, draft.unsaved) == (["two", "one", "Judge faithfulness."], False)


def test_a_file_that_changed_meanwhile_is_replaced_only_on_request_and_is_kept(draft, workspace):
    draft.apply(say("mine"))
    workspace.files.write("mine", theirs := spec_to_json(say("theirs")(FAITHFULNESS)))
    with pytest.raises(Conflict) as conflict:
        draft.save()
    assert conflict.value.on_disk == workspace.files.read("mine") == theirs
    draft.save(over=theirs)
    assert said(spec_from_json(workspace.files.read("mine"))) == "mine"
    assert theirs in [version.text for version in workspace.records.versions("mine")]


def test_one_tabs_draft_never_destroys_anothers(draft, workspace):
    other = Draft(workspace, "mine")
    draft.apply(say("first tab"))
    other.apply(say("second tab"))
    assert "first tab" in workspace.records.versions("mine")[0].text


def test_a_save_that_fails_midway_leaves_the_old_file(draft, workspace, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    draft.apply(say("new"))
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
    broken.set_text(spec_to_json(FAITHFULNESS))
    broken.save()
    assert workspace.file_error("broken") is None


def test_unknown_keys_survive_an_edit_and_a_save(workspace):
    workspace.files.write(
        "x", '{"prompt_template": "a", "output_fields": {"f": {"type": "string", "enum": []}}, "by": 1}'
    )
    draft = Draft(workspace, "x")
    draft.apply(edits.put(("prompt_template",), "b"))
    draft.save()
    saved = json.loads(workspace.files.read("x"))
    assert saved == {"prompt_template": "b", "output_fields": {"f": {"type": "string", "enum": []}}, "by": 1}


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "..", "", "/abs", "con", "MINE", "x" * 300])
def test_a_name_cannot_leave_the_folder_or_take_anothers(draft, workspace, name):
    with pytest.raises(WorkbenchError):
        workspace.create_spec(name, FAITHFULNESS)
    with pytest.raises(WorkbenchError):
        workspace.create_spec("other", FAITHFULNESS) or workspace.rename_spec("other", name)
    assert sorted(path.name for path in workspace.folder.rglob("*.json")) == ["mine.json", "other.json"]


def test_renames_carry_the_column_mapping_and_the_labels(draft, workspace):
    dataset = workspace.datasets.create("d", ["query", "docs", "answer"], [{"query": "q"}])
    workspace.labels.put("mine/label", [(workspace.datasets.row(dataset.id, 1).id, "yes", "")])
    workspace.use_dataset("mine", dataset.id)
    draft.apply(edits.RenameVariable("query", "question"))
    for name in ("g", "grounded"):
        draft.apply(edits.set_choices("output_fields", "label", [name, "no"]))
    draft.apply(edits.rename_field("output_fields", "label", "verdict"))
    assert workspace.mapping("mine", draft.spec, dataset).sources["question"] == "query"
    labelling = stored_labelling(workspace, "mine", dataset, "verdict")
    assert labelling.values(draft.spec.output_fields["verdict"]) == {"yes": "grounded"}
    assert labelling.values(FAITHFULNESS.output_fields["label"]) == {"yes": "yes"}


def test_labels_follow_a_copy_and_a_rename_but_not_an_unrelated_spec(draft, workspace):
    own = workspace.label_set_for("mine", "label")
    workspace.create_spec("copy", FAITHFULNESS, like="mine")
    workspace.create_spec("unrelated", FAITHFULNESS)
    workspace.rename_spec("mine", "renamed")
    assert [workspace.label_set_for(name, "label") == own for name in ("copy", "renamed", "unrelated")] == [
        True,
        True,
        False,
    ]
