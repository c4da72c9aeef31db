"""The setup's file: what the draft and the commands make of it."""

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.datasets.deleting import what_deleting_takes
from judge_workbench.drafts import edits, properties
from judge_workbench.drafts.draft import Conflict, Draft
from judge_workbench.drafts.properties import Property
from judge_workbench.drafts.review import review
from judge_workbench.drafts.spec_list import create_spec, rename_spec
from judge_workbench.files.toml_file import TomlFile
from judge_workbench.saved_models.model_choice import change_model, chosen_model, record_model
from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows
from tests.support.workspace import json_lines, labels_of, store_rows

SETUP = """# Ours.
dataset = "rows"

[model]
name = "server/judge"
temperature = 0.5  # a little

[columns]
answer = "text"

[outputs.label]
labels = "team"
pass = "fail"

[gates]
min_accuracy = 0.9
"""
ROWS = [{"text": row["answer"], "answer": "decoy 1", "gold": "pass"} for row in numbered_rows(10)]


@pytest.fixture
def draft(workspace):
    store_rows(workspace, ROWS)
    workspace.files.write("mine", SIMPLE.model_dump_json(exclude_none=True))
    workspace.files.write_setup("mine", SETUP)
    return Draft(workspace, "mine")


def on_disk(workspace, name="mine"):
    return workspace.files.setup_file(name).text


def set_gate(draft, gate, text):
    draft.change(lambda now: properties.write(now, Property("", "gate", gate), text))


def test_a_hand_written_setup_is_the_drafts_and_keeps_its_comments_through_renames(draft, workspace):
    assert (draft.mapping(draft.dataset).sources, draft.unsaved, draft.can_undo) == ({"answer": "text"}, False, False)
    for path, name in ((("inputs", "answer"), "reply"), (("output_fields", "label", "choices", 1), "bad")):
        draft.change(lambda now, path=path, name=name: edits.rename(now, now.key_at(*path), name))
    assert on_disk(workspace) == SETUP
    draft.save()
    assert on_disk(workspace) == SETUP.replace("answer =", "reply =").replace('"fail"', '"bad"')


def test_a_pulled_setup_keeps_an_unsaved_change_to_another_value(draft, workspace):
    set_gate(draft, "min_kappa", "0.6")
    draft.change(lambda now: edits.rename(now, now.key_at("inputs", "answer"), "reply"))
    workspace.files.write_setup("mine", SETUP.replace("0.9", "0.8").replace('"text"', '"gold"'))
    draft.follow_file()
    assert draft.document.setup.gates.to_table() == {"min_accuracy": 0.8, "min_kappa": 0.6}
    assert (draft.mapping(draft.dataset).sources, draft.unsaved) == ({"reply": "gold"}, True)


@pytest.mark.parametrize(("way", "least"), [("mine", 0.7), ("theirs", 0.8)])
def test_a_value_that_both_have_changed_is_a_conflict_and_the_other_stays_in_the_history(draft, workspace, way, least):
    set_gate(draft, "min_accuracy", "0.7")
    workspace.files.write_setup("mine", theirs := SETUP.replace("0.9", "0.8") + "min_kappa = 0.1\n")
    with pytest.raises(Conflict) as conflict:
        draft.save()
    assert on_disk(workspace) == theirs
    draft.save(conflict.value.on_disk, conflict.value.setup_on_disk) if way == "mine" else draft.take_file()
    gates = {"min_accuracy": least, "min_kappa": 0.1}
    assert (workspace.files.setup("mine").gates.to_table(), draft.document.setup.gates.to_table(), draft.unsaved) == (
        gates,
        gates,
        False,
    )
    kept = [
        draft.restoring(version).setup.gates.to_table()["min_accuracy"] for version in workspace.versions.of(draft.id)
    ]
    assert pytest.approx(1.5 - least) in kept


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"rows"', "rows", 2, "not valid TOML"),
        ("dataset", "datset", 2, 'Did you mean "dataset"'),
        ("temperature = 0.5", 'api_base = "http://127.0.0.1:9"', 6, "no address"),
        ("temperature = 0.5", 'credential = "HOME"', 6, "names no key"),
        ("server/judge", "huggingface/http://127.0.0.1:9", 5, "no address"),
        ("0.5", '"hot"', 6, "0 or more"),
        ("0.9", "90", 16, "write 0.9"),
        ("[gates]", "[gate]", 15, 'Did you mean "gates"'),
        ("answer =", "anwser =", 9, 'no variable "anwser"'),
        ("outputs.label", "outputs.verdict", 11, 'no output "verdict"'),
        ('pass = "fail"', 'pass = "good"', 13, '"good" is not one of'),
    ],
)
def test_a_faulty_setup_is_named_with_its_line_and_changes_nothing(
    draft, workspace, cli, provider, old, new, line, words
):
    workspace.files.write_setup("mine", faulty := SETUP.replace(old, new))
    draft.follow_file()
    outcome = cli("evaluate", "mine", "--api-base", provider.url)
    (problem,) = [problem for problem in review(workspace, draft, None) if problem.title == "The setup"]
    for message in (outcome.err, problem.reason, cli("check", "mine").err):
        assert (f"saved_specs/mine.toml, line {line}: " in message, words in message) == (True, True), message
    assert (outcome.status, provider.calls, on_disk(workspace)) == (2, [], faulty)


def test_a_setup_that_cannot_be_read_is_not_saved_over(draft, workspace):
    set_gate(draft, "min_kappa", "0.6")
    workspace.files.write_setup("mine", "oops")
    with pytest.raises(WorkbenchError, match="line 1"):
        draft.save()
    assert (on_disk(workspace), draft.unsaved) == ("oops", True)


def test_every_command_reads_the_setup_and_a_flag_overrides_it(draft, workspace, cli, provider, tmp_path):
    provider.answer = lambda call: FAIL if number_in(call) <= 2 else PASS
    labels_of(workspace, "mine").take_column("gold")
    assert cli("render", "mine").records[2]["messages"][1]["content"].endswith("row 3")
    outcome = cli("evaluate", "mine", "--api-base", provider.url, "--json")
    report = outcome.json["fields"]["label"]
    assert (outcome.status, report["accuracy"]["value"], report["caught"]["value"]) == (1, 0.8, 0.8)
    assert {(call.body["model"], call.body["temperature"]) for call in provider.calls} == {("judge", 0.5)}
    overridden = cli("evaluate", "mine", "--api-base", provider.url, "--min-accuracy", "0.8")
    assert ["Accuracy is 0.8, below" in one.err for one in (outcome, overridden)] == [True, False]
    flags = ["--api-base", provider.url, "--model", "server/other", "--temperature", "none", "--map", "answer=answer"]
    assert cli("run", "mine", *flags, "rows", "--limit", "1").records[0]["inputs"] == {"answer": "decoy 1"}
    assert (provider.calls[-1].body["model"], "temperature" in provider.calls[-1].body) == ("other", False)
    (tmp_path / "other.jsonl").write_text(json_lines([{"answer": "as before there were setups"}]))
    assert "as before" in cli("render", "mine", "--limit", "1", "other.jsonl").out


def test_the_model_is_saved_with_the_spec_and_its_address_stays_on_this_machine(workspace, cli, provider):
    store_rows(workspace, numbered_rows(1))
    for name in ("first", "second", "third"):
        create_spec(workspace, name, SIMPLE)
    first, second, third = (Draft(workspace, name) for name in ("first", "second", "third"))
    for part, value in (("route", "server"), ("name", "judge"), ("address", provider.url)):
        change_model(workspace, "judge", first, part, value)
    record_model(workspace, second)
    change_model(workspace, "judge", third, "route", "local")
    for draft in (first, second):
        draft.save()
        settings = chosen_model(workspace, "judge", draft).settings()
        assert (settings.model, settings.api_base) == ("server/judge", provider.url)
        assert ('"server/judge"' in (text := on_disk(workspace, draft.name)), "127.0.0.1" in text) == (True, False)
    assert cli("run", "second", "rows").status == 0


def test_the_setup_goes_with_a_rename_a_copy_a_delete_and_a_return(draft, workspace):
    rename_spec(workspace, "mine", "renamed")
    draft.duplicate("copy")
    assert workspace.files.setup("copy") == workspace.files.setup("renamed")
    draft.delete()
    assert sorted(path.name for path in workspace.files.folder.iterdir()) == ["copy.json", "copy.toml"]
    draft.bring_back()
    assert (on_disk(workspace, "renamed"), draft.unsaved) == (SETUP, False)


def test_runs_stay_with_their_own_spec_and_deleting_a_dataset_names_them_all(draft, workspace, cli, provider):
    draft.duplicate("other")
    for name in ("mine", "other", "other"):
        cli("run", name, "--api-base", provider.url)
    assert '1 run of "mine", 2 runs of "other"' in " ".join(what_deleting_takes(workspace, draft.dataset))
    other = Draft(workspace, "other")
    draft.delete()
    rename_spec(workspace, "other", "mine")
    assert [run.spec_id for run in workspace.jobs.recent_runs()] == [other.id, other.id, draft.id]
    assert [version.note for version in workspace.versions.of(other.id)] == ["created"]


@pytest.mark.parametrize(
    "text",
    [
        '[outputs.label]\nlabels = "team"  # ours\n[gates]\nmin_kappa = 0.5\n[outputs.tone]\nlabels = "tone"\n',
        'outputs.label.labels = "team"  # ours\noutputs.label.pass = "pass"\ndataset = "rows"\n',
    ],
    ids=["scattered", "dotted"],
)
@pytest.mark.parametrize("output", ["label", "renamed"])
def test_any_layout_of_a_setup_takes_a_change_and_keeps_its_comments(text, output):
    wanted = TomlFile("", text).table()
    del wanted["outputs"]["label"]
    wanted["outputs"][output] = {"labels": "team", "words": {"pass": "good"}}
    written = TomlFile("", TomlFile("", text).with_table(wanted))
    assert (written.table(), "# ours" in written.text) == (wanted, True)
